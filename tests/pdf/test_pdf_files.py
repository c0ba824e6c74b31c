import runpy
import shutil
import subprocess
import sys

import pymupdf
import pytest

from raw_converters import ConversionError, Document, pdf
from raw_converters.pdf.extract import read_page
from raw_converters.pdf.file import MAX_PAGES
from raw_converters.pdf.losses import losses


def test_the_example_has_its_title_authors_year_and_doi(example):
    document = pdf.convert(example, "paper.pdf")
    assert document.title.startswith("Velmarimab in moderate to severe ulcerative colitis: a")
    assert document.authors == ["Amara Okafor", "Lena Fischer", "Tomas Rivera", "Mei Tanaka"]
    assert (document.year, document.ids) == (2024, {"doi": "10.5555/example.2024.001"})
    assert "| Relapse | 87 (42.2%) | 121 (58.7%) | 0.0003 |" in document.markdown
    assert document.warnings == []


def test_the_example_is_what_its_script_makes(example, pytestconfig):
    made = runpy.run_path(pytestconfig.rootpath / "fixtures/example/make_paper.py")["make"]()
    assert pdf.convert(made, "a.pdf") == pdf.convert(example, "b.pdf")


def test_a_cited_doi_is_not_taken_for_the_papers_own(sheets):
    sheets.text(60, sheets.prose(60, 150) + 20, "References", "hebo", 12)
    sheets.text(60, 240, "1. Fischer L. Cytokines. doi:10.5555/cited.1", size=8)
    assert sheets.convert().ids == {}


def test_a_running_head_gives_the_doi_and_year_but_not_the_title(sheets):
    sheets.text(60, 130, "Annals of Made Up Medicine", size=20)
    sheets.text(60, 170, "A trial of nothing in nobody", size=16)
    for _ in range(2):
        sheets.text(60, 40, "Annals of Made Up Medicine (2019) doi:10.5555/own.7", size=8)
        sheets.prose(60, 220)
        sheets.new_page()
    document = sheets.convert()
    assert (document.title, document.year) == ("A trial of nothing in nobody", 2019)
    assert document.markdown.count("10.5555/own.7") == 1


@pytest.fixture
def scan(sheets):
    sheets.prose(60, 100, size=12, leading=15)
    scanned = pymupdf.open()
    page = scanned.new_page(width=420, height=200)
    page.insert_image(page.rect, pixmap=sheets.page.get_pixmap(dpi=200, clip=page.rect))
    return scanned.tobytes(deflate=True)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scan_is_read_by_ocr_and_marked_as_such(scan, sheets):
    document = pdf.convert(scan, "scan.pdf")
    assert sheets.filler in document.markdown
    assert (document.text_origin, document.needs_conversion) == ("ocr", False)


@pytest.mark.parametrize(
    ("script", "cause"),
    [(None, "not installed"), ("#!/bin/sh\necho no language data >&2; exit 1", "no language data")],
)
def test_a_scan_that_ocr_cannot_read_is_left_as_pictures(
    scan, monkeypatch, tmp_path, script, cause
):
    if script:
        (tmp_path / "tesseract").write_text(script)
        (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    document = pdf.convert(scan, "scan.pdf")
    assert document.needs_conversion
    assert list(document.pages) == ["pages/page-001.jpg"]
    assert cause in document.warnings[0]


def test_text_hidden_behind_a_scan_is_marked_as_ocr(scan, sheets):
    sheets.file = pymupdf.open(stream=scan)
    sheets.page = sheets.file[0]
    sheets.prose(60, 60, sheets.filler * 2, render_mode=3)
    document = sheets.convert()
    assert (document.text_origin, document.figures) == ("ocr", [])


def test_only_a_password_for_reading_stops_a_conversion(sheets):
    sheets.prose(60, 200)
    locks = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner"}
    assert sheets.filler in pdf.convert(sheets.file.tobytes(**locks), "a.pdf").markdown
    with pytest.raises(ConversionError, match=r"a\.pdf: it is encrypted"):
        pdf.convert(sheets.file.tobytes(**locks, user_pw="reader"), "a.pdf")


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\nnothing more", b"<html>Access denied</html>"])
def test_a_damaged_file_is_refused_by_name_and_nothing_is_printed(data, capfd):
    with pytest.raises(ConversionError, match=r"a\.pdf: it is (damaged|not a PDF)"):
        pdf.convert(data, "a.pdf")
    assert capfd.readouterr() == ("", "")


def test_a_file_that_was_cut_short_is_converted_with_a_warning(sheets):
    sheets.prose(60, 200)
    document = pdf.convert(sheets.data.partition(b"\nxref")[0], "a.pdf")
    assert sheets.filler in document.markdown
    assert "damaged" in document.warnings[0]


def test_a_blank_file_is_refused(sheets):
    with pytest.raises(ConversionError, match="blank"):
        sheets.convert()


def test_too_many_pages_are_refused(sheets):
    while len(sheets.file) <= MAX_PAGES:
        sheets.file.insert_pdf(pymupdf.open(stream=sheets.data))
    with pytest.raises(ConversionError, match="the limit is 2,000"):
        sheets.convert()


def test_text_that_did_not_reach_the_output_is_warned_of(sheets):
    sheets.prose(60, 200)
    blocks = sheets.convert().blocks
    sheets.prose(60, 300)
    (warning,) = losses(Document("pdf", blocks), read_page(sheets.page).lines, [], [])
    assert "% of the PDF's text" in warning


def test_importing_the_converter_does_not_load_pymupdf():
    code = "import sys, raw_converters.pdf; sys.exit('pymupdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_plain_text_keeps_what_the_conversion_leaves_out(example):
    assert pdf.plain_text(example).count("Journal of Example Medicine") == 2


def marked_rows(png):
    image = pymupdf.Pixmap(png)
    rows = range(0, image.height, 3)
    pixels = ((y, image.pixel(x, y)) for y in rows for x in range(110, 500, 13))
    return {y for y, (red, _, blue) in pixels if blue < 60 < red}


@pytest.mark.parametrize(
    ("quote", "lines"),
    [
        ("lowered inflammation in the colon", 2),
        ("in the colon of most patients <!-- page 2 --> who took the higher dose", 1),
        ("words that are somewhere else", 0),
    ],
)
def test_a_quote_is_highlighted_on_its_page(sheets, quote, lines):
    sheets.text(
        60, 200, "The drug lowered inflam-\nmation in the colon of most patients", leading=30
    )
    rows = marked_rows(pdf.render_page(sheets.data, 1, quote))
    assert sum(y - 3 not in rows for y in rows) == lines


@pytest.mark.parametrize("number", [0, 3])
def test_a_page_that_does_not_exist_is_refused(example, number):
    with pytest.raises(ConversionError, match="Choose 1 to 2"):
        pdf.render_page(example, number)


def test_a_slide_on_a_background_picture_keeps_its_own_text(sheets):
    tint = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 21, 30))
    tint.clear_with(240)
    sheets.page.insert_image(sheets.page.rect, pixmap=tint)
    sheets.text(60, 200, "The drug halved\nthe rate of relapse", size=14, leading=17)
    document = sheets.convert()
    assert "The drug halved the rate of relapse" in document.markdown
    assert document.text_origin == "extracted"
