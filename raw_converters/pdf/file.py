"""Opening a PDF, with errors that say what to do."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import pymupdf

from raw_converters.document import ConversionError
from raw_converters.failures import ENCRYPTED

MAX_PAGES = 2000


@contextmanager
def opened(data: bytes) -> Iterator[pymupdf.Document]:
    """Open a PDF. Whatever MuPDF cannot read, now or inside the block, is a ConversionError."""
    # MuPDF would print its complaints about sloppy files to stdout, where a command's data goes.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    try:
        with pymupdf.open(stream=data, filetype="pdf") as pdf:
            _check(pdf)
            yield pdf
    except (pymupdf.FileDataError, pymupdf.mupdf.FzErrorBase) as error:
        raise ConversionError(f"it is damaged ({error}). Download or export it again.") from error
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # they pile up for as long as the process lives


def _check(pdf: pymupdf.Document) -> None:
    if not pdf.is_pdf:
        raise ConversionError("it is not a PDF, despite its name. Download it again.")
    if pdf.needs_pass:
        raise ConversionError(ENCRYPTED)
    if pdf.page_count == 0:
        raise ConversionError("it is damaged (it has no pages). Download or export it again.")
    if pdf.page_count > MAX_PAGES:
        raise ConversionError(
            f"it has {pdf.page_count:,} pages and the limit is {MAX_PAGES:,}. Split it into parts."
        )
