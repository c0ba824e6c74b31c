"""Fetch and convert what a request lists, skipping what the bundle has."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from biookf.model import progress
from biookf.sources import figures, intake, jobs
from biookf.sources.citations import Citation
from biookf.sources.files import Found
from biookf.sources.holdings import Holdings
from biookf.sources.inputs import Input, Reused, list_inputs
from biookf.sources.intake import Converted
from biookf.sources.jobs import Job, Outcome
from biookf.sources.request import Request
from biookf.sources.scratch import Scratch
from biookf.store.changes import sha256

if TYPE_CHECKING:
    from biookf.sources.network.downloads import Downloads

#: A text is the message for an input that failed.
Prepared = Converted | Reused | str


@dataclass
class _Started:
    found: Found
    original: Path
    scratch: Scratch


class Batch:
    """`meta` has keys for every source of the batch."""

    def __init__(self, request: Request, root: Path, held: Holdings, meta: dict[str, Any]) -> None:
        self._request, self._root, self._held, self._meta = request, root, held, dict(meta)
        self._scratch = Scratch.within(root)
        self._downloads: Downloads | None = None
        self._warnings: list[str] = []
        #: The hashes of the images of each document so far, by its hash.
        self._attached: dict[str, set[str]] = {}

    def run(self) -> Iterator[Prepared]:
        """What became of each input, in order."""
        listed = list_inputs(self._request, self._root, self._held, self._scratch)
        self._apply_title(sum(not isinstance(item, str) for item in listed))
        checked = progress.track(listed, "Reading", len(listed))
        inputs = [new for item in checked for new in self._unless_held(item)]
        slow = sum(isinstance(item, Found | Citation) for item in inputs)
        try:
            yield from self._converted(inputs, slow)
        finally:
            if self._downloads:
                self._downloads.close()

    def _apply_title(self, count: int) -> None:
        title = " ".join((self._request.title or "").split())
        if title and count == 1:
            self._meta["title"] = title
        elif title:
            self._warnings.append("--title was not used, since there are several sources.")

    def _converted(self, inputs: list[Input], slow: int) -> Iterator[Prepared]:
        # The pool draws jobs ahead; what needs no job keeps its place in this queue.
        queue: deque[_Started | Reused | str] = deque()

        def drawn() -> Iterator[Job]:
            for item in (new for given in inputs for new in self._fetched(given)):
                queue.append(step := self._start(item) if isinstance(item, Found) else item)
                if isinstance(step, _Started):
                    images = [(image.name, image.path) for image in step.found.images]
                    yield Job(step.found.name, step.original, images, step.found.combined)

        for outcome in progress.track(self._outcomes(drawn(), slow), "Converting…", slow):
            while not isinstance(step := queue.popleft(), _Started):
                yield self._reused(step)
            yield from self._finish(step, outcome)
        yield from (self._reused(step) for step in queue if not isinstance(step, _Started))

    def _outcomes(self, drawn: Iterator[Job], count: int) -> Iterator[Outcome]:
        timeout, scheduler = self._request.timeout, self._request.scheduler
        # A lone file holds up no other, and a program's main thread can be interrupted.
        watched = threading.current_thread() is threading.main_thread()
        if count == 0 or (count == 1 and watched and not timeout and not scheduler):
            return map(jobs.convert, drawn)
        return jobs.convert_all(drawn, timeout, scheduler)

    def _unless_held(self, item: Input) -> Iterator[Input]:
        """An image that is new to a document that is not becomes a source of its own."""
        if not isinstance(item, Found):
            yield item
            return
        digest, images = sha256(item.path), {sha256(image.path): image for image in item.images}
        if source := self._held.by_hash.get(digest):
            files = [self._root / source.folder / f for f in figures.files(source) if images]
            attached = {sha256(file) for file in files if file.is_file()}
        else:
            attached = self._attached.setdefault(digest, set(images))
        item.images = [image for key, image in images.items() if key in attached]
        yield Reused(source.id) if source else item
        for image in (image for key, image in images.items() if key not in attached):
            yield from self._unless_held(image)

    def _fetched(self, item: Input) -> Iterator[Found | Reused | str]:
        if not isinstance(item, Citation):
            yield item
            return
        from biookf.sources.network.downloads import Downloads

        self._downloads = self._downloads or Downloads(self._held, self._request.allow_private)
        for download in self._downloads.fetch(item, self._scratch, self._root):
            yield from (new for new in self._unless_held(download) if not isinstance(new, Citation))

    def _start(self, found: Found) -> _Started | str:
        """Work on a copy, so that the original that is kept is the one that was converted."""
        scratch = self._scratch.part()
        try:
            return _Started(found, scratch.keep(found.path), scratch)
        except FileNotFoundError:
            return f"{found.label}: it was moved while bokf worked. Run the command again."

    def _reused(self, step: Reused | str) -> Reused | str:
        return step if isinstance(step, str) else Reused(step.source_id, self._meta)

    def _finish(self, started: _Started, outcome: Outcome) -> Iterator[Prepared]:
        found, document = started.found, outcome.document
        for error in outcome.errors:
            named = error.startswith(f"{found.name}: ")
            yield found.origin + (error.removeprefix(found.name) if named else f": {error}")
        if document is None:
            for image in found.images:
                yield f"{image.label}: it belongs to {found.name}. Mend that, and run this again."
            return
        converted = intake.stage(document, outcome.attached, started.scratch)
        intake.with_original(converted, found.name, started.original)
        converted.meta |= found.meta | self._meta
        if self._downloads and found.fetched_as:
            converted.meta |= self._downloads.describe(found, document)
        converted.meta["warnings"] = [*converted.meta["warnings"], *self._warnings]
        yield converted
