"""Files that wait on disk between conversion and the bundle, so that a batch needs no memory."""

import shutil
import tempfile
import weakref
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from biookf.store import layout, lock
from biookf.store.files import write_synced


class Scratch:
    """A folder that lasts as long as this object and its parts."""

    def __init__(self, folder: Path, owner: "Scratch | FileLock") -> None:
        self._folder, self._numbers = folder, count()
        weakref.finalize(self, _remove, folder, owner)

    @classmethod
    def within(cls, root: Path) -> "Scratch":
        """A new one under `.bokf/`. Those of killed runs, which no one has locked, are removed."""
        private = layout.private_folder(root)
        (private / "scratch").mkdir(exist_ok=True)
        with lock.locked(private / "scratch.lock"):
            for folder in (private / "scratch").iterdir():
                with suppress(OSError):
                    _remove(folder, _hold(folder))
            folder = Path(tempfile.mkdtemp(dir=private / "scratch"))
            return cls(folder, _hold(folder))

    def part(self) -> "Scratch":
        (folder := self.new_file()).mkdir()
        return Scratch(folder, self)

    def new_file(self) -> Path:
        return self._folder / str(next(self._numbers))

    def keep(self, content: bytes | Path) -> Path:
        write_synced(file := self.new_file(), content, sync=False)
        return file


def _hold(folder: Path) -> FileLock:
    held = FileLock(folder / "lock", blocking=False, thread_local=False)
    held.acquire()
    return held


def _remove(folder: Path, owner: Scratch | FileLock) -> None:
    if not isinstance(owner, Scratch):
        owner.release()
    shutil.rmtree(folder, ignore_errors=True)
