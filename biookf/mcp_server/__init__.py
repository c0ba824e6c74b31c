"""`bokf-mcp`: the operations as MCP tools. Its modules translate, and hold no logic."""

import sys

_USAGE = """\
Usage: bokf-mcp

The BioOKF MCP server. An MCP client starts it, and talks to it over stdin and stdout.
It takes no arguments: each tool names its bundle, or uses the active one."""


def main() -> None:
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(_USAGE)
    elif sys.argv[1:]:
        print(f"error: `{sys.argv[1]}` is not understood.\n\n{_USAGE}", file=sys.stderr)
        sys.exit(2)
    else:
        from biookf.mcp_server.server import build

        build().run()
