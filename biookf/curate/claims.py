"""Plan the addition of many claims, each checked against its source first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from biookf.curate.draft import Draft
from biookf.curate.ends import Ends
from biookf.curate.rows import BadRow, Claim, read_row
from biookf.curate.sheet import Row
from biookf.curate.source_nodes import Sources
from biookf.evidence.verdict import Verdict
from biookf.lint.evidence import UNCHECKED, explained_verdicts
from biookf.lint.rules import RULES
from biookf.model import progress
from biookf.model import vocabulary as vocab
from biookf.model.concept import provenance
from biookf.model.errors import BokfError
from biookf.model.findings import Severity
from biookf.model.raw import RawSource
from biookf.model.records import Edge, Node, as_text
from biookf.sources.quotes import Checker


@dataclass
class Remark:
    """Something wrong with a row, and its remedy."""

    severity: Severity
    rule: str
    message: str
    hint: str


@dataclass
class Outcome:
    """What became of a row: `added`, `updated` (a claim gained a quote or key), `present`, or
    `rejected`. `locators` says where each quote stands, such as `page 3`."""

    row: int
    sheet: str = ""
    status: str = "rejected"
    claim: Edge | None = None
    locators: list[str] = field(default_factory=list)
    text_origin: str | None = None
    remarks: list[Remark] = field(default_factory=list)

    def reject(self, error: BadRow) -> None:
        self.remarks.append(Remark(Severity.ERROR, error.rule, str(error), error.hint))

    @property
    def failed(self) -> bool:
        return any(remark.severity is Severity.ERROR for remark in self.remarks)

    def as_json(self) -> dict[str, Any]:
        remarks = [vars(remark) for remark in self.remarks]
        return vars(self) | {"claim": self.claim and self.claim.as_claim(), "remarks": remarks}


class ClaimPlan:
    """Reads the rows at once. `check` and then `apply` need a graph in which each source has its
    node; `nodeless` lists the converted documents that the rows cite and that lack one."""

    def __init__(self, rows: Sequence[Row], defaults: dict[str, str]) -> None:
        self.outcomes = [Outcome(row.number, row.sheet) for row in rows]
        self.created: list[str] = []
        self._claims: list[tuple[Outcome, Claim]] = []
        self._added: list[Edge] = []
        self._traced: set[str] = set()
        self._stated: dict[str, dict[str, Edge]] = {}
        for outcome, row in zip(self.outcomes, rows, strict=True):
            try:
                self._claims.append((outcome, read_row(row.values, defaults)))
            except BadRow as error:
                outcome.reject(error)

    @property
    def rejected(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.failed]

    def cite_by_default(self, source: str) -> None:
        for _, claim in self._claims:
            claim.edge.data["primary_source"] = claim.edge.source or source

    def nodeless(self, sources: Sources) -> list[RawSource]:
        found = self._find(sources).values()
        return list(
            {source.id: source for source in found if isinstance(source, RawSource)}.values()
        )

    def check(self, draft: Draft) -> None:
        """Look each row's source up, and its quotes and numbers in that source."""
        found = self._find(Sources(draft.graph))
        for outcome, claim in self._claims:
            if isinstance(source := found[claim.edge.source], BadRow):
                outcome.reject(source)
            else:
                claim.edge.data["primary_source"] = source
        checker = Checker(draft.graph)
        self._reject_tampered(checker)
        self._drop_failed()
        for _, claim in self._claims:
            for end in (claim.subject, claim.object):
                checker.also_called(end.name, end.synonyms)
        verdicts = explained_verdicts(checker, [claim.edge for _, claim in self._claims])
        for (outcome, claim), verdict in zip(self._claims, verdicts, strict=True):
            outcome.claim = claim.edge
            _note_verdict(outcome, claim.edge, verdict, checker)
        self._drop_failed()

    def apply(self, draft: Draft) -> None:
        """Plan the rows that passed. One whose ends are unclear is rejected here."""
        ends = Ends(draft, [end for _, c in self._claims for end in (c.subject, c.object)])
        for outcome, claim in progress.track(self._claims, "Adding claims", len(self._claims)):
            try:
                subject, target = _match(ends, claim)
            except BadRow as error:
                outcome.reject(error)
                continue
            # A source that the bundle has need not be reported anywhere; a new one was, here.
            traceable = [node for node in (subject, target) if not (node.is_source and node.path)]
            ends.settle(subject, claim.subject)
            ends.settle(target, claim.object)
            edge = claim.edge
            edge.subject, edge.object = subject.identifier, target.identifier
            self._state(draft, outcome, edge, subject, target)
            for node in traceable:
                if edge.source != vocab.NOT_PROVIDED and self._is_untraced(node):
                    origin = provenance(
                        edge.source, edge.data["knowledge_level"], edge.data["agent_type"]
                    )
                    self._add(node, Edge(node.identifier, vocab.REPORTED_IN, edge.source, origin))
        for edge in sorted(self._added, key=lambda edge: not edge.is_claim):
            draft.page_at(edge.path).add_edge(edge.as_mapping())
        self.created = ends.created

    def _reject_tampered(self, checker: Checker) -> None:
        """An edited text would bear out anything, and would be committed with the claim."""
        rule, source_of = RULES["raw.modified"], cache(checker.graph.raw.source_of)
        for outcome, claim in self._claims:
            for text in checker.texts(claim.edge.source) if claim.edge.quotes else ():
                source = source_of(text.path)
                if source and (source.modified or source.seal_removed):
                    message = f"{text.path} is not as it was sealed, so it cannot be quoted"
                    outcome.reject(BadRow(message, rule.remedy, rule.name))

    def _is_untraced(self, node: Node) -> bool:
        """True at most once for a node, so that a hub's edges are not read again for each row."""
        is_first = node.identifier not in self._traced
        self._traced.add(node.identifier)
        return is_first and all(edge.is_claim for edge in node.edges)

    def _add(self, node: Node, edge: Edge) -> None:
        """An edge that is not yet in a file has no line."""
        edge.path, edge.line = node.path, 0
        self._edges_of(node)[edge.id] = edge
        node.edges.append(edge)
        self._added.append(edge)

    def _state(
        self, draft: Draft, outcome: Outcome, edge: Edge, subject: Node, target: Node
    ) -> None:
        twin = self._edges_of(subject).get(edge.id)
        if twin is None and edge.predicate in vocab.SYMMETRIC:
            turned = replace(edge, subject=edge.object, object=edge.subject)
            twin = self._edges_of(target).get(turned.id)
        if twin is None:
            outcome.status = "added"
            self._add(subject, edge)
            return
        gains = _gains(twin, edge, outcome)
        outcome.status, outcome.claim = "updated" if gains else "present", twin
        twin.data |= gains
        if gains and twin.line:
            draft.page_of(twin).update_edge(twin, gains)

    def _edges_of(self, node: Node) -> dict[str, Edge]:
        if node.identifier not in self._stated:
            self._stated[node.identifier] = {edge.id: edge for edge in node.edges}
        return self._stated[node.identifier]

    def _find(self, sources: Sources) -> dict[str, str | RawSource | BadRow]:
        found: dict[str, str | RawSource | BadRow] = {vocab.NOT_PROVIDED: vocab.NOT_PROVIDED}
        for name in {claim.edge.source for _, claim in self._claims} - found.keys():
            try:
                found[name] = sources.find(name)
            except BokfError as error:
                message, _, hint = str(error).rpartition(". ")
                found[name] = BadRow(message, hint, "edge.primary_source_unresolved")
        return found

    def _drop_failed(self) -> None:
        self._claims = [(outcome, claim) for outcome, claim in self._claims if not outcome.failed]


