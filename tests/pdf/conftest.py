"""Small PDFs, drawn by the tests themselves. Their science is made up."""

import textwrap

import pymupdf
import pytest

from raw_converters import pdf

FILLER = (
    "The patients were followed for one year after the last dose, and the nurses who saw them "
    "did not know which treatment each had received during the first part of the trial."
)
WIDTHS = f"[{'600 ' * 256}]"  # Courier's


class Sheets:
    """A PDF in the making, with positions in points from the top left."""

    filler = FILLER

    def __init__(self):
        self.file = pymupdf.open()
        self.new_page()

    def new_page(self):
        self.page = self.file.new_page()

    def text(self, x, y, text, font="tiro", size=10, leading=12, **options):
        """Print each line of `text` under the one before, and return the next free baseline."""
        for line in text.split("\n"):
            self.page.insert_text((x, y), line, fontname=font, fontsize=size, **options)
            y += leading
        return y

    def prose(self, x, y, text=FILLER, width=56, **options):
        return self.text(x, y, textwrap.fill(text, width), **options)

    def runs(self, x, y, *runs):
        """Print (text, font, size, rise) runs on one line; all but the text may be left out."""
        for run in runs:
            text, font, size, rise = (*run, *("tiro", 10, 0)[len(run) - 1 :])
            self.text(x, y - rise, text, font, size)
            x += pymupdf.get_text_length(text, font, size)

    def table(self, y, rows, xs=(60, 220, 340), rules=(0, 1, -1)):
        """Print rows cell by cell, with a rule above the rows listed (-1: below the last)."""
        for index, row in enumerate([*rows, ()]):
            if index in rules or (not row and -1 in rules):
                self.page.draw_line((xs[0] - 4, y - 10), (xs[-1] + 80, y - 10), width=0.5)
            ends = [self.text(x, y, c, "helv", 8, 9) for x, c in zip(xs, row, strict=False) if c]
            y = max(ends, default=y) + 6
        return y

    def chart(self, x, y):
        self.page.draw_polyline([(x, y), (x, y + 100), (x + 180, y + 100)])
        self.page.draw_bezier((x, y), (x + 40, y + 80), (x + 90, y + 20), (x + 180, y + 90))

    def rename_font(self, new, differences=""):
        """Make Courier pass for a publisher's own."""
        xref = next(font[0] for font in self.page.get_fonts() if font[4] == "cour")
        self.file.xref_set_key(xref, "BaseFont", f"/{new}")
        for key, value in {"FirstChar": "0", "LastChar": "255", "Widths": WIDTHS}.items():
            self.file.xref_set_key(xref, key, value)
        if differences:
            self.file.xref_set_key(xref, "Encoding", f"<</Differences[{differences}]>>")

    @property
    def data(self):
        return self.file.tobytes()

    def convert(self):
        return pdf.convert(self.data, "paper.pdf")

    @property
    def blocks(self):
        return [block.markdown for block in self.convert().blocks]


@pytest.fixture
def sheets():
    return Sheets()


@pytest.fixture(scope="session")
def new_sheets():
    return Sheets


@pytest.fixture(scope="session")
def example(pytestconfig):
    return (pytestconfig.rootpath / "fixtures/example/paper.pdf").read_bytes()
