"""Proposed claims, as rows of a claims sheet, and the check that each has to pass."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from biookf.curate.rows import BadRow, read_row
from biookf.curate.sheet import COLUMNS
from biookf.distill.names import Thing
from biookf.evidence.check import check
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion
from biookf.model import vocabulary as vocab
from biookf.model.concept import provenance
from biookf.model.csv_out import csv_text
from biookf.model.names import name_key, without_facet
from biookf.model.records import as_text

Proposal = dict[str, Any]
AGENT_TYPE = "text_mining_agent"
_FIRST = ("subject", "subject_type", "predicate", "object", "object_type", "supporting_text")


@dataclass
class Rejected:
    claim: Proposal
    reasons: list[str]


@dataclass
class Proposed:
    """`unread` has a message for each part of the source for which a model gave no answer."""

    claims: list[Proposal] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def end(role: str, thing: Thing, wording: str) -> Proposal:
    """The columns of a subject or object. The source's own wording becomes a synonym."""
    columns: Proposal = {role: thing.name, f"{role}_type": thing.type}
    if thing.xref:
        columns[f"{role}_xref"] = thing.xref
    if name_key(wording) not in (name_key(thing.name), name_key(without_facet(thing.name))):
        columns[f"{role}_synonyms"] = [wording]
    return columns


def objections(proposal: Proposal, texts: Sequence[SourceText]) -> list[str]:
    """What speaks against a proposal. Since no person made it, a warning counts too."""
    try:
        claim = read_row(proposal, provenance("", vocab.NOT_PROVIDED, AGENT_TYPE))
    except BadRow as error:
        return [f"{error}. {error.hint}"]
    edge, usual = claim.edge, vocab.PREDICATES[claim.edge.predicate]
    if not edge.quotes:
        return ["It has no quote."]
    if name_key(edge.subject) == name_key(edge.object):
        return ["Its subject is also its object."]
    if usual.firm_range and claim.object.type not in usual.objects:
        return [f"The object of {edge.predicate} must be a {' or '.join(usual.objects)}."]
    assertion = Assertion(
        (claim.subject.name, *claim.subject.synonyms),
        edge.predicate,
        (claim.object.name, *claim.object.synonyms),
        tuple(edge.quotes),
        tuple((key, as_text(value)) for key, value in edge.statistics.items()),
        edge.data.get("direction"),
    )
    return [f"{found.message} {found.hint}" for found in check(assertion, texts).objections]


def sheet(proposals: Sequence[Proposal]) -> str:
    """CSV that `bokf add` reads."""
    used = {key for proposal in proposals for key in proposal}
    header = list(dict.fromkeys([*_FIRST, *(key for key in COLUMNS if key in used)]))
    return csv_text(header, ([_cell(row.get(key)) for key in header] for row in proposals))


def _cell(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    is_plain = len(value) == 1 and not set(value[0]) & set("|;")
    return value[0] if is_plain else json.dumps(value, ensure_ascii=False)


def distinct(proposals: Sequence[Proposal]) -> list[Proposal]:
    return list({json.dumps(row, sort_keys=True): row for row in proposals}.values())
