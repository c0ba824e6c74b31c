"""`bokf query`, `path` and `contradictions`."""

import os
from typing import TYPE_CHECKING, Any

import click

from biookf.cli import answers, app
from biookf.cli.output import confirm, plain, print_table, say, shortened, styled
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.query.results import Answer, Answers, Contradiction

_SHOWN = 20

_limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many to show; 0 for all. Else {_SHOWN}, or all with --csv.",
)


def _claim_filters(function: app.F) -> app.F:
    for option in (
        click.option("--agent-type", metavar="TYPE", multiple=True, help="Only by such an agent."),
        answers.provenance_options,
        click.option("--max-p", type=float, metavar="P", help="Only with a p-value up to this."),
    ):
        function = option(function)
    return function


@app.command("ask", 'bokf query kb "?drug:Molecule treats ?disease" "?disease associated_with IL6"')
@app.kb_and("PATTERN...")
@click.option("--subclasses", is_flag=True, help="Let a name stand for its kinds too (is_a).")
@_claim_filters
@_limit_option
@click.option("--brief", is_flag=True, help="Print the table without the evidence.")
@answers.format_options
def query(
    words: tuple[str, ...], limit: int | None, brief: bool, as_json: bool, as_csv: bool, **rest: Any
) -> None:
    """Answer a question made of patterns, with the evidence for and against.

    A PATTERN is SUBJECT PREDICATE OBJECT. Each part is a name or a ?variable, and a variable may
    have a type. Filters choose the claims that may support an answer.
    """
    from biookf.operations.query import query

    # A pattern has three words or more, and is no folder.
    has_kb = bool(words) and (len(words[0].split()) < 3 or os.path.isdir(words[0]))
    bundle = app.open_bundle(words[0] if has_kb else None)
    found = query(bundle, words[has_kb:], _limit(limit, as_csv), **rest)
    if not answers.print_data(found, as_json, as_csv):
        _print_answers(found, brief)
    _sum_up(found, "answer", as_json or as_csv)


@app.command("ask", "bokf path kb tocilizumab COVID-19")
@app.kb_and("FROM", "TO")
@click.option("--max-steps", type=click.IntRange(1), default=6, metavar="N", help="Else 6.")
@_claim_filters
@click.option("--limit", type=click.IntRange(1), default=5, metavar="N", help="Paths; else 5.")
@answers.format_options
def path(words: tuple[str, ...], as_json: bool, as_csv: bool, **rest: Any) -> None:
    """Find the shortest chains of claims between two nodes.

    Claims are followed in either direction, but never through a source or a negative finding.
    """
    from biookf.operations.query import path

    bundle, (start, end) = app.split_kb(words, 2)
    found = path(bundle, start, end, **rest)
    if not answers.print_data(found, as_json, as_csv):
        for number, chain in enumerate(found, 1):
            click.echo(styled(f"{number}. {' — '.join(chain.nodes)}", bold=True))
            answers.print_evidence(chain.evidence)
            say()
    noun = "shortest path" if found else f"path of up to {counted(rest['max_steps'], 'step')}"
    _sum_up(found, noun, as_json or as_csv)


@app.command("ask", "bokf contradictions kb --about tocilizumab")
@app.kb_argument
@click.option("--about", metavar="NAME", help="Only claims with this node at an end.")
@click.option("--strict", is_flag=True, help="Leave out sides whose qualifiers differ.")
@_limit_option
@answers.format_options
def contradictions(
    kb: str | None, about: str | None, strict: bool, limit: int | None, as_json: bool, as_csv: bool
) -> None:
    """Set claims that disagree next to each other."""
    from biookf.operations.query import contradictions

    found = contradictions(app.open_bundle(kb), about, _limit(limit, as_csv), strict=strict)
    if not answers.print_data(found, as_json, as_csv):
        for number, dispute in enumerate(found, 1):
            _print_contradiction(number, dispute)
    _sum_up(found, "disagreement", as_json or as_csv)


def _limit(limit: int | None, as_csv: bool) -> int | None:
    return _SHOWN if limit is None and not as_csv else limit or None


def _print_answers(found: "Answers[Answer]", brief: bool) -> None:
    if not found:
        return
    header = ["#", *found[0].bindings, "for", "against", "effect", ""]
    print_table(header, (_table_row(number, answer) for number, answer in enumerate(found, 1)))
    for number, answer in enumerate([] if brief else found, 1):
        title = ", ".join(answer.bindings.values()) or "Yes"
        click.echo(styled(f"\n{number}. {title}", bold=True))
        answers.print_evidence(answer.evidence)
    say()


def _table_row(number: int, answer: "Answer") -> list[object]:
    claims = [claim for step in answer.evidence for claim in step.supporting]
    effect = next(
        (c.effect for c in answer.evidence[0].supporting if c.effect and not c.retracted), ""
    )
    warning = "cites a retracted source" if any(claim.retracted for claim in claims) else ""
    counts = answer.sources_for, answer.sources_against
    return [number, *answer.bindings.values(), *counts, shortened(effect), warning]


def _print_contradiction(number: int, dispute: "Contradiction") -> None:
    title = styled(f"{number}. {dispute.subject} {dispute.predicate} {dispute.object}", bold=True)
    caveat = "" if dispute.same_setting else ", in different settings, so both may hold"
    click.echo(f"{title}: {dispute.reason}{caveat}")
    for side in dispute.sides:
        sources, populations = counted(side.sources, "source"), " | ".join(side.populations)
        click.echo(f"   {styled(side.stance, bold=True)} ({sources}; {plain(populations)})")
        answers.print_claims(side.claims, 5, lambda _: "")
    say()


def _sum_up(found: "Answers[Any]", noun: str, quietly: bool) -> None:
    """On stderr: what the names were taken for, and whether more was found than shown."""
    for name, nodes in found.names.items():
        if nodes != [name] and not quietly:
            more = f" and {len(nodes) - 8:,} more" if len(nodes) > 8 else ""
            confirm(f"`{name}` stands for {', '.join(nodes[:8])}{more}.")
    if len(found) < found.total:
        confirm(f"The best {len(found):,} of {counted(found.total, noun)}. --limit shows more.")
    elif not quietly:
        confirm(f"{counted(found.total, noun)}." if found else f"No {noun}.")
