"""Bytes to text."""

from charset_normalizer import from_bytes

from raw_converters.document import ConversionError

_UNICODE = ["utf_8", "utf_16", "utf_32"]


def decode(data: bytes, *, code_page: str = "cp1252") -> str:
    """Read UTF-8, UTF-16 or UTF-32 with a byte order mark, else `code_page`. Lines end in `\\n`."""
    # Left to rate samples of the text, the detector reads a short "5 µg" as Chinese, and a table
    # of symbols in UTF-8 as a code page. With no sample, it takes the first encoding that fits.
    encodings = [*_UNICODE, code_page]
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise ConversionError("it is not text in a known encoding. Save it as UTF-8.")
    # Python's csv module, in text mode on Windows, ends each row with \r\r\n.
    return str(match).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
