"""The forms in which two names are compared, and what shows that they name different things."""

import re
from functools import lru_cache

from biookf.model import vocabulary as vocab
from biookf.model.names import name_key

_DATA = vocab.load("matching")
PLAIN_FACETS = frozenset(_DATA["plain_facets"])
_TAXA: dict[str, str] = {
    name_key(spelled): taxon
    for taxon, names in _DATA["taxa"].items()
    for spelled in (*names, re.sub(r"(?<=^[A-Z])\w+", "", names[0]))  # also `H. sapiens`
}
_OPPOSITES = {word: row for row, words in enumerate(_DATA["opposites"]) for word in words}
_OPPOSITES |= {name: -1 for names in _DATA["taxa"].values() for name in names[1:]}

# As in `name_key`, a sign that ends a word belongs to it.
_WORD = re.compile(r"[^\W_]+(?:\+|[-−–](?=[\s/),]|$))*|\+|(?<=[/(])[-−–](?=[\s/),]|$)")
_POSSESSIVE = re.compile(r"(?<=[^\W\d]{3})['’]s\b")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8"}
_NUMBERED = frozenset(("type", "class", "grade", "stage", "phase", "factor", "complex"))
_FILLERS = frozenset(("of", "the"))
# With one of these, the order of the other words carries the meaning.
_DIRECTED = frozenset({"to", "by", "from", "in", "into", "on", "with", "without", "non", "induced"})
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in (
        (r"(?<=..)ies$", "y"),
        (r"(?<=[^i]s)es$|(?<=[^a]ch)es$|(?<=sh)es$|(?<=x)es$|(?<=[^s])s$|(?<=[la])e$", ""),
        # What is left of `stenosis`, `stenoses`, `virus`, `viruses`, `disease` and `diseases`.
        (r"(?<=...)(?:si|se|s)$", "s"),
        (r"(?<=..u)s$", ""),
    )
]
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"[ao]e(?=[a-z])", "e"),
        (r"(?<=..)our", "or"),
        (r"sulph", "sulf"),
        (r"leuc(?=o)", "leuk"),
        (r"(?<=...[iy])s(?=(?:e[drs]?|ing|ations?)$)", "z"),
        (r"(?<=[tb])re(?=s?$)", "er"),
        (r"(?<=[ae]l)l(?=(?:ing|ed)$)", ""),
    )
]


@lru_cache(maxsize=2**17)
def words(name: str) -> tuple[str, ...]:
    """A name's words in one spelling: lower case, American and singular, with Arabic numerals."""
    found: list[str] = []
    for word in map(_standard, _WORD.findall(_POSSESSIVE.sub("", name))):
        if word in _ROMAN and found and (found[-1] in _NUMBERED or word in ("ii", "iii")):
            word = _ROMAN[word]
        found.append(word)
    return tuple(found)


def forms(name: str) -> set[str]:
    """Two names are the same if they share one of these."""
    parts = [word for word in words(name) if word not in _FILLERS]
    found = {name_key(name)}
    if parts:
        found.add(name_key(" ".join(parts)))
    if len(parts) > 1 and sum(map(_is_mark, parts)) < 2 and _DIRECTED.isdisjoint(parts):
        found.add(" ".join(sorted(parts)))
    return found


def is_abbreviation(name: str) -> bool:
    """Whether a name is so short that many things go by it, as with `MS`; not so `IL6`."""
    letters = re.sub(r"[\W_]", "", name)
    capitals = sum(map(str.isupper, letters))
    return letters.isalpha() and (len(letters) < 3 or (len(letters) < 6 and capitals > 1))


def spells_out(name: str, abbreviation: str) -> bool:
    """Whether a longer name starts as the abbreviation does, and has its letters in order."""
    short, long = ("".join(words(abbreviation)), name_key(name))
    rest = iter(long)
    return not is_abbreviation(name) and long[:1] == short[:1] and all(c in rest for c in short)


@lru_cache(maxsize=1)
def general_words() -> frozenset[str]:
    return frozenset(map(_standard, _DATA["general_words"]))


def contrast(a: str, b: str) -> str | None:
    """The words in which two names oppose each other, such as `1 and 2` or `hypo and hyper`."""
    ours, theirs = _pieces(a), _pieces(b)
    for first in sorted(ours - theirs):
        for second in sorted(theirs - ours):
            if _opposed(first, second, alike=len(ours ^ theirs) == 2 and len(ours) > 1):
                return f"`{first}` and `{second}`"
    return None


def taxon_key(taxon: str) -> str:
    """The same for `human`, `Homo sapiens` and `NCBITaxon:9606`."""
    number = re.search(r"(?:^|tax\w*?[:_ ]*)(\d+)\b", taxon, re.IGNORECASE)
    return number[1] if number else _TAXA.get(key := name_key(taxon), key)


def taxon_name(taxon: str) -> str:
    """`mouse` for `NCBITaxon:10090`; an unusual taxon stays as it is."""
    return str(_DATA["taxa"].get(taxon_key(taxon), [taxon])[:2][-1])


@lru_cache(maxsize=2**17)
def _standard(typed: str) -> str:
    if re.fullmatch(r"[A-Z]{2,}s", typed):
        return typed[:-1].lower()
    word = name_key(typed)
    if not word.isalpha() or len(word) < 4 or is_abbreviation(typed):
        return word
    if len(word) < 5 and not typed.islower():  # `Kras` and `Ptgs` are no plurals
        return word
    for pattern, replacement in (*_BRITISH, *_PLURALS):
        word = pattern.sub(replacement, word)
    return word


def _is_mark(word: str) -> bool:
    return len(word) == 1 or not word.isalpha()


def _pieces(name: str) -> set[str]:
    """The words, with numbers and signs set apart."""
    return {piece for word in words(name) for piece in re.findall(r"\d+|[+-]|[^\d+-]+", word)}


def _opposed(a: str, b: str, alike: bool) -> bool:
    """`alike` says that the two names differ in nothing else."""
    if alike and _is_mark(a) and _is_mark(b):
        return True
    if (a.isdigit() and b.isdigit()) or {a, b} == {"+", "-"}:
        return True
    if a in _rows() and _rows()[a] == _rows().get(b):
        return _TAXA.get(a, a) != _TAXA.get(b, b)
    return any(
        a.startswith(one) and b == other + a.removeprefix(one)
        for pair in _DATA["opposite_prefixes"]
        for one, other in (pair, pair[::-1])
    )


@lru_cache(maxsize=1)
def _rows() -> dict[str, int]:
    return {_standard(word): row for word, row in _OPPOSITES.items()}
