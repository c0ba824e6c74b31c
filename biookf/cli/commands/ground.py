"""`bokf ground`."""

from typing import TYPE_CHECKING

import click

from biookf.cli import app, lexicons
from biookf.cli.output import confirm, print_json, print_table, say, styled
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.operations.ground import Grounded


@app.command(
    "curate",
    "bokf ground kb --lexicon doid.obo hgnc_complete_set.txt --dry-run",
    cls=lexicons.Command,
)
@app.kb_argument
@lexicons.option(required=True)
@app.dry_run_option
@app.json_option
def ground(kb: str | None, lexicon: tuple[str, ...], dry_run: bool, as_json: bool) -> None:
    """Add xrefs from ontologies, and check those that nodes have.

    An xref is added where a name or exact synonym is unambiguous; doubtful matches are only
    listed. Exits with 1 if an xref is unknown, obsolete or belongs to another name.
    """
    from biookf.operations.ground import ground

    done = ground(app.open_bundle(kb), lexicon, dry_run=dry_run)
    if as_json:
        print_json(done.as_json())
    else:
        _print(done, dry_run)
    app.finish(done.ok)


def _print(done: "Grounded", dry_run: bool) -> None:
    print_table((), [("  +", match.node, match.xref, match.name) for match in done.added])
    for doubt in done.doubtful:
        say(f"  ? {doubt.node}: {doubt.reason}")
        for match in doubt.candidates:
            say(f"      {match.xref}  {match.name}")
    for problem in done.problems:
        label = styled(f"{problem.kind} xref", fg="yellow")
        click.echo(f"{styled(problem.path, bold=True)}: {label}: {styled(problem.message)}")
        click.echo(styled(f"  → {problem.hint}", dim=True))
    say(
        f"{'Dry run: ' if dry_run else ''}{counted(len(done.added), 'xref')} new, "
        f"{len(done.doubtful):,} doubtful, {done.confirmed:,} confirmed, "
        f"{len(done.problems):,} to mend; {counted(len(done.unmatched), 'node')} without a match."
    )
    if done.commit:
        confirm(f"Committed {done.commit[:8]}.")
