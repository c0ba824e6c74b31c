"""One place where a claim's quote stands, and how well that place bears the claim out."""

from collections.abc import Sequence
from functools import cached_property

from biookf.evidence import polarity
from biookf.evidence.layout import Span
from biookf.evidence.markup import readable
from biookf.evidence.mentions import Name, names_of
from biookf.evidence.numbers import Stated, read_numbers
from biookf.evidence.search import Occurrence
from biookf.evidence.statistics import is_stated
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion, Location, Objection

_SHOWN = 400  # characters of a sentence in a message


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
        statistics = (entry for entry in self._claim.statistics if entry[0] != "sample_size")
        unstated = sum(not is_stated(key, value, [self.numbers]) for key, value in statistics)
        return 4 * unstated + bool(self.doubt) + len(self.unnamed)

    @cached_property
    def numbers(self) -> Stated:
        """The quoted numbers, read in the source, where signs and markers are unmistakable."""
        body = self._text.body
        quoted = [
            number
            for number in read_numbers(body.text, *self._sentences)
            if any(start <= number.start < end for start, end in self._parts)
        ]
        if self._block.kind == "row":
            quoted += [n._replace(percent=True) for n in quoted if self._is_headed_percent(n.start)]
        return Stated(quoted)

    def _is_headed_percent(self, at: int) -> bool:
        """Whether a cell's column, or its row, is labelled with %."""
        body, row = self._text.body, self._block
        header = body.blocks[row.first]
        if (
            body.text.find("%", header.start, header.end) < 0
            and body.text.find("%", row.start, at) < 0
        ):
            return False
        cells = body.text[row.start : at].split("|")
        column = body.text[header.start : header.end].split("|")[len(cells) - 1 : len(cells)]
        return any("%" in label and "95" not in label for label in column + cells[1:2])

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
        # A row of cells has no grammar to go by.
        if predicate == "reported_in" or self._block.kind == "row":
            return None
        statement = self._statement()
        if predicate.startswith("not_"):
            if polarity.affirms(statement, predicate):
                fault = f"The edge says {predicate}, but the source denies nothing"
                return _objection("predicate", fault, statement)
        elif words := polarity.denial(statement, predicate):
            fault = f'The edge says {predicate}, but the source says "{words}"'
            return _objection("predicate", fault, statement)
        elif words := polarity.opposite(statement, predicate, direction):
            key = "direction" if direction in ("increased", "decreased") else "predicate"
            fault = f'The edge says {getattr(self._claim, key)}, but the source says "{words}"'
            return _objection(key, fault, statement)
        return None

    def _statement(self) -> polarity.Statement:
        start, end = self._sentences
        text = self._text.body.text[start:end]
        quote = self._span[0] - start, self._span[1] - start
        ends = (self._places(text, labels) for labels in (self._claim.subject, self._claim.object))
        return polarity.Statement(text, quote, *ends)

    def _places(self, text: str, labels: tuple[str, ...]) -> list[Span]:
        wording, names = self._text.surroundings.wording(text), names_of(labels)
        return sorted({*wording.find(names)} or {*wording.find(self._variants(names))})


def _objection(key: str, fault: str, statement: polarity.Statement) -> Objection:
    sentence = readable(statement.text)
    sentence = sentence if len(sentence) <= _SHOWN else sentence[:_SHOWN] + "…"
    hint = f"Read the whole sentence. Correct the {key}, or quote the words that bear the edge out."
    return Objection("evidence.polarity", key, f'{fault}: "{sentence}"', hint)
