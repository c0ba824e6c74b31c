"""Fill in the parts of the manual that come from the code: `python docs/generate.py`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from biookf import cli
from biookf.cli.app import TASKS, Root
from biookf.model import vocabulary as vocab
from biookf.operations.verify import rules

ROOT = Path(__file__).parent.parent
PAGES = ("SCHEMA.md", "docs/commands.md", "docs/rules.md")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


def types() -> str:
    rows = (
        (name + (" (source)" if kind.source else ""), kind.meaning, ", ".join(kind.prefixes))
        for name, kind in vocab.TYPES.items()
    )
    return table(("Type", "Meaning", "Usual xref prefixes"), rows)


def predicates() -> str:
    rows = (
        (
            f"`{name}`" + " ±" * row.negatable + " (symmetric)" * row.symmetric,
            ", ".join(row.subjects) or "any",
            ", ".join(row.objects) or ("the subject's type" if row.same_type else "any"),
        )
        for name, row in vocab.POSITIVE.items()
    )
    return table(("Predicate", "Subject", "Object"), rows)


def keys() -> str:
    lists = {f"`{key}`": values for key, values in vocab.ENUMS.items()} | {
        "`effect_metric`": [*vocab.METRICS, "or another"],
        "statistics": [key for key in vocab.STATISTICS if key not in vocab.METRICS],
        "words about them": vocab.DESCRIPTORS[1:],
        "`qualifiers`, a mapping": vocab.QUALIFIERS,
    }
    return table(("Key", "Values"), ((key, ", ".join(words)) for key, words in lists.items()))


def rule_table() -> str:
    rows = ((f"`{rule.name}`", rule.severity, rule.reason, rule.remedy) for rule in rules())
    return table(("Rule", "Severity", "Fires when", "Remedy"), rows)


def commands() -> str:
    group = cli.load()
    top, parts = (
        click.Context(group, info_name="bokf", terminal_width=96, **group.context_settings),
        [],
    )
    for task, title in TASKS.items():
        parts.append(f"## {title}")
        for name in sorted(name for name, its in Root.task_of.items() if its == task):
            parts += _help(group.commands[name], name, top)
    return "\n\n".join(parts)


def _help(command: click.Command, name: str, parent: click.Context) -> Iterator[str]:
    context = click.Context(command, parent, name)
    yield f"### {context.command_path}\n\n```text\n{command.get_help(context)}\n```"
    for inner in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _help(command.get_command(context, inner), inner, context)


PARTS = {"types": types, "predicates": predicates, "keys": keys}
PARTS |= {"rules": rule_table, "commands": commands}


def filled(text: str) -> str:
    block = r"(<!-- generated:(\w+) -->\n).*?(<!-- /generated -->)"
    return re.sub(block, lambda m: f"{m[1]}{PARTS[m[2]]()}\n{m[3]}", text, flags=re.DOTALL)


if __name__ == "__main__":
    for page in PAGES:
        (ROOT / page).write_text(filled((ROOT / page).read_text("utf-8")), "utf-8")
