"""Text as the terms that are indexed and looked up.

A word and the numbers, Greek letters and single letters that follow it form one *symbol*, however
they are joined: `IL6`, `IL-6` and `il 6`; `TNF-α` and `TNF alpha`. A sign stays on it: `CD4+`.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from biookf.model.names import name_key

STOP_WORDS = frozenset(
    """a about all also an and any are as at be been being between both but by can could did do
    does for from had has have how i if in into is it its known may me might more most no not of on
    or our shall should so some such than that the their them then there these they this those to
    us was we were what when where whether which while who whom whose why will with would you
    """.split()  # noqa: SIM905
)
_GREEK = "alpha|beta|gamma|delta|epsilon|kappa|lambda|sigma|theta|omega|zeta"
_LETTER = r"[^\W\d_]"
_NUMBER = r"\d+(?:\.\d+)*"
_PREFIX = "anti|auto|co|de|down|hyper|hypo|inter|intra|micro|multi|non|over|post|pre|pro|re|sub|up"
SYMBOL = re.compile(
    rf"""[a-z]++(?=[ ][a-z]{{2}})(?![ ](?:{_GREEK}))  # most words, at less cost
    | (?:(?=[a-zA-Z]{{2,5}}-[a-z]{{3}})(?i:{_PREFIX})-)?
    (?:{_LETTER}+|{_NUMBER})
    (?:[- ]?(?:(?<!\d[- ]){_NUMBER}|(?:(?i:{_GREEK}){_LETTER}?|{_LETTER})(?!{_LETTER}))){{0,5}}
    (?:[-+]/[-+]|\+|-(?![^\s/),;.?])|\([-+]\)|-(?i:posi|nega)tive)?
    (?:'s\b)?""",
    re.VERBOSE,
)
_PREFIXED = re.compile(rf"({_PREFIX})-(?=[a-z]{{3}})")
_PLURAL = re.compile(r"(?<=[A-Z]{2})s\b")
_BRITISH = re.compile(r"(?<=\w{2}o)u(?=r)|a(?=e[mdts])|^o(?=e[sd])|(?<=rrh)o(?=ea)")
_BRITISH_VERB = re.compile(r"(?<=\w{3}[iy])s(?=(?:e|es|ed|ing|ations?)$)")
_TIED_GREEK = rf"(?:{_GREEK})(?!{_LETTER}{{2}})"  # in NFkappaB, not in alphabet
_PIECE = re.compile(rf"{_NUMBER}|{_TIED_GREEK}|{_LETTER}+?(?={_TIED_GREEK})|{_LETTER}+")
_SIGN = re.compile(r"(?:[-+]/[-+]|[-+]|\([-+]\)|-positive|-negative)$")
_SIGN_WORDS = {"-positive": "+", "-negative": "-"}
_UNUSUAL = re.compile(r"[^\x00-\x7f]|</?su[bp]>")
_PUNCTUATION = dict.fromkeys("‐‑‒–−⁻", "-") | {"’": "'", "·": ".", "⁺": "+"}
_LONGEST = 80
_REMEMBERED = 50_000


class Symbol(NamedTuple):
    """The terms for a word and what is tied to it."""

    #: The stem of the first word; empty for a stop word.
    head: str
    #: The symbol up to each later piece: `cd4`, `cd4+`.
    wholes: tuple[str, ...]
    #: The later pieces alone.
    rest: tuple[str, ...]


def fold(text: str) -> str:
    """Greek letters spelled out; no accents, ligatures or superscripts; one kind of dash."""
    if text.isascii() and "<" not in text:
        return text
    return _UNUSUAL.sub(lambda found: _plain(found[0]), text)


def spellings(text: str) -> list[str]:
    """The symbols of a text, as typed."""
    return SYMBOL.findall(fold(text))


def terms(text: str) -> list[str]:
    """All that a text can be found by, once for each occurrence."""
    return list(chain.from_iterable(map(_terms, spellings(text))))


@lru_cache(maxsize=_REMEMBERED)
def name_terms(name: str) -> tuple[str, ...]:
    """Like `terms`, for the short texts that recur."""
    return tuple(terms(name))


def is_stop_word(spelled: str) -> bool:
    """In capitals it may be a gene or a gas: `WAS`, `NO`."""
    return spelled.lower() in STOP_WORDS and not (len(spelled) > 1 and spelled.isupper())


def symbol(spelled: str) -> Symbol:
    text = _PLURAL.sub("", spelled).lower().removesuffix("'s")[:_LONGEST]
    if prefix := _PREFIXED.match(text):  # up-regulated, upregulated
        word = symbol(spelled[prefix.end() :])
        joined = symbol(spelled.replace("-", "", 1))
        return Symbol(word.head, (joined.head, *word.wholes), (prefix[1], *word.rest))
    sign = _SIGN.search(text)
    first, *rest = _PIECE.findall(text[: sign.start()] if sign else text) or [text]
    ending = [_SIGN_WORDS.get(sign[0], sign[0].strip("()"))] if sign else []
    wholes = tuple(accumulate([first, *rest, *ending]))[1:]
    alone = tuple(piece for piece in rest if piece != "a")
    if is_stop_word(spelled[: len(first)]) and spelled[len(first) :][:1] in ("", " "):
        # `at 5` is no symbol; but in `of 2.5`, the number is one.
        return symbol(after) if (after := spelled[len(first) + 1 :]) else Symbol("", (), ())
    return Symbol(_stem(first), wholes, alone)


def _stem(word: str) -> str:
    """Of the American spelling: tumour, anaemia, oedema, randomised."""
    return _stemmer().analyze(_BRITISH_VERB.sub("z", _BRITISH.sub("", word)))[0]


@lru_cache(maxsize=_REMEMBERED)
def _terms(spelled: str) -> tuple[str, ...]:
    head, wholes, rest = symbol(spelled)
    return (head, *wholes, *rest) if head else (*wholes, *rest)


@cache
def _plain(unusual: str) -> str:
    if len(unusual) > 1 or unicodedata.combining(unusual) or unusual == "\u00ad":
        return ""
    if unusual.isalnum():
        key = name_key(unusual)
        return key if key.isascii() else unusual
    return _PUNCTUATION.get(unusual, " ")


@cache
def _stemmer() -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()
