"""Files that wait on disk between conversion and the bundle, so that a batch needs no memory."""

import shutil
import tempfile
import time
import weakref
from contextlib import suppress
from itertools import count
from pathlib import Path

from biookf.store import layout
from biookf.store.files import write_synced

_ABANDONED_SECONDS = 7 * 24 * 3600


class Scratch:
    """A folder under `.bokf/` that lasts as long as this object."""

    def __init__(self, root: Path) -> None:
        parent = layout.private_folder(root) / "scratch"
        parent.mkdir(exist_ok=True)
        self._folder, self._numbers = Path(tempfile.mkdtemp(dir=parent)), count()
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    def new_file(self) -> Path:
        return self._folder / str(next(self._numbers))

    def keep(self, content: bytes | Path) -> Path:
        write_synced(file := self.new_file(), content, sync=False)
        return file


def sweep(root: Path) -> None:
    """Remove what killed runs left long ago."""
    for folder in (root / layout.PRIVATE).glob("scratch/*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)
