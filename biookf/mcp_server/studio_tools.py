"""The tools that open, read and steer the Studio."""

from base64 import b64decode
from typing import Annotated, Any

from mcp.server import MCPServer
from pydantic import Field

from biookf.mcp_server import toolkit
from biookf.mcp_server.replies import Reply
from biookf.mcp_server.toolkit import ADDS, READS, REPLACES
from biookf.model.errors import InvalidInput
from biookf.studio import control


def register(server: MCPServer) -> None:
    for function in (studio_status, studio_state, studio_graph, studio_screenshot):
        toolkit.add(server, function, READS)
    for steering in (studio_open, studio_select, studio_reload, studio_search, studio_narrate):
        toolkit.add(server, steering, ADDS)
    toolkit.add(server, studio_close, REPLACES)


def studio_open(
    root: Annotated[str | None, Field(description="The folder that holds the registry.")] = None,
) -> dict[str, Any]:
    """Show the Studio in the user's browser, starting it if it is not running."""
    command = None if control.status() else control.launch(root)
    info = control.send("show")
    note = "The Studio is open." if info["pages"] else _NO_PAGE
    launched = {"binary": command[0]} if command else {}
    return {"running": True, "note": note, "ready": bool(info["pages"])} | launched | _socket(info)


def studio_close() -> dict[str, Any]:
    """Stop the Studio, and the shells in its terminal."""
    return {"closed": True, "result": control.close()}


def studio_status() -> dict[str, Any]:
    """Whether a Studio is running, and in how many browser pages."""
    info = control.status()
    return {"running": info is not None, "info": info} | _socket(info)


def studio_state() -> dict[str, Any]:
    """What the user sees: the bundle, the selection, the search, the lint counts."""
    return _ask("state")


def studio_graph() -> dict[str, Any]:
    """The nodes and edges that the Studio shows, with their degrees and hubs."""
    return _ask("graph")


def studio_select(
    base: Annotated[str | None, Field(description="A bundle's registered id or folder.")] = None,
    node: Annotated[str | None, Field(description="A node's identifier.")] = None,
) -> dict[str, Any]:
    """Show the user a bundle, a node, or a node in a bundle. This moves their view."""
    if not base and not node:
        raise InvalidInput("There is nothing to select. Give `base`, `node` or both.")
    studio_narrate(f"showing {node or 'this bundle'}")
    return _ask("select", base=control.locatable(base), node=node)


def studio_reload() -> dict[str, Any]:
    """Read the shown bundle again. The Studio also follows changes on disk by itself."""
    studio_narrate("reloading")
    return _ask("reload")


def studio_search(query: str) -> dict[str, Any]:
    """Type into the Studio's search, which lights up what matches. An empty query clears it."""
    studio_narrate(f"searching for {query}" if query else "clearing the search")
    return _ask("search", query=query)


def studio_screenshot() -> Reply:
    """A picture of the Studio as the user sees it."""
    return Reply({"format": "jpeg"}, image=(b64decode(control.send("screenshot")), "image/jpeg"))


def studio_narrate(action: str) -> dict[str, Any]:
    """Tell the user in the Studio's banner what you are doing, in a few words."""
    return _ask("narrate", action=action)


_NO_PAGE = "The Studio runs, but no browser has opened it. The user can run `bokf studio` instead."


def _ask(command: str, **arguments: Any) -> dict[str, Any]:
    return dict(control.send(command, arguments))


def _socket(info: dict[str, Any] | None) -> dict[str, Any]:
    """The address goes without its token, which would give an agent the Studio's shell."""
    return {"socket": info["address"] if info else ""}
