"""What is shown under a node that was found: a snippet, and its best claims."""

import re
from collections.abc import Iterator
from itertools import islice

from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node
from biookf.query import entries, terms
from biookf.query.claims import Reader
from biookf.query.filters import Filters
from biookf.query.names import LISTED, listed

_CLAIMS = 3
_SNIPPET, _LEAD = 160, 40
_MARKUP = re.compile(r"\[(?=[^][]*\]\()|\]\([^()\s]*\)|\*\*|`|##+ ")


class ClaimChooser:
    """Works from the tables, so that a search for nodes needs no index of claims."""

    def __init__(self, reader: Reader, words: set[str], named: list[str], filters: Filters) -> None:
        self.reader, self.words, self.named = reader, words, named
        self.filters = filters or None
        asked = [p for p in vocab.PREDICATES if not words.isdisjoint(entries.predicate_terms(p))]
        self.predicates = filters.predicates or asked

    def best(self, node: Node) -> list[Edge]:
        found = list(filter(self._keeps, node.edges))
        name, others = node.identifier, [n for n in self.named if n != node.identifier]
        column = "source" if node.is_source else "object"
        if others:
            found += self._stated(f"subject IN {LISTED} AND +{column} = ?", listed(others), name)
        if self.predicates:
            where = f"{column} = ? AND predicate IN {LISTED}"
            found += self._stated(where, name, listed(self.predicates))
        if len(found) < _CLAIMS:
            found += self._stated(f"{column} = ?", name)
        distinct = {(e.path, e.section, e.position): e for e in found}.values()
        words = self.words.difference(terms.name_terms(name))
        return sorted(distinct, key=lambda edge: -self._match(edge, words))[:_CLAIMS]

    def _stated(self, where: str, *parameters: str) -> Iterator[Edge]:
        """The first few that meet a condition, whichever file states them."""
        query = f"""SELECT file, n FROM edges CROSS JOIN files ON id = file
            WHERE {where} AND predicate != '{vocab.REPORTED_IN}' ORDER BY path, n LIMIT ?"""
        rows = self.reader.graph.sql.execute(query, [*parameters, -1 if self.filters else _CLAIMS])
        edges = (self.reader.edge(*row) for row in rows.fetchall())
        return islice(filter(self._keeps, edges), _CLAIMS)

    def _keeps(self, edge: Edge) -> bool:
        return edge.is_claim and (self.filters is None or self.filters.keeps(edge))

    def _match(self, edge: Edge, words: set[str]) -> float:
        """How much of the rest of the question a claim answers; of equals, a quoted one wins."""
        ends = terms.name_terms(edge.subject) + terms.name_terms(edge.object)
        score = 2.0 * (len(words.intersection(ends)) + (edge.predicate in self.predicates))
        score += 2 * ((edge.subject in self.named) + (edge.object in self.named))
        if "supporting_text" in edge.data:
            score += 0.1 + len(words and words.intersection(terms.terms(" ".join(edge.quotes))))
        return score


def snippet(node: Node, wanted: set[str]) -> str:
    """Whole words around the first match in the node's prose; without one, how the node begins."""
    body = node.body.lstrip().removeprefix(f"# {node.identifier}\n")
    prose = " ".join(f"{node.description or ''} {node.note or ''} {body}".split())
    prose = _MARKUP.sub("", prose)
    start = max(0, _first_match(prose, wanted) - _LEAD)
    words = prose[start : start + _SNIPPET].split(" ")
    if len(words) > 2:
        words = words[bool(start) : -1 if start + _SNIPPET < len(prose) else None]
    return " ".join(words)


def _first_match(prose: str, wanted: set[str]) -> int:
    folded = terms.fold(prose)
    lowered = f" {folded.lower()}"
    # Reading only the words that start like a term takes a tenth of the time.
    starts = "|".join(sorted({re.escape(term[:2]) for term in wanted}))
    for start in re.finditer(rf"[^a-z0-9](?={starts})", lowered) if wanted else ():
        word = terms.SYMBOL.match(folded, start.start())
        if word and not wanted.isdisjoint(terms.terms(word[0])):
            # Folding spells out Greek letters, and so moves what follows them.
            return word.start() * len(prose) // len(folded)
    return 0
