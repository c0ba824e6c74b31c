"""Propose claims from a converted source."""

from dataclasses import asdict, dataclass
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.lexicon import Lexicon, Paths
from biookf.curate.source_nodes import Sources
from biookf.curate.terms import Term
from biookf.distill import offline, proposals, with_model
from biookf.distill.names import Names
from biookf.distill.proposals import Proposed, Rejected
from biookf.distill.replies import Replies, Usage
from biookf.distill.services import Model, Service, connect
from biookf.evidence.text import SourceText
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.words import counted
from biookf.operations.add import Added, plan_claims, read_claims
from biookf.operations.bundle import Bundle
from biookf.store import layout
from biookf.store.log import Kind

__all__ = ["Distilled", "Model", "distill"]

OFFLINE_NOTICE = (
    "These proposals come from cue phrases, without a model, and many will be wrong. "
    "A person should look each one over."
)


@dataclass
class Distilled(Proposed):
    """`claims` are rows that `add` takes. `added` is None unless they were applied, and `usage`
    unless a model was asked."""

    source: str = ""
    model: str | None = None
    usage: Usage | None = None
    added: Added | None = None

    @property
    def ok(self) -> bool:
        """Whether all of the source was read. That the check rejects proposals is no fault."""
        return not self.unread

    @property
    def notice(self) -> str | None:
        return None if self.model else OFFLINE_NOTICE

    def as_csv(self) -> str:
        return proposals.sheet(self.claims)

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "notice": self.notice,
            **vars(self),
            "rejected": [asdict(each) for each in self.rejected],
            "usage": self.usage and asdict(self.usage),
            "added": self.added and self.added.as_json(),
        }


def distill(
    bundle: Bundle,
    source: str,
    *,
    model: Model | str | None = None,
    lexicons: Paths = (),
    apply: bool = False,
) -> Distilled:
    """Propose a source's claims, each checked against its words; `apply` also commits them.

    Without a model it works offline, by cue phrases. With one, the source's text is sent to it.
    """
    return Distiller(model, lexicons).distill(bundle, source, apply)


class Distiller:
    """What several sources share. Making one refuses a model or lexicon that cannot work."""

    def __init__(self, model: Model | str | None, lexicons: Paths) -> None:
        model = Model(model) if isinstance(model, str) else model
        self.service: Service | None = connect(model) if model else None
        self.lexicon = Lexicon.read(lexicons)

    def distill(self, bundle: Bundle, source: str, apply: bool) -> Distilled:
        with bundle.graph() as graph:
            name, texts = _texts(graph, source)
            names = Names(_nodes(graph), self.lexicon)
        if self.service:
            # Not under the cache, which is thrown away whenever it is outdated.
            writable = layout.is_writable(bundle.root)
            folder = layout.private_folder(bundle.root) / "replies" if writable else None
            replies = Replies(self.service, folder)
            found = with_model.propose(texts, names, replies)
            done = Distilled(**vars(found), model=self.service.name, usage=replies.usage)
        else:
            done = Distilled(**vars(offline.propose(texts, names)))
        done.source = name
        origin = {"agent_type": proposals.AGENT_TYPE, "primary_source": name}
        origin |= {"model": done.model} if done.model else {}
        done.claims = [claim | origin for claim in proposals.distinct(done.claims)]
        _settle(bundle, done, apply)
        return done


def _settle(bundle: Bundle, done: Distilled, apply: bool) -> None:
    """Reject what `add` would, such as a name that the bundle has for another type of thing."""
    plan = read_claims(done.claims, None, None, None)
    with bundle.transaction(Kind.INGEST, dry_run=not apply) as change:
        added = plan_claims(change, plan, keep_going=True)
        change.summary = f"distill {counted(added.counts['added'], 'claim')} from {done.source}"
        change.delta = added.delta
        if not (apply and added.written):
            change.abandon()
    added.note_warnings(change.report)
    rows = list(zip(done.claims, added.rows, strict=True))
    done.claims = [claim for claim, row in rows if not row.failed]
    done.rejected += [
        Rejected(claim, [f"{remark.message}. {remark.hint}" for remark in row.remarks])
        for claim, row in rows
        if row.failed
    ]
    if apply:
        kept = [row for row in added.rows if not row.failed]
        done.added = Added(kept, added.new_nodes, True, change.receipt.commit)


def _texts(graph: Graph, source: str) -> tuple[str, list[SourceText]]:
    """The name by which claims cite a source, and its text with those of its supplements."""
    found = Sources(graph).find(source)
    name = found if isinstance(found, str) else found.id
    entries = graph.source_files().get(found, []) if isinstance(found, str) else [found.text_path]
    texts = []
    for path in graph.raw.texts(entries):
        raw = graph.raw.source_of(path)
        text = SourceText(graph.raw.text(path), path, raw.title if raw else "")
        texts += [text] if text.body.blocks else []
    if not texts:
        raise InvalidInput(f"`{name}` has no text under raw/. Run `bokf ingest` on the document.")
    return name, texts


def _nodes(graph: Graph) -> list[Term]:
    return [
        Term(head.identifier, head.type, synonyms=graph.names(head.identifier)[1:])
        for head in graph.heads()
        if head.type in vocab.TYPES and head.type not in vocab.SOURCE_TYPES
    ]
