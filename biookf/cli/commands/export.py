"""`bokf export`."""

from datetime import date
from pathlib import Path

import click

from biookf.cli import app
from biookf.cli.memory import audience_choice
from biookf.cli.output import answer, as_json_text

_GRAPHS = ("kgx", "kgx-jsonl", "neo4j", "graphml", "csv", "xlsx")
_DAY = date.fromisoformat


@app.command(
    "share",
    "bokf export kb --out kb.json",
    "bokf export kb --format kgx --out kgx/",
    'bokf export kb --format skill --query "?drug treats ?disease" --out drugs.skill.md',
)
@app.kb_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "html", *_GRAPHS, "okf", "skill"], case_sensitive=False),
    default="json",
    metavar="FORMAT",
    help="json (the default), html, graphml, csv, xlsx or skill; or, as a folder, kgx, kgx-jsonl, "
    "neo4j or okf.",
)
@click.option("--out", type=Path, required=True, metavar="PATH", help="Where to write.")
@click.option("--name", help="The name to give it; by default the folder's.")
@click.option("--query", multiple=True, metavar="PATTERN", help="Skill: only the answer to this.")
@click.option(
    "--audience",
    type=audience_choice,
    metavar="WHO",
    help="Skill: internal (the default); client_safe and public get only published sources.",
)
@click.option("--tenant", metavar="ID", help="Skill: whose it is; by default the bundle's.")
@click.option("--valid-from", type=_DAY, metavar="DATE", help="Skill: its first day; else today.")
@click.option("--valid-to", type=_DAY, metavar="DATE", help="Skill: its last day, if it has one.")
@app.json_option
def export(
    kb: str | None,
    form: str,
    out: Path,
    name: str | None,
    query: tuple[str, ...],
    audience: str | None,
    tenant: str | None,
    valid_from: date | None,
    valid_to: date | None,
    as_json: bool,
) -> None:
    """Write the bundle in another format, and say what that format cannot hold."""
    from biookf.operations import export as writing

    if form != "skill" and any((query, audience, tenant, valid_from, valid_to)):
        raise click.UsageError("A query, audience, tenant or validity needs --format skill.")
    bundle, done = app.open_bundle(kb), writing.Exported([out])
    if form == "json":
        from biookf.operations.graph import export
        from biookf.store.files import write_atomically

        write_atomically(out, as_json_text(export(bundle, name)))
    elif form == "html":
        from biookf.operations.export_html import export_html

        export_html(bundle, out, name)
    elif form == "okf":
        done = writing.export_okf(bundle, out)
    elif form == "skill":
        done = writing.export_skill(
            bundle,
            out,
            name,
            patterns=query,
            audience=audience or "internal",
            tenant=tenant,
            valid_from=valid_from,
            valid_to=valid_to,
        )
    else:
        done = writing.export_graph(bundle, form, out, name)
    lines = [f"Left out ({count:,}): {what}" for what, count in done.left_out.items()]
    answer(as_json, done.as_json(), "\n".join([*lines, *(f"Wrote {p}." for p in done.paths)]))
