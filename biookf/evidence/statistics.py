"""Whether the numbers of a text state an edge's statistic."""

import re

from biookf.evidence.markup import Plain
from biookf.evidence.numbers import PLAIN, Number, Stated, read_numbers, to_decimal

_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_PROPORTIONS = frozenset({"sensitivity", "specificity", "auc", "frequency"})
_ESTIMATES = frozenset({"effect_size", "ci_lower", "ci_upper", "standard_error"})


def is_stated(key: str, value: str, stated: list[Stated]) -> bool:
    """Whether every number in a statistic's value is stated. A word such as "rare" has none."""
    numbers = _numbers(value)
    if not numbers and key != "frequency":  # `x2` and `[40]` read as a name and as a citation
        numbers = [number for run in _DIGITS.findall(value) for number in _numbers(run)]
    return all(any(_states(key, number, among) for among in stated) for number in numbers)


def _numbers(value: str) -> list[Number]:
    if PLAIN.fullmatch(value):
        return [Number(to_decimal(value), 0, len(value))]
    text = Plain(value).text
    readings: dict[int, list[Number]] = {}
    covered = 0
    for number in read_numbers(text) if any(map(str.isdigit, text)) else ():
        if number.start in readings or number.start >= covered:
            readings.setdefault(number.start, []).append(number)
            covered = max(covered, number.end)
    # Of "4 116", only the whole counts; of "1.2 million", only the million.
    return [max(group, key=lambda n: (n.end, abs(n.value))) for group in readings.values()]


def _states(key: str, wanted: Number, stated: Stated) -> bool:
    found = list(stated[wanted.value])
    if key == "sample_size" or key.endswith("p_value"):
        found = [number for number in found if not number.percent]
    elif wanted.percent:
        found += (number for number in stated[wanted.value / 100] if not number.percent)
    elif key in _PROPORTIONS | _ESTIMATES and abs(wanted.value) <= 1:
        found += (number for number in stated[wanted.value * 100] if number.percent)
    return any(_compares_alike(key, wanted, number) for number in found)


def _compares_alike(key: str, wanted: Number, found: Number) -> bool:
    if wanted.comparator or not found.comparator:
        return wanted.comparator == found.comparator
    if key.endswith("p_value"):
        return found.comparator[0] == "<"  # p < 0.001 is commonly recorded as 0.001
    return found.in_words or key == "sample_size"
