"""What searches and questions return."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, TypeVar

from biookf.model.records import as_text


@dataclass
class Record:
    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def as_row(self) -> dict[str, Any]:
        """One line of a table: no cell is a list or a mapping."""
        return {f.name: _cell(getattr(self, f.name)) for f in fields(self)}


R = TypeVar("R", bound=Record)


class Results(list[R]):
    """A list, best first. `pandas.DataFrame(results.rows())` makes a table of it."""

    def rows(self) -> list[dict[str, Any]]:
        return [result.as_row() for result in self]

    def as_json(self) -> Any:
        return [result.as_json() for result in self]


class Answers(Results[R]):
    """`total` counts those past the limit too; `names` has the nodes that each name meant."""

    def __init__(self, best: Iterable[R], total: int, names: dict[str, list[str]]) -> None:
        super().__init__(best)
        self.total, self.names = total, names

    def as_json(self) -> Any:
        return {"total": self.total, "names": self.names, "answers": super().as_json()}


@dataclass
class Quote:
    """`file` is None for a quote that was not found in its source, or whose source has no text."""

    text: str
    file: str | None = None
    line: int | None = None
    locator: str | None = None
    text_origin: str | None = None

    @property
    def place(self) -> str:
        if self.file is None:
            return "not verified"
        origin = "" if self.text_origin == "extracted" else f", {self.text_origin} text"
        return (self.locator or f"line {self.line}") + origin


@dataclass
class Claim(Record):
    id: str
    subject: str
    predicate: str
    object: str
    primary_source: str
    retracted: bool
    knowledge_level: str | None
    agent_type: str | None
    direction: str | None
    effect_metric: str | None
    effect_size: float | None
    #: As typed, so a p-value may be the text `<0.001`.
    statistics: dict[str, Any]
    qualifiers: dict[str, Any]
    quotes: list[Quote]
    reviewed: bool
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"

    @property
    def effect(self) -> str:
        """`increased, odds_ratio 1.4 (1.1 to 1.8), p <0.001, n 312`, as far as it is known."""
        shown = ("effect_size", "ci_lower", "ci_upper", self.effect_metric)
        labels = {"p_value": "p", "adjusted_p_value": "adjusted p", "sample_size": "n"}
        numbers = {key: as_text(value) for key, value in self.statistics.items()}
        size = numbers.get("effect_size") or numbers.get(self.effect_metric or "")
        effect = f"{self.effect_metric or 'effect'} {size}" if size else ""
        if "ci_lower" in numbers or "ci_upper" in numbers:
            effect += f" ({numbers.get('ci_lower', '?')} to {numbers.get('ci_upper', '?')})"
        others = [f"{labels.get(k, k)} {v}" for k, v in numbers.items() if k not in shown]
        return ", ".join(filter(None, (self.direction, effect.strip(), *others)))

    def as_row(self) -> dict[str, Any]:
        row = super().as_row() | {"quotes": quoted([self])}
        del row["statistics"]
        usual = ("ci_lower", "ci_upper", "p_value", "sample_size")
        others = {key: _cell(value) for key, value in self.statistics.items() if key not in row}
        return row | dict.fromkeys(usual) | others


@dataclass
class ClaimHit(Claim):
    score: float = 0


@dataclass
class NodeHit(Record):
    identifier: str
    type: str
    score: float
    snippet: str
    path: str
    claims: list[Claim]


@dataclass
class PassageHit(Record):
    #: The source node whose text this is, if there is one.
    source: str | None
    title: str
    score: float
    text: str
    heading: str
    locator: str | None
    text_origin: str
    retracted: bool
    file: str
    line: int
    start: int
    end: int


@dataclass
class Evidence:
    """What is claimed for and against one step of an answer. The counts are of sources."""

    subject: str
    predicate: str
    object: str
    sources_for: int
    sources_against: int
    supporting: list[Claim]
    opposing: list[Claim]
    #: How the supporting claims contradict each other, if they do.
    disagreement: str | None = None

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"


@dataclass
class Answer(Record):
    """Values for the variables. The counts are those of its weakest step."""

    bindings: dict[str, str]
    sources_for: int
    sources_against: int
    evidence: list[Evidence]

    def as_row(self) -> dict[str, Any]:
        own = _evidence_cells(self.evidence, self.sources_for, self.sources_against)
        return {f"?{k}" if k in own else k: v for k, v in self.bindings.items()} | own


@dataclass
class Path(Record):
    nodes: list[str]
    sources_for: int
    sources_against: int
    evidence: list[Evidence]

    def as_row(self) -> dict[str, Any]:
        ends = {"start": self.nodes[0], "end": self.nodes[-1], "steps": len(self.evidence)}
        return ends | _evidence_cells(self.evidence, self.sources_for, self.sources_against)


@dataclass
class Side:
    #: `asserts`, `denies`, `increased`, `decreased`, `above no effect` or `below no effect`.
    stance: str
    sources: int
    claims: list[Claim] = field(default_factory=list)

    @property
    def populations(self) -> list[str]:
        settings = (as_text(claim.qualifiers) or "population not stated" for claim in self.claims)
        return list(dict.fromkeys(settings))


@dataclass
class Contradiction(Record):
    """Without `same_setting` the sides have different qualifiers, and both may be true."""

    subject: str
    predicate: str
    object: str
    reason: str
    same_setting: bool
    sides: list[Side]

    def as_row(self) -> dict[str, Any]:
        row = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "sides"}
        for number, side in enumerate(self.sides, 1):
            cells = {"stance": side.stance, "source_count": side.sources}
            cells |= {"populations": _cell(side.populations), **_claim_cells(side.claims)}
            row |= {f"{key}_{number}": value for key, value in cells.items()}
        return row


def quoted(claims: Sequence[Claim]) -> str:
    return _joined(f"{quote.text} [{quote.place}]" for claim in claims for quote in claim.quotes)


def _evidence_cells(evidence: list[Evidence], in_favour: int, against: int) -> dict[str, Any]:
    supporting = [claim for step in evidence for claim in step.supporting]
    opposing = [claim for step in evidence for claim in step.opposing]
    return {
        "sources_for": in_favour,
        "sources_against": against,
        "claims": _cell(evidence),
        **_claim_cells(supporting),
        **{f"opposing_{key}": cell for key, cell in _claim_cells(opposing).items()},
    }


def _claim_cells(claims: list[Claim]) -> dict[str, str]:
    return {
        "sources": _joined(c.primary_source + " (retracted)" * c.retracted for c in claims),
        "effects": _joined(claim.effect for claim in claims),
        "quotes": quoted(claims),
    }


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return _joined(map(str, value))
    return as_text(value) if isinstance(value, dict) else value


def _joined(texts: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(filter(None, texts)))
