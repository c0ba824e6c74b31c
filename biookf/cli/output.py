"""Printing: data on stdout, confirmations on stderr. Text from a bundle never steers a terminal."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    return _CONTROL.sub("�", str(text))


def styled(text: object, **style: Any) -> str:
    return click.style(plain(text), **style)


def say(text: object = "") -> None:
    click.echo(plain(text))


def confirm(text: object) -> None:
    click.echo(plain(text), err=True)


def as_json_text(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=str)


def print_json(value: Any) -> None:
    click.echo(as_json_text(value))


def answer(as_json: bool, value: Any, confirmation: str) -> None:
    """For a command that only confirms: the value as JSON, or else a line on stderr."""
    if as_json:
        print_json(value)
    else:
        confirm(confirmation)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, never cut short. Numbers are set to the right."""
    body = list(rows)
    cells = [[" ".join(plain("" if c is None else c).split()) for c in row] for row in body]
    lines = [list(header), *cells] if header else cells
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [
        all(isinstance(c, int | float | None) for c in col) for col in zip(*body, strict=True)
    ]
    for number, line in enumerate(lines if body else ()):
        columns = zip(line, widths, numeric, strict=True)
        text = "  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in columns).rstrip()
        click.secho(text, bold=True if header and not number else None)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
