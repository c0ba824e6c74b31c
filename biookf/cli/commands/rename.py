"""`bokf rename`, `merge-nodes` and `duplicates`."""

import click

from biookf.cli import app
from biookf.cli.output import confirm, print_json, print_table


@app.command("curate", 'bokf rename kb IL6 "IL6 (gene)"')
@app.kb_and("OLD", "NEW")
@app.dry_run_option
@app.json_option
def rename(words: tuple[str, ...], dry_run: bool, as_json: bool) -> None:
    """Rename a node, its file and every reference to it.

    The old name becomes a synonym, and reviews stay valid.
    """
    from biookf.cli.merging import print_renamed
    from biookf.operations.rename import rename

    bundle, (old, new) = app.split_kb(words, 2)
    renamed = rename(bundle, old, new, dry_run=dry_run)
    if as_json:
        print_json(renamed.as_json())
    else:
        print_renamed(renamed, dry_run)


@app.command("curate", 'bokf merge-nodes kb "Interleukin-6" "IL-6"')
@app.kb_and("KEEP", "DROP")
@click.option("--force", is_flag=True, help="Join them even if their types, taxa or ids differ.")
@app.dry_run_option
@app.json_option
def merge_nodes(words: tuple[str, ...], force: bool, dry_run: bool, as_json: bool) -> None:
    """Join two nodes that are one thing.

    KEEP gets the names, values, text and claims of DROP, and every reference to it.
    """
    from biookf.cli.merging import print_joined
    from biookf.operations.rename import merge_nodes

    bundle, (keep, drop) = app.split_kb(words, 2)
    joined = merge_nodes(bundle, keep, drop, force=force, dry_run=dry_run)
    if as_json:
        print_json(joined.as_json())
    else:
        print_joined(joined, dry_run)


@app.command("curate", "bokf duplicates kb")
@app.kb_argument
@app.json_option
def duplicates(kb: str | None, as_json: bool) -> None:
    """List the pairs of nodes that may be one thing, likeliest first."""
    from biookf.operations.rename import duplicates

    found = duplicates(app.open_bundle(kb))
    if as_json:
        return print_json([pair.as_json() for pair in found])
    rows = [(p.keep, p.drop, p.type, "yes" if p.certain else "maybe", p.reason) for p in found]
    print_table(("keep", "drop", "type", "same", "reason"), rows)
    return confirm(
        "`bokf merge-nodes KEEP DROP` joins a pair." if found else "No duplicates found."
    )
