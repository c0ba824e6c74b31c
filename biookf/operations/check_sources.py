"""Find out which sources have been retracted, questioned or corrected."""

import os
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.standings import Paper, papers, plan_standing
from biookf.curate.withdraw import claims_of, resting_alone
from biookf.model import progress
from biookf.model.records import Edge
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.sources import notices
from biookf.sources.notices import Notice
from biookf.store.log import Kind

#: Who answered, and the notices that they know.
_Answer = tuple[str, list[Notice]]


@dataclass
class Standing:
    """`status` is `retracted`, `concern`, `reinstated`, `corrected`, `clear` or `unchecked`."""

    source: str
    ids: dict[str, str]
    status: str
    notices: list[Notice]
    #: Why it was not checked this time.
    reason: str | None = None
    #: Of a retracted source: whether it has been withdrawn, and the claims that rest on it alone.
    withdrawn: bool = False
    unsupported: list[Edge] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        claims = [claim.as_claim() for claim in self.unsupported]
        return vars(self) | {"notices": [n._asdict() for n in self.notices], "unsupported": claims}


@dataclass
class SourceCheck:
    """`errors` names the sources for which a service failed."""

    sources: list[Standing] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    commit: str | None = None

    @property
    def ok(self) -> bool:
        pending = any(s.status == "retracted" and not s.withdrawn for s in self.sources)
        return not pending and not self.errors

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, **vars(self), "sources": [s.as_json() for s in self.sources]}


def check_sources(
    bundle: Bundle, *, retractions: str | os.PathLike[str] | None = None, dry_run: bool = False
) -> SourceCheck:
    """Ask Crossref about each source, or with `retractions` read Retraction Watch's file.

    Each answer is recorded with its date, in one logged commit.
    """
    with bundle.graph() as graph:
        wanted = {paper.name: ids for paper in papers(graph) if (ids := paper.ids)}
    result = SourceCheck()
    answers = _offline(wanted, Path(retractions)) if retractions else _online(wanted, result.errors)
    with bundle.transaction(Kind.LINT, dry_run=dry_run) as change:
        found, checked = papers(change.graph), 0
        for paper in found:
            answer = answers.get(paper.name, "it has no DOI, PMID or PMCID")
            known = paper.notices([] if isinstance(answer, str) else answer[1])
            standing = Standing(paper.name, paper.ids, notices.status(known), known)
            if isinstance(answer, str):
                standing.reason, standing.status = answer, standing.status if known else "unchecked"
            else:
                plan_standing(change.draft, paper, known, answer[0])
                checked += 1
            result.sources.append(standing)
        with change.outcome() as graph:
            for paper, standing in zip(found, result.sources, strict=True):
                _weigh(graph, paper, standing)
        change.summary = f"check {counted(checked, 'source')} for retractions"
        change.delta = f"{sum(s.status == 'retracted' for s in result.sources)} retracted"
    result.commit = change.receipt.commit
    return result


def _weigh(graph: Graph, paper: Paper, standing: Standing) -> None:
    if paper.node and standing.status == "retracted":
        claims = claims_of(graph, paper.name)
        standing.withdrawn = not claims and "withdrawn" in paper.node.extra
        standing.unsupported = resting_alone(graph, claims)


def _offline(wanted: dict[str, dict[str, str]], file: Path) -> dict[str, _Answer | str]:
    from biookf.sources.retraction_watch import RetractionWatch

    database = RetractionWatch(file)
    return {
        name: ("Retraction Watch", database.notices(ids))
        if ids.keys() & {"doi", "pmid"}
        else "it has no DOI or PMID"
        for name, ids in wanted.items()
    }


def _online(wanted: dict[str, dict[str, str]], errors: list[str]) -> dict[str, _Answer | str]:
    from biookf.sources.network.client import Client, FetchError
    from biookf.sources.network.works import look_up

    answers: dict[str, _Answer | str] = {}
    with closing(Client()) as client:
        for name, ids in progress.track(wanted.items(), "Checking sources…", len(wanted)):
            try:
                work = look_up(client, ids)
                unknown = f"no registry knows {' or '.join(ids.values())}"
                answers[name] = (work.registry, work.notices) if work else unknown
            except FetchError as error:
                answers[name] = "the service failed"
                errors.append(f"{name}: {error}")
    return answers
