"""What a search asks for: its terms, and the nodes that it names."""

import json
import re

from biookf.cache.graph import Graph
from biookf.cache.ranking import Ranker
from biookf.model.errors import InvalidInput
from biookf.model.names import name_key, without_facet, xref_key
from biookf.query import terms

LONGEST = 10_000
_LONGEST_NAME = 8  # in words
_WORD = re.compile(r"""[^\s,;?!"“”]+""")
_NEGATION = re.compile(r"\b(?:not?|never|fail\w*)(?![a-z])|n['’]t\b")
_OTHER_NAME = 0.7
_ABBREVIATION = 3  # letters


class Question:
    """Any text is one: there are no operators."""

    def __init__(self, graph: Graph, text: str) -> None:
        if len(text) > LONGEST:
            raise InvalidInput(f"The query is over {LONGEST:,} characters long. Use its key words.")
        self.graph = graph
        self.text = text.encode(errors="replace").decode().strip()

    def terms(self, ranker: Ranker) -> dict[str, float]:
        """Each term to look up, and how much it counts."""
        spellings = terms.spellings(self.text)
        if all(map(terms.is_stop_word, spellings)):
            spellings = [spelled.upper() for spelled in spellings]
        if len(spellings) == 1:
            return _lone_symbol(spellings[0], ranker)
        return dict.fromkeys(terms.terms("; ".join(spellings)), 1.0)

    def exact(self) -> list[list[str]]:
        """The nodes that the whole text names: as typed, by identifier, by any name."""
        owners = self._owners({name_key(self.text), xref_key(self.text)})
        return [
            [name for _, _, name in owners if name == self.text],
            [name for _, kind, name in owners if kind == "identifier"],
            [name for _, _, name in owners],
        ]

    def named(self) -> list[str]:
        """The nodes whose names stand in the text, other than inside a longer name."""
        words = [word.rstrip(".:") for word in _WORD.findall(self.text)]
        spans: dict[tuple[int, int], set[str]] = {}
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                if len(words) == 1 or not all(map(terms.is_stop_word, words[start:end])):
                    phrase = " ".join(words[start:end])
                    spans[start, end] = {name_key(phrase), xref_key(phrase)}
        by_key: dict[str, list[str]] = {}
        for key, _, name in self._owners(set().union(*spans.values())):
            by_key.setdefault(key, []).append(name)
        found, reached = set(), 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            names = [name for key in spans[start, end] for name in by_key.get(key, ())]
            if names and end > reached:
                found.update(names)
                reached = end
        return sorted(found)

    def denials(self) -> dict[str, float]:
        """For `what does not treat gout`, terms that only negative claims have."""
        denied = terms.terms(self.text) if _NEGATION.search(self.text) else []
        return {f"not_{term}": 1.0 for term in denied}

    def other_names(self) -> dict[str, float]:
        """Terms for what else the named nodes are called. A name's words share its weight."""
        weights: dict[str, float] = {}
        for name in (name for node in self.named() for name in self.graph.names(node)):
            symbols = list(map(terms.symbol, terms.spellings(without_facet(name))))
            for head, wholes, _ in symbols:
                if term := (head, *wholes)[-1]:
                    weights[term] = max(_OTHER_NAME / len(symbols), weights.get(term, 0))
        return weights

    def _owners(self, keys: set[str]) -> list[tuple[str, str, str]]:
        query = """SELECT key, kind, identifier FROM names CROSS JOIN nodes USING (file)
            WHERE key IN (SELECT value FROM json_each(?))"""
        return self.graph.sql.execute(query, [json.dumps(list(keys))]).fetchall()


def _lone_symbol(spelled: str, ranker: Ranker) -> dict[str, float]:
    """In a sentence the pieces of `IL-6` help to rank. Alone they would list every interleukin."""
    head, wholes, rest = terms.symbol(spelled)
    if known := [whole for whole in wholes if ranker.knows(whole)]:
        if known[-1].endswith(("+", "-")):
            return {known[-1]: 1.0}  # without its sign it would find its opposite too
        return dict.fromkeys(known, 1.0) | ({head: 0.5} if len(head) > _ABBREVIATION else {})
    return dict.fromkeys((head, *rest), 1.0) if not wholes or len(head) > _ABBREVIATION else {}
