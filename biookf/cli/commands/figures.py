"""`bokf name-figure`."""

import click

from biookf.cli import app
from biookf.cli.output import print_json, say


@app.command(
    "build", 'bokf name-figure kb --source paper.pdf --figure fig-001.png --as "Dose schedule"'
)
@app.kb_argument
@click.option("--source", required=True, metavar="NAME", help="Its id under raw/, or another name.")
@click.option("--figure", required=True, metavar="FILE", help="The figure's present file name.")
@click.option("--as", "name", required=True, metavar="NAME", help="What it shows, in a few words.")
@click.option("--description", help="What it shows, in full. This is never quotable text.")
@app.json_option
def name_figure(
    kb: str | None, source: str, figure: str, name: str, description: str | None, as_json: bool
) -> None:
    """Name and describe a source's figure, without committing."""
    from biookf.operations.figures import name_figure

    named = name_figure(app.open_bundle(kb), source, figure, name, description)
    if as_json:
        print_json(named.as_json())
    else:
        say(f"raw/{named.source}/{named.figure}")
