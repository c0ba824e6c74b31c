"""What the commands for OKF, experiences and skills share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from biookf.cli import app
from biookf.cli.output import answer, confirm
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.memory.documents import Checked

audience_choice = click.Choice(["internal", "client_safe", "public"])


def report(checked: "Checked", noun: str, as_json: bool) -> None:
    """Print the findings on some files, and end with the exit code that they call for."""
    totals = checked.as_json()
    for finding in () if as_json else checked.findings:
        level = "ERROR" if finding.severity == "error" else "WARNING"
        line = f"line {finding.line}: " if finding.line else ""
        text = f"{level} {finding.path} [{finding.rule}] {line}{finding.message}. {finding.hint}"
        confirm(text.replace("\n", " "))
    tally = f"{counted(totals['errors'], 'error')}, {counted(totals['warnings'], 'warning')}"
    verdict = "PASS" if checked.ok else "FAIL"
    answer(as_json, totals, f"{verdict}: {counted(checked.files, noun)}, {tally}")
    app.finish(checked.ok)


@contextmanager
def refusing(kind: type[Exception]) -> Iterator[None]:
    """Where a format's own tools answer a failure with exit code 1, so do we."""
    try:
        yield
    except kind as error:
        confirm(f"error: {error}")
        raise click.exceptions.Exit(app.FINDINGS) from None
