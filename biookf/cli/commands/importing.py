"""`bokf import`."""

from pathlib import Path

import click

from biookf.cli import app, claims
from biookf.cli.output import confirm, print_json, say
from biookf.model.words import counted

_LISTED = 20


@app.command(
    "share",
    "bokf import kb graph_nodes.tsv graph_edges.tsv --format kgx",
    "bokf import kb abstracts.txt.gz --format pubtator --agent-type text_mining_agent",
    name="import",
)
@app.kb_and("FILE...")
@click.option(
    "--format", "form", type=click.Choice(["kgx", "kgx-jsonl", "pubtator"]), required=True
)
@claims.knowledge_level_option
@claims.agent_type_option
@app.dry_run_option
@app.json_option
def import_files(
    words: tuple[str, ...],
    form: str,
    knowledge_level: str | None,
    agent_type: str | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Add the claims of KGX or PubTator files, and say what could not be mapped.

    KB is made if it is new. KGX may be TSV, CSV or JSON Lines, or the folder that holds them.
    """
    from biookf.operations.importing import import_files

    if not words:
        raise click.UsageError("Name the files to import.")
    named = len(words) > 1 and not Path(words[0]).is_file()
    defaults = {"knowledge_level": knowledge_level, "agent_type": agent_type}
    done = import_files(
        words[0] if named else None, words[named:], form, dry_run=dry_run, **defaults
    )
    if as_json:
        print_json(done.as_json())
    else:
        remarks = [(row, remark) for row in done.claims.rows for remark in row.remarks]
        remarks.sort(key=lambda pair: pair[1].severity != "error")
        for row, remark in remarks[:_LISTED]:
            say(f"{row.sheet}:{row.row}: {remark.severity} {remark.rule}: {remark.message}")
        if len(remarks) > _LISTED:
            say(f"  … and {len(remarks) - _LISTED:,} more; --json lists them")
        for what, count in done.left_out.items():
            say(f"Left out ({count:,}): {what}")
        counts = done.claims.counts
        parts = [f"+{counted(done.sources, 'source')}"] if done.sources else []
        parts += [done.claims.delta]
        parts += [f"{counts['present']:,} already there"] if counts["present"] else []
        parts += [f"{counts['rejected']:,} rejected"] if counts["rejected"] else []
        say(("Dry run: " if dry_run else "") + ", ".join(parts) + ".")
        if done.claims.commit:
            confirm(f"Committed {done.claims.commit[:8]}.")
    app.finish(done.claims.ok)
