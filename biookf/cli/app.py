"""What all commands share: their grouping, the bundle argument, errors and exit codes."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from biookf.operations.bundle import Bundle

F = TypeVar("F", bound=Callable[..., Any])

FINDINGS, ERROR = 1, 2
TASKS = {
    "build": "Build a knowledge base",
    "check": "Check it",
    "ask": "Ask it",
    "curate": "Curate and merge",
    "history": "Keep history",
    "share": "Exchange",
    "agents": "Work with agents",
    "setup": "Set up",
}

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the result, and write nothing.")
kb_argument = click.argument("kb", required=False)


class Root(click.Group):
    """Lists its commands by task."""

    task_of: dict[str, str] = {}  # noqa: RUF012

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, title in TASKS.items():
            names = sorted(name for name, its in self.task_of.items() if its == task)
            if rows := [(name, self.commands[name].get_short_help_str(80)) for name in names]:
                with formatter.section(title):
                    formatter.write_dl(rows, col_spacing=17 - max(map(len, names)))


@click.group(
    cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(None, "-V", "--version", package_name="biookf", message="bokf %(version)s")
def bokf() -> None:
    """Biomedical knowledge bases in Markdown and git, each claim checked against its source.

    KB is a bundle's folder or registered id. Leave it out inside a bundle, or when one is active.
    Commands exit with 0, with 1 if they have findings, and with 2 on an error.
    """


def command(
    task: str, *examples: str, name: str | None = None, **settings: Any
) -> Callable[[F], Any]:
    """Add a command to `bokf` under one of `TASKS`. With `cls=click.Group` it has subcommands."""

    def add(function: F) -> click.Command:
        called = name or function.__name__.replace("_", "-")
        made: click.Command = bokf.command(called, epilog=epilog(*examples), **settings)(function)
        Root.task_of[called] = task
        return made

    return add


def epilog(*examples: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {example}" for example in examples)


def open_bundle(kb: str | None) -> "Bundle":
    from biookf.operations.bundle import Bundle

    return Bundle(kb)


def kb_and(*names: str) -> Callable[[F], F]:
    """The arguments `[KB] NAME...`, which reach the command as `words`; see `split_kb`."""
    return click.argument("words", nargs=-1, metavar=" ".join(("[KB]", *names)))


def split_kb(words: tuple[str, ...], count: int) -> tuple["Bundle", list[str]]:
    """The bundle and the `count` arguments after it."""
    if len(words) not in (count, count + 1):
        trouble = "An argument is missing" if len(words) < count else "There are too many arguments"
        raise click.UsageError(f"{trouble}. Put quotes around one that has spaces.")
    return open_bundle(words[0] if len(words) > count else None), list(words[len(words) - count :])


def finish(ok: bool) -> None:
    """End with the exit code for findings, unless all is well."""
    if not ok:
        raise click.exceptions.Exit(FINDINGS)


def run(group: click.Group, arguments: list[str] | None = None) -> int:
    """Run a program, turning each failure into a line on stderr and an exit code."""
    from biookf.cli.progress import show_progress
    from biookf.model.errors import BokfError

    for variable in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"):
        os.environ.pop(variable, None)  # set inside git hooks, and relative to another folder
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        with show_progress():
            code = group.main(arguments, group.name, standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        return _fail(error.format_message(), prefix="")
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        return _fail(
            error.format_message() + (f"\nSee `{context.command_path} --help`." if context else "")
        )
    except click.Abort:
        return _fail(
            "interrupted. A step is made wholly or not at all, so it is safe to run again."
        )
    except BokfError as error:
        return _fail(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(
            f"{place}{error.strerror or error}. Check the path, its permissions and free space."
        )
    except UnicodeEncodeError as error:
        return _fail(
            f"{error.object[:200]!a} is not UTF-8 text. Rename the file, or type the text again."
        )
    return code if isinstance(code, int) else 0


def _fail(message: str, prefix: str = "error: ") -> int:
    click.echo(prefix + message, err=True)
    return ERROR
