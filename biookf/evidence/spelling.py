"""Which differences of case, spacing and hyphenation leave a word what it was."""

import re
import unicodedata

from biookf.evidence.tokens import GREEK, Tokens, fold

# Units in which a capital is another unit: mM and mm, Mg and mg.
_UNIT = re.compile(r"[munpfc]?m|mum|m(?:g|s|i?u|v|w|j|b|bq|gy|pa|hz|ev)|ns|pa|gb|kb")
# Ordinary words that are something else in capitals: nitric oxide, a leukaemia, genes.
SYMBOLS = re.compile(r"no|all|was|aids|who|us|or|cat|set|met|kit|ace|rest|pet|map|co")
# With the space, each of these is a word of its own: "a typical", "not able".
_SEPARATE_WORDS = frozenset({"a", "an", "i", "in", "no", "not", "now", "the"})


def same_spelling(ours: str, theirs: str, before: str, after: str, shouted: bool) -> bool:
    """Whether two spellings with one key mean the same. `before` and `after` are the source's."""
    key = fold(theirs)
    ours, theirs = (
        unicodedata.normalize("NFKC", word).replace("μ", "u") for word in (ours, theirs)
    )
    if ours == theirs or not key.isalpha():
        return True
    if ours.lower() in GREEK and theirs.lower() in GREEK:
        return False  # Δ is not δ
    follows_number = before.rstrip(" \u00a0\u2009\u202f\n-")[-1:].isdigit()
    if _UNIT.fullmatch(key) or (follows_number and key in ("g", "s", "n", "h")):
        return ours.lower() != theirs.lower() or key in ("gb", "kb")
    if follows_number and key in ("ml", "mmol", "meq") and ours[0] != theirs[0]:
        return False
    if len(key) == 2 and key[0] == key[1]:
        return False  # a genotype: Aa
    if shouted or not (ours.isupper() or theirs.isupper()) or len(key) == 1:
        return True
    if (before + theirs + after).isupper() and re.search("[A-Z]{4}", before + " " + after):
        return True  # a heading in capitals
    # Brca1 is the mouse's gene, BRCA1 ours.
    is_gene = (ours.istitle() or theirs.istitle()) and (len(key) <= 4 or after[:1].isdigit())
    return not (is_gene or SYMBOLS.fullmatch(key))


def is_hyphen(tokens: Tokens, index: int, closed: bool) -> bool:
    """Whether a dash only ties words together, and so is no sign, range or marker's minus.

    `closed` says that the other text has no space here either, as after a line-break hyphen.
    """
    left, right = tokens.before(index)[-1:], tokens.after(index)
    if tokens.spelling(index) in "−⁻" or not left.isalnum():
        return False
    if closed and left.isalpha():
        right = right.lstrip()
    if right[:1].isdecimal():
        return left.isalpha() and not re.match(r"\d+[.·]\d", right)
    return right[:1].islower() or (right[:1].isalpha() and left.islower())


def is_thousands(tokens: Tokens, index: int) -> bool:
    """Whether a token is three digits that continue the number before them."""
    if index >= len(tokens) or not re.fullmatch(r"[0-9]{3}(?:\.\d+)?", tokens.spelling(index)):
        return False
    # After an ordinary space they may as well be the next number, unless they open with a zero.
    spaces = "\u00a0\u2009\u202f" + " " * (tokens.keys[index][0] == "0")
    group = rf"(?<![\d.·])(?:[1-9]\d{{0,2}}|(?<=\d[,{spaces}])\d{{3}})[,{spaces}]\Z"
    return re.search(group, tokens.before(index)) is not None


def joins(tokens: Tokens, index: int, word: str) -> int | None:
    """The token at or after `index` that may continue `word`, across a hyphen or a space."""
    if index >= len(tokens):
        return None
    if word.isdecimal():
        index += tokens.keys[index] == ","
        return index if is_thousands(tokens, index) else None
    if tokens.keys[index] == "-" and tokens.spelling(index) not in "−⁻" and not tokens.gap(index):
        if re.match(r"\w+[-+−](?!\w)", tokens.after(index)):
            return None  # one of a row of markers: ER-PR+
        index += 1
    elif tokens.gap(index) and word in _SEPARATE_WORDS and "\u00ad" not in tokens.before(index):
        return None
    if index >= len(tokens) or "|" in tokens.gap(index):
        return None
    return index if word.isalpha() and tokens.keys[index].isalpha() else None
