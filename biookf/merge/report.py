"""What a merge did, or would do."""

from dataclasses import dataclass, field
from typing import Any

from biookf.curate.absorb import Clash
from biookf.merge.matching import APART, JOIN, OPEN, Match
from biookf.merge.raw import RawMerged
from biookf.model.records import Edge
from biookf.model.words import counted


@dataclass
class Namesake:
    """A node that came in under another identifier, because the main bundle uses its own."""

    old: str
    new: str
    reason: str


@dataclass
class Contradiction:
    """A claim that came in, and one that it opposes. Both stay."""

    claim: Edge
    other: Edge
    reason: str

    def as_json(self) -> dict[str, Any]:
        sides = {"claim": self.claim, "other": self.other}
        brief = {
            key: {"id": edge.id, "subject": edge.subject, **edge.as_mapping()}
            for key, edge in sides.items()
        }
        return brief | {"reason": self.reason}


@dataclass
class Merged:
    """`changed` is False if the secondary had nothing new; `written` also for a dry run."""

    main: str
    secondary: str
    matches: list[Match] = field(default_factory=list)
    new_nodes: list[str] = field(default_factory=list)
    #: How many nodes an earlier merge had placed.
    remembered: int = 0
    #: Nodes that an earlier merge brought and that were since removed, and so stay out.
    removed_since: list[str] = field(default_factory=list)
    namesakes: list[Namesake] = field(default_factory=list)
    conflicts: list[Clash] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    claims_added: int = 0
    claims_identical: int = 0
    raw: RawMerged = field(default_factory=RawMerged)
    #: The secondary's files and folders that are neither nodes nor sources, and were not copied.
    not_copied: list[str] = field(default_factory=list)
    changed: bool = False
    written: bool = False
    commit: str | None = None
    #: Whether the plan file was written, rather than read.
    plan_written: bool = False

    @property
    def joined(self) -> list[Match]:
        return [match for match in self.matches if match.decision == JOIN]

    @property
    def candidates(self) -> list[Match]:
        """Doubtful matches, likeliest first. They stay apart unless someone decides otherwise."""
        return sorted((m for m in self.matches if m.decision == OPEN), key=lambda m: -m.score)

    @property
    def apart(self) -> list[Match]:
        return [match for match in self.matches if match.decision == APART]

    @property
    def delta(self) -> str:
        sources = len(self.raw.moved) + len(self.raw.renamed)
        added = counted(len(self.new_nodes), "node"), counted(self.claims_added, "claim")
        return (
            f"+{added[0]}, +{added[1]}, +{counted(sources, 'source')}, {len(self.joined):,} joined"
        )

    def as_json(self) -> dict[str, Any]:
        lists = ("joined", "candidates", "apart", "namesakes", "conflicts")
        return {
            **{key: value for key, value in vars(self).items() if key != "matches"},
            **{key: [vars(item) for item in getattr(self, key)] for key in lists},
            "contradictions": [pair.as_json() for pair in self.contradictions],
            "raw": self.raw.as_json(),
        }
