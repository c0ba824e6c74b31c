"""The `okf` command, which is also `bokf okf`. Findings go to stderr, one to a line."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from biookf.cli import app
from biookf.cli.memory import report
from biookf.cli.output import answer, print_json

if TYPE_CHECKING:
    from biookf.memory.documents import Checked
    from biookf.operations.okf import Written

folder_argument = click.argument("folder", type=Path, metavar="DIR")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(None, "-V", "--version", package_name="biookf", message="okf %(version)s")
def okf() -> None:
    """Check, index, start and view bundles in the Open Knowledge Format (v0.2)."""


@okf.command(epilog=app.epilog("okf validate brain"))
@folder_argument
@app.json_option
def validate(folder: Path, as_json: bool) -> None:
    """Fail if the bundle is not conformant. Warnings are only printed."""
    from biookf.operations.okf import validate

    _report(validate, folder, as_json)


@okf.command(epilog=app.epilog("okf check brain"))
@folder_argument
@app.json_option
def check(folder: Path, as_json: bool) -> None:
    """Fail on any error, warning or index that is out of date."""
    from biookf.operations.okf import validate

    _report(lambda folder: validate(folder, strict=True), folder, as_json)


@okf.command(epilog=app.epilog("okf index brain"))
@folder_argument
@click.option("--check", "only_check", is_flag=True, help="Write nothing; fail on any drift.")
@app.json_option
def index(folder: Path, only_check: bool, as_json: bool) -> None:
    """Write each folder's index.md anew. Edits made to one by hand are replaced."""
    from biookf.operations.okf import check_indexes, index

    if only_check or not folder.is_dir():
        _report(check_indexes, folder, as_json)
    else:
        _list(index(folder), as_json, "The indexes are up to date.")


@okf.command(epilog=app.epilog("okf init my-brain"))
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@app.json_option
def init(folder: Path, as_json: bool) -> None:
    """Make a second-brain repository. No file that exists is changed."""
    from biookf.operations.okf import init

    _list(init(folder), as_json, f"Ready. Ask an agent in {folder} to remember something.")


@okf.command(epilog=app.epilog("okf view brain", "okf view brain --out brain.html"))
@folder_argument
@click.option("--out", type=Path, metavar="FILE", help="Write a static page instead.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, a free one.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@app.json_option
def view(folder: Path, out: Path | None, port: int, no_open: bool, as_json: bool) -> None:
    """Show the bundle in the browser, following its files as they change."""
    if out:
        from biookf.operations.export_html import export_okf_html

        export_okf_html(folder, out)
        answer(as_json, {"paths": [str(out)]}, f"Wrote {out}.")
    elif as_json:
        from biookf.operations.okf import view_data

        print_json(view_data(folder))
    else:
        from biookf.studio.okf_view import serve

        serve(folder, port, not no_open)


def _report(check: Callable[[Path], "Checked"], folder: Path, as_json: bool) -> None:
    """Scripts written for other `okf` commands expect a missing folder to be a finding."""
    from biookf.memory.documents import Checked, Notes

    missing = Notes(str(folder))
    missing.error("missing_bundle", [], "it is not a folder", "Give the one with the concepts.")
    report(check(folder) if folder.is_dir() else Checked(0, missing.findings), "concept", as_json)


def _list(done: "Written", as_json: bool, closing: str) -> None:
    lines = [f"Wrote {path}" for path in done.written]
    lines += [f"Removed {path}" for path in done.removed]
    lines += [f"Skipped {path}: {reason}" for path, reason in done.skipped.items()]
    answer(as_json, done.as_json(), "\n".join([*lines, closing]))


def main() -> None:
    sys.exit(app.run(okf))
