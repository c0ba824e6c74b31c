"""The question put to a source about one claim, and the answer. Both are plain data."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Assertion:
    """What a claim says, as far as its source's words can bear it out."""

    subject: tuple[str, ...]  # the identifier first, then its synonyms
    predicate: str  # with `not_` if the claim is negative
    object: tuple[str, ...]
    quotes: tuple[str, ...] = ()
    statistics: tuple[tuple[str, str], ...] = ()  # key and value as text: ("p_value", "<0.001")
    direction: str | None = None


@dataclass(frozen=True)
class Location:
    """Where a quote stands."""

    file: str  # `raw/<id>/source.md`
    start: int  # offsets into that file's text
    end: int
    line: int
    locator: str | None  # `page 3`, `slide 2`, `sheet Results`


@dataclass(frozen=True)
class Objection:
    """One way in which the source does not bear the claim out."""

    rule: str  # `evidence.not_found`, ...
    key: str  # the edge's key that is at fault: `supporting_text`, `p_value`, ...
    message: str
    hint: str


@dataclass(frozen=True)
class Verdict:
    """`locations` has one entry for each quote, None where it was not found."""

    locations: list[Location | None] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
