"""Clients written for the reference keep working."""

import re
import sys

import pytest

from tests.support import bokf, git

PARAMETERS = {
    "list_bases": "root",
    "scaffold": "bundle name",
    "list_pages": "bundle",
    "read_page": "bundle page",
    "write_page": "bundle page content",
    "validate_page": "content",
    "append_log": "bundle date entry",
    "lint": "bundle",
    "graph": "bundle",
    "search": "bundle query limit",
    "stats": "bundle",
    "predicates": "",
    "log_sync": "bundle kind summary delta",
    "log": "bundle limit",
    "restore": "bundle sha summary",
    "set_active": "root kb_id",
    "get_active": "root",
    "verify": "bundle workflow",
    "convert": "bundle path text title url urls combined",
    "name_figure": "bundle source figure caption",
    "index": "bundle check",
    "merge_raw": "mkb skb",
    "merge_snapshot": "mkb verify",
}
PAGE = "---\ntype: Gene\nidentifier: QRX1\n---\nMade up.\n"


def test_each_tool_takes_the_references_parameters_and_requires_no_other(agent):
    tools = agent.tools()
    for name, parameters in PARAMETERS.items():
        schema = tools[f"bokf_{name}"].input_schema
        assert set(schema.get("required", ())) <= set(parameters.split()) <= {*schema["properties"]}


def test_tools_are_marked_read_only_or_destructive(agent):
    marks = {name.removeprefix("bokf_"): tool.annotations for name, tool in agent.tools().items()}
    assert all(marks[name].read_only_hint for name in ("search", "verify", "read_source", "diff"))
    assert all(marks[name].destructive_hint for name in ("write_page", "restore", "merge_nodes"))
    assert marks["add_claims"].read_only_hint is marks["add_claims"].destructive_hint is False
    assert {name for name in marks if marks[name].open_world_hint} == {"convert", "ingest"}


@pytest.mark.parametrize("name", ["graph", "log", "verify", "lint", "stats"])
def test_the_text_block_is_the_commands_json(agent, example, name):
    assert agent.parsed(name, bundle=example) == bokf(name, example, "--json").json


def test_search_and_convert_answer_with_a_bare_list(agent, example):
    (hit,) = agent.parsed("search", bundle=example, query="IL6", limit=1)
    assert hit["identifier"] == "Interleukin-6" and {"type", "score", "snippet"} <= hit.keys()
    (record,) = agent.parsed("convert", bundle=example, text="A made-up note.", title="Note")
    assert (record["title"], record["reused"]) == ("Note", False)
    assert (example.root / record["source_md_path"]).is_file()


def test_the_small_steps_write_index_log_and_go_back(agent, tmp_path):
    agent.text("scaffold", bundle=str(tmp_path / "genes"), name="Genes")
    assert agent.parsed("get_active", root="") == {"id": "genes", "path": str(tmp_path / "genes")}
    assert agent.text("list_bases", root=str(tmp_path)) == agent.text("list_bases") == "genes"
    assert agent.text("validate_page", content=PAGE).startswith("VALID")
    assert agent.text("validate_page", content=PAGE.replace("Gene", "Gen")).startswith("INVALID")

    agent.text("write_page", page="knowledge/gene/qrx1.md", content=PAGE)
    assert agent.text("read_page", page="knowledge/gene/qrx1.md") == PAGE
    assert "knowledge/gene/qrx1.md" in agent.text("list_pages").splitlines()
    assert agent.parsed("index", check=True) == {"current": False, "missing": ["QRX1"]}
    agent.text("index")
    agent.text("append_log", date="2026-01-02", entry="looked QRX1 up")
    done = agent.text("log_sync", kind="link", summary="add QRX1")
    assert re.fullmatch(r"committed [0-9a-f]{8} \[link\] add QRX1", done)
    assert "looked QRX1 up" in git(tmp_path / "genes", "show", "HEAD:log.md")

    agent.text("merge_snapshot", mkb="genes")
    assert agent.parsed("merge_snapshot", mkb="genes", verify=True)["unchanged"]
    agent.text("restore", sha="HEAD~1")
    assert agent.parsed("stats")["nodes"] == 0


def test_set_active_and_merge_raw(agent, example, tmp_path):
    agent("scaffold", bundle=str(tmp_path / "main"))
    assert len(agent.parsed("merge_raw", mkb="main", skb=example)["moved"]) == 1
    agent.text("set_active", root=str(tmp_path), kb_id="other")
    assert agent.parsed("get_active", root=str(tmp_path))["id"] == "other"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_a_name_that_is_not_utf8_can_be_sent(agent, tmp_path):
    (tmp_path / "caf\udce9" / "knowledge").mkdir(parents=True)
    assert agent("list_bases", root=str(tmp_path)) == {"bases": ["caf?"]}


@pytest.mark.parametrize(
    ("tool", "arguments", "remedy"),
    [
        ("get_node", {"identifier": "IL-6"}, "Interleukin-6"),
        ("rename", {"identifier": "Fatigue", "to": "X", "dryrun": True}, "takes: identifier"),
        ("search", {}, "`query`: Field required"),
        ("convert", {"path": "absent.pdf"}, "Check the path"),
        ("read_page", {"page": "x" * 5000}, "Check the path"),
        ("stats", {"cursor": "stale-2"}, "Call again without"),
        ("nothing", {}, "List the tools"),
    ],
)
def test_a_failure_is_a_tool_error_with_a_remedy(agent, example, tool, arguments, remedy):
    message = agent.error(tool, bundle=example, **arguments)
    assert message.startswith("ERROR") and remedy in message
