"""Bytes to text."""

from charset_normalizer import from_bytes

from raw_converters.document import ConversionError

# Given every code page, the detector reads a short "5 µg" as Chinese or Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, *, declared: str | None = None) -> str:
    """Read UTF-8, UTF-16 or UTF-32 with a byte order mark, Windows-1252 or Latin-1.

    `declared` is one more encoding to consider, if the file names its own. Lines end in `\\n`.
    """
    encodings = [*_ENCODINGS, declared] if declared else _ENCODINGS
    # Scientific text is rich in symbols, which the default threshold takes for a wrong guess.
    match = from_bytes(
        data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=bool(declared)
    ).best()
    if match is None or "\0" in str(match):
        raise ConversionError("it is not text in a known encoding. Save it as UTF-8.")
    # Python's csv module, in text mode on Windows, ends each row with \r\r\n.
    return str(match).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
