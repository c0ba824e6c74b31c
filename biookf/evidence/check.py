"""Hold one claim against the words of its source."""

from collections.abc import Sequence

from biookf.evidence.markup import Plain
from biookf.evidence.nearest import difference
from biookf.evidence.numbers import Stated, read_numbers
from biookf.evidence.statistics import is_stated
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion, Objection, Verdict


def check(assertion: Assertion, texts: Sequence[SourceText]) -> Verdict:
    """Where each quote stands in a paper or its supplements, and what speaks against the claim."""
    verdict = Verdict()
    for quote in assertion.quotes:
        location = next(filter(None, (text.find(quote) for text in texts)), None)
        verdict.locations.append(location)
        if not location:
            near = texts[0].nearest(quote)
            shown = difference(quote, near[0].text) if near else ""
            verdict.objections.append(
                Objection(
                    "evidence.not_found",
                    "supporting_text",
                    f"The quote is not in the source. Nearest: {shown}",
                    "Copy the source's words.",
                )
            )
    for key, value in assertion.statistics:
        anywhere = key == "sample_size" or not assertion.quotes
        stated = (
            [t.numbers for t in texts]
            if anywhere
            else [Stated(read_numbers(Plain(q).text)) for q in assertion.quotes]
        )
        if not is_stated(key, value, stated):
            rule = (
                "evidence.number_not_found" if assertion.quotes else "evidence.number_not_in_source"
            )
            verdict.objections.append(
                Objection(rule, key, f"{key} {value} is not stated.", "Correct it.")
            )
    return verdict
