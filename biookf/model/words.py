"""Wording that messages share."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 claim`, `1,200 claims`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
