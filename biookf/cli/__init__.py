"""The `bokf` command. Its modules translate arguments and results, and hold no logic.

Every module in `commands/` is imported at start, so each imports its operation only when it runs.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from biookf.cli.app import bokf, run


def load() -> click.Group:
    """The `bokf` group with all its commands."""
    for name in sorted(os.listdir(Path(__file__).parent / "commands")):
        if name.endswith(".py") and name != "__init__.py":
            import_module(f"biookf.cli.commands.{name.removesuffix('.py')}")
    return bokf


def main() -> None:
    gc.set_threshold(50_000)  # commands make many small objects and few cycles
    code = run(load())
    gc.freeze()  # or Python would look through them all once more as it ends
    sys.exit(code)
