"""What to tell someone whose quote is not in its source."""

from collections.abc import Sequence

from biookf.evidence.difference import difference
from biookf.evidence.index import terms
from biookf.evidence.markup import Plain, excerpt, readable
from biookf.evidence.nearest import likeness
from biookf.evidence.quote import FEWEST_WORDS, has_ellipsis, word_count
from biookf.evidence.text import Passage, SourceText
from biookf.evidence.verdict import Objection

_COPY = "Copy the source's own words."
_ELLIPSIS = ' "..." may skip words inside one sentence, but no negation, sign or comparator.'
_CUT = "A quote may not begin or end inside a word, name, number or unit. Quote a little more."


def not_found(quote: str, texts: Sequence[SourceText]) -> Objection:
    """The objection, with the nearest sentence and how the quote differs from it."""
    message, hint = _explain(quote, texts)
    return Objection("evidence.not_found", "supporting_text", message, hint)


def _explain(quote: str, texts: Sequence[SourceText]) -> tuple[str, str]:
    plain = Plain(quote)
    words = readable(plain.text)
    if plain.hides_words:
        return (
            "The quote holds a comment or a figure's description, which are never quotable.",
            _COPY,
        )
    if word_count(quote) < FEWEST_WORDS:
        return (
            f"{excerpt(words)} is under three words, which is no quote.",
            "Quote the whole statement.",
        )
    near = [passage for text in texts for passage in text.nearest(quote)]
    if not near:
        return "The quote is not in the source, and no sentence there is like it.", _COPY
    best = max(near, key=lambda passage: likeness(terms(words), terms(passage.text)))
    place = _place(best, name_file=len(texts) > 1)
    message = f"The quote is not in the source. Nearest ({place}): {excerpt(best.text)}"
    if marked := difference(words, best.text):
        message += f" Difference: {excerpt(marked)}"
    is_cut = not marked and words.rstrip(".").lower() in best.text.lower()
    return message, (_CUT if is_cut else _COPY) + _ELLIPSIS * has_ellipsis(quote)


def _place(passage: Passage, name_file: bool) -> str:
    location = passage.location
    parts = (location.file if name_file else "", location.locator, f"line {location.line}")
    return ", ".join(filter(None, parts))
