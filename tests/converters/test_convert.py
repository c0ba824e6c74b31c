import base64
import gzip
import json
import subprocess
import sys
from pathlib import Path

import docx
import openpyxl
import pptx
import pymupdf
import pytest

from raw_converters import ConversionError, convert, limits

SHARED = Path(__file__).parents[3] / "shared"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("A long first line\n\n# The heading", "The heading"),
        ("short\n" + "x" * 100, "x" * 80),
        ("# 0123456789abcdef\nThe second line", "The second line"),
        ("```\n# code\n```\n## Real", "Real"),
        ('---\ntitle: "Stated"\n---\n# Other', "Stated"),
        ("tiny", "note"),
    ],
)
def test_text_is_copied_and_titled(text, title):
    document = convert(text.replace("\n", "\r\n").encode("utf-16"), "note.md")
    assert (document.format, document.title, document.markdown) == ("text", title, f"{text}\n")


def test_other_xml_is_text():
    assert convert(b"<article><x>1</x></article>", "a.xml").format == "text"


def test_json_is_fenced_as_written():
    document = convert(rb'{"dose": 1.10, "unit": "\u00b5g ``` \\u00b5"}', "d.json")
    assert document.markdown == '````json\n{"dose": 1.10, "unit": "µg ``` \\\\u00b5"}\n````\n'


def test_a_notebook_keeps_prose_code_and_outputs(png):
    outputs = [
        {"output_type": "stream", "text": ["\x1b[1m42\x1b[0m\n"]},
        {"data": {"text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>", "text/plain": "x"}},
        {"data": {"image/png": base64.b64encode(png()).decode()}},
    ]
    cells = [
        {"cell_type": "markdown", "source": ["# Counts"]},
        {"cell_type": "code", "source": "run()", "outputs": outputs},
    ]
    document = convert(json.dumps({"cells": cells}).encode(), "n.ipynb")
    assert document.title == "Counts"
    assert [block.markdown for block in document.blocks if block.locator == "cell 2"] == [
        "```\nrun()\n```",
        "```\n42\n```",
        "| a | b |\n| --- | --- |\n| 1 | 2 |",
        "![](figures/fig-001.png)",
    ]


def test_an_image_is_a_figure_to_transcribe(png):
    document = convert(png(), "Blot 3")
    assert (document.format, document.needs_conversion) == ("image", True)
    assert document.figures[0].file == "figures/blot-3.png"


def test_an_unknown_format_is_a_marked_placeholder():
    document = convert(b"\0\1\2", "scan.dcm")
    assert (document.format, document.title) == ("dcm", "scan")
    assert document.markdown.startswith("<!-- bokf:needs-conversion -->")


@pytest.mark.parametrize("name", ["a.md", "a.csv", "a.json", "a.html"])
def test_text_cannot_forge_a_locator(name):
    forged = "&lt;!-- page 9 --&gt;" if name == "a.html" else "<!-- page 9 -->"
    assert "<\\!-- page 9 -->" in convert(f"x {forged}".encode(), name).markdown


def test_a_sheet_name_cannot_forge_a_locator(saved):
    book = openpyxl.Workbook()
    book.active.title = "a --> <!-- page 9"
    book.active.append(["x"])
    assert convert(saved(book), "a.xlsx").markdown.count("<!--") == 1


def pdf(**options):
    file = pymupdf.open()
    file.new_page().insert_text((72, 200), "A made-up sentence about cells.")
    return file.tobytes(**options)


@pytest.mark.parametrize("name", ["download", "paper.html", "paper.pdf.gz"])
def test_a_pdf_is_known_under_any_name(name):
    document = convert(gzip.compress(pdf()) if name.endswith("gz") else pdf(), name)
    assert document.format == "pdf"
    assert "A made-up sentence about cells." in document.markdown


def test_damaged_files_are_reported_by_name(saved):
    office = {
        "a.docx": docx.Document(),
        "a.pptx": pptx.Presentation(),
        "a.xlsx": openpyxl.Workbook(),
    }
    damaged = {name: saved(file)[:2000] for name, file in office.items()} | {
        "a.pdf": b"%PDF-1.7 and nothing else",
        "a.ipynb": b'{"cells": [',
        "a.xml": b"<article><front>",
        "a.csv.gz": gzip.compress(b"a,b\n" * 99)[:20],
        "a.png": b"Access denied",
        "a.html": b"<div>" * 1500 + b"deep",
        "a.txt": b"",
        "b.txt": b" \n",
    }
    for name, data in damaged.items():
        with pytest.raises(ConversionError, match=rf"^{name}: .+\. [A-Z].+"):
            convert(data, name)


def test_encrypted_files_say_so():
    office = b"\xd0\xcf\x11\xe0" + "EncryptedPackage\0".encode("utf-16-le")
    locked = pdf(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="made-up")
    for name, data in {"a.docx": office, "a.pdf": locked}.items():
        with pytest.raises(ConversionError, match=rf"^{name}: .*password"):
            convert(data, name)


def test_limits_hold_for_plain_gzipped_and_office_files(monkeypatch, saved):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    nested = b"text"
    for _ in range(limits.MAX_NESTING + 1):
        nested = gzip.compress(nested)
    for name, data, cause in [
        ("a.txt", b"x" * 100_001, "larger than the limit"),
        ("a.txt.gz", gzip.compress(b"x" * 100_001), "unpacks to more"),
        ("a.docx", saved(docx.Document()), "unpacks to more"),
        ("a.gz", nested, "nested deeper"),
    ]:
        with pytest.raises(ConversionError, match=cause):
            convert(data, name)


def test_markup_has_a_limit_of_its_own(monkeypatch, saved):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 1000)
    for name, data in {"a.html": b"<p>x" * 300, "a.docx": saved(docx.Document())}.items():
        with pytest.raises(ConversionError, match="HTML or XML is larger"):
            convert(data, name)


def test_importing_the_library_loads_no_parser():
    code = "import sys, raw_converters.names; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lxml", "openpyxl", "pymupdf", "charset_normalizer"} & set(loaded)


@pytest.mark.skipif(not SHARED.exists(), reason="the real office files are not here")
def test_real_office_files_keep_every_fact(tmp_path):
    expected = SHARED / "data/office/expected.json"
    for name in json.loads(expected.read_bytes()):
        markdown = convert(expected.with_name(name).read_bytes(), name).markdown
        (tmp_path / f"{name}.md").write_text(markdown, encoding="utf-8")
    command = [sys.executable, SHARED / "tools/score_office.py", expected, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
