"""The shapes and exit codes that scripts written for the reference toolchain rely on."""

import json
import subprocess
import sys

import pytest

from biookf import cli
from tests.support import EXAMPLE, bokf, edge, files_of, write_node


def test_get_prints_the_node_with_its_edges(example):
    node = bokf("get", example, "Velmarimab").json
    assert (node["node_type"], node["path"]) == ("Molecule", "knowledge/molecule/velmarimab.md")
    negative = next(e for e in node["edges"] if e["negated"])
    assert (negative["predicate"], negative["stats"]["p_value"]) == ("NotTreats", 0.41)


def test_get_with_a_synonym_names_the_node(example):
    run = bokf("get", example, "il6")
    assert (run.code, run.out, "`Interleukin-6`" in run.err) == (1, "", True)


def test_invalid_words_are_shown_as_unknown(kb):
    write_node(kb, "Protein", "P", edge("cures", "Q"))
    node = bokf("get", kb, "P").json
    assert (node["node_type"], node["edges"][0]["predicate"]) == (
        {"Unknown": "Protein"},
        {"Unknown": "cures"},
    )


def test_the_graph_adds_external_nodes_and_implied_provenance(kb):
    write_node(kb, "Gene", "G", edge("interacts_with", "H"))
    graph = bokf("graph", kb).json
    assert [(n["id"], n["type"], n["degree"]) for n in graph["nodes"]] == [
        ("G", "Gene", 2),
        ("H", "External", 1),
        ("Paper", "External", 1),
    ]
    assert [(e["symmetric"], e["synthesized"]) for e in graph["edges"]] == [
        (True, False),
        (False, True),
    ]


def test_export_holds_graph_pages_log_and_lint(example, tmp_path):
    assert bokf("export", example, "--out", tmp_path / "kb.json", "--name", "N").out == ""
    export = json.loads((tmp_path / "kb.json").read_text("utf-8"))
    assert (export["id"], export["name"], export["edge_count"]) == ("my kb", "N", 14)
    assert f"## {export['updated']}" in export["log"]
    assert len(export["pages"]) == export["node_count"] == 8
    assert export["lint"]["errors"] == 0


@pytest.mark.parametrize(
    ("predicate", "code", "word"), [("binds", 0, "VALID:"), ("x", 1, "INVALID:")]
)
def test_validate_says_valid_or_invalid(kb, predicate, code, word):
    run = bokf("validate", write_node(kb, "Molecule", "M", edge(predicate, "N")))
    assert (run.code, run.out.split()[0]) == (code, word)


def test_index_keeps_the_users_text_and_cannot_be_broken_by_a_name(example):
    index = example.root / "index.md"
    index.write_bytes(index.read_bytes() + b"\nMy notes, caf\xe9.\n")
    write_node(example, "Gene", "a|b <!-- bokf:index:end -->")
    assert bokf("index", example, "--check").code == 1
    for _ in range(2):
        assert bokf("index", example).code == 0
    assert bokf("index", example, "--check").code == 0
    assert (
        index.read_bytes().partition(b"<!-- bokf:index:end -->")[2] == b"\n\nMy notes, caf\xe9.\n"
    )


def test_scaffold_adds_only_what_is_missing(example):
    (example.root / "SCHEMA.md").write_text("Mine")
    before = files_of(example)
    assert bokf("scaffold", example).code == 0
    assert files_of(example) == before


def test_a_transcription_is_sealed_by_log_sync(kb, tmp_path):
    (tmp_path / "notes.bin").write_bytes(b"\0\1\2")
    (record,) = bokf("convert", tmp_path / "notes.bin", "--into", kb, "--json").json
    text = kb.root / record["source_md_path"]
    assert record["needs_llm_fallback"]
    text.write_text("What the notes say.\n")
    bokf("log-sync", kb, "--kind", "convert", "--summary", "transcribe")
    assert "text_origin: transcribed" in (kb.root / record["meta_path"]).read_text()
    text.write_text("Something else.\n")
    assert bokf("verify", kb).code == 1


@pytest.mark.parametrize(
    "words",
    [["nonsense"], ["get"], ["restore", "{kb}", "nope"], ["add", "{kb}", EXAMPLE / "paper.pdf"]],
)
def test_a_failure_is_one_error_and_exit_code_two(kb, words):
    run = bokf(*(kb if word == "{kb}" else word for word in words))
    assert (run.code, run.err[:7], run.out) == (2, "error: ", "")


def test_install_pdfium_succeeds():
    assert bokf("install-pdfium", "--check").code == 0


def test_every_command_has_an_example_of_itself():
    listing = bokf("--help").out
    for name, command in cli.load().commands.items():
        assert f"  {name} " in listing
        assert f"bokf {name}" in command.epilog


def test_help_and_warm_reads_load_no_heavy_library(example):
    probe = (
        "import sys; from biookf import cli; cli.app.run(cli.load(), sys.argv[1:]);"
        "print({'pydantic', 'pymupdf', 'rich', 'git', 'yaml', 'tantivy'} & set(sys.modules))"
    )
    bokf("stats", example)
    for words in (["--help"], ["get", example.root, "Fatigue"]):
        run = subprocess.run([sys.executable, "-c", probe, *words], capture_output=True, text=True)
        assert run.stdout.endswith("set()\n")


def test_completion_offers_the_commands(monkeypatch):
    assert "_BOKF_COMPLETE" in bokf("completion", "zsh").out
    for key, value in {
        "_BOKF_COMPLETE": "bash_complete",
        "COMP_WORDS": "bokf veri",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(key, value)
    run = subprocess.run([sys.executable, "-m", "biookf"], capture_output=True, text=True)
    assert run.stdout == "plain,verify\n"
