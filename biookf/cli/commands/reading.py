"""`bokf get`, `stats`, `graph` and `predicates`."""

from pathlib import Path

import click

from biookf.cli import app
from biookf.cli.output import as_json_text, confirm, print_json, print_table, say
from biookf.model.errors import NotFound
from biookf.model.words import counted


@app.command("ask", 'bokf get kb "IL6 (gene)"')
@app.kb_and("IDENTIFIER")
@app.json_option
def get(words: tuple[str, ...], as_json: bool) -> None:
    """Print one node, always as JSON."""
    from biookf.model.shapes import node_json
    from biookf.operations.reading import get

    bundle, (identifier,) = app.split_kb(words, 1)
    try:
        print_json(node_json(get(bundle, identifier)))
    except NotFound as absent:
        confirm(absent)
        app.finish(False)


@app.command("ask", "bokf stats kb")
@app.kb_argument
@app.json_option
def stats(kb: str | None, as_json: bool) -> None:
    """Count the nodes by type and the edges by predicate."""
    from biookf.operations.reading import stats

    counts = stats(app.open_bundle(kb))
    if as_json:
        print_json(counts)
        return
    say(f"{counted(counts['nodes'], 'node')}, {counted(counts['edges'], 'edge')}")
    if counts["parse_errors"]:
        say(f"{counted(counts['parse_errors'], 'file')} could not be read; `bokf lint` says why")
    for kind, counted_things in ("type", "nodes"), ("predicate", "edges"):
        say()
        print_table((kind, counted_things), counts[f"by_{kind}"].items())


@app.command("share", "bokf graph kb --out graph.json")
@app.kb_argument
@click.option("--out", type=Path, metavar="FILE", help="Write here, not to stdout.")
@app.json_option
def graph(kb: str | None, out: Path | None, as_json: bool) -> None:
    """Print the nodes and edges for drawing, always as JSON."""
    from biookf.operations.graph import graph
    from biookf.store.files import write_atomically

    drawing = graph(app.open_bundle(kb))
    if out is None:
        print_json(drawing)
    else:
        write_atomically(out, as_json_text(drawing))
        confirm(f"Wrote {out}.")


@app.command("ask", "bokf predicates")
@app.json_option
def predicates(as_json: bool) -> None:
    """List the types, predicates and provenance values."""
    from biookf.operations.reading import predicates

    if as_json:
        print_json(predicates())
        return
    for name, words in predicates().items():
        say(f"{name.replace('_', ' ').capitalize()} ({len(words)}):")
        say(click.wrap_text(", ".join(words), initial_indent="  ", subsequent_indent="  "))
