"""The sentences around a quote, seen from the edge that rests on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from biookf.evidence.cues import any_of
from biookf.evidence.layout import Span
from biookf.evidence.polarity.clauses import clauses

# The way in which a predicate says that the risk of its object goes.
IMPLIED = dict.fromkeys(("prevents", "treats"), "decreased")
IMPLIED |= dict.fromkeys(("causes", "predisposes_to"), "increased")
# A clause without a verb of its own: "but not in women".
ELLIPTICAL = re.compile(r"\W*(?:(?:but|and|though|although)\s+)?not\b", re.IGNORECASE)

_LOSS = r"""deficien\w+|knock\w*(?:\s+(?:out|down))?|KO|null|loss|delet\w+|deplet\w+|silenc\w+
    |s[ih]RNAs?|RNAi|ablat\w+|inhibition|inhibitors?|blockade|blockers?|antagonis\w+|antibod\w+
    |neutrali[sz]\w+|muta\w+|inactivat\w+|disrupt\w+|withdrawal|removal|restriction|cessation
    |suppression|down-?regulation|lacking"""
_ANY_LOSS = any_of(_LOSS + r"|\w+\s?[-−⁻]/[-−⁻]\s*\w+")
_LOSS_BEFORE = re.compile(
    rf"""\b(?:(?:{_LOSS}|lack|absence)(?:\s+(?:of|in|for|to|against|targeting)(?:\s+[\w-]+){{0,2}})?
    |inhibiting|blocking|stopping|without|anti|si|sh)[-\s]*\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LOSS_AFTER = re.compile(
    rf"[-\s]*(?:(?:gene|receptor|conditional|\w+-specific)\s+)?(?:{_LOSS})\b|\s?\(?[-−⁻+⁺]/[-−⁻]",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Statement:
    """The sentences that a quote touches, and where the quote and the edge's ends stand in them."""

    text: str
    quote: Span
    subjects: Sequence[Span]
    objects: Sequence[Span]

    @cached_property
    def clauses(self) -> list[Span]:
        """All its clauses."""
        return clauses(self.text)

    @cached_property
    def carriers(self) -> list[Span]:
        """The clauses that could carry the claim."""
        quoted = [c for c in self.clauses if c[0] < self.quote[1] and self.quote[0] < c[1]]
        subjects = [clause for clause in quoted if within(self.subjects, clause)]
        objects = [clause for clause in quoted if within(self.objects, clause)]
        if both := [clause for clause in subjects if clause in objects]:
            return both
        if not subjects or not objects:
            return objects or quoted
        if all(ELLIPTICAL.match(self.text, clause[0]) for clause in subjects):
            return subjects  # "A, but not B, lowered it"
        # The later clause borrows the other end from the earlier: "A lowered C but not D".
        return max(subjects, objects)

    @cached_property
    def unnamed(self) -> str:
        """The text with the ends blotted out: "ACE inhibitors" inhibit nothing in the claim."""
        text = self.text
        for start, end in (*self.subjects, *self.objects):
            text = text[:start] + "x" * (end - start) + text[end:]
        return text

    def lacks_subject(self, clause: Span) -> bool:
        """Whether a clause tells what happens without the subject, the reverse of what it does."""
        subjects = within(self.subjects, clause) or self.subjects
        if not subjects:
            return _ANY_LOSS.search(self.unnamed) is not None
        return any(
            _LOSS_BEFORE.search(self.unnamed[max(0, start - 60) : start])
            or _LOSS_AFTER.match(self.unnamed, end)
            for start, end in subjects
        )


def within(spans: Sequence[Span], clause: Span) -> list[Span]:
    """The spans that begin in a clause."""
    return [span for span in spans if clause[0] <= span[0] < clause[1]]
