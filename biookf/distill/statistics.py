"""The one result that a stretch of a sentence reports, as the keys of an edge."""

import re

from biookf.evidence.numbers import Number, read_numbers

_LINK = r"(?:\s?[(\[]\w{2,4}[)\]])?\s?(?:of|was|is)?[\s,:=]*[-−]?"
_METRICS = {
    "odds_ratio": r"(?-i:[aA]?OR)|odds\sratio",
    "hazard_ratio": r"(?-i:a?HR)|hazard\sratio",
    "incidence_rate_ratio": r"(?-i:IRR)|incidence\srate\sratio",
    "relative_risk": r"(?-i:a?RR)|relative\srisk|risk\sratio",
    "correlation_r": r"(?-i:r)(?=\s?=)",
    "beta": r"(?:β|beta)(?=\s?=)",
}
_BEFORE = {
    key: re.compile(rf"\b(?:{words})\Z", re.IGNORECASE)
    for key, words in {
        **{metric: f"(?:{words}){_LINK}" for metric, words in _METRICS.items()},
        "ci_lower": rf"(?:CI|confidence\sinterval){_LINK}[(\[]?[-−]?",
        "p_value": r"p(?:[\s-]value)?\s?(?:[=<≤]|of)\s?",
    }.items()
}
_RANGE = re.compile(r"\s?(?:[-–—−~]|to|,)\s?[-−]?")


def result(text: str) -> dict[str, str]:
    """Nothing if there are several results, since which is whose cannot be told."""
    found: list[tuple[str, str]] = []
    numbers = read_numbers(text)
    for number, following in zip(numbers, [*numbers[1:], None], strict=False):
        before = text[max(0, number.start - 50) : number.start]
        key = next((key for key, lead in _BEFORE.items() if lead.search(before)), None)
        if key is None or number.percent:
            continue
        if key in _METRICS:
            found += ("effect_metric", key), ("effect_size", _spelled(number))
        elif key == "p_value":
            found.append((key, _spelled(number)))
        elif following and _RANGE.fullmatch(text, number.end, following.start):
            found += (key, _spelled(number)), ("ci_upper", _spelled(following))
    keys = dict(found)
    is_whole = "effect_size" in keys or "ci_lower" not in keys
    return keys if len(keys) == len(found) and is_whole else {}


def _spelled(number: Number) -> str:
    return f"{number.comparator}{number.value:g}"
