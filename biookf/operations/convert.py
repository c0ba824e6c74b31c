"""Bring documents into `raw/`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import raw_converters
from biookf.curate.scaffold import plan_git_files
from biookf.model.errors import InvalidInput, NotFound
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Transaction
from biookf.sources.intake import Converted, Record, known_by_hash, plan_source
from biookf.store.changes import sha256


@dataclass
class Request:
    """What to convert, and how."""

    inputs: Sequence[str | os.PathLike[str]] = ()
    text: str | None = None
    title: str | None = None

    def check(self) -> None:
        """Refuse a request that cannot work, before anything is made for it."""
        if self.text is None and not self.inputs:
            raise InvalidInput("There is nothing to convert. Give a file or --text.")
        if absent := [path for path in self.inputs if not Path(path).is_file()]:
            raise NotFound(f"{absent[0]} does not exist. Check the path.")


@dataclass
class Conversion:
    """`errors` has a message for each input that failed; the others went on."""

    sources: list[Record] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def convert(bundle: Bundle, request: Request) -> Conversion:
    """Convert each input into its folder under `raw/`. The commit is left to `log_sync`."""
    result = Conversion()
    for item in prepare(bundle, request):
        with bundle.transaction() as change:
            admit(change, [item], result)
    return result


def prepare(bundle: Bundle, request: Request) -> Iterator[Converted | Record | str]:
    """The slow part, outside the lock: each input converted, known already, or why it failed."""
    request.check()
    with bundle.graph() as graph:
        known = known_by_hash(graph)
    if request.text is not None:
        files = [("note.md", request.text.encode())]
    else:
        files = [(Path(path).name, Path(path).read_bytes()) for path in request.inputs]
    for name, data in files:
        if source := known.get(sha256(data)):
            yield Record.of(source, reused=True)
            continue
        try:
            document = raw_converters.convert(data, name)
        except raw_converters.ConversionError as error:
            yield str(error)
            continue
        document.title = request.title or document.title
        yield Converted(name, data, document, {"text_origin": "typed"} if request.text else {})


def admit(change: Transaction, items: Sequence[Converted | Record | str], into: Conversion) -> None:
    """Plan the prepared items that the bundle still lacks, and note what became of each."""
    known = known_by_hash(change.graph)
    for item in items:
        if isinstance(item, str):
            into.errors.append(item)
        elif isinstance(item, Record):
            into.sources.append(item)
        elif source := known.get(digest := sha256(item.original)):
            into.sources.append(Record.of(source, reused=True))
        else:
            plan_git_files(change.changes)
            known[digest] = plan_source(change.changes, item)
            into.sources.append(Record.of(known[digest], reused=False))
