"""Narrow a search or a question to some of the claims."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from biookf.cache.graph import Graph
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import Edge, as_text
from biookf.query.names import resolve

#: One value, or several of which any may match.
Choice = str | Iterable[str] | None


@dataclass(frozen=True)
class Filters:
    """A claim must meet all that are given, and of several values any one."""

    predicates: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    knowledge_levels: tuple[str, ...] = ()
    agent_types: tuple[str, ...] = ()
    negated: bool | None = None
    reviewed: bool | None = None
    max_p: float | None = None

    def __bool__(self) -> bool:
        return self != Filters()

    def checked(self, graph: Graph) -> "Filters":
        """In the bundle's own spelling. A value that could match nothing is refused."""
        if self.max_p is not None and not 0 <= self.max_p <= 1:
            raise InvalidInput(f"{self.max_p} is no p-value. Give a number from 0 to 1.")
        predicates = choose("predicate", self.predicates, vocab.PREDICATES)
        if self.negated:
            predicates = tuple(f"not_{vocab.positive(name)}" for name in predicates)
        return replace(
            self,
            predicates=predicates,
            sources=tuple(s for name in self.sources for s in _spellings_of_source(graph, name)),
            knowledge_levels=_enum("knowledge_level", self.knowledge_levels),
            agent_types=_enum("agent_type", self.agent_types),
        )

    def keeps(self, edge: Edge) -> bool:
        return (
            _among(edge.predicate, self.predicates)
            and _among(edge.source, self.sources)
            and _among(as_text(edge.data.get("knowledge_level")), self.knowledge_levels)
            and _among(as_text(edge.data.get("agent_type")), self.agent_types)
            and self.negated in (None, edge.negated)
            and (self.reviewed is None or self.reviewed == edge.reviewed)
            and (self.max_p is None or _is_at_most(edge, self.max_p))
        )

    def tags(self) -> list[list[str]]:
        """The same demands, on the tags of the claims' index."""
        wanted = {
            "predicate": self.predicates,
            "source": self.sources,
            "level": self.knowledge_levels,
            "negated": () if self.negated is None else (self.negated,),
            "reviewed": () if self.reviewed is None else (self.reviewed,),
        }
        return [[f"{key}={value}" for value in values] for key, values in wanted.items() if values]


def several(values: Choice) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())


def choose(what: str, words: Iterable[str], choices: Iterable[str]) -> tuple[str, ...]:
    """Words of the vocabulary, whatever their case and spacing."""
    known = list(choices)
    chosen = tuple(vocab.respell(word, known) for word in words)
    for word in chosen:
        if word not in known:
            likely = vocab.suggest(word, known)
            remedy = f"Did you mean `{likely}`?" if likely else "`bokf predicates` lists them."
            raise InvalidInput(f"`{word}` is no {what}. {remedy}")
    return chosen


def node_types(words: Iterable[str]) -> tuple[str, ...]:
    return choose("node type", map(vocab.current_type, words), vocab.TYPES)


def _enum(key: str, words: Iterable[str]) -> tuple[str, ...]:
    return choose(key.replace("_", " "), words, vocab.ENUMS[key])


def _spellings_of_source(graph: Graph, name: str) -> list[str]:
    """Old bundles cite a source by its `infores:` xref."""
    found = resolve(graph, name)
    nodes = filter(None, map(graph.node, found))
    return found + [xref for node in nodes for xref in node.xref if xref.startswith("infores:")]


def _among(value: str, wanted: tuple[str, ...]) -> bool:
    return not wanted or value in wanted


def _is_at_most(edge: Edge, limit: float) -> bool:
    """By the adjusted p-value where there is one. `>0.05` is below no limit."""
    key = "p_value" if edge.data.get("adjusted_p_value") is None else "adjusted_p_value"
    value = edge.number(key)
    return value is not None and value <= limit and as_text(edge.data[key])[0] not in ">≥"
