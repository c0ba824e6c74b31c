"""How a quote differs from a sentence, marked in plain text."""

from difflib import SequenceMatcher

from biookf.evidence.tokens import Tokens

_CONTEXT = 5  # tokens shown on either side of a difference
_LONGEST = 3000  # characters of a quote that are compared


def difference(quote: str, sentence: str) -> str:
    """The quote's part of a sentence, marked as in `was [quote: 12 | source: 22]%`.

    Empty if the two have the same words, or none in common.
    """
    ours, theirs = (
        Tokens(quote[:_LONGEST].rstrip(". ").replace("...", "…")),
        Tokens(sentence.removesuffix(".")),
    )
    edits = SequenceMatcher(None, _words(ours), _words(theirs), autojunk=False).get_opcodes()
    if all(edit[0] != "equal" for edit in edits):
        return ""
    parts, differs = [], False
    for position, (kind, q, q_end, s, s_end) in enumerate(edits):
        # What the sentence has before and after the quote is no difference.
        if kind != "equal" and position == 0:
            s = max(0, s_end - (q_end - q))
        elif kind != "equal" and position == len(edits) - 1:
            s_end = min(s_end, s + q_end - q)
        if kind != "equal":
            parts.append(_marked(_shown(ours, q, q_end), _shown(theirs, s, s_end)))
            differs |= bool(parts[-1])
        elif s_end - s > 3 * _CONTEXT:
            parts += (
                _shown(theirs, s, s + _CONTEXT),
                " …",
                _shown(theirs, s_end - _CONTEXT, s_end),
            )
        else:
            parts.append(_shown(theirs, s, s_end))
    return " ".join("".join(parts).split()) if differs else ""


def _words(tokens: Tokens) -> list[str]:
    """Keys, but short words as they are written: there a capital may be the difference."""
    return [
        tokens.spelling(index) if key.isalpha() and len(tokens.spelling(index)) in (2, 3) else key
        for index, key in enumerate(tokens.keys)
    ]


def _shown(tokens: Tokens, first: int, end: int) -> str:
    """Tokens as they are written, with the space before them."""
    if first >= end:
        return ""
    return tokens.text[tokens.spans[first - 1][1] if first else 0 : tokens.spans[end - 1][1]]


def _marked(quoted: str, stated: str) -> str:
    words = (stated or quoted).lstrip(" |")
    space = (stated or quoted).removesuffix(words)
    quoted, stated = quoted.strip(" |"), stated.strip(" |")
    if quoted and stated:
        return f"{space}[quote: {quoted} | source: {stated}]"
    if quoted or stated:
        return f"{space}[only in the {'quote' if quoted else 'source'}: {quoted or stated}]"
    return ""
