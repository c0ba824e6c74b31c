"""One place where a claim's quote stands, and how well that place bears the claim out."""

from collections.abc import Sequence
from functools import cached_property

from biookf.evidence.layout import Span
from biookf.evidence.markup import excerpt
from biookf.evidence.mentions import Name, names_of
from biookf.evidence.numbers import Number, Stated, read_numbers
from biookf.evidence.polarity.affirmation import affirms
from biookf.evidence.polarity.denial import denial, denial_in_row
from biookf.evidence.polarity.direction import opposite
from biookf.evidence.polarity.statement import Statement
from biookf.evidence.search import Occurrence
from biookf.evidence.statistics import is_stated
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion, Location, Objection


class Site:
    """An occurrence of a quote in `text`, which is one of the `texts` of the claim's source."""

    def __init__(
        self, claim: Assertion, text: SourceText, parts: Occurrence, texts: Sequence[SourceText]
    ) -> None:
        self._claim, self._text, self._parts, self._texts = claim, text, parts, texts
        self._span = start, end = parts[0][0], parts[-1][1]
        self._block = text.body.blocks[text.body.block_at(start)]
        self._sentences = text.body.sentence_at(start)[0], text.body.sentence_at(end - 1)[1]

    @property
    def location(self) -> Location:
        """Its place in the file."""
        return self._text.locate(self._span)

    @cached_property
    def faults(self) -> int:
        """How much speaks against the claim here; an error counts for more than all warnings."""
        errors = sum(key != "sample_size" for key, _ in self.unstated)
        return 4 * errors + bool(self.doubt) + len(self.unnamed)

    @cached_property
    def unstated(self) -> list[tuple[str, str]]:
        """The statistics that the quote does not state."""
        return [entry for entry in self._claim.statistics if not is_stated(*entry, [self.numbers])]

    @cached_property
    def numbers(self) -> Stated:
        """The quoted numbers, read in the source, where signs and markers are unmistakable."""
        body = self._text.body
        quoted = [
            number
            for number in read_numbers(body.text, *self._sentences)
            if any(start <= number.start < end for start, end in self._parts)
        ]
        return Stated(
            quoted + self._headed_percent(quoted) if self._block.kind == "row" else quoted
        )

    def _headed_percent(self, numbers: list[Number]) -> list[Number]:
        """As percentages, the numbers whose column or row is labelled with %."""
        body, row = self._text.body, self._block
        header = body.blocks[row.first]
        columns = body.text[header.start : header.end].split("|")
        label = body.text[row.start : row.end].lstrip("|").partition("|")[0]
        marked = {at for at, column in enumerate(columns) if "%" in column and "95" not in column}
        is_marked = "%" in label and "95" not in label
        return [
            number._replace(percent=True)
            for number in (numbers if marked or is_marked else ())
            if is_marked or body.text.count("|", row.start, number.start) in marked
        ]

    @cached_property
    def unnamed(self) -> list[str]:
        """The ends of the edge that are not named nearby: "subject", "object"."""
        ends = {"subject": self._claim.subject, "object": self._claim.object}
        if self._claim.predicate == "reported_in":
            del ends["object"]
        return [end for end, labels in ends.items() if not self._is_named(names_of(labels))]

    def _is_named(self, names: Sequence[Name]) -> bool:
        near = self._text.surroundings
        return (
            not names
            or near.name(names, self._span)
            or near.name(self._variants(names), self._span)
        )

    def _variants(self, names: Sequence[Name]) -> list[Name]:
        return [name for text in self._texts for name in text.surroundings.glossary.variants(names)]

    @cached_property
    def doubt(self) -> Objection | None:
        """The objection, if the words here run against the claim."""
        predicate, direction = self._claim.predicate, self._claim.direction
        is_row = self._block.kind == "row"
        if predicate == "reported_in" or (is_row and predicate.startswith("not_")):
            return None
        if is_row:
            words = denial_in_row(self._text.body.text[slice(*self._span)])
            return self._objection("predicate", f'says "{words}"') if words else None
        statement = self._statement()
        if predicate.startswith("not_"):
            is_affirmed = affirms(statement, predicate)
            return self._objection("predicate", "denies nothing") if is_affirmed else None
        if words := denial(statement, predicate):
            return self._objection("predicate", f'says "{words}"')
        if words := opposite(statement, predicate, direction):
            key = "direction" if direction in ("increased", "decreased") else "predicate"
            return self._objection(key, f'says "{words}"')
        return None

    def _objection(self, key: str, finding: str) -> Objection:
        sentence = excerpt(self._text.body.text[slice(*self._sentences)])
        return Objection(
            "evidence.polarity",
            key,
            f"The edge says {getattr(self._claim, key)}, but the source {finding}: {sentence}",
            f"Read the whole sentence. Correct the {key}, or quote words that bear the edge out.",
        )

    def _statement(self) -> Statement:
        start, end = self._sentences
        text = self._text.body.text[start:end]
        quote = self._span[0] - start, self._span[1] - start
        ends = (self._places(text, labels) for labels in (self._claim.subject, self._claim.object))
        return Statement(text, quote, *ends)

    def _places(self, text: str, labels: tuple[str, ...]) -> list[Span]:
        wording, names = self._text.surroundings.wording(text), names_of(labels)
        return sorted({*wording.find(names)} or {*wording.find(self._variants(names))})
