"""`bokf add`."""

from typing import Any

import click

from biookf.cli import app, claims
from biookf.cli.output import answer, confirm, print_json
from biookf.model.words import counted


@app.command(
    "build",
    "bokf add kb claims.xlsx --source paper.pdf --agent-type manual_agent",
    "bokf add kb table-s2.csv --map map.yaml",
    "bokf add --template claims.xlsx",
)
@app.kb_and("FILE")
@click.option(
    "--source", metavar="NAME", help="Identifier, DOI or file name, for rows without one."
)
@click.option("--map", "table_map", metavar="MAP.yaml", help="Make claims of a table's rows.")
@click.option("--template", metavar="FILE.xlsx", help="Only write a blank claims sheet.")
@claims.knowledge_level_option
@claims.agent_type_option
@claims.keep_going_option
@app.dry_run_option
@app.json_option
def add(
    words: tuple[str, ...],
    table_map: str | None,
    template: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Add claims from a sheet, checking each against its source.

    FILE is CSV, TSV, XLSX, YAML, JSON or JSON Lines. Its columns are subject, subject_type,
    predicate, object, object_type and supporting_text; any other key of an edge; and subject_ or
    object_ before xref, synonyms, subtype, description or taxon.

    With --map, FILE is any table. It becomes a source (or a supplement of --source), and each row
    is the quote of its claim. A map reads like this:

    \b
      columns: {subject: Gene, object: Trait, p_value: P}
      constants: {subject_type: Gene, predicate: associated_with, object_type: Phenotype}
      where: [P < 5e-8]
      split: {Gene: ";"}
    """
    if template:
        if words or table_map or any(options.values()):
            raise click.UsageError("--template takes no other argument.")
        from biookf.operations.template import write_template

        write_template(template)
        return answer(as_json, {"template": template}, f"Wrote {template}.")
    from biookf.operations.add import Added, add

    bundle, (file,) = app.split_kb(words, 1)
    added: Added
    if table_map:
        from biookf.operations.add_table import add_table

        added = add_table(bundle, file, table_map, **options)
        if not as_json:
            confirm(f"Took {added.rows_kept:,} of {counted(added.rows_read, 'row')}.")
    else:
        added = add(bundle, file, **options)
    if as_json:
        print_json(added.as_json())
    else:
        claims.print_added(added, file, options["dry_run"])
        if added.commit:
            confirm(f"Committed {added.commit[:8]}.")
    return app.finish(added.ok)
