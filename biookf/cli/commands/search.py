"""`bokf search`."""

import re
from typing import TYPE_CHECKING, Any

import click

from biookf.cli import answers, app
from biookf.cli.output import confirm, plain, styled

if TYPE_CHECKING:
    from biookf.query.results import ClaimHit, NodeHit, PassageHit


@app.command(
    "ask",
    "bokf search kb IL-6",
    'bokf search kb "what treats COVID-19?" --claims',
    'bokf search kb "28-day mortality" --sources',
    context_settings={"ignore_unknown_options": True},  # a query may start with a dash
)
@app.kb_and("QUERY")
@click.option("--claims", is_flag=True, help="Rank the claims themselves.")
@click.option("--sources", is_flag=True, help="Rank passages of the sources' texts.")
@click.option("--limit", type=click.IntRange(0), default=10, metavar="N", help="Results; else 10.")
@click.option(
    "--type", metavar="TYPE", multiple=True, help="Of the node, or either end of a claim."
)
@click.option("--predicate", metavar="NAME", multiple=True, help="Only claims with this predicate.")
@answers.provenance_options
@click.option("--negated/--not-negated", default=None, help="Only negative claims, or none.")
@answers.format_options
def search(
    words: tuple[str, ...],
    claims: bool,
    sources: bool,
    limit: int,
    as_json: bool,
    as_csv: bool,
    **filters: Any,
) -> None:
    """Find nodes, claims or passages by their words.

    QUERY is a name, an xref, some words or a question. A filter may be given more than once.
    """
    from biookf.operations import search as find

    if option := next((word for word in words if re.fullmatch(r"--[a-z]\S*", word)), None):
        raise click.NoSuchOption(option)
    filters = {name: value for name, value in filters.items() if value not in (None, ())}
    if sources and (claims or filters.keys() - {"source"}):
        raise click.UsageError("--sources ranks passages, and its only filter is --source.")
    bundle, (query,) = app.split_kb(words, 1)
    found: Any
    show: Any
    if sources:
        found, show = find.search_sources(bundle, query, limit, **filters), _print_passage
    elif claims:
        found, show = find.search_claims(bundle, query, limit, **filters), _print_claim
    else:
        found, show = find.search(bundle, query, limit, **filters), _print_node
    if answers.print_data(found, as_json, as_csv):
        return
    for hit in found:
        click.echo(styled(f"{hit.score:6.2f}  ", dim=True), nl=False)
        show(hit)
    if not found:
        confirm("Nothing matches." + " `--sources` looks in the sources' texts." * (not sources))


def _print_node(hit: "NodeHit") -> None:
    click.echo(f"{styled(hit.identifier, bold=True)} ({plain(hit.type)})")
    answers.print_wrapped(hit.snippet, 8)
    for claim in hit.claims:
        answers.print_claim(claim, 8, f"· {plain(claim)} ")


def _print_claim(hit: "ClaimHit") -> None:
    click.echo(f"{styled(hit, bold=True)}  {styled(hit.id, dim=True)}")
    answers.print_claim(hit, 8)


def _print_passage(hit: "PassageHit") -> None:
    origin = None if hit.text_origin == "extracted" else f"{hit.text_origin} text"
    place = ", ".join(filter(None, (hit.locator, hit.heading, origin)))
    name = styled(hit.source or hit.title, bold=True) + answers.retraction(hit.retracted)
    click.echo(f"{name}  {plain(place)}".rstrip())
    answers.print_wrapped(hit.text, 8)
    click.echo(" " * 8 + styled(f"{hit.file}:{hit.line}", dim=True))
