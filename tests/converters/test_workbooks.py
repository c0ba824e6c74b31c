import struct
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment

from raw_converters import ConversionError, convert
from raw_converters.number_formats import show
from raw_converters.tables import read_tables


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.675, "0.00", "2.68"),
        (1234567.891, "#,##0", "1,234,568"),
        (0.153, "0.0%", "15.3%"),
        (0.00001234, "0.00E+00", "1.23E-05"),
        (9.9999, "0.0E+0", "1.0E+1"),
        (7, "000", "007"),
        (50000, "00-00-0", "50-00-0"),
        (5, '0.0" mg"', "5.0 mg"),
        (-3.14159, "0.00;(0.00)", "(3.14)"),
        (-3.14159, "0.00;[Red]0.00", "-3.14"),
        (0.0002, '[<0.001]"<0.001";0.000', "<0.001"),
        (2.5, "# ?/?", "2 1/2"),
        (1234567, '#,##0,"k"', "1,235k"),
        (5, ";;;", "5"),
        (44076, "d-mmm", "2020-09-02"),
        (44076.25, "m/d/yy h:mm", "2020-09-02 06:00"),
        (1.5, "[h]:mm:ss", "36:00:00"),
    ],
)
def test_numbers_read_as_they_are_shown(value, code, shown):
    assert show(value, code, datetime(1899, 12, 30)) == shown


@pytest.fixture
def workbook(saved):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Results"
    sheet["B2"] = "Table S2. Doses"
    sheet.merge_cells("B2:E2")
    sheet.append([])
    sheet.append([None, "gene", "p", "cells", "seen"])
    power = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "6"))
    sheet.append([None, "SEPT2", 0.012345678, power, date(2021, 3, 4)])
    sheet["C5"].number_format = "0.00"
    sheet["C5"].comment = Comment("One-sided", "A. Curator")
    sheet["B5"].hyperlink = "https://example.org/sept2"
    hidden = book.create_sheet("Raw")
    hidden.sheet_state = "hidden"
    hidden.append(["NA", True, "=1+1"])
    return saved(book)


def test_every_sheet_is_kept_as_shown_under_its_locator(workbook):
    document = convert(workbook, "s2.xlsx")
    assert (document.format, document.title) == ("spreadsheet", "Table S2. Doses")
    assert document.markdown.split("\n\n") == [
        "<!-- sheet Results -->",
        "## Results",
        "Table S2. Doses",
        "| gene | p | cells | seen |\n| --- | --- | --- | --- |\n"
        "| [SEPT2](https://example.org/sept2) | 0.01 | 10<sup>6</sup> | 2021-03-04 |",
        "Comment on C5: One-sided",
        "<!-- sheet Raw -->",
        "## Raw (hidden)",
        "| NA | TRUE | =1+1 |\n| --- | --- | --- |\n",
    ]
    assert "never computed" in document.warnings[0]


def test_exact_reading_gives_stored_numbers_in_their_rows(workbook):
    rows = read_tables(workbook, "s2.xlsx", exact=True)[0].rows
    assert rows[4] == ["", "SEPT2", "0.012345678", "10<sup>6</sup>", "2021-03-04"]
    assert rows[0] == [""] * 5


def test_a_cell_at_the_far_corner_is_refused_quickly(saved):
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = 1
    with pytest.raises(ConversionError, match=r"limit of .* cells"):
        convert(saved(book), "corner.xlsx")


def test_an_opendocument_sheet_expands_its_repeats(zipped):
    content = """<content xmlns:t="t"><style t:name="up"><text-properties t:text-position="super"/></style>
    <table t:name="One">
      <table-row t:number-rows-repeated="2"><table-cell t:number-columns-repeated="999"/></table-row>
      <table-row>
        <table-cell t:number-columns-repeated="2" t:value="0.153"><p>15%</p></table-cell>
        <covered-table-cell/>
        <table-cell><annotation><p>Checked</p></annotation><p>m<span t:style-name="up">2</span></p></table-cell>
        <table-cell t:date-value="2021-03-04"><p>04.03.21</p></table-cell>
      </table-row>
      <table-row t:number-rows-repeated="1048000"><table-cell/></table-row>
    </table></content>"""  # noqa: E501
    data = zipped({"content.xml": content})
    (table,) = read_tables(data, "t.ods")
    assert table.rows[2:] == [["15%", "15%", "", "m<sup>2</sup>", "2021-03-04"]]
    assert table.notes == ["Comment on D3: Checked"]
    assert read_tables(data, "t.ods", exact=True)[0].rows[2][0] == "0.153"


def test_an_old_excel_sheet_keeps_its_number_formats():
    def record(code, body=b""):
        return struct.pack("<HH", code, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 1997, 0, 0))

    def book(sheet_offset):
        font = record(0x31, struct.pack("<HHHHHBBBB", 200, 0, 8, 400, 0, 0, 0, 0, 0) + b"\1\0A")
        percent = record(0xE0, struct.pack("<HHH14x", 0, 9, 0xFFF4))
        listed = record(0x85, struct.pack("<IBB", sheet_offset, 0, 0) + b"\1\0S")
        return begin(5) + font + percent + listed + record(0x0A)

    number = record(0x203, struct.pack("<HHHd", 1, 1, 0, 0.153))
    data = book(len(book(0))) + begin(0x10) + number + record(0x0A)
    assert read_tables(data, "old.xls")[0].rows == [["", ""], ["", "15%"]]
    assert read_tables(data, "old.xls", exact=True)[0].rows[1][1] == "0.153"
