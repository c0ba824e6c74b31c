"""Write docs/mcp-tools.md from the server's own list of tools: `python docs/generate_tools.py`."""

import asyncio
from pathlib import Path

from mcp.types import Tool

from biookf.mcp_server.server import build

PAGE = Path(__file__).parent / "mcp-tools.md"
HEAD = """\
# MCP tools

The tools of `bokf-mcp`, as a client sees them. `python docs/generate_tools.py` writes this page;
[agents.md](agents.md) explains results, errors and limits.

Parameters in **bold** are required. `bundle` is a folder or a registered id, and defaults to the
bundle around the server's working folder, else the active one. Every tool also takes `cursor`."""
_SHARED = ("bundle", "cursor")


def section(tool: Tool) -> str:
    marks, schema = tool.annotations, tool.input_schema
    effect = "Read-only" if marks.read_only_hint else "Writes"
    effect = "Destructive" if marks.destructive_hint else effect
    effect += ", may use the network" if marks.open_world_hint else ""
    names, notes = [], []
    for name, field in schema["properties"].items():
        default = f"={field['default']}" if field.get("default") else ""
        if name != "cursor":
            names.append(
                f"**`{name}`**" if name in schema.get("required", ()) else f"`{name}{default}`"
            )
        if "description" in field and name not in _SHARED:
            notes.append(f"- `{name}`: " + field["description"].replace("\n", " "))
    signature = f"{effect}. " + (f"Parameters: {', '.join(names)}." if names else "No parameters.")
    description = tool.description.replace("<!--", "&lt;!--")
    return "\n\n".join(filter(None, (f"## {tool.name}", description, signature, "\n".join(notes))))


def page() -> str:
    tools = sorted(asyncio.run(build().list_tools()), key=lambda tool: tool.name)
    return "\n\n".join((HEAD, *map(section, tools))) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
