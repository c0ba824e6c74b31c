"""The bundles around and under a folder. Hooks ask this in every project, so it imports little."""

import os
from contextlib import suppress
from pathlib import Path

from biookf.store import layout

_HEAD_BYTES = 2000


def around(path: str | os.PathLike[str]) -> Path | None:
    """The nearest folder at or above a path that is certainly a BioOKF bundle."""
    place = Path(os.path.abspath(path))
    return next(filter(_is_certainly_bundle, (place, *place.parents)), None)


def under(folder: str | os.PathLike[str]) -> list[Path]:
    """The subfolders that hold a bundle."""
    return sorted(child for child in Path(folder).iterdir() if _may_be_bundle(child))


def in_raw(path: str | os.PathLike[str]) -> Path | None:
    """The bundle in whose `raw/` a path lies, as it is spelled or with its links followed."""
    for place in (Path(os.path.abspath(path)), Path(os.path.realpath(path))):
        for folder in (place, *place.parents):
            if folder.name.lower() == "raw" and _is_certainly_bundle(folder.parent):
                return folder.parent
    return None


def _may_be_bundle(folder: Path) -> bool:
    with suppress(OSError):
        return layout.is_bundle(folder)
    return False


def _is_certainly_bundle(folder: Path) -> bool:
    """Many a project has an `index.md` or a `knowledge/`, and is none of our business."""
    with suppress(OSError), (folder / layout.INDEX).open("rb") as index:
        if b"biookf_version" in index.read(_HEAD_BYTES):
            return True
    signs = (layout.PRIVATE, "raw", layout.LOG)
    has = {name for name in ("knowledge", *signs) if os.path.exists(folder / name)}
    return has >= {"knowledge", layout.PRIVATE} or has >= {"knowledge", "raw", layout.LOG}
