"""Propose claims without a model, by weighing what the sentences of a source state."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from biookf.distill import harms, proposals, reading
from biookf.distill.names import Names, Reader, Thing
from biookf.distill.proposals import Proposal, Proposed, Rejected
from biookf.distill.statements import Sentence, Statement, combined, statements
from biookf.distill.wordings import DISORDERS
from biookf.evidence.layout import sentences
from biookf.evidence.text import SourceText
from biookf.model import progress
from biookf.model import vocabulary as vocab

_THRESHOLD = 0.45
_LONGEST_SENTENCE = 1000

_Claim = tuple[Thing, str, Thing, str]
_Support = tuple[Statement, Sentence]


def propose(texts: Sequence[SourceText], names: Names) -> Proposed:
    """The best supported claims come first."""
    read = list(paragraphs(texts, names))
    said: dict[_Claim, list[_Support]] = defaultdict(list)
    for sentence in {s.text: s for paragraph in read for s in paragraph.sentences}.values():
        for found in sentence.statements:
            if not _is_harm(found):
                said[_claim(found)].append((found, sentence))
    scores = {claim: combined(found for found, _ in group) for claim, group in said.items()}
    scores = {claim: score for claim, score in scores.items() if score >= _THRESHOLD}
    treated = {claim[::2] for claim in scores if claim[1] == "treats"}
    for score, support in harms.likely(read):
        for found, sentence in support:
            if _claim(found)[::2] in treated and found.strength < _THRESHOLD:
                continue
            said[claim := _claim(found)].append((found, sentence))
            scores[claim] = max(score, scores.get(claim, 0))
    result = Proposed()
    specific = {frozenset(claim[::2]) for claim in scores if claim[1] != "associated_with"}
    for claim in sorted(scores, key=lambda claim: -scores[claim]):
        if claim[1] != "associated_with" or frozenset(claim[::2]) not in specific:
            _offer(said[claim], scores[claim], texts, result)
    return result


def paragraphs(texts: Sequence[SourceText], names: Names) -> Iterator[harms.Paragraph]:
    """The prose of a source, read. A table's rows have no cue phrases."""
    reader = Reader(names, "\n\n".join(text.body.text for text in texts))
    for text in texts:
        # A title that the text lacks cannot be quoted.
        title = _read(text.title, reader) if text.find(text.title) else []
        passages, methods = reading.passages(text), reading.methods_sections(text)
        for passage in progress.track(passages, "Reading", len(passages)):
            lines = (line for line in passage.text.split("\n") if not line.startswith("|"))
            read = [sentence for line in lines for sentence in _read(line, reader)]
            # The harms in a protocol are those to watch for, so only a plain statement counts.
            if passage.section in methods:
                read = [sentence for sentence in read if sentence.statements]
            yield harms.Paragraph(title, read)


def _read(line: str, reader: Reader) -> list[Sentence]:
    texts = (line[start:end] for start, end in sentences(line) if end - start <= _LONGEST_SENTENCE)
    named = ((text, reader.mentions(text)) for text in texts)
    return [Sentence(text, mentions, statements(text, mentions)) for text, mentions in named]


def _is_harm(found: Statement) -> bool:
    is_pair = found.subject.thing.type in harms.SUBSTANCES and found.object.thing.type in DISORDERS
    return is_pair and found.predicate == "causes"


def _claim(found: Statement) -> _Claim:
    ends = [found.subject.thing, found.object.thing]
    first, second = sorted(ends) if found.predicate in vocab.SYMMETRIC else ends
    return first, found.predicate, second, found.direction


def _offer(
    group: list[_Support], score: float, texts: Sequence[SourceText], into: Proposed
) -> None:
    """Quote the plainest sentence that passes the check; one with numbers, if there is one."""
    rejected = []
    for found, sentence in sorted(group, key=_preference, reverse=True):
        row = _row(found, sentence.text) | {"confidence_score": round(score, 2)}
        if not (reasons := proposals.objections(row, texts)):
            into.claims.append(row)
            return
        rejected.append(Rejected(row, reasons))
    into.rejected.append(rejected[0])


def _preference(support: _Support) -> tuple[bool, float]:
    found = support[0]
    return bool(found.statistics), found.strength * (0.7 if found.hedged else 1)


def _row(found: Statement, quote: str) -> Proposal:
    level = "statistical_association" if found.statistics else "knowledge_assertion"
    return {
        **proposals.end("subject", found.subject.thing, found.subject.wording),
        "predicate": found.predicate,
        **proposals.end("object", found.object.thing, found.object.wording),
        **({"direction": found.direction} if found.direction else {}),
        **found.statistics,
        "supporting_text": quote,
        "knowledge_level": "prediction" if found.hedged else level,
    }
