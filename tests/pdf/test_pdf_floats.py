import pymupdf
import pytest

HEADER = ("Outcome", "Drug", "Placebo")
ROWS = [("Relapse", "87 (42.2)", "121 (58.7)"), ("Healing", "95 (46.1)", "62 (30.1)")]
TABLE = """\
| Outcome | Drug | Placebo |
| --- | --- | --- |
| Relapse | 87 (42.2) | 121 (58.7) |
| Healing | 95 (46.1) | 62 (30.1) |"""
CAPTION = "Table 1. Outcomes"


@pytest.mark.parametrize("rules", [(0, 1, -1), (0, 1, 2, -1), (1,), ()])
def test_a_table_comes_with_its_caption_and_footnote_however_it_is_ruled(sheets, rules):
    sheets.text(60, 150, CAPTION, "hebo", 9)
    y = sheets.table(170, [HEADER, *ROWS], rules=rules)
    sheets.text(60, y - 4, "Values are n (%).", size=7)
    sheets.prose(60, y + 30)
    assert sheets.blocks == [CAPTION, TABLE, "Values are n (%).", sheets.filler]


def test_captions_under_their_tables_go_to_the_right_ones(sheets):
    for number, y in enumerate((150, 235), 1):
        y = sheets.table(y, [HEADER, *ROWS])
        sheets.text(60, y + 12, f"Table {number}. Outcomes", "hebo", 9)
    sheets.prose(60, 400)
    assert sheets.blocks[:4] == [CAPTION, TABLE, "Table 2. Outcomes", TABLE]


def test_wrapped_cells_are_whole_and_a_group_label_has_its_own_row(sheets):
    sheets.text(60, 150, CAPTION, "hebo", 9)
    wrapped = ("Admission to\nHospital", "3 (1.5)", "Not\nRecorded")
    sheets.table(170, [HEADER, *ROWS, ("Safety", "", ""), wrapped])
    assert sheets.blocks[1] == (
        f"{TABLE}\n| Safety |  |  |\n| Admission to Hospital | 3 (1.5) | Not Recorded |"
    )


@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_over_two_pages_is_one_table(sheets, repeats_header):
    sheets.prose(60, 200)
    sheets.text(60, 690, CAPTION, "hebo", 9)
    sheets.table(710, [HEADER, ROWS[0]])
    sheets.text(340, 750, "(Continued)", size=8)
    sheets.new_page()
    if repeats_header:
        sheets.text(60, 120, "Table 1. (Continued)", "hebo", 9)
        sheets.table(140, [HEADER, ROWS[1]])
    else:
        sheets.table(140, [ROWS[1]], rules=(-1,))
    assert sheets.blocks[1:] == [CAPTION, TABLE.replace("| Heal", "| <!-- page 2 --> Heal")]


@pytest.mark.parametrize("degrees", [90, 270])
def test_a_sideways_table_is_turned_upright(sheets, new_sheets, degrees):
    upright = new_sheets()
    upright.text(60, 150, CAPTION, "hebo", 9)
    upright.table(170, [HEADER, *ROWS])
    sheets.prose(60, 130)
    sheets.page.show_pdf_page(pymupdf.Rect(0, 200, 595, 795), upright.file, rotate=degrees)
    assert sheets.blocks == [sheets.filler, CAPTION, TABLE]


def test_two_columns_of_small_print_between_rules_are_no_table(sheets):
    for x in (60, 310):
        sheets.prose(x, 200, size=8, leading=10)
        sheets.prose(x, 300)
    for y in (188, 240):
        sheets.page.draw_line((56, y), (550, y))
    assert sheets.blocks == [sheets.filler] * 4


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_vector_figure_is_saved_under_its_caption_with_its_text_apart(sheets, rotation):
    sheets.prose(60, 130)
    sheets.chart(80, 200)
    sheets.text(130, 312, "Weeks of treatment", "helv", 7)
    sheets.text(60, 335, "Figure 1. Time to relapse.", size=8)
    sheets.page.set_rotation(rotation)
    document = sheets.convert()
    (figure,) = document.figures
    assert figure.file == "figures/figure-1-time-to-relapse.jpg"
    assert (figure.origin, figure.provisional) == ("page 1", False)
    assert [block.markdown for block in document.blocks[1:]] == [
        f"![{figure.description}]({figure.file})",
        "Figure 1. Time to relapse.",
        "> Weeks of treatment",
    ]
    image = pymupdf.Pixmap(figure.data)
    assert 1.4 < image.width / image.height < 1.8
    assert not image.is_unicolor


def add_photo(sheets, box):
    photo = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 30, 20))
    photo.clear_with(120)
    sheets.page.insert_image(box, pixmap=photo)


def test_a_legend_finds_its_figure_on_a_later_page(sheets):
    sheets.prose(60, sheets.prose(60, 130) + 20)
    sheets.text(60, 300, "Figure 1. Colon before treatment.")
    sheets.new_page()
    add_photo(sheets, (60, 130, 510, 430))
    assert [f.description for f in sheets.convert().figures] == [
        "Figure 1. Colon before treatment."
    ]


def test_a_logo_is_left_out_and_a_picture_without_a_caption_has_a_provisional_name(sheets):
    add_photo(sheets, (480, 70, 540, 110))
    sheets.prose(60, sheets.prose(60, 130) + 20)
    add_photo(sheets, (60, 300, 510, 600))
    assert [figure.provisional for figure in sheets.convert().figures] == [True]


def test_a_table_that_is_only_a_picture_is_saved_with_a_warning(sheets):
    sheets.prose(60, sheets.prose(60, 130) + 20)
    sheets.text(60, 290, CAPTION, "hebo", 9)
    add_photo(sheets, (60, 300, 360, 500))
    document = sheets.convert()
    assert [figure.description for figure in document.figures] == [CAPTION]
    assert "table on page 1 is only a picture" in document.warnings[0]


def test_rows_that_reach_into_the_margins_are_not_taken_for_running_heads(sheets):
    rows = [(f"rs{7 * n}", f"0.{3 * n}", str(11 * n)) for n in range(1, 151)]
    for start in (0, 50, 100):
        sheets.table(40, [HEADER, *rows[start : start + 50]])
        sheets.new_page()
    (table,) = sheets.blocks
    assert table.count("Outcome") == 1
    assert [row for row in rows if " | ".join(row) not in table] == []
