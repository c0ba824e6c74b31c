import json
import re
import runpy
import subprocess
from importlib.metadata import version

import click
import pytest
from skills_ref import validate

from biookf import cli
from biookf.mcp_server.server import BRIEF
from biookf.operations.verify import rules
from tests.support import ROOT

PLUGIN = ROOT / "plugins/biookf"
SKILLS = sorted(PLUGIN.glob("skills/*/SKILL.md"))


def read(path):
    return json.loads(path.read_bytes())


def test_the_skills_are_valid():
    assert len(SKILLS) == 9
    assert [problem for skill in SKILLS for problem in validate(skill.parent)] == []


def test_every_tool_command_flag_and_rule_that_is_named_exists(agent):
    tools, root = agent.tools(), cli.load()
    pages = [*SKILLS, PLUGIN / "README.md", ROOT / "docs/agents.md"]
    text = "\n".join([BRIEF, *(page.read_text("utf-8") for page in pages)])
    text += "\n".join(tool.description for tool in tools.values())
    assert set(re.findall(r"\bbokf_[a-z_]*[a-z]\b", text)) <= tools.keys()
    named_rules = set(re.findall(r"`((?:evidence|edge|node|raw)\.[a-z_]+)`", text))
    assert named_rules <= {rule.name for rule in rules()}
    for words in map(str.split, re.findall(r"`bokf ([^`]+)`", text)):
        command = root.commands[words[0]]
        if isinstance(command, click.Group) and words[1:]:
            command = command.commands[words[1]]
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags


def test_the_ingest_skills_example_is_accepted(agent, example):
    skill = (PLUGIN / "skills/biookf-ingest/SKILL.md").read_text("utf-8")
    claim = json.loads(re.search(r"```json(.*?)```", skill, re.DOTALL)[1])
    assert agent("add_claims", bundle=example, claims=[claim])["rows"] == []


def test_the_marketplaces_lead_to_manifests_of_this_version():
    (claude,) = read(ROOT / ".claude-plugin/marketplace.json")["plugins"]
    (codex,) = read(ROOT / ".agents/plugins/marketplace.json")["plugins"]
    assert ROOT / claude["source"] == ROOT / codex["source"]["path"] == PLUGIN
    for folder in (".claude-plugin", ".codex-plugin"):
        manifest = read(PLUGIN / folder / "plugin.json")
        assert (manifest["name"], manifest["version"]) == (claude["name"], version("biookf"))
    assert all((PLUGIN / manifest[key]).exists() for key in ("skills", "mcpServers", "hooks"))


@pytest.mark.parametrize("file", [".mcp.json", "codex-mcp.json"])
def test_the_launcher_takes_the_variable_then_the_path_then_explains(file, tmp_path):
    server = read(PLUGIN / file)["mcpServers"]["biookf"]
    arguments = [word.replace("${CLAUDE_PLUGIN_ROOT}", str(PLUGIN)) for word in server["args"]]

    def launch(**variables):
        environment = {"PATH": str(tmp_path)} | variables
        return subprocess.run(["/bin/sh", *arguments], env=environment, capture_output=True)

    absent = launch()
    assert (absent.returncode, absent.stdout) == (127, b"") and b"pipx install" in absent.stderr
    for name in ("bokf-mcp", "my server"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name}\n", "utf-8")
        (tmp_path / name).chmod(0o755)
    assert launch().stdout == b"bokf-mcp\n"
    assert launch(BIOOKF_MCP_BIN=str(tmp_path / "my server")).stdout == b"my server\n"


def test_the_tool_reference_is_current():
    generator = runpy.run_path(str(ROOT / "docs/generate_tools.py"))
    assert generator["PAGE"].read_text("utf-8") == generator["page"](), "run generate_tools.py"
