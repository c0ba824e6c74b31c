import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

FIRST = """Blocking the receptor lowered the level of the marker in
nearly all of the patients who had been treated with the"""
REST = "higher dose, and it stayed low until the end of the year\nof follow-up."
SENTENCE = f"{FIRST} {REST}".replace("\n", " ")


def test_a_sentence_runs_from_one_column_into_the_next(sheets):
    sheets.text(310, 200, REST)  # the file holds the right column first
    sheets.text(60, sheets.prose(60, 200) + 12, FIRST)
    assert sheets.blocks == [sheets.filler, SENTENCE]


def test_a_sentence_stays_whole_across_a_page_break_a_footnote_and_a_figure(sheets):
    sheets.text(60, 650, FIRST)
    sheets.text(60, 710, "Supported by a grant from a foundation that does not exist.", size=7)
    sheets.new_page()
    sheets.chart(70, 130)
    sheets.text(60, 250, "Figure 1. Level of the marker.", size=8)
    sheets.text(60, 290, REST)
    paragraph, note, link, caption = sheets.blocks
    assert paragraph == SENTENCE.replace(" higher", " <!-- page 2 --> higher")
    assert (note[:9], link[:10], caption[:8]) == ("Supported", "![Figure 1", "Figure 1")


def test_a_page_break_inside_a_word_is_marked_after_the_word(sheets):
    sheets.text(60, 700, f"{FIRST}\nhigher dose, and with it went every visible sign of inflam-")
    sheets.new_page()
    sheets.text(60, 150, "mation in the colon.")
    assert sheets.blocks[0].endswith("sign of inflammation <!-- page 2 --> in the colon.")


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("inflam-\nmation", "inflammation"),
        ("doctor-\ndiagnosed", "doctor-diagnosed"),
        ("IL-\n6", "IL-6"),
        ("anti-\nTNF", "anti-TNF"),
        ("hard-\nto-treat", "hard-to-treat"),
        ("drug-naive and drug-\nnaive", "drug-naive and drug-naive"),
        ("GATTACAGATT\nACAGATTACA", "GATTACAGATTACAGATTACA"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_if_it_belongs_to_the_word(sheets, broken, whole):
    sheets.text(60, 200, f"The nurses of the trial asked each patient about {broken} at the visit.")
    assert f"about {whole} at" in sheets.blocks[0]


def test_running_heads_page_numbers_watermarks_and_line_numbers_are_gone(sheets):
    for page in range(3):
        sheets.text(60, 40, f"Okafor et al. Example Medicine 2024, page {page + 11}", size=8)
        sheets.text(295, 810, str(page + 11))
        sheets.text(150, 600, "PREPRINT", size=60, color=(0.9, 0.9, 0.9))
        for line in range(5):
            sheets.text(30, 90 + 26 * line, str(5 * page + line + 1), "helv")
        sheets.text(60, 90, f"Site {'ABC'[page] * 3} ran as follows.")
        sheets.text(60, 116, f"{FIRST}\n{REST}", leading=26)
        sheets.new_page()
    assert " ".join(sheets.blocks) == " ".join(
        f"Site {site * 3} ran as follows. {SENTENCE}" for site in "ABC"
    )


def test_exponents_and_subscripts_are_marked(sheets):
    exponent, index = ("6", "tiro", 7, 4), ("2", "tiro", 7, -2)
    sheets.runs(60, 200, ("We grew 2 × 10",), exponent, (" cells in CO",), index, (" overnight.",))
    assert sheets.blocks == ["We grew 2 × 10<sup>6</sup> cells in CO<sub>2</sub> overnight."]


def test_a_drop_capital_joins_its_word(sheets):
    sheets.text(60, 212, "B", size=28)
    sheets.text(80, 200, f"{FIRST[1:]}\n{REST}")
    assert sheets.blocks == [SENTENCE]


def test_text_printed_twice_to_look_bold_is_read_once(sheets):
    sheets.prose(60, 200)
    sheets.prose(60.3, 200)
    assert sheets.blocks == [sheets.filler]


def test_headings_get_levels_and_run_in_ones_are_split_off(sheets):
    sheets.text(60, 150, "M E T H O D S", "hebo", 12)
    sheets.text(60, 175, "Patients and their care", "hebo")
    y = sheets.prose(60, 187)
    sheets.runs(
        60, y + 12, ("Blood tests. ", "tiit"), ("Samples were taken at each of the visits and",)
    )
    y = sheets.prose(60, y + 24)
    sheets.runs(60, y + 12, ("Escherichia coli ", "tiit"), ("K12 grew in none of the samples.",))
    sheets.prose(60, y + 24)
    headings = [block for block in sheets.blocks if block.startswith("#")]
    assert headings == ["## METHODS", "### Patients and their care", "#### Blood tests"]


def test_references_are_separate_entries_under_their_heading(sheets):
    sheets.text(60, sheets.prose(60, 150) + 20, "References", "hebo", 12)
    for number, y in enumerate((240, 260), 1):
        sheets.text(60, y, f"{number}. Fischer L, Rivera T. Cytokines of the colon and", size=8)
        sheets.text(70, y + 10, "Their Receptors. J Example Med 2019.", size=8)
    body, heading, *entries = sheets.blocks
    assert (body, heading) == (sheets.filler, "## References")
    assert [(entry[:10], entry[-5:]) for entry in entries] == [
        ("1. Fischer", "2019."),
        ("2. Fischer", "2019."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- page 9 --> and <!-- bokf:needs-conversion -->",
        "# of patients",
        "> 50 years",
        "| a | b |",
        "HLA-B*57 and HLA-A*02",
        "![x](figures/x.png) and [y](z) and <img src=x>",
        "[1]: note",
        "5` and 3` ends`",
    ],
)
def test_the_papers_own_words_never_become_markup(sheets, text):
    sheets.text(60, 200, text)
    (block,) = sheets.blocks
    _, inline, _ = MarkdownIt().parse(block)
    assert [(child.type, child.content) for child in inline.children] == [("text", text)]


def test_ordinary_signs_are_not_escaped(sheets):
    text = "Risk fell (p<0.05*) in group_A [3] & in those >65 years."
    sheets.text(60, 200, text)
    assert sheets.blocks == [text]


LINES = st.tuples(
    st.integers(2, 15),
    st.sampled_from(["", "Table 1. ", "Figure 2. ", "2.1 ", "Methods ", "(3) ", "= "]),
    st.integers(1, 9),
    st.sampled_from(["tiro", "hebo", "tiit"]),
    st.sampled_from([6, 8, 10, 14]),
    st.booleans(),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(st.tuples(st.integers(0, 9), st.integers(0, 2)), LINES, min_size=1))
def test_whatever_the_layout_every_word_comes_out_once(new_sheets, cells):
    sheets, words = new_sheets(), []
    for (row, column), (inset, start, count, font, size, ruled) in cells.items():
        words.append(f"w{row}x{column}z")
        x, y = 20 + 190 * column + inset, 200 + 14 * row
        sheets.text(x, y, f"{start}{words[-1]}{' a' * count}", font, size)
        if ruled:
            sheets.page.draw_line((20, y + 3), (580, y + 3))
    text = " ".join(block for block in sheets.blocks if not block.startswith("!["))
    assert [word for word in words if text.count(word) != 1] == []


def test_a_dash_marks_an_item_only_where_a_sentence_is_not_running(sheets):
    y = sheets.text(60, 200, f"{FIRST}\n- in our view rather high - dose. They had:")
    sheets.text(60, y, "- less pain\n- fewer relapses")
    paragraph, *items = sheets.blocks
    assert "with the - in our view" in paragraph
    assert items == ["- less pain", "- fewer relapses"]
