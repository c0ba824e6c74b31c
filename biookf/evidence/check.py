"""Hold one claim against the words of its source."""

from collections.abc import Iterator, Sequence
from itertools import islice

from biookf.evidence.markup import Plain
from biookf.evidence.not_found import not_found
from biookf.evidence.numbers import Stated, read_numbers
from biookf.evidence.site import Site
from biookf.evidence.statistics import is_stated
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion, Objection, Verdict

# A quote that stands in more places than this is judged by the best of its first ones.
MOST_OCCURRENCES = 50


def check(assertion: Assertion, texts: Sequence[SourceText]) -> Verdict:
    """Where each quote stands in a paper or its supplements, and what speaks against the claim."""
    sites = [_best_site(assertion, quote, texts) for quote in assertion.quotes]
    quoted = list(zip(assertion.quotes, sites, strict=True))
    found = [site for site in sites if site]
    objections = [not_found(quote, texts) for quote, site in quoted if not site]
    objections += _unstated(assertion, quoted, texts)
    if found and len(found) == len(sites):
        objections += _polarity(assertion, found)
        objections += _unnamed(assertion, found)
    return Verdict([site.location if site else None for site in sites], objections)


def _best_site(assertion: Assertion, quote: str, texts: Sequence[SourceText]) -> Site | None:
    sites = (
        Site(assertion, text, occurrence, texts)
        for text in texts
        for occurrence in islice(text.body.occurrences(quote), MOST_OCCURRENCES)
    )
    best = None
    for site in sites:
        if best is None or site.faults < best.faults:
            best = site
        if not best.faults:
            break
    return best


def _unstated(
    assertion: Assertion, quoted: list[tuple[str, Site | None]], texts: Sequence[SourceText]
) -> Iterator[Objection]:
    # A quote that was not found is objected to once, and not again for each number in it.
    missing = [Stated(read_numbers(Plain(quote).text)) for quote, site in quoted if not site]
    for key, value in assertion.statistics:
        is_quoted = any(site and (key, value) not in site.unstated for _, site in quoted)
        if is_quoted or is_stated(key, value, missing):
            continue
        if assertion.quotes and key != "sample_size":
            yield Objection(
                "evidence.number_not_found",
                key,
                f"No quote states {key} {value}.",
                "Give the number as the source does, unrounded, or add the quote that states it.",
            )
        elif not is_stated(key, value, [text.numbers for text in texts]):
            yield Objection(
                "evidence.number_not_found"
                if assertion.quotes
                else "evidence.number_not_in_source",
                key,
                f"The source nowhere states {key} {value}.",
                "Give the number as the source does, unrounded, or remove it.",
            )


def _polarity(assertion: Assertion, sites: list[Site]) -> Iterator[Objection]:
    doubts = [site.doubt for site in sites if site.doubt]
    # One quote that denies is enough for a negative claim; the others may give its setting.
    if len(doubts) >= (len(sites) if assertion.predicate.startswith("not_") else 1):
        yield doubts[0]


def _unnamed(assertion: Assertion, sites: list[Site]) -> Iterator[Objection]:
    for end, labels in (("subject", assertion.subject), ("object", assertion.object)):
        if all(end in site.unnamed for site in sites):
            yield Objection(
                "evidence.entity_not_mentioned",
                "object" if end == "object" else "supporting_text",
                f'The {end} "{labels[0]}" is not named in the quote\'s paragraph, its table or '
                "the source's title.",
                "Quote a passage that names it, or add the source's name for it to its synonyms.",
            )
