"""The hooks, with the JSON that Claude Code and Codex send."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from biookf.model.raw import NEEDS_CONVERSION
from tests.support import BOKF, ROOT, bokf, replace_in, write_node

PLUGIN = ROOT / "plugins/biookf"
EVENTS = {"start": "SessionStart", "guard": "PreToolUse", "lint": "PostToolUse", "verify": "Stop"}
DRUG = "knowledge/molecule/velmarimab.md"


def event(name, cwd, file=None, content="x", **more):
    sent = {"session_id": "s1", "transcript_path": "t.jsonl", "cwd": str(cwd)}
    if file:
        sent |= {"tool_name": "Write", "tool_input": {"file_path": str(file), "content": content}}
    return json.dumps(sent | {"hook_event_name": EVENTS[name]} | more)


@pytest.fixture
def hook(monkeypatch):
    def run(name, *place, sent=None, **more):
        text = event(name, *place, **more) if sent is None else sent
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return bokf("hook", name)

    return run


def silent(run):
    return (run.code, run.out, run.err) == (0, "", "")


def misquote(bundle):
    replace_in(bundle.root / DRUG, "high affinity", "low affinity")


def test_a_session_in_a_bundle_starts_with_a_brief(hook, example):
    output = hook("start", example.root / "knowledge", source="startup").json["hookSpecificOutput"]
    assert output["hookEventName"] == "SessionStart"
    assert str(example.root) in output["additionalContext"]


def test_edits_under_raw_are_refused_however_they_are_spelled(hook, example, tmp_path):
    text = next(example.root.glob("raw/*/source.md"))
    (tmp_path / "link.md").symlink_to(text)
    relative = Path("my kb/knowledge/..") / text.relative_to(example.root)
    for file in (
        text,
        text.with_name("meta.yaml"),
        example.root / "raw/new.md",
        "link.md",
        relative,
    ):
        run = hook("guard", tmp_path, file)
        assert run.code == 2 and "correct the claim" in run.err
    patch = f"*** Begin Patch\n*** Update File: {relative}\n@@\n-a\n+b\n*** End Patch"
    assert hook("guard", tmp_path, tool_name="apply_patch", tool_input={"command": patch}).code == 2
    assert silent(hook("guard", tmp_path, example.root / DRUG))


def test_a_source_that_waits_for_its_transcription_may_be_edited(hook, kb):
    (kb.root / "raw/scan").mkdir()
    (kb.root / "raw/scan/source.md").write_text(NEEDS_CONVERSION, "utf-8")
    (kb.root / "raw/scan/meta.yaml").write_text("id: scan\nneeds_llm_fallback: true\n", "utf-8")
    assert silent(hook("guard", kb.root, "raw/scan/source.md"))
    assert hook("guard", kb.root, "raw/scan/meta.yaml").code == 2


def test_an_edit_may_keep_a_review_but_not_add_one(hook, kb):
    review = "review: {by: Me, digest: 0123456789abcdef}"
    file = write_node(kb, "Gene", "QRX1")
    assert "Only a person" in hook("guard", kb.root, file, review).err
    file.write_text(review, "utf-8")
    assert silent(hook("guard", kb.root, file, review + "\nMore."))


def test_a_written_page_is_linted_alone(hook, example):
    misquote(example)
    run = hook("lint", example.root, DRUG)
    assert run.code == 2 and f"{DRUG}:" in run.err and "evidence.not_found" in run.err
    run = hook("lint", example.root, write_node(example, "Gene", "QRX1"))
    warnings = run.json["hookSpecificOutput"]["additionalContext"]
    assert run.code == 0 and "node.no_reported_in" in warnings and DRUG not in warnings
    assert silent(hook("lint", example.root, "index.md"))


def test_a_failing_gate_keeps_the_agent_from_stopping_once(hook, example):
    assert silent(hook("verify", example.root, stop_hook_active=False))
    misquote(example)
    run = hook("verify", example.root, stop_hook_active=False)
    assert run.code == 2 and "evidence.not_found" in run.err
    assert silent(hook("verify", example.root, stop_hook_active=True))


def test_a_bundle_in_a_project_is_verified_only_if_this_session_edited_it(hook, example, tmp_path):
    misquote(example)
    assert silent(hook("verify", tmp_path))
    hook("lint", tmp_path, example.root / DRUG)
    assert hook("verify", tmp_path).code == 2
    assert silent(hook("verify", tmp_path, session_id="s2"))


@pytest.mark.parametrize("name", EVENTS)
def test_another_project_is_left_alone_even_with_an_active_bundle(hook, example, tmp_path, name):
    misquote(example)
    bokf("scaffold", example)
    project = tmp_path / "site"
    for folder in ("raw", "knowledge"):
        (project / folder).mkdir(parents=True)
    (project / "index.md").write_text("# Home\n", "utf-8")
    assert silent(hook(name, project, "raw/data.md"))
    assert sorted(os.listdir(project)) == ["index.md", "knowledge", "raw"]


def test_outside_a_bundle_nothing_heavy_is_imported(tmp_path):
    command = [sys.executable, "-X", "importtime", *BOKF[1:], "hook", "guard"]
    sent = event("guard", tmp_path, "a.md")
    imported = subprocess.run(
        command, input=sent, capture_output=True, text=True, check=True
    ).stderr
    assert not [
        name for name in ("sqlite3", "yaml", "pydantic", "biookf.cache") if name in imported
    ]


def test_a_broken_hook_blocks_nothing(hook, kb):
    for sent in ("", "[1]", "null"):
        assert hook("guard", sent=sent).code == 1
    (kb.root / "bokf.toml").write_text("not toml", "utf-8")
    run = hook("verify", kb.root)
    assert run.code == 1 and "bokf.toml" in run.err


def through_plugin(name, sent, **environment):
    (entry,) = json.loads((PLUGIN / "hooks/hooks.json").read_bytes())["hooks"][EVENTS[name]]
    environment = {"PATH": os.defpath, "CLAUDE_PLUGIN_ROOT": str(PLUGIN)} | environment
    command = entry["hooks"][0]["command"]
    return subprocess.run(
        command, shell=True, input=sent, env=environment, capture_output=True, text=True
    )


def test_the_plugin_passes_on_the_output_and_the_exit_code(kb):
    beside = {"BIOOKF_MCP_BIN": str(Path(sys.executable).parent / "bokf-mcp")}
    run = through_plugin("guard", event("guard", kb.root, "raw/new.md"), **beside)
    assert (run.returncode, run.stdout) == (2, "") and "is under raw/" in run.stderr
    run = through_plugin("start", event("start", kb.root), **beside)
    assert run.returncode == 0 and json.loads(run.stdout)["hookSpecificOutput"]


def test_the_plugin_blocks_nothing_with_no_bokf_or_one_without_hooks(tmp_path):
    sent, other = event("verify", tmp_path), tmp_path / "bokf"
    (tmp_path / "sh").symlink_to("/bin/sh")
    assert through_plugin("verify", sent, PATH=str(tmp_path)).returncode == 0
    other.write_text("#!/bin/sh\necho 'error: unrecognized subcommand' >&2\nexit 2\n", "utf-8")
    other.chmod(0o755)
    assert through_plugin("verify", sent, PATH=str(tmp_path)).returncode == 0
