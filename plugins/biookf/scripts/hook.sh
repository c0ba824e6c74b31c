#!/bin/sh
# Run `bokf hook NAME`, with the bokf that lies beside BIOOKF_MCP_BIN if there is one.
bokf=${BIOOKF_MCP_BIN%/*}/bokf
[ -n "$BIOOKF_MCP_BIN" ] && [ -x "$bokf" ] || bokf=bokf
command -v "$bokf" >/dev/null || exit 0

{ reason=$("$bokf" hook "$1" 2>&1 >&3); code=$?; } 3>&1
# A bokf that has no `hook` exits with 2 as well, which would block every edit in every project.
case $code:$reason in 2:error:*) exit 0 ;; esac
[ -z "$reason" ] || printf '%s\n' "$reason" >&2
exit "$code"
