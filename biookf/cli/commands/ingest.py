"""`bokf ingest`."""

from typing import TYPE_CHECKING, Any

import click

from biookf.cli import app, claims, conversion, distillation, findings
from biookf.cli.output import confirm, print_json, say, styled

if TYPE_CHECKING:
    from biookf.operations.ingest import Ingested


@app.command(
    "build",
    "bokf ingest paper.pdf --into kb --claims claims.csv",
    "bokf ingest paper.pdf --into kb --model claude-sonnet-5-6",
)
@conversion.request_options
@click.option("--claims", "sheet", metavar="FILE", help="A sheet of claims, as for `bokf add`.")
@claims.knowledge_level_option
@claims.agent_type_option
@claims.keep_going_option
@distillation.options
@app.json_option
def ingest(
    into: str | None,
    sheet: str | None,
    knowledge_level: str | None,
    agent_type: str | None,
    keep_going: bool,
    model: str | None,
    base_url: str | None,
    max_tokens: int | None,
    lexicon: tuple[str, ...],
    as_json: bool,
    **request: Any,
) -> None:
    """Convert documents, add their claims, commit and verify.

    The bundle is made if it does not exist. Each document gets a source node from its title and
    DOI. If a row of the sheet is bad, the documents still go in and the claims stay out. With
    --model, claims are drawn from each document, as by `bokf distill --apply`.
    """
    from biookf.operations.ingest import ingest

    done = ingest(
        into,
        conversion.request(**request),
        sheet or (),
        knowledge_level=knowledge_level,
        agent_type=agent_type,
        keep_going=keep_going,
        model=distillation.model(model, base_url, max_tokens),
        lexicons=lexicon,
    )
    if as_json:
        print_json(done.as_json())
    else:
        _print(done, sheet)
    app.finish(done.ok)


def _print(done: "Ingested", sheet: str | None) -> None:
    for record in done.conversion.sources:
        click.echo(styled(done.nodes[record.source_id], bold=True))
        content = {"abstract": "abstract only", "full_text": "full text"}.get(record.content or "")
        notes = ", ".join(filter(None, (content, "already converted" if record.reused else "")))
        say(f"  {record.source_md_path}{f' ({notes})' if notes else ''}")
        for warning in record.warnings:
            confirm(f"  warning: {warning}")
    if sheet and done.conversion.sources:
        say()
        claims.print_added(done.claims, sheet)
    for each in done.distilled:
        say()
        distillation.report(each)
    say()
    report = done.verification.report
    findings.print_findings(report.errors)
    findings.print_verdict(done.verification.ok, report)
    commits = [done.commit, *(each.added and each.added.commit for each in done.distilled)]
    made = ", ".join(commit[:8] for commit in commits if commit)
    confirm(f"Committed {made} in {done.bundle.root}." if made else "Nothing new.")
    for error in done.conversion.errors:
        confirm(f"error: {error}")
