"""`bokf scaffold`, the registry's commands, and the rest of setting up."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from biookf.cli import app
from biookf.cli.output import answer, print_json, say

if TYPE_CHECKING:
    from biookf.store.registry import Registry

root_option = click.option("--root", metavar="DIR", help="Where the registry is kept.")


def _registry(root: str | None) -> "Registry":
    from biookf.store.registry import Registry

    return Registry(root)


@app.command("build", 'bokf scaffold kb --name "Colitis trials"')
@click.argument("path", type=Path, default=".")
@click.option("--name", default="Untitled knowledge base", show_default=True)
@app.json_option
def scaffold(path: Path, name: str, as_json: bool) -> None:
    """Make a new bundle, and make it the active one."""
    from biookf.operations.bases import scaffold

    root, kb_id = scaffold(path, name).root, _registry(None).active()
    answer(as_json, {"id": kb_id, "path": str(root)}, f"{root} is a bundle, active as `{kb_id}`")


@app.command("setup", "bokf register colitis ~/kb/colitis", "bokf register --list")
@click.argument("kb_id", required=False)
@click.argument(
    "path", type=click.Path(exists=True, file_okay=False, path_type=Path), required=False
)
@click.option("--list", "listing", is_flag=True, help="List the registered bundles.")
@click.option("--unregister", metavar="ID", help="Forget a bundle; its files stay.")
@root_option
@app.json_option
def register(
    kb_id: str | None,
    path: Path | None,
    listing: bool,
    unregister: str | None,
    root: str | None,
    as_json: bool,
) -> None:
    """Give a bundle an id that every command takes."""
    registry = _registry(root)
    if unregister:
        registry.unregister(unregister)
        answer(as_json, {"unregistered": unregister}, f"unregistered {unregister}")
    elif kb_id and path and not listing:
        registry.register(kb_id, path)
        answer(as_json, {"id": kb_id, "path": str(path.resolve())}, f"registered {kb_id}")
    elif not listing:
        raise click.UsageError("Give an id and a path, --list or --unregister.")
    elif as_json:
        print_json([{"id": name, "path": str(place)} for name, place in registry.bases().items()])
    else:
        for name, place in registry.bases().items():
            say(f"{name}  {place}")


@app.command("setup", "bokf set-active colitis")
@click.argument("kb_id")
@root_option
@app.json_option
def set_active(kb_id: str, root: str | None, as_json: bool) -> None:
    """Choose the bundle that commands use when none is named."""
    from biookf.operations.bases import set_active

    chosen = set_active(_registry(root), kb_id)
    caveat = "" if chosen["path"] else ", which is not registered yet; see `bokf register`"
    answer(as_json, chosen, f"the active bundle is {kb_id}{caveat}")


@app.command("setup", "bokf get-active")
@root_option
@app.json_option
def get_active(root: str | None, as_json: bool) -> None:
    """Show the active bundle."""
    from biookf.operations.bases import active

    chosen = active(_registry(root))
    if as_json:
        print_json(chosen)
    else:
        say(
            f"{chosen['id']}  {chosen['path'] or ''}".strip()
            if chosen["id"]
            else "no active bundle"
        )


@app.command("setup", "bokf install-pdfium --check")
@click.option("--dir", "folder", metavar="DIR", help="Ignored.")
@click.option("--check", is_flag=True, help="Ignored.")
@app.json_option
def install_pdfium(folder: str | None, check: bool, as_json: bool) -> None:
    """Do nothing: PDF support is built in."""
    if as_json:
        print_json({"needed": False})
    else:
        say("bokf needs no PDFium: it reads PDFs as it is.")


@app.command("setup", 'eval "$(bokf completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that makes a shell complete bokf's commands."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(app.bokf, {}, "bokf", "_BOKF_COMPLETE").source())
