"""`bokf skill`."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from biookf.cli import app
from biookf.cli.memory import audience_choice, refusing, report
from biookf.cli.output import answer, print_json, print_table, say

if TYPE_CHECKING:
    from biookf.memory.skill import Skill


@app.command("agents", "bokf skill show kb.skill.md --audience public", cls=click.Group)
def skill() -> None:
    """Check and read a brain-skill-bundle, or make a plain skill of it."""


def _for_a_reader(example: str) -> Callable[[Callable[..., None]], click.Command]:
    """A subcommand with the file, and the options that say who reads it and when."""
    parameters = [
        click.argument("file", type=Path),
        click.option("--tenant", metavar="ID", help="Refuse the skill of another tenant."),
        click.option(
            "--audience",
            type=audience_choice,
            metavar="WHO",
            help="internal, client_safe or public. Refuse a skill for a narrower one.",
        ),
        click.option(
            "--as-of",
            type=date.fromisoformat,
            metavar="YYYY-MM-DD",
            help="Refuse a skill that is not valid on this day.",
        ),
        app.json_option,
    ]

    def add(function: Callable[..., None]) -> click.Command:
        for parameter in reversed(parameters):
            function = parameter(function)
        made: click.Command = skill.command(epilog=app.epilog(example))(function)
        return made

    return add


@_for_a_reader("bokf skill validate kb.skill.md --tenant kb --as-of 2027-01-31")
def validate(file: Path, as_json: bool, **reader: Any) -> None:
    """Fail if the file is no valid bundle, or does not apply."""
    from biookf.operations.skill import validate_skill

    report(validate_skill(file, **reader), "skill", as_json)


@_for_a_reader("bokf skill show kb.skill.md --json")
def show(file: Path, as_json: bool, **reader: Any) -> None:
    """Print its tenant, audience, provenance, validity and evolution."""
    from biookf.model.records import as_text

    shown = _load(file, reader)[0].as_json()
    if as_json:
        print_json(shown)
        return
    rows = []
    for key, value in shown.items():
        for name, part in value.items() if isinstance(value, dict) else [("", value)]:
            items = part if isinstance(part, list) else [part]
            rows += [(f"{key} {name}", as_text(item)) for item in items if item is not None]
    print_table((), rows)


@_for_a_reader("bokf skill plain kb.skill.md --out .claude/skills")
@click.option("--out", type=Path, metavar="DIR", help="Write DIR/NAME/SKILL.md; else print it.")
def plain(file: Path, out: Path | None, as_json: bool, **reader: Any) -> None:
    """Make a SKILL.md that any agent takes. Its list of sources stays behind."""
    from biookf.operations.skill import write_plain

    loaded, body = _load(file, reader)
    if out:
        written = write_plain(loaded, body, out)
        answer(as_json, {"paths": [str(written)]}, f"Wrote {written}.")
    elif as_json:
        print_json({"name": loaded.name, "text": loaded.plain(body)})
    else:
        say(loaded.plain(body).replace("\r\n", "\n").rstrip("\n"))


def _load(file: Path, reader: dict[str, Any]) -> tuple["Skill", str]:
    from biookf.memory.skill import NotApplicable
    from biookf.operations.skill import load_skill

    with refusing(NotApplicable):
        return load_skill(file, **reader)
