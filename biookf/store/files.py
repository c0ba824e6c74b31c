"""Write one file so that a crash leaves the old bytes or the new, never a part."""

import os
import shutil
from pathlib import Path


def write_synced(file: Path, content: bytes | Path, sync: bool = True) -> None:
    with file.open("wb") as out:
        if isinstance(content, bytes):
            out.write(content)
        else:
            with content.open("rb") as source:
                shutil.copyfileobj(source, out)
        if sync:
            out.flush()
            os.fsync(out.fileno())


def write_atomically(file: Path, content: bytes | str) -> None:
    """For a file outside any transaction: the registry, a manifest, an export."""
    data = content.encode() if isinstance(content, str) else content
    if file.exists() and not file.is_file():  # /dev/stdout, a pipe
        write_synced(file, data, sync=False)
        return
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    temporary = file.with_name(f".{file.name}.{os.urandom(4).hex()}.tmp")
    try:
        write_synced(temporary, data)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)
