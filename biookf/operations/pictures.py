"""A source's figure or PDF page, as a picture that a model can be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from biookf.model import workers
from biookf.model.errors import InvalidInput, NotFound
from biookf.operations.bundle import Bundle
from biookf.operations.raw_names import raw_source
from biookf.sources import figures
from raw_converters import ConversionError

# Models scale a longer side down, and their services refuse pictures of several megabytes.
LONGEST_SIDE = 1568
_MOST_PNG_BYTES = 700_000
_SECONDS = 60


@dataclass
class Picture:
    """`file` is the figure or PDF that it shows, relative to the bundle."""

    file: str
    data: bytes
    media_type: str


def figure(bundle: Bundle, source: str, name: str) -> Picture:
    """One of the figures that a source lists, by its file name."""
    with bundle.graph() as graph:
        raw = raw_source(graph, source)
        path = f"{raw.folder}/{figures.find(graph.files, raw, name)}"
        data = graph.files.read(path)
    return _drawn(_figure, (data, PurePosixPath(path).suffix), path)


def page(bundle: Bundle, source: str, number: int, highlight: str = "") -> Picture:
    """A page of a source's PDF, counted from 1, with the words of `highlight` marked."""
    with bundle.graph() as graph:
        raw = raw_source(graph, source)
        if raw.meta.get("format") != "pdf":
            raise InvalidInput(f"{raw.folder} is no PDF. Read its text, or look at its figures.")
        if not raw.original:
            raise NotFound(
                f"{raw.folder} has its text but not the PDF, which git leaves out. Read the text, "
                "or put the PDF there as original.pdf."
            )
        data = graph.files.read(raw.original)
    return _drawn(_page, (data, number, highlight), raw.original)


def _drawn(draw: Callable[[Any], tuple[bytes, str]], job: Any, path: str) -> Picture:
    """In a process of its own: MuPDF is not safe in threads, and a bad file may crash it."""
    try:
        return Picture(path, *next(workers.run(draw, [job], _SECONDS)))
    except (ConversionError, workers.WorkerLost) as error:
        raise InvalidInput(f"{path} cannot be shown: {error}") from None


def _page(job: tuple[bytes, int, str]) -> tuple[bytes, str]:
    from raw_converters.pdf import render_page

    return _figure((render_page(*job), ".png"))


def _figure(job: tuple[bytes, str]) -> tuple[bytes, str]:
    import pymupdf

    try:
        with pymupdf.open(stream=job[0], filetype=job[1]) as document:
            area = document[0].rect
            own = max(
                (max(i["width"], i["height"]) for i in document[0].get_image_info()), default=0
            )
            side = LONGEST_SIDE if job[1] == ".svg" else min(own or LONGEST_SIDE, LONGEST_SIDE)
            zoom = side / max(area.width, area.height, 1)
            pixels = document[0].get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
        raise ConversionError(
            f"it is damaged, or {job[1]} is a format that cannot be drawn. Go by its caption."
        ) from None
    if len(png := pixels.tobytes("png")) <= _MOST_PNG_BYTES:
        return png, "image/png"
    return pixels.tobytes("jpeg", jpg_quality=85), "image/jpeg"
