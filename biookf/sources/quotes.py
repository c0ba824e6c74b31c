"""Check claims against the texts of their sources, remembering each verdict."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from biookf import evidence
from biookf.cache.graph import Graph
from biookf.evidence.verdict import Assertion, Location, Objection, Verdict
from biookf.model import progress
from biookf.model.records import Edge, as_text

if TYPE_CHECKING:
    from biookf.evidence.text import SourceText

_PARALLEL_FROM = 12
# What a placeholder for an unconverted source consists of: comments, notices, headings, images.
_NOT_PROSE = re.compile(r"<!--.*?-->|^\s*(?:>|#|!\[)[^\n]*", re.DOTALL | re.MULTILINE)


class Text(NamedTuple):
    path: str
    title: str
    sha256: str


class Checker:
    """Valid for as long as the graph does not change."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._files = graph.source_files()
        self.texts = cache(self._texts)
        self._names = cache(graph.names)

    def also_called(self, name: str, synonyms: list[str]) -> None:
        """Learn the other names of something that is about to be added."""
        names = self._names(name)
        if len(names) == 1 and name not in self.graph:
            synonyms = [*synonyms, *(n for h in self.graph.named(name) for n in self._names(h[0]))]
        names += [synonym for synonym in dict.fromkeys(synonyms) if synonym not in names]

    def is_ingested(self, primary_source: str) -> bool:
        return bool(self._entries(primary_source))

    def source_texts(self, primary_source: str) -> list["SourceText"]:
        """A source's text and those of its supplements, ready to be searched."""
        return _load(self._contents(self.texts(primary_source)))

    def origin(self, location: Location) -> str:
        """How the text at a location came about: `extracted`, `ocr`, `typed` or `transcribed`."""
        source = self.graph.raw.source_of(location.file)
        return source.text_origin if source else "typed"

    def verdicts(self, edges: Sequence[Edge]) -> list[Verdict | None]:
        """One for each edge; None where its source has no text."""
        keys: list[str | None] = []
        questions: dict[str, tuple[tuple[Text, ...], Assertion]] = {}
        for edge in edges:
            if not (texts := self.texts(edge.source)):
                keys.append(None)
                continue
            question = texts, self._assertion(edge)
            spelled = json.dumps([evidence.VERSION, texts, vars(question[1])])
            keys.append(key := blake2b(spelled.encode(), digest_size=16).hexdigest())
            questions[key] = question
        answers = self.graph.memo.get(questions) if questions else {}
        unknown: dict[tuple[Text, ...], dict[str, Assertion]] = {}
        for key, (texts, assertion) in questions.items():
            if key not in answers:
                unknown.setdefault(texts, {})[key] = assertion
        if unknown:
            fresh = {key: answer for part in self._ask(unknown) for key, answer in part.items()}
            self.graph.memo.put(fresh)
            answers |= fresh
        return [_verdict(answers[key]) if key else None for key in keys]

    def found_elsewhere(self, wanted: set[str]) -> dict[str, str]:
        """For those of the quotes that stand in any source of the bundle, that source."""
        sources = {name: texts for name in sorted(self._files) if (texts := self.texts(name))}
        state = blake2b(json.dumps([evidence.VERSION, sources]).encode()).hexdigest()
        keys = {blake2b(f"{state}{quote}".encode()).hexdigest(): quote for quote in wanted}
        answers = self.graph.memo.get(keys)
        if asked := {key: quote for key, quote in keys.items() if key not in answers}:
            jobs = ((self._contents(texts), asked) for texts in sources.values())
            fresh = dict.fromkeys(asked, "")
            results = _run(_find, jobs, len(sources), "Looking in other sources")
            for found, name in zip(results, sources, strict=True):
                fresh |= {key: name for key in found if not fresh[key]}
            self.graph.memo.put(fresh)
            answers |= fresh
        return {keys[key]: name for key, name in answers.items() if name}

    def _ask(self, unknown: dict[tuple[Text, ...], dict[str, Assertion]]) -> Iterator[Any]:
        jobs = ((self._contents(texts), assertions) for texts, assertions in unknown.items())
        return _run(_check, jobs, len(unknown), "Checking quotes")

    def _entries(self, primary_source: str) -> list[str]:
        if primary_source.startswith("infores:") and (head := self.graph.cited(primary_source)):
            primary_source = head.identifier
        return self._files.get(primary_source, [])

    def _texts(self, primary_source: str) -> tuple[Text, ...]:
        raw, found = self.graph.raw, []
        for path in raw.texts(self._entries(primary_source)):
            source = raw.source_of(path)
            if (
                source
                and source.needs_conversion
                and not _NOT_PROSE.sub("", raw.text(path)).strip()
            ):
                continue
            found.append(Text(path, source.title if source else "", raw.hash(path) or ""))
        return tuple(found)

    def _contents(self, texts: tuple[Text, ...]) -> list[tuple[str, str, str]]:
        return [(self.graph.raw.text(text.path), text.path, text.title) for text in texts]

    def _assertion(self, edge: Edge) -> Assertion:
        return Assertion(
            # A source does not name itself.
            () if edge.subject == edge.source else tuple(self._names(edge.subject)),
            edge.predicate,
            () if edge.object == edge.source else tuple(self._names(edge.object)),
            tuple(edge.quotes),
            tuple(
                (key, text) for key, value in edge.statistics.items() if (text := as_text(value))
            ),
            as_text(edge.data.get("direction")) or None,
        )


def _run(function: Any, jobs: Iterator[Any], count: int, label: str) -> Iterator[Any]:
    if count < _PARALLEL_FROM:
        return progress.track(map(function, jobs), label, count)
    from biookf.model import workers

    return progress.track(workers.run(function, jobs), label, count)


def _load(contents: list[tuple[str, str, str]]) -> list["SourceText"]:
    from biookf.evidence.text import SourceText

    return [SourceText(*content) for content in contents]


def _check(job: tuple[list[tuple[str, str, str]], dict[str, Assertion]]) -> dict[str, Any]:
    from biookf.evidence.check import check

    texts, answers = _load(job[0]), {}
    for key, assertion in job[1].items():
        verdict = check(assertion, texts)
        places = [location and vars(location) for location in verdict.locations]
        answers[key] = [places, [vars(objection) for objection in verdict.objections]]
    return answers


def _find(job: tuple[list[tuple[str, str, str]], dict[str, str]]) -> list[str]:
    texts = _load(job[0])
    return [key for key, quote in job[1].items() if any(text.find(quote) for text in texts)]


def _verdict(answer: list[Any]) -> Verdict:
    places, objections = answer
    return Verdict([p and Location(**p) for p in places], [Objection(**o) for o in objections])
