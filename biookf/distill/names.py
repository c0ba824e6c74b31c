"""Find where a text names a node of the bundle, a term of a lexicon, or what it abbreviates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from biookf.curate.lexicon import Lexicon
from biookf.curate.terms import Term
from biookf.distill import shapes, wordings
from biookf.evidence.abbreviations import abbreviations
from biookf.model.names import name_key, without_facet

_JOINED = re.compile(r"[\s‐‑–/-]{0,2}|(?<=\d),")
_MOST_WORDS = 8
# These are symbols of genes too, but seldom meant so.
_JARGON = frozenset(("CI", "OR", "HR", "RR", "SD", "SE", "CT", "MS", "PC", "II", "III", "IV"))
# The roots of ontologies, about which no claim says anything.
_EMPTY = frozenset(("disease", "disorder", "syndrome", "cell", "protein", "drug", "gene", "all"))
# "alpha-SMA" is not SMA, nor "anti-TNF" TNF, nor "mm Hg" mercury.
_PREFIXED = re.compile(
    r"(?:\b(?:non|anti|pre|pro|alpha|beta|gamma)|[α-ω])[-‐]\Z|\b(?:non|mm) \Z", re.I
)


class Thing(NamedTuple):
    """What a name means. `origin` is `bundle`, `lexicon` or `text`."""

    name: str
    type: str
    xref: str = ""
    origin: str = "text"


class Mention(NamedTuple):
    start: int
    end: int
    thing: Thing
    wording: str


class _Entry(NamedTuple):
    rank: int  # a node's identifier, its synonym, a term's name, its synonym
    label: str
    thing: Thing


class Names:
    """The names that are known before a text is read."""

    def __init__(self, nodes: Iterable[Term], lexicon: Lexicon) -> None:
        self._entries: dict[str, list[_Entry]] = defaultdict(list)
        for rank, origin, terms in (0, "bundle", nodes), (2, "lexicon", lexicon.terms):
            for term in terms:
                if term.type and not term.obsolete:
                    thing = Thing(term.name, term.type, term.xref, origin)
                    name = without_facet(term.name) if origin == "bundle" else term.name
                    for number, label in enumerate((name, *term.synonyms)):
                        for key in wordings.keys(label, term.type):
                            self._entries[key].append(_Entry(rank + bool(number), label, thing))

    def meanings(self, words: str, key: str = "") -> list[Thing]:
        """What a name most likely means. Only the facets of one name come several at a time."""
        entries = [
            e for e in self._entries.get(key or wordings.key(words), ()) if _may_be(words, e)
        ]
        if not entries or words.isdigit():
            return []
        spelled = name_key(words)
        ranked = [((name_key(e.label) != spelled, e.rank), e.thing) for e in entries]
        ours = [pair for pair in ranked if pair[1].origin == "bundle"] or ranked
        best = min(rank for rank, _ in ours)
        things = list(dict.fromkeys(thing for rank, thing in ours if rank == best))
        return things if len({thing.type for thing in things}) == len(things) else []


class Reader:
    """Reads one source, whose own abbreviations overrule what a lexicon says of them."""

    def __init__(self, names: Names, text: str) -> None:
        self._names = names
        self._own: dict[str, list[Thing]] = {}
        self._short: dict[str, list[Thing]] = {}
        self._effects: dict[str, str] = {}
        for short, long in abbreviations(text).items():
            things, effect = names.meanings(long), long.partition("induced ")[2]
            if not things and (things := names.meanings(effect)):
                # "LID", for levodopa-induced dyskinesia, names dyskinesia but is no synonym of it.
                self._effects[short.removesuffix("s")] = effect
            if not things and long.count(",") > 1 and shapes.type_of(long) == "Molecule":
                things = [Thing(short, "MolecularClass")]  # a regimen, named after its drugs
            elif not things and (kind := shapes.type_of(long)):
                things = [thing for thing in names.meanings(short) if _alike(thing.type, kind)]
                things = self._own.setdefault(
                    wordings.key(long), things or [Thing(_lowered(long), kind)]
                )
            self._short[short] = self._short[short.removesuffix("s")] = things

    def meanings(self, words: str, key: str = "") -> list[Thing]:
        for short in (words, words.removesuffix("s")):
            if short in self._short:
                return self._short[short]
        key = key or wordings.key(words)
        return self._own.get(key) or self._names.meanings(words, key)

    def mentions(self, text: str) -> list[Mention]:
        """In order. Of two that overlap, the longer stands; the facets of a name share a span."""
        found: list[Mention] = []
        for mention in self._known(text):
            found.append(self._in_full(mention, text, found[-1].end if found else 0))
        for (start, end), kind in shapes.shaped(text):
            # A known name stands even inside a longer one, since it has an identifier.
            if not any(known.start < end and start < known.end for known in found):
                thing = self._coined(text[start:end], kind)
                found.append(Mention(start, end, thing, text[start:end]))
        return sorted(m for m in found if not _PREFIXED.search(text[max(0, m.start - 8) : m.start]))

    def _in_full(self, mention: Mention, text: str, done: int) -> Mention:
        """Pulmonary hypertension is not the hypertension that a lexicon knows."""
        site = wordings.SITE.search(text, max(done, mention.start - 30), mention.start)
        if not site or mention.thing.type not in wordings.DISORDERS:
            return mention
        wording = text[site.start() : mention.end]
        thing = self._coined(wording, mention.thing.type)
        return Mention(site.start(), mention.end, thing, wording)

    def _coined(self, wording: str, kind: str) -> Thing:
        return self._own.setdefault(wordings.key(wording), [Thing(_lowered(wording), kind)])[0]

    def _known(self, text: str) -> Iterator[Mention]:
        words, done = list(wordings.WORD.finditer(text)), 0
        for at, first in enumerate(words):
            if first.start() < done:
                continue
            longest: list[Mention] = []
            key, end = "", first.start()
            for word in words[at : at + _MOST_WORDS]:
                if not _JOINED.fullmatch(text, end, word.start()):
                    break
                key, end = wordings.extended(key, word[0]), word.end()
                wording = text[first.start() : end]
                if things := self.meanings(wording, key):
                    wording = self._effects.get(wording.removesuffix("s"), wording)
                    longest = [Mention(first.start(), end, thing, wording) for thing in things]
            yield from longest
            done = longest[0].end if longest else done


def _may_be(words: str, entry: _Entry) -> bool:
    """A symbol has to keep its case: `WAS` is a gene, and `was` is not."""
    label = entry.label
    if entry.rank == 3 and len(label) <= 3 and not label.islower():
        return False  # an abbreviation that the text does not define may mean anything
    if entry.rank > 1 and (label in _JARGON or label.lower() in _EMPTY):
        return False
    if len(words) <= 4 and name_key(label).removesuffix("s") != name_key(words).removesuffix("s"):
        return False  # a short word is too easily the stem of another
    if label.isalpha() and (len(label) <= 2 or not label[1:].islower()):
        return words in (label, f"{label}s")
    if entry.thing.type == "Gene" and " " not in label:
        return name_key(words) == name_key(label) and (words == label or not words.islower())
    return not (words.isupper() and len(words) <= 4) or words == label or not words.isalpha()


def _alike(kind: str, other: str) -> bool:
    return kind == other or {kind, other} == {"Gene", "Molecule"}


def _lowered(name: str) -> str:
    """Without the capital that opens a sentence. `Crohn's` keeps its own."""
    return name[0].lower() + name[1:] if re.match(r"[A-Z][a-z]{2,}(?![\w'’-])", name) else name
