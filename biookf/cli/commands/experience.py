"""`bokf experience`, with the flags, output and exit codes of the Open Reasoning Format."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import click

from biookf.cli import app
from biookf.cli.memory import refusing, report
from biookf.cli.output import as_json_text, confirm, print_json, say

root_option = click.option(
    "--root", type=Path, default=".", metavar="DIR", help="The folder that holds experiences/."
)


@app.command("agents", "bokf experience list-categories", name="experience", cls=click.Group)
def _group() -> None:
    """Keep what an agent learned, in ./experiences (Open Reasoning Format)."""


experience: click.Group = _group


@experience.command(epilog=app.epilog("bokf experience list-categories"))
@root_option
@app.json_option
def list_categories(root: Path, as_json: bool) -> None:
    """List the categories, as YAML."""
    from biookf.operations.experience import list_categories

    with _as_the_format_fails():
        _print({"categories": list_categories(root)}, as_json)


@experience.command(epilog=app.epilog("bokf experience get-frontmatter --category curation"))
@click.option("--category", required=True, metavar="ID", help="From list-categories.")
@root_option
@app.json_option
def get_frontmatter(category: str, root: Path, as_json: bool) -> None:
    """List a category's experiences, and when to read each, as YAML."""
    from biookf.operations.experience import get_frontmatter

    with _as_the_format_fails():
        _print({"experiences": get_frontmatter(root, category)}, as_json)


@experience.command(epilog=app.epilog("bokf experience read-experience --id EXP-20260131-0001"))
@click.option("--id", "identifier", required=True, metavar="ID", help="From get-frontmatter.")
@root_option
@app.json_option
def read_experience(identifier: str, root: Path, as_json: bool) -> None:
    """Print one experience whole."""
    from biookf.operations.experience import read_experience

    with _as_the_format_fails():
        text = read_experience(root, identifier)
    if as_json:
        print_json({"id": identifier, "text": text})
    else:
        say(text.replace("\r\n", "\n").removesuffix("\n"))


@experience.command(
    epilog=app.epilog(
        'bokf experience create-experience --domain curation --title "Quote rows whole" \\',
        '  --description "When a claim rests on a table." --keywords tables,quotes \\',
        '  --objective "Cite a table." --trap "One cell is no quote." \\',
        '  --insight "A row is a sentence." --validated-path "Copy its cells in order."',
    )
)
@click.option("--domain", required=True, help="A category's id, new or not, like `curation`.")
@click.option("--title", required=True, help="Short, and in the imperative.")
@click.option("--description", required=True, help="When a later agent should read it.")
@click.option("--keywords", required=True, help="With commas between them.")
@click.option("--complexity", type=click.Choice(["low", "medium", "high"]), default="medium")
@click.option("--objective", required=True, help="What was to be done.")
@click.option("--trap", required=True, help="What went wrong first.")
@click.option("--insight", required=True, help="The principle behind the solution.")
@click.option("--validated-path", required=True, help="The steps that worked.")
@click.option("--checklist-item", "checklist", multiple=True, help="A check; may be repeated.")
@click.option("--domain-title", help="The name of a new category.")
@click.option("--domain-description", help="What a new category is about.")
@root_option
@app.json_option
def create_experience(root: Path, as_json: bool, **lesson: Any) -> None:
    """Record an experience, and add it to the index."""
    from biookf.operations.experience import create_experience

    with _as_the_format_fails():
        created = create_experience(root, **lesson)
    say(
        as_json_text(created.as_json())
        if as_json
        else f"Created {created.id} at {created.file_path}"
    )


@experience.command(epilog=app.epilog("bokf experience validate"))
@root_option
@app.json_option
def validate(root: Path, as_json: bool) -> None:
    """Check the index and every experience."""
    from biookf.operations.experience import validate_experiences

    report(validate_experiences(root), "experience", as_json)


@experience.command(
    "eval", epilog=app.epilog('bokf experience eval negative-finding --agent "./my-agent.sh"')
)
@click.argument("scenario")
@click.option("--agent", metavar="COMMAND", help="Gets the prompt on stdin, or as {prompt}.")
@click.option("--runs", type=click.IntRange(1), default=1, help="How often to run the stages.")
@click.option("--timeout", type=click.IntRange(1), default=900, help="Seconds for each attempt.")
@click.option("--keep", type=Path, metavar="DIR", help="Keep the workspaces in this new folder.")
@click.option("--dry-run", is_flag=True, help="Show the stages and the prompt, and run nothing.")
@app.json_option
def evaluate(scenario: str, agent: str | None, dry_run: bool, as_json: bool, **how: Any) -> None:
    """Measure whether an agent does better with what it recorded.

    SCENARIO is a folder with problem.md and test_verify.py, or the name of one that is shipped.
    The agent tries it cold, its experiences are validated, and it tries again with them. It reports
    its steps by printing a JSON object with `steps` or `num_turns`.
    """
    from biookf.operations.experience_eval import evaluate

    if not agent and not dry_run:
        raise click.UsageError("Give the command that starts the agent, with --agent.")
    done = evaluate(scenario, agent or "", dry_run=dry_run, **how)
    say(as_json_text(done.as_json()) if as_json else done.as_markdown())
    if how["keep"] and not dry_run:
        confirm(f"The workspaces are in {how['keep']}.")
    app.finish(done.ok)


def _as_the_format_fails() -> AbstractContextManager[None]:
    from biookf.model.errors import BokfError

    return refusing(BokfError)


def _print(data: dict[str, Any], as_json: bool) -> None:
    from biookf.model import yaml_out

    say(as_json_text(data) if as_json else yaml_out.dump(data).rstrip("\n"))