def _match(ends: Ends, claim: Claim) -> tuple[Node, Node]:
    subject, target = ends.match(claim.subject, "subject"), ends.match(claim.object, "object")
    if subject.identifier != target.identifier:
        return subject, target
    if subject.type != target.type:
        hint = f"Tell them apart, like `{target.identifier} ({target.type.lower()})`."
        raise BadRow(f"`{target.identifier}` is given two types", hint, "row.namesake")
    return subject, subject


def _note_verdict(outcome: Outcome, edge: Edge, verdict: Verdict | None, checker: Checker) -> None:
    if verdict is None:
        if edge.quotes:
            message = f"`{edge.source}` has no text to check the quote against"
            outcome.remarks.append(
                Remark(UNCHECKED.severity, UNCHECKED.name, message, UNCHECKED.remedy)
            )
        return
    for objection in verdict.objections:
        rule = RULES[objection.rule]
        hint = objection.hint or rule.remedy
        outcome.remarks.append(Remark(rule.severity, rule.name, objection.message, hint))
    for place in filter(None, verdict.locations):
        outcome.locators.append(place.locator or f"line {place.line}")
        outcome.text_origin = checker.origin(place)


def _gains(twin: Edge, edge: Edge, outcome: Outcome) -> dict[str, Any]:
    """What a row adds to the same claim in the bundle. The bundle's own values stay."""
    gains = {}
    if new := [quote for quote in edge.quotes if quote not in twin.quotes]:
        quotes = [*twin.quotes, *new]
        gains["supporting_text"] = quotes if len(quotes) > 1 else quotes[0]
    for key, value in edge.data.items():
        ours = twin.data.get(key)
        if key == "supporting_text" or value in (ours, vocab.NOT_PROVIDED):
            continue
        if ours in (None, vocab.NOT_PROVIDED):
            gains[key] = value
        else:
            message = f"the claim is there with {key} `{as_text(ours)}`, not `{as_text(value)}`"
            hint = f"To change it, run `bokf review --claim {twin.id} --set {key}=...`."
            outcome.remarks.append(Remark(Severity.WARN, "row.differs", message, hint))
    return gains
