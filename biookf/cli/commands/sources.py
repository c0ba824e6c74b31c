"""`bokf reconvert`, `bokf check-sources` and `bokf withdraw`."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from biookf.cli import app, conversion
from biookf.cli.output import confirm, print_json, say
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.model.records import Edge
    from biookf.operations.check_sources import Standing


@app.command("build", "bokf reconvert kb paper.pdf", "bokf reconvert kb --all --dry-run")
@app.kb_and("[SOURCE]")
@click.option("--all", "everything", is_flag=True, help="Every source, in place of one.")
@click.option("--force", is_flag=True, help="Even if it breaks quotes or replaces a transcription.")
@conversion.timeout_option
@app.dry_run_option
@app.json_option
def reconvert(
    words: tuple[str, ...],
    everything: bool,
    force: bool,
    timeout: float | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Convert a source again with today's converter, and commit.

    If that would break quotes, they are listed and the source is kept as it is.
    """
    from biookf.operations.reconvert import reconvert

    bundle, names = app.split_kb(words, 0 if everything else 1)
    done = reconvert(bundle, names or None, force=force, dry_run=dry_run, timeout=timeout)
    if as_json:
        print_json(done.as_json())
    else:
        for source in done.sources:
            say(f"{source.source_id}: {source.status}{_because(source.reason)}")
            for claim, quote in source.broken:
                say(f'{_listed(claim)}\n    "{quote}"')
        _confirm(done.commit, dry_run)
    app.finish(done.ok)


@app.command(
    "check", "bokf check-sources kb", "bokf check-sources kb --retractions retraction_watch.csv"
)
@app.kb_argument
@click.option(
    "--retractions", metavar="FILE", help="Read Retraction Watch's CSV, and stay offline."
)
@app.dry_run_option
@app.json_option
def check_sources(kb: str | None, retractions: str | None, dry_run: bool, as_json: bool) -> None:
    """Look for retractions, concerns and corrections.

    Asks Crossref about each DOI, records the answers, and lists the claims that rest on a retracted
    paper alone. Exits with 1 until each retracted source is withdrawn, or if a service fails.
    """
    from biookf.operations.check_sources import check_sources

    done = check_sources(app.open_bundle(kb), retractions=retractions, dry_run=dry_run)
    if as_json:
        print_json(done.as_json())
    else:
        for standing in done.sources:
            if standing.status != "clear" and (standing.ids or standing.notices):
                _print_standing(standing)
        tally = Counter(s.status if s.ids or s.notices else "without an id" for s in done.sources)
        parts = ", ".join(f"{number:,} {status}" for status, number in sorted(tally.items()))
        say(f"{counted(len(done.sources), 'source')}{': ' if parts else ''}{parts}.")
        _confirm(done.commit, dry_run)
    for error in done.errors:
        confirm(f"error: {error}")
    app.finish(done.ok)


@app.command("curate", 'bokf withdraw kb 10.5555/example.1 --reason "retracted"')
@app.kb_and("SOURCE")
@click.option("--reason", help="Why, for the log.")
@app.dry_run_option
@app.json_option
def withdraw(words: tuple[str, ...], reason: str | None, dry_run: bool, as_json: bool) -> None:
    """Take one source's claims out, in one commit.

    SOURCE is its identifier, DOI or file name. Its node and text stay, as do the nodes it named.
    """
    from biookf.operations.withdraw import withdraw

    bundle, (source,) = app.split_kb(words, 1)
    done = withdraw(bundle, source, reason=reason, dry_run=dry_run)
    if as_json:
        print_json(done.as_json())
        return
    say(f"{done.source}: {counted(len(done.claims), 'claim')} out")
    for claim in done.claims:
        say(_listed(claim))
    if done.bare_nodes:
        say(f"Left without any claim: {'; '.join(done.bare_nodes)}")
    _confirm(done.commit, dry_run)
    if done.commit:
        confirm(f"To undo it: bokf restore {done.commit[:8]}~1")


def _print_standing(standing: "Standing") -> None:
    withdrawn = ", withdrawn" if standing.withdrawn else ""
    say(f"{standing.status}{withdrawn}: {standing.source}{_because(standing.reason)}")
    for notice in standing.notices:
        say(
            "  " + "  ".join(filter(None, (notice.type.replace("_", " "), notice.date, notice.doi)))
        )
    if standing.unsupported:
        say(f"  {counted(len(standing.unsupported), 'claim')} with no other source:")
        for claim in standing.unsupported:
            say(f"  {_listed(claim)}")
    if standing.status == "retracted" and not standing.withdrawn:
        say("  `bokf withdraw` takes its claims out.")


def _listed(claim: "Edge") -> str:
    return f"  {claim.path}:{claim.line}: {claim}"


def _because(reason: str | None) -> str:
    return f" ({reason})" if reason else ""


def _confirm(commit: str | None, dry_run: bool) -> None:
    nothing = "Dry run: nothing was written." if dry_run else "Nothing was changed."
    confirm(f"Committed {commit[:8]}." if commit else nothing)
