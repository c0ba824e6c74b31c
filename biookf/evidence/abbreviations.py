"""The abbreviations that a text defines (after Schwartz and Hearst, 2003)."""

import re

from biookf.evidence.markup import readable

_SHORT = r"[^\W_][\w/+&.‐–-]{1,11}(?: [A-Z0-9]{1,4})?"
_BRACKETED = re.compile(rf"\s[(\[]({_SHORT})(?:[)\]]|[;,]\s)")
_EXPLAINED = re.compile(r"\s\(([^\W\d_][^()\n;=]{5,80})\)")
_LISTED = re.compile(
    r"(?:^|[;:.,] )([A-Z][\w-]{1,9}|[a-z][A-Z][\w-]{0,8})"
    r"(?:[,:] | ?= ?)([^\W_][^;.=:\n|]{4,80})(?=[;.]|$)",
    re.MULTILINE,
)
_CLAUSE_END = re.compile(r"[.;:!?]\s|[()\[\]|]|\n\n")
_FILLERS = frozenset({"of", "and", "the", "in", "for", "to", "with", "a", "an", "on", "or", "by"})


def abbreviations(text: str) -> dict[str, str]:
    """Short forms and their long forms, from "long form (LF)", "LF (long form)", "LF, long form;".

    The text should be free of markup, as a passage's is. A first definition stands.
    """
    found: dict[str, str] = {}
    for match in _BRACKETED.finditer(text):
        before = _CLAUSE_END.split(text[max(0, match.start() - 160) : match.start()])[-1]
        if match[1] not in found and (long := _long_form(match[1], before)):
            found[match[1]] = long
    for match in _EXPLAINED.finditer(text):
        for short in text[max(0, match.start() - 14) : match.start()].split()[-1:]:
            _add_if_whole(found, short, match[1])
    for match in _LISTED.finditer(text):
        _add_if_whole(found, match[1], match[2])
    return found


def _add_if_whole(found: dict[str, str], short: str, words: str) -> None:
    is_symbol = re.fullmatch(_SHORT, short) and sum(map(str.isupper, short)) > 1
    if is_symbol and short not in found and _long_form(short, words) == readable(words):
        found[short] = readable(words)


def _long_form(short: str, before: str) -> str | None:
    """The last words of `before` that hold the short form's characters in order."""
    letters = [character for character in short.lower() if character.isalnum()]
    if len(letters) < 2 or not any(map(str.isupper, short)):
        return None
    words = before.split()[-min(len(letters) + 5, 2 * len(letters)) :]
    long = _by_initials(letters, words) or _by_letters(letters, " ".join(words))
    if not long or len(long) <= len(short) + 1 or re.search(rf"\b{re.escape(short)}\b|@", long):
        return None
    return None if long.split()[0].lower() in _FILLERS else long.strip("\"'“”‘’,")


def _by_initials(letters: list[str], words: list[str]) -> str | None:
    """Initials come first: letter by letter, "AAA" would stop short at "aortic aneurysm"."""
    initials: list[str] = []
    for count, word in enumerate(reversed(words), 1):
        if word.lower() not in _FILLERS:
            initials[:0] = [part[0] for part in re.findall(r"[^\W_]+", word.lower())]
        # With a digit, the order is often another: T2DM, diabetes mellitus type 2.
        if initials == letters or (sorted(initials) == sorted(letters) and min(letters).isdigit()):
            return " ".join(words[-count:])
    return None


def _by_letters(letters: list[str], text: str) -> str | None:
    lowered = "".join(character.lower()[0] for character in text)
    at = len(text)
    for letter in reversed(letters[1:]):
        if (at := lowered.rfind(letter, 0, at)) < 0:
            return None
    while (at := lowered.rfind(letters[0], 0, at)) > 0 and text[at - 1].isalnum():
        pass
    return text[text.rfind(" ", 0, at) + 1 :] if at >= 0 else None
