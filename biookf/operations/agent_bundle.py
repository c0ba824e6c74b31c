"""A bundle in an agent's hands: whatever the operation, some changes are left to a person."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from biookf.lint import settings
from biookf.model import concept, frontmatter
from biookf.model.errors import BokfError, InvalidInput
from biookf.model.records import Edge
from biookf.model.yaml_in import YamlError
from biookf.operations.bundle import Bundle
from biookf.operations.nearby import in_raw
from biookf.operations.transaction import Transaction
from biookf.sources.figures import LINK
from biookf.store import layout
from biookf.store.changes import Changes, sha256
from biookf.store.log import Kind


class LeftToAPerson(BokfError):
    def __init__(self, effect: str) -> None:
        super().__init__(
            f"Nothing was written, because this would {effect}. Only a person may do that: tell "
            "the user which `bokf` command to run, and do not run it yourself."
        )


class AgentBundle(Bundle):
    """Refuses a change that brings in a review, rewords a sealed text or edits `bokf.toml`.

    A rename or a join counts: it moves a review to a claim that its reviewer never saw.
    """

    def __init__(self, where: str | os.PathLike[str] | None = None) -> None:
        super().__init__(where)
        outside_raw(self.root)

    @contextmanager
    def transaction(
        self, kind: Kind | None = None, summary: str = "", dry_run: bool = False
    ) -> Iterator[Transaction]:
        with super().transaction(kind, summary, dry_run) as change:
            yield change
            if not dry_run:
                _check(change)


def outside_raw(folder: str | os.PathLike[str]) -> str | os.PathLike[str]:
    """Taken for a bundle, a source's folder would make a page of its sealed text."""
    if owner := in_raw(os.path.expanduser(folder)):
        raise InvalidInput(f"{folder} lies in the raw/ of the bundle {owner}. Name that bundle.")
    return folder


def _check(change: Transaction) -> None:
    after, before = change.draft.flush(), Changes(change.graph.root)
    if settings.FILE in after.planned:
        raise LeftToAPerson(f"change the gate's settings in {settings.FILE}")
    for source in change.graph.raw.sources.values():
        if source.sealed and source.text_path in after.planned:
            old, new = before.read(source.text_path), after.read(source.text_path)
            # Undoing an ingest removes a text, and going back may mend one.
            mends = new is None or sha256(new) == source.meta["text_sha256"]
            if not mends and _words(old) != _words(new):
                raise LeftToAPerson(f"change the sealed text {source.text_path}")
    pages = [path for path in after.planned if layout.is_concept(path, "")]
    if reviews := _reviews(after, pages):
        known = _reviews(before, pages)
        if new_ones := [edge for review, edge in reviews.items() if review not in known]:
            raise LeftToAPerson(f"record a person's review of `{new_ones[0]}`")


def _words(text: bytes | None) -> list[str]:
    return LINK.sub("", (text or b"").decode("utf-8", "replace")).split()


def _reviews(files: Changes, pages: Iterable[str]) -> dict[str, Edge]:
    found: dict[str, Edge] = {}
    for path in pages:
        with suppress(YamlError):
            node = concept.read(frontmatter.decode(files.read(path) or b""), path).node
            reviewed = (edge for edge in node.edges if "review" in edge.data)
            found |= {json.dumps(edge.data["review"], sort_keys=True): edge for edge in reviewed}
    return found
