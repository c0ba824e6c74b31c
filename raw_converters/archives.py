"""The files inside a zip."""

import zipfile
from collections.abc import Iterator

from raw_converters import limits
from raw_converters.document import ConversionError
from raw_converters.failures import reading

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_ENCRYPTED = 0x1


def members(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    """Each file of a zip as (relative path, contents), in order of path.

    A zip inside is opened too: its files are called `inner.zip/file`. Members that cannot be read
    are named in one `ConversionError`, raised after all the others have been yielded.
    """
    failures: list[str] = []
    with reading(name):
        limits.check_size(len(data))
        yield from _walk(data, "", limits.Allowance(), failures, depth=1)
        if failures:
            raise ConversionError(" ".join(failures))


def is_litter(path: str) -> bool:
    """Whether this is a hidden file, or one that an operating system or Office left behind."""
    return any(part.startswith((".", "~$")) or part.lower() in _LITTER for part in path.split("/"))


def _walk(
    data: bytes, prefix: str, allowance: limits.Allowance, failures: list[str], depth: int
) -> Iterator[tuple[str, bytes]]:
    limits.check_nesting(depth)
    archive = allowance.open(data)
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        parts = entry.filename.replace("\\", "/").split("/")
        path = prefix + "/".join(part for part in parts if part not in ("", ".", ".."))
        if not parts[-1] or is_litter(path):
            continue
        try:
            with reading(path):
                content = _read(archive, entry)
                if path.lower().endswith(".zip"):
                    yield from _walk(content, f"{path}/", allowance, failures, depth + 1)
                else:
                    yield path, content
        except ConversionError as error:
            failures.append(str(error))


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise ConversionError("it is encrypted. Unpack it with its password first.")
    limits.check_size(entry.file_size)
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # A bare read() would inflate without bound.
