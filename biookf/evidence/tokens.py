"""Plain text as words, numbers and symbols, each with a key that typesetting does not change."""

import re
import unicodedata
from functools import cached_property, lru_cache
from itertools import accumulate

from biookf.evidence.citations import markers
from biookf.evidence.markup import BULLETS, DASHES, RAISED_DIGITS, RAISED_LETTERS

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK_NAMES.split(), strict=True))
_SAME = {
    **dict.fromkeys(DASHES[1:] + "⁻₋", "-"),
    **dict.fromkeys('"‘’‚‛“”„‟′´ʼ«»‹›', "'"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("×✕⨯", "x"),
    **dict.fromkeys("∼˜", "~"),
    **dict.fromkeys("º˚◦∘", "°"),
    **dict.fromkeys("·∙⋅", "."),
    **dict.fromkeys("⁄∕", "/"),
    "→": "->",
    "⟶": "->",
    "←": "<-",
    "±": "+/-",
    "--": "-",
    "---": "-",
    "''": "'",
    "ß": "beta",
    "∆": "delta",
    "ı": "i",
    "ø": "o",
    "æ": "ae",
    "œ": "oe",
}
# The loose accents are a PDF's, which sets them beside their letter.
INVISIBLE = "˙¨\u00ad\u200b-\u200f\u2060\ufeff"
CJK = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so each character is a word
_OWN_TOKEN = f"{RAISED_DIGITS}{RAISED_LETTERS}₀-₉¼-¾⅐-⅞Α-ωϐ-ϵµßºʼ{CJK}"
_LETTER = rf"[^\W\d_{_OWN_TOKEN}]"
_TOKEN = re.compile(
    rf"""( [a-df-zA-DF-Z][a-zA-Z]*+(?![^\x00-\x7f])
    | (?<=\d)[eE](?:[-−]|\+)\d++
    | (?:[µμ](?=[a-zA-Z]))?{_LETTER}(?:{_LETTER}|[\u0300-\u036f{INVISIBLE}])*+
    | \d++(?:[.·∙⋅]\d++)? | (?<![\w.)\]%])\.\d++
    | [{RAISED_DIGITS}]++ | [₀-₉]++
    | [<>]= | -> | <-(?![\d.]) | (?<![\d-])---?(?![\d-]) | ''
    | ´(?=s\b) | (?<=\d)´
    | \*(?!\d)(?:(?<=[A-Za-z]\d\*)|(?<=[A-Za-z]\d\d\*)|(?<=\d{{3}}\*)(?<![.·]\d{{3}}\*))
    | [^\s|*∗_`´\\^\#{BULLETS}®™©{INVISIBLE}] )""",
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """Lower case, without accents and ligatures, with Greek spelled out and one kind of dash."""
    if word.isascii():
        return _SAME.get(word) or word.lower()
    return "".join(_fold_character(character) for character in word)


def _fold_character(character: str) -> str:
    if same := _SAME.get(character.lower()):
        return same
    if unicodedata.category(character) in ("Mn", "Cf") or character in "˙¨":
        return ""
    # Only letters lose their marks: the stroke through ≠ is one too.
    form = unicodedata.normalize("NFKD" if character.isalpha() else "NFKC", character).lower()
    return "".join(
        GREEK.get(part) or _SAME.get(part, part) for part in form if not unicodedata.combining(part)
    )


@lru_cache(maxsize=1 << 16)
def _key(token: str) -> str:
    """A token's key; several, spaced, where other spellings take several tokens: ±, ℃, e-06."""
    key = fold(token)
    if len(token) == 1:
        return " ".join(key) if token in "±℃℉¼½¾″" else key.strip() or token
    if token[0] in "µμ":
        return "u" + key[2:]
    if token[0] == ".":
        return "0" + key
    if key[:2] in ("e-", "e+"):
        return f"x 10 {key[1].strip('+')} {key[2:].lstrip('0') or 0}"
    return key


class Tokens:
    """The tokens of `text[start:end]`, as parallel lists, which are quick to build and compare."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self.text, self.start, self.end = text, start, len(text) if end is None else end
        parts = _TOKEN.split(text[start:end])  # gaps and tokens by turns
        edges = list(accumulate(map(len, parts), initial=start))
        self.keys: list[str] = list(map(_key, parts[1::2]))
        self.spans: list[tuple[int, int]] = list(zip(edges[1::2], edges[2::2], strict=False))
        if " " in "".join(self.keys):
            pairs = zip(self.keys, self.spans, strict=True)
            self.spans = [span for keys, span in pairs for _ in keys.split()]
            self.keys = " ".join(self.keys).split()

    @classmethod
    def joined(cls, runs: list["Tokens"]) -> "Tokens":
        """The tokens of neighbouring blocks of one text, without the bullets between them."""
        whole = cls(runs[0].text, runs[0].start, runs[0].start)
        whole.end = runs[-1].end
        for run in runs:
            whole.keys += run.keys
            whole.spans += run.spans
        return whole

    def __len__(self) -> int:
        return len(self.keys)

    def spelling(self, index: int) -> str:
        """A token as it is written."""
        start, end = self.spans[index]
        return self.text[start:end]

    def slice(self, first: int, end: int) -> str:
        """A run of tokens as it is written."""
        return self.text[self.spans[first][0] : self.spans[end - 1][1]]

    def gap(self, index: int) -> str:
        """What stands between a token and the one before it."""
        if not 0 < index < len(self):
            return " "
        return self.text[self.spans[index - 1][1] : self.spans[index][0]]

    def is_raised(self, index: int) -> bool:
        """Whether a token is written as an exponent or a superscript: ⁶, ^6, e6."""
        first = self.text[self.spans[index][0]]
        if first in "eE":
            return self.keys[index - 1] != "x"  # the 10 that an e stands for is on the line
        return first in RAISED_DIGITS or "^" in self.gap(index)

    def before(self, index: int) -> str:
        """The few characters that lead up to a token."""
        at = self.spans[index][0]
        return self.text[max(0, at - 16) : at]

    def after(self, index: int) -> str:
        """The few characters that follow a token."""
        at = self.spans[index][1]
        return self.text[at : at + 16]

    @cached_property
    def markers(self) -> dict[int, int]:
        """For the first token of each citation marker, the token that follows the marker."""
        ends = markers(self.text, self.start, self.end)
        found = {}
        for first, (start, _) in enumerate(self.spans if ends else ()):
            if start in ends:
                last = first
                while last < len(self) and self.spans[last][0] < ends[start]:
                    last += 1
                found[first] = last
        return found
