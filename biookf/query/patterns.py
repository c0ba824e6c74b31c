"""Read a pattern such as `?drug:Molecule treats type 2 diabetes`."""

import re
from typing import NamedTuple

from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.query.filters import node_types

LONGEST = 1000
_TOKEN = re.compile(r""""[^"]*"|“[^”]*”|'[^']*'(?!\S)|\S+""")
_VARIABLE = re.compile(r"\?(\w+)(?::(\w+))?")
_SHAPE = "A pattern is SUBJECT PREDICATE OBJECT, such as `?drug treats asthma`."


class Variable(NamedTuple):
    name: str
    type: str | None = None


class Pattern(NamedTuple):
    """A part that is text is a node's name, or a predicate."""

    subject: Variable | str
    predicate: Variable | str
    object: Variable | str


def parse(text: str) -> Pattern:
    """Names need no quotes unless they hold a predicate."""
    if len(text) > LONGEST:
        raise InvalidInput(f"A pattern is over {LONGEST:,} characters long. {_SHAPE}")
    tokens = _TOKEN.findall(text)
    for width in (1, 2, 3, 4):  # `associated_with`, else `associated with`
        readings = [
            (tokens[:at], predicate, tokens[at + width :])
            for at in range(1, len(tokens) - width)
            if (predicate := _predicate(tokens[at : at + width]))
        ]
        readings = [r for r in readings if _is_one_end(r[0]) and _is_one_end(r[2])]
        if len(readings) > 1:
            raise InvalidInput(f"`{text}` has several predicates. Put quotes around its names.")
        if readings:
            return _pattern(*_with_negation(*readings[0]))
    raise InvalidInput(f"`{text}` is no pattern. {_remedy(tokens)}")


def _predicate(tokens: list[str]) -> Variable | str | None:
    word = "_".join(tokens).lower()
    if variable := len(tokens) == 1 and _VARIABLE.fullmatch(tokens[0]):
        return None if variable[2] else Variable(variable[1])
    word = vocab.OLD_PREDICATES.get(word, word.replace("-", "_"))
    return word if word in vocab.PREDICATES or word in vocab.INVERSES else None


def _with_negation(
    before: list[str], predicate: Variable | str, after: list[str]
) -> tuple[list[str], Variable | str, list[str]]:
    """`aspirin not treats ?x` is not about something called `aspirin not`."""
    if len(before) > 1 and before[-1] == "not" and f"not_{predicate}" in vocab.PREDICATES:
        return before[:-1], f"not_{predicate}", after
    return before, predicate, after


def _pattern(before: list[str], predicate: Variable | str, after: list[str]) -> Pattern:
    if isinstance(predicate, str) and predicate in vocab.INVERSES:
        return Pattern(_end(after), vocab.INVERSES[predicate], _end(before))
    return Pattern(_end(before), predicate, _end(after))


def _is_one_end(tokens: list[str]) -> bool:
    return len(tokens) == 1 or not any(token.startswith("?") for token in tokens)


def _end(tokens: list[str]) -> Variable | str:
    text = " ".join(tokens)
    if variable := _VARIABLE.fullmatch(text):
        return Variable(variable[1], node_types([variable[2]])[0] if variable[2] else None)
    if text.startswith("?"):
        raise InvalidInput(f"`{text}` is no variable. Write it like `?drug` or `?drug:Molecule`.")
    return text[1:-1] if len(tokens) == 1 and text[0] + text[-1] in ('""', "''", "“”") else text


def _remedy(tokens: list[str]) -> str:
    for token in tokens[1:-1]:
        likely = vocab.suggest(token, vocab.PREDICATES)
        if likely and likely != token:
            return f"`{token}` is no predicate; did you mean `{likely}`?"
    return f"{_SHAPE} Give each as an argument of its own; `bokf predicates` lists the predicates."
