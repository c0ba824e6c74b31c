#!/bin/sh
# Start the MCP server. codex-mcp.json does the same inline, because Codex does not tell a server's
# command where its plugin is.
server=${BIOOKF_MCP_BIN:-bokf-mcp}
command -v "$server" >/dev/null && exec "$server"
echo "BioOKF: $server was not found. Run 'pipx install .' in a clone of BioOKF, or set" \
    "BIOOKF_MCP_BIN to the path of bokf-mcp." >&2
exit 127
