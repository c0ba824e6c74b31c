"""`--lexicon FILE...`, which `ground` and `distill` share."""

from collections.abc import Callable
from pathlib import Path

import click

from biookf.cli.app import F


def option(required: bool = False) -> Callable[[F], F]:
    return click.option(
        "--lexicon",
        multiple=True,
        required=required,
        metavar="FILE",
        help="An OBO file, HGNC's table, or a table of name, type, xref and synonyms. Repeatable.",
    )


class Command(click.Command):
    """Takes the files after `--lexicon FILE` as lexicons too, as a shell's `*.obo` gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for word in args:
            if spelled[-2:-1] == ["--lexicon"] and _may_be_lexicon(Path(word)):
                spelled.append("--lexicon")
            spelled.append(word)
        return super().parse_args(ctx, spelled)


def _may_be_lexicon(path: Path) -> bool:
    """In `--lexicon doid.obo paper.pdf`, the paper is an argument."""
    kinds = {".obo", ".tsv", ".csv", ".txt", ".xlsx"}
    return bool(kinds & {suffix.lower() for suffix in path.suffixes}) and path.is_file()
