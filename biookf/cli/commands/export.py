"""`bokf export`."""

from pathlib import Path

import click

from biookf.cli import app
from biookf.cli.output import answer, as_json_text


@app.command("share", "bokf export kb --out kb.json")
@app.kb_argument
@click.option("--out", type=Path, required=True, metavar="PATH", help="Where to write.")
@click.option("--name", help="The name to give it; by default the folder's.")
@app.json_option
def export(kb: str | None, out: Path, name: str | None, as_json: bool) -> None:
    """Write the bundle in another format."""
    from biookf.operations.graph import export
    from biookf.store.files import write_atomically

    write_atomically(out, as_json_text(export(app.open_bundle(kb), name)))
    answer(as_json, {"paths": [str(out)]}, f"Wrote {out}.")
