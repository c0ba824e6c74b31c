"""From documents to a verified, committed knowledge base."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from biookf.curate.source_nodes import plan_source_nodes
from biookf.model.errors import BokfError, InvalidInput
from biookf.model.words import counted
from biookf.operations.add import Added, Claims, plan_claims, read_claims
from biookf.operations.bases import open_or_scaffold
from biookf.operations.bundle import Bundle
from biookf.operations.convert import Conversion, Request, admit, prepare
from biookf.operations.verify import Verification, verify
from biookf.store.log import Kind

if TYPE_CHECKING:
    from biookf.curate.lexicon import Paths
    from biookf.operations.distill import Distilled, Distiller, Model


@dataclass
class Ingested:
    """`nodes` has the identifier of each source's node, by the source's id."""

    bundle: Bundle
    conversion: Conversion
    verification: Verification
    nodes: dict[str, str] = field(default_factory=dict)
    claims: Added = field(default_factory=Added)
    commit: str | None = None
    #: What a model made of each source. Each has its own commit.
    distilled: list["Distilled"] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        steps_ok = self.claims.ok and all(each.ok for each in self.distilled)
        return self.verification.ok and steps_ok and not self.conversion.errors

    def as_json(self) -> dict[str, Any]:
        records = self.conversion.sources
        return {
            "ok": self.ok,
            "bundle": str(self.bundle.root),
            "sources": [vars(r) | {"identifier": self.nodes[r.source_id]} for r in records],
            "errors": self.conversion.errors,
            "claims": self.claims.as_json(),
            "distilled": [each.as_json() for each in self.distilled],
            "commit": self.commit,
            "verify": self.verification.as_json(),
        }


def ingest(
    into: Bundle | str | os.PathLike[str] | None,
    sources: Request | str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    claims: Claims = (),
    *,
    knowledge_level: str | None = None,
    agent_type: str | None = None,
    keep_going: bool = False,
    model: "Model | str | None" = None,
    lexicons: "Paths" = (),
) -> Ingested:
    """Scaffold if needed, convert, make the source nodes, add the claims, commit and verify.

    If a row is bad the claims stay out, unless `keep_going`. The sources go in all the same, since
    their text is what one needs to mend the row. With a `model`, each source is then distilled.
    """
    plan = read_claims(claims, None, knowledge_level, agent_type)
    if not isinstance(sources, Request):
        sources = Request([sources] if isinstance(sources, str | os.PathLike) else sources)
    sources.check()
    distiller = _distiller(model, lexicons)
    bundle = into if isinstance(into, Bundle) else open_or_scaffold(into)
    prepared, conversion = list(prepare(bundle, sources)), Conversion()
    with bundle.transaction(Kind.INGEST) as change:
        admit(change, prepared, conversion)
        with change.outcome() as graph:
            raw = [graph.raw.sources[record.source_id] for record in conversion.sources]
            nodes = plan_source_nodes(change.draft, raw)
        change.taking += [f"{source.folder}/" for source in raw]
        names = list(dict.fromkeys(nodes.values()))
        if len(names) == 1 and not conversion.errors:
            plan.cite_by_default(names[0])
        added = plan_claims(change, plan, keep_going) if raw else Added()
        change.summary = names[0] if len(names) == 1 else counted(len(names), "source")
        fresh = sum(not record.reused for record in conversion.sources)
        parts = [
            f"+{counted(fresh, 'source')}",
            added.delta if added.rows and added.written else "",
        ]
        change.delta = ", ".join(filter(None, parts))
    added.note_warnings(change.report)
    added.commit = change.receipt.commit if added.written else None
    distilled = _distill(distiller, bundle, names, conversion) if distiller else []
    commit = change.receipt.commit
    return Ingested(bundle, conversion, verify(bundle), nodes, added, commit, distilled)


def _distiller(model: "Model | str | None", lexicons: "Paths") -> "Distiller | None":
    if model:
        from biookf.operations.distill import Distiller

        return Distiller(model, lexicons)
    if lexicons:
        raise InvalidInput(
            "--lexicon needs --model. To work offline, run `bokf distill` afterwards."
        )
    return None


def _distill(
    distiller: "Distiller", bundle: Bundle, names: list[str], conversion: Conversion
) -> list["Distilled"]:
    """The sources are committed by now, so a failure is reported with them and does not raise."""
    from biookf.distill.services import ModelError

    done = []
    for name in names:
        try:
            done.append(distiller.distill(bundle, name, apply=True))
        except BokfError as error:
            conversion.errors.append(str(error))
            if isinstance(error, ModelError):
                break
    return done
