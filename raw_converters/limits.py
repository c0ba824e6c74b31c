"""How much one file may ask of the machine. Every limit is set well above real use."""

import gzip
import io
import zipfile

from raw_converters.document import ConversionError

MIB = 1 << 20
MAX_FILE_BYTES = 500 * MIB
MAX_UNPACKED_BYTES = 1000 * MIB  # of a zip, with the zips inside it, or of an Office file
MAX_MARKUP_BYTES = 100 * MIB  # of HTML or XML that is parsed whole, at ten times its size
MAX_MEMBERS = 10_000
MAX_NESTING = 5  # archives within archives
MAX_CELLS = 30_000_000  # rows times columns, over the sheets of a file or in one table


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ConversionError(
            f"it is larger than the limit of {MAX_FILE_BYTES // MIB} MiB. Split it into parts."
        )


def check_markup(size: int) -> None:
    if size > MAX_MARKUP_BYTES:
        raise ConversionError(
            f"its HTML or XML is larger than the limit of {MAX_MARKUP_BYTES // MIB} MiB. "
            "Split it into parts."
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ConversionError(
            f"it spans more than the limit of {MAX_CELLS:,} cells. "
            "Split it, or delete stray cells far outside the table."
        )


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ConversionError(
            f"archives are nested deeper than the limit of {MAX_NESTING}. Unpack it first."
        )


class Allowance:
    """What a zip, together with the zips inside it, may still unpack."""

    def __init__(self) -> None:
        self._bytes = MAX_UNPACKED_BYTES
        self._members = MAX_MEMBERS

    def open(self, data: bytes) -> zipfile.ZipFile:
        """Open a zip, unless its directory declares more than is left."""
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = archive.infolist()
        self._members -= len(entries)
        self._bytes -= sum(entry.file_size for entry in entries)
        if self._members < 0:
            raise ConversionError(
                f"it has more than the limit of {MAX_MEMBERS:,} members. Split it into parts."
            )
        if self._bytes < 0:
            raise ConversionError(
                f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB. "
                "Split it into parts."
            )
        # zipfile cannot bound what the other methods expand to.
        if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
            raise ConversionError("it is packed by a method other than deflate. Unpack it first.")
        return archive


def check_package(data: bytes) -> None:
    """Make sure that an Office file is safe to hand to a library that unpacks it whole."""
    archive = Allowance().open(data)
    for part in archive.infolist():
        streamed = part.filename.startswith(("xl/worksheets/", "xl/sharedStrings", "content.xml"))
        if part.filename.endswith((".xml", ".rels")) and not streamed:
            check_markup(part.file_size)
    # Reading it through in small pieces exposes a directory that understates the sizes.
    if damaged := archive.testzip():
        raise ConversionError(f"its part {damaged} is damaged. Get a fresh copy.")


def gunzip(data: bytes) -> bytes:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        # Measured before it is kept, so that refusing a bomb takes no memory.
        if stream.seek(MAX_FILE_BYTES + 1) > MAX_FILE_BYTES:
            raise ConversionError(
                f"it unpacks to more than the limit of {MAX_FILE_BYTES // MIB} MiB. "
                "Split it into parts."
            )
        stream.seek(0)
        return stream.read()
