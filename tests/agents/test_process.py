"""The real `bokf-mcp`, started by the plugin's launcher."""

import json
import os
import subprocess
import sys
from pathlib import Path

from mcp import StdioServerParameters

from tests.agents.client import CLAIM, connected
from tests.support import EXAMPLE, ROOT, bokf, git

SERVER = str(Path(sys.executable).parent / "bokf-mcp")
LAUNCHER = str(ROOT / "plugins/biookf/scripts/launch.sh")


def test_a_pdf_becomes_a_verified_bundle_in_six_calls_with_one_mistake(tmp_path):
    environment = os.environ | {"BIOOKF_MCP_BIN": SERVER}
    server = StdioServerParameters(command="sh", args=[LAUNCHER], env=environment, cwd=tmp_path)
    with connected(server) as agent:
        assert "bokf_add_claims" in agent.client.instructions
        agent("ingest", sources=[str(EXAMPLE / "paper.pdf")], bundle="kb")
        assert CLAIM["supporting_text"] in agent("read_source")["text"]
        assert agent.parsed("search", query="IL-6") == []

        paraphrase = CLAIM | {"supporting_text": "Velmarimab binds IL-6 very tightly"}
        refusal = json.loads(agent.error("add_claims", claims=[CLAIM, paraphrase]))
        (row,) = refusal["rows"]
        assert (row["row"], refusal["added"], refusal["commit"]) == (2, 0, None)
        assert CLAIM["supporting_text"] in row["remarks"][0]["message"]

        assert agent("add_claims", claims=[CLAIM])["added"] == 1
        gate = agent("verify", workflow="ingest", require_evidence=True)
        assert gate["ok"] and gate["evidence"]["found"] == 1
        assert agent.calls == 6
    assert git(tmp_path / "kb", "status", "--porcelain") == ""
    edge = bokf("get", tmp_path / "kb", "Velmarimab").json["edges"][0]
    assert edge["agent_type"] == "text_mining_agent"


def test_stdout_holds_only_protocol_for_an_older_client_and_a_damaged_pdf(kb, tmp_path):
    damaged = tmp_path / "damaged.pdf"
    damaged.write_bytes((EXAMPLE / "paper.pdf").read_bytes()[:1500])
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    call = {"name": "bokf_convert", "arguments": {"bundle": str(kb.root), "path": str(damaged)}}
    messages = (
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    )
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        answers = []
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
            answers += [json.loads(server.stdout.readline())] if "id" in message else []
        assert server.communicate()[0] == b""
    assert [answer["id"] for answer in answers] == [1, 2]
    assert answers[0]["result"]["serverInfo"]["name"] == "biookf"
    assert server.returncode == 0
