"""A sheet for a curator to fill in."""

import os
from pathlib import Path

from biookf.curate.template import workbook
from biookf.model.errors import Conflict, InvalidInput
from biookf.store.files import write_atomically


def write_template(path: str | os.PathLike[str]) -> None:
    """Write a blank claims sheet, but never over a file that may hold someone's work."""
    file = Path(path)
    if file.suffix.lower() != ".xlsx":
        raise InvalidInput(f"{file} must end in .xlsx, since only a workbook has drop-down lists.")
    if file.exists():
        raise Conflict(f"{file} exists. Choose another name, or delete it first.")
    write_atomically(file, workbook())
