"""Numbers written as words: "Forty-two", "one hundred and five", "twofold"."""

import re
from collections.abc import Iterator
from decimal import Decimal

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_SMALL += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 20 + 10 * value for value, word in enumerate(_TENS.split())}
_TIMES = {f"{word}fold": Decimal(value) for word, value in _VALUES.items()}
_TIMES |= {"twice": Decimal(2), "doubled": Decimal(2), "tripled": Decimal(3)}
_TIMES |= dict.fromkeys(("half", "halved"), Decimal("0.5"))
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}

_WORD = re.compile(r"[A-Za-z]++")
_UNITS = "|".join(_SMALL.split()[1:10])
_BELOW_100 = (
    rf"(?:(?:{'|'.join(_TENS.split())})(?:[-‐ ](?:{_UNITS}))?|{'|'.join(_SMALL.split())})\b"
)
_NUMBER = re.compile(
    rf"{_BELOW_100}(?:[- ](?:{'|'.join(SCALES)})\b(?:(?: and)? {_BELOW_100})?){{0,4}}",
    re.IGNORECASE,
)


def spelled_numbers(text: str, start: int, end: int) -> Iterator[tuple[Decimal, tuple[int, int]]]:
    """The value and span of each number in words."""
    done = start
    for word in _WORD.finditer(text, start, end):
        key = word[0].lower()
        if key in _TIMES:
            yield _TIMES[key], word.span()
        elif (
            key in _VALUES
            and word.start() >= done
            and (whole := _NUMBER.match(text, word.start(), end))
        ):
            done = whole.end()
            yield Decimal(_value(_WORD.findall(whole[0].lower()))), whole.span()


def _value(words: list[str]) -> int:
    total = group = 0
    for word in words:
        if word == "hundred":
            group *= 100
        elif word in SCALES:
            total, group = total + group * 10 ** SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    return total + group
