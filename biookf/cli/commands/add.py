"""`bokf add`."""

import click

from biookf.cli import app, claims
from biookf.cli.output import confirm, print_json


@app.command("build", "bokf add kb claims.xlsx --source paper.pdf --agent-type manual_agent")
@app.kb_and("FILE")
@click.option(
    "--source", metavar="NAME", help="Identifier, DOI or file name, for rows without one."
)
@claims.knowledge_level_option
@claims.agent_type_option
@claims.keep_going_option
@app.dry_run_option
@app.json_option
def add(
    words: tuple[str, ...],
    source: str | None,
    knowledge_level: str | None,
    agent_type: str | None,
    keep_going: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Add claims from a sheet, checking each against its source.

    FILE is CSV, TSV, XLSX, YAML, JSON or JSON Lines. Its columns are subject, subject_type,
    predicate, object, object_type and supporting_text; any other key of an edge; and subject_ or
    object_ before xref, synonyms, subtype, description or taxon.
    """
    from biookf.operations.add import add

    bundle, (file,) = app.split_kb(words, 1)
    added = add(
        bundle,
        file,
        source=source,
        knowledge_level=knowledge_level,
        agent_type=agent_type,
        dry_run=dry_run,
        keep_going=keep_going,
    )
    if as_json:
        print_json(added.as_json())
    else:
        claims.print_added(added, file, dry_run)
        if added.commit:
            confirm(f"Committed {added.commit[:8]}.")
    app.finish(added.ok)
