"""`bokf okf`, the same commands as `okf`."""

import click

from biookf.cli import app
from biookf.cli import okf as program


@app.command("share", "bokf okf check brain", cls=click.Group, commands=program.okf.commands)
def okf() -> None:
    """Check, index, start and view any OKF v0.2 bundle."""
