"""File names made from titles and captions."""

import re
import unicodedata

SLUG_LENGTH = 40

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_GREEK = re.compile(r"GREEK SMALL LETTER (?:FINAL )?(\w+)")
# Latin letters that Unicode does not build from a base letter and an accent.
_LATIN = {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i"}
# A hyphen is a sign, as in `CD4-` or `Apoe-/-`, where it ends a word and joins nothing to it.
_MINUS = re.compile(r"(?<=[^\W_])[-–](?=$|[\s/,;:.)\]])(?!,? (?:and|or|to) )|(?<=[-+–−]/)[-–]|−")


def slug(text: str) -> str:
    """Up to 40 lowercase ASCII letters, digits and hyphens; empty if `text` has no such letter.

    >>> slug("TNF-α in Sjögren's"), slug("CD4+ cells"), slug("CD4- cells")
    ('tnf-alpha-in-sjogren-s', 'cd4-plus-cells', 'cd4-minus-cells')
    """
    folded = unicodedata.normalize("NFKD", re.sub(r"</?su[bp]>", "", text)).casefold()
    signed = _MINUS.sub(" minus ", folded).replace("+", " plus ")
    words = re.findall(r"[a-z0-9]+", "".join(map(_spell, signed)))
    joined = "-".join(words)
    # The cut never leaves a hyphen last: it takes the next character too.
    name = joined[: SLUG_LENGTH + joined[:SLUG_LENGTH].endswith("-")]
    return f"{name}-file" if _WINDOWS_DEVICE.fullmatch(name) else name


def _spell(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.combining(character):
        return ""
    if greek := _GREEK.fullmatch(unicodedata.name(character, "")):
        return f" {greek[1].lower().replace('lamda', 'lambda')} "
    return _LATIN.get(character, " ")
