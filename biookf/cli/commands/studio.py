"""`bokf studio`."""

import json
from pathlib import Path

import click

from biookf.cli import app
from biookf.cli.output import confirm, say


@app.command("ask", "bokf studio kb")
@app.kb_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default a free one.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--root", type=Path, metavar="DIR", help="The folder that holds the registry.")
@app.json_option
def studio(kb: str | None, port: int, no_open: bool, root: Path | None, as_json: bool) -> None:
    """See the graph, read the evidence and review claims in a browser.

    KB, or else the bundle around the working directory, is registered and becomes the active one.
    """
    from biookf.operations.overview import activate_for_viewing
    from biookf.store.registry import Registry
    from biookf.studio.server import Studio

    registry = Registry(root)
    server = Studio(registry, port)
    activate_for_viewing(registry, kb)
    url = server.address.url

    def ready() -> None:
        say(json.dumps({"url": url, "port": server.address.port}) if as_json else url)
        confirm("The Studio is running. Ctrl-C stops it.")

    server.run(not no_open, ready)
