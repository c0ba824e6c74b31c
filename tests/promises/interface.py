"""The public interface as lines of text. `python -m tests.promises.interface` adds new ones.

It never removes a line: a released promise has to be kept.
"""

import asyncio
import inspect
import os
import shutil
import tempfile
from pathlib import Path

import click

import biookf
import raw_converters
from biookf import cli
from biookf.mcp_server.server import build
from biookf.operations.verify import rules
from tests.support import EXAMPLE, ROOT, bokf

PROMISES = ROOT / "fixtures" / "promises"
SNAPSHOT = PROMISES / "interface.txt"

# Each is run with --json on a copy of the bundle that release 0.1 wrote, in this order.
RUNS = [
    "scaffold KB",
    "get-active",
    "register --list",
    "commit KB --summary start",
    "predicates",
    "explain parse",
    "stats KB",
    "get KB Velmarimab",
    "graph KB",
    "search KB velmarimab",
    "search KB relapse --claims",
    "search KB relapse --sources",
    "query KB ?a%treats%?b",
    "path KB Velmarimab Rectal%bleeding",
    "contradictions KB",
    "duplicates KB",
    "review KB",
    "distill KB paper.pdf",
    "validate KB/knowledge/molecule/velmarimab.md",
    "convert --text A%memo. --into KB",
    "verify KB --workflow ingest",
    "lint KB",
    "index KB --check",
    "log-sync KB --summary memo",
    "ingest EXAMPLE/paper.pdf --into KB",
    "add KB EXAMPLE/claims.csv --source paper.pdf",
    "merge-snapshot KB",
    "merge-raw KB OLD",
    "merge KB OLD",
    "rename KB Fatigue Tiredness",
    "merge-nodes KB Tiredness Neutropenia",
    "withdraw KB paper.pdf",
    "diff KB HEAD~1",
    "restore KB HEAD~1",
    "log KB",
    "export KB --format kgx --out KB/../kgx",
    "import KB KB/../kgx --format kgx --dry-run",
]
# Their keys are data: names, types or the keys of an edge.
OPEN_MAPPINGS = {"by_type", "by_predicate", "stats", "extra", "qualifiers", "id_map", "names"}
OPEN_MAPPINGS |= {"bindings", "statistics", "values"}


def commands(command, path):
    yield path
    for parameter in command.params:
        names = parameter.opts + parameter.secondary_opts
        for name in names if isinstance(parameter, click.Option) else ():
            yield f"{path} {name}"
            yield from (f"{path} {name} {c}" for c in getattr(parameter.type, "choices", ()))
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from () if key in OPEN_MAPPINGS else keys(item, f"{path}.{key}")


def json_keys(folder):
    old = PROMISES / "bundle-0.1"
    places = {"KB": shutil.copytree(old, folder / "kb"), "EXAMPLE": EXAMPLE, "OLD": old}
    for run in RUNS:
        words = [word.replace("%", " ").partition("/") for word in run.split()]
        done = bokf(
            *(f"{places.get(head, head)}{slash}{rest}" for head, slash, rest in words), "--json"
        )
        assert done.code < 2, done.err
        name = " ".join(
            [run.split()[0], *(w for w in run.split() if w in ("--claims", "--sources"))]
        )
        yield from keys(done.json, f"json {name} ")


def tools():
    for tool in asyncio.run(build().list_tools()):
        schema = tool.input_schema
        yield f"mcp {tool.name} requires {sorted(schema.get('required', ()))}"
        yield from (f"mcp {tool.name} takes {name}" for name in schema["properties"])


def python(package):
    for name in package.__all__:
        thing, full = getattr(package, name), f"python {package.__name__}.{name}"
        yield full
        if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
            continue
        for place, p in enumerate(inspect.signature(thing).parameters.values()):
            position = "keyword" if p.kind is p.KEYWORD_ONLY else place
            yield f"{full}({position}: {p.name}{'' if p.default is p.empty else '=…'})"


def current(folder):
    found = {*commands(cli.load(), "bokf"), *json_keys(folder), *tools()}
    found |= {*python(biookf), *python(raw_converters)}
    return found | {f"rule {rule.name}" for rule in rules()}


def promised():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BIOOKF_CONFIG_DIR"] = scratch
        lines = promised() | current(Path(scratch))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
