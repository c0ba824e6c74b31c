"""What the commands that ask a bundle share: their filters, and how claims are printed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from biookf.cli import app
from biookf.cli.output import confirm, plain, print_json, styled

if TYPE_CHECKING:
    from biookf.query.results import Claim, Evidence, Results

F = TypeVar("F", bound=Callable[..., Any])

_CLAIMS_SHOWN = 3


def format_options(function: F) -> F:
    csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    return app.json_option(csv_option(function))


def provenance_options(function: F) -> F:
    for option in (
        click.option("--reviewed/--unreviewed", default=None, help="By a person's acceptance."),
        click.option("--knowledge-level", metavar="LEVEL", multiple=True, help="Only this level."),
        click.option("--source", metavar="NAME", multiple=True, help="Only from this source."),
    ):
        function = option(function)
    return function


def print_data(results: "Results[Any]", as_json: bool, as_csv: bool) -> bool:
    """Print the results if JSON or CSV was asked for, and say whether it was."""
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    if as_json:
        print_json(results.as_json())
    elif as_csv and results:
        from biookf.model.csv_out import csv_text

        rows = results.rows()
        header = list({column: None for row in rows for column in row})
        text = csv_text(header, ([row.get(column) for column in header] for row in rows))
        click.echo(text.encode(errors="replace"), nl=False)
    elif as_csv:
        confirm("Nothing was found.")
    return as_json or as_csv


def print_wrapped(text: str, indent: int, **style: Any) -> None:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 120)
    for line in textwrap.wrap(plain(text), max(width - indent, 30), break_on_hyphens=False):
        click.echo(" " * indent + click.style(line, **style))


def retraction(retracted: bool) -> str:
    return styled(" RETRACTED", fg="red", bold=True) if retracted else ""


def print_claim(claim: "Claim", indent: int, lead: str = "") -> None:
    """One line with the source, statistics and setting, then the quotes."""
    setting = ", ".join(f"{key}: {value}" for key, value in claim.qualifiers.items())
    details = "; ".join(filter(None, (claim.effect, setting, "reviewed" * claim.reviewed)))
    source = styled(f"[{claim.primary_source or 'no source'}]", fg="cyan")
    line = f"{lead}{source}{retraction(claim.retracted)} {plain(details)}"
    click.echo(" " * indent + line.rstrip())
    for quote in claim.quotes:
        print_wrapped(f"“{quote.text}” ({quote.place})", indent + 2, dim=True)


def print_claims(claims: Sequence["Claim"], indent: int, lead: Callable[["Claim"], str]) -> None:
    """The first few, and all that are retracted."""
    shown = [c for number, c in enumerate(claims) if number < _CLAIMS_SHOWN or c.retracted]
    for claim in shown:
        print_claim(claim, indent, lead(claim))
    if len(claims) > len(shown):
        click.echo(f"{' ' * indent}… and {len(claims) - len(shown):,} more; --json lists them")


def print_evidence(steps: Sequence["Evidence"]) -> None:
    for step in steps:
        counts = f"{step.sources_for} for, {step.sources_against} against"
        dispute = f"; {step.disagreement}" if step.disagreement else ""
        click.echo(f"   {plain(step)} ({counts}{dispute})")
        print_claims(step.supporting, 5, lambda _: styled("for      ", fg="green"))
        print_claims(step.opposing, 5, lambda _: styled("against  ", fg="red"))
