"""How a quote differs from a sentence, marked in plain text."""

from difflib import SequenceMatcher

from biookf.evidence.tokens import Tokens

_CONTEXT = 25  # tokens shown on either side of the stretch that a quote resembles
_LONGEST = 3000  # characters of a quote that are compared


def difference(quote: str, sentence: str) -> str:
    """The sentence, with `[-words only the quote has-]` and `{+words only the source has+}`."""
    ours, theirs = (
        Tokens(quote[:_LONGEST].rstrip(". ").replace("...", "…")),
        Tokens(sentence.removesuffix(".")),
    )
    edits = SequenceMatcher(None, _words(ours), _words(theirs), autojunk=False).get_opcodes()
    if not any(edit[0] == "equal" for edit in edits):
        return _shown(theirs, 0, 2 * _CONTEXT).strip() + " …" * (len(theirs) > 2 * _CONTEXT)
    parts = []
    for position, (kind, q, q_end, s, s_end) in enumerate(edits):
        lead = trail = ""
        # What the sentence has before and after the quote is no difference.
        if kind != "equal" and position == 0:
            s = max(0, s_end - (q_end - q))
            lead = "… " * (s > _CONTEXT) + _shown(theirs, max(0, s - _CONTEXT), s)
        elif kind != "equal" and position == len(edits) - 1:
            s_end = min(s_end, s + q_end - q)
            trail = _shown(theirs, s_end, s_end + _CONTEXT)
            trail += " …" * (s_end + _CONTEXT < len(theirs))
        quoted, stated = _shown(ours, q, q_end), _shown(theirs, s, s_end)
        parts += (lead, stated if kind == "equal" else _marked(quoted, stated), trail)
    return " ".join("".join(parts).split())


def _words(tokens: Tokens) -> list[str]:
    """Keys, but short words as they are written: there a capital may be the difference."""
    return [
        tokens.spelling(index) if key.isalpha() and len(tokens.spelling(index)) in (2, 3) else key
        for index, key in enumerate(tokens.keys)
    ]


def _shown(tokens: Tokens, first: int, end: int) -> str:
    """Tokens as they are written, with the space before them."""
    end = min(end, len(tokens))
    if first >= end:
        return ""
    return tokens.text[tokens.spans[first - 1][1] if first else 0 : tokens.spans[end - 1][1]]


def _marked(quoted: str, stated: str) -> str:
    words = (stated or quoted).lstrip(" |")
    space = (stated or quoted).removesuffix(words)
    quoted, stated = quoted.strip(" |"), stated.strip(" |")
    return space + (f"[-{quoted}-]" if quoted else "") + (f"{{+{stated}+}}" if stated else "")
