import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from raw_converters import ConversionError, convert
from raw_converters.tables import read_tables

ROWS = [
    ["subject", "predicate", "object", "supporting_text", "p_value"],
    ["SEPT2", "causes", "NA", 'At 5 µg, pain, fever and "flares" fell; none died', "0,01"],
    ["007", "treats", "Sjögren syndrome", "Levels rose, then fell, then rose", "1.0"],
]


def written(rows, separator=",", end="\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue().encode(encoding)


def rows_of(data, name="t.csv"):
    return read_tables(data, name)[0].rows


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_encoding_and_line_end_gives_the_same(separator, end, encoding):
    data = written(ROWS, separator, end, encoding)
    assert rows_of(data) == ROWS
    assert convert(data, "t.csv") == convert(written(ROWS), "t.csv")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.lists(st.text('ab1,;|" \n').map(lambda s: f"x{s}x"), min_size=3, max_size=3), max_size=5
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["", "Claims, checked; draft\n"]),
)
def test_the_separator_is_found_whatever_the_cells_hold(body, separator, title):
    rows = [["subject", "object", "supporting_text"], ["a", "b", "c"], *body]
    assert rows_of(title.encode() + written(rows, separator))[-len(rows) :] == rows


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    data = b'sep=;\nTitle\n\na;b\n"two\nlines";2\n\n'
    assert rows_of(data) == [["Title", ""], ["", ""], ["a", "b"], ["two\nlines", "2"]]


@pytest.mark.parametrize(
    ("text", "name", "last"),
    [
        ("dose, mg;weight, kg\n1,5;2,5\n3,5;4,5", "t.csv", ["3,5", "4,5"]),
        ("gene\nIL6; IL8\nTNF", "t.csv", ["TNF"]),
        ('a, b\nx, "y, z"', "t.csv", ["x", "y, z"]),
        ('a\tb\n"IL-6" rose\t5" wide', "t.tsv", ['"IL-6" rose', '5" wide']),
        ('a\tb\n"open\t1\nx\t2', "t.txt", ["x", "2"]),
        ("a\tb\n1\t2", "instrument.xls", ["1", "2"]),
        ("a,b\nx," + "ACGT" * 50_000, "t.csv", ["x", "ACGT" * 50_000]),
    ],
    ids=range(7),
)
def test_files_as_people_write_them(text, name, last):
    assert rows_of(text.encode(), name)[-1] == last


def test_an_unclosed_quote_is_reported_instead_of_swallowing_rows():
    with pytest.raises(ConversionError, match=r"t\.csv: line 2 opens a quotation mark"):
        rows_of(b'a,b\n1,"open\n2,"closed"\n3,4\n')


@pytest.mark.parametrize(
    "above", ["Table S1. Genes\n", "Table S1. Genes,,,\n,,,\n", "Table S1. Genes\nExported,May\n"]
)
def test_a_title_above_the_header_is_the_title(above):
    document = convert(f"{above}gene,n,p,q\n\nIL6,1,a|b,3\n".encode(), "s1.csv")
    assert document.title == "Table S1. Genes"
    assert document.blocks[-1].markdown == (
        "| gene | n | p | q |\n| --- | --- | --- | --- |\n| IL6 | 1 | a\\|b | 3 |"
    )


@pytest.mark.parametrize("header", [",n", ",Treated,,Control,", "gene,n,,,"])
def test_a_header_with_gaps_stays_the_header(header):
    body = ",".join(["IL6", *"1" * header.count(",")])
    document = convert(f"{header}\n{body}\n".encode(), "counts.csv")
    assert (document.title, len(document.blocks)) == ("counts", 1)


def test_a_gzipped_table_is_whole():
    document = convert(gzip.compress(b"a\tb\n" + b"1\t2\n" * 2000), "pairs.tsv.gz")
    assert (document.format, document.title) == ("csv", "pairs")
    assert document.markdown.count("| 1 | 2 |") == 2000
