"""A quote, read into the runs of tokens that a source has to hold."""

import re
from functools import lru_cache

from biookf.evidence.citations import markers
from biookf.evidence.layout import LINE_MARK
from biookf.evidence.markup import Plain
from biookf.evidence.tokens import CJK, Tokens

FEWEST_WORDS = 3
Reading = tuple[Tokens, ...]  # its parts, between which words are left out

_ELLIPSIS = re.compile(r"[\[(] ?(?:\.\.\.|…) ?[\])]|…|\.{3,4}(?!\.)|\. \. \.(?: \.)?")
_WORD = re.compile(rf"[{CJK}]|[^\W_](?:[^\s|,—{CJK}-]|-(?!-)|(?<=\d),(?=\d{{3}}\b))*")
_LINE_MARKS = re.compile("^" + LINE_MARK.pattern, re.MULTILINE)
_OPENING = re.compile(r"""(?:[\s"'‘“„«,;:]|\.(?!\d))*""")
_CLOSING = "\"'’”“».,;: \t\r\n"


def word_count(quote: str) -> int:
    """How many words a quote has. Citation markers are none."""
    text = _ELLIPSIS.sub(" ", Plain(quote).text)
    edges = [0, *(edge for span in markers(text).items() for edge in span), len(text)]
    kept = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return len(_WORD.findall("".join(kept)))


def has_ellipsis(quote: str) -> bool:
    """Whether a quote marks words as left out."""
    return _ELLIPSIS.search(quote) is not None


@lru_cache(maxsize=64)
def readings(quote: str) -> tuple[Reading, ...]:
    """The ways to read a quote: its markup and its dots may be the source's own characters."""
    if word_count(quote) < FEWEST_WORDS:
        return ()
    plain = Plain(quote)
    # Words in a comment or a figure's description would be shown to readers and never checked.
    texts = [] if plain.hides_words else [_LINE_MARKS.sub("", plain.text), plain.text]
    found: list[Reading] = []
    for text in dict.fromkeys([*texts, quote]):
        for parts in dict.fromkeys([(text,), tuple(_ELLIPSIS.split(text))]):
            tokens = (Tokens(_trimmed(part)) for part in parts)
            if reading := tuple(part for part in tokens if part.keys):
                found.append(reading)
    return tuple(found)


def _trimmed(part: str) -> str:
    """Without the quotation marks and stops that people put round a quote."""
    opening = _OPENING.match(part)
    return part[opening.end() if opening else 0 :].rstrip(_CLOSING)
