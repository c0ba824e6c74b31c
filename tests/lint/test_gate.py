import hashlib
import json
import re

import pytest

from biookf.operations.bundle import Bundle
from tests.support import bokf, edge, files_of, git, replace_in, shared, write_node

PAGE = "knowledge/molecule/velmarimab.md"


def errors(bundle, *flags):
    run = bokf("verify", bundle, "--json", *flags)
    found = [f for f in run.json["findings"] if f["severity"] == "error"]
    assert run.code == bool(found)
    return found


def line_with(file, words):
    return next(n for n, line in enumerate(file.read_text().split("\n"), 1) if words in line)


def text_of(bundle):
    return next(bundle.root.glob("raw/velm*/source.md"))


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("binds IL-6 with high", "binds IL-6 with low", "evidence.not_found"),
        ("effect_size: 0.62", "effect_size: 0.52", "evidence.number_not_found"),
    ],
)
def test_an_altered_claim_fails_at_its_line(example, old, new, rule):
    replace_in(example.root / PAGE, old, new)
    (error,) = errors(example)
    assert (error["rule"], error["path"]) == (rule, PAGE)
    assert (
        f"{PAGE}:{line_with(example.root / PAGE, new)}: error {rule}" in bokf("verify", example).out
    )


def test_an_altered_source_fails_at_its_line(example):
    replace_in(text_of(example), "14 hospitals", "41 hospitals")
    (error,) = errors(example)
    assert (error["rule"], error["line"]) == (
        "raw.modified",
        line_with(text_of(example), "41 hosp"),
    )


def test_removing_the_seal_does_not_help(example):
    meta = text_of(example).with_name("meta.yaml")
    meta.write_text(re.sub("text_sha256.*\n", "", meta.read_text()))
    assert [error["rule"] for error in errors(example)] == ["raw.modified"]
    meta.unlink()
    assert [error["rule"] for error in errors(example)] == ["raw.modified"]


def test_deep_catches_a_text_and_its_seal_edited_together(example):
    text = text_of(example)
    assert errors(example, "--deep") == []
    old = hashlib.sha256(text.read_bytes()).hexdigest()
    replace_in(text, "14 hospitals", "41 hospitals")
    replace_in(text.with_name("meta.yaml"), old, hashlib.sha256(text.read_bytes()).hexdigest())
    assert errors(example) == []
    assert [error["rule"] for error in errors(example, "--deep")] == ["raw.modified"]


def test_a_claim_cannot_bring_its_own_evidence(kb):
    write_node(kb, "Publication", "Paper", raw_source=["raw/../knowledge/gene/a.md"])
    write_node(kb, "Gene", "A", edge("binds", "A", supporting_text="A binds itself well"))
    totals = bokf("verify", kb, "--json").json["evidence"]
    assert (totals["found"], totals["uncheckable"]) == (0, 1)


def test_a_quote_from_another_source_names_it(example):
    bokf(
        "ingest",
        "--text",
        "Velmarimab binds nothing else at all.",
        "--title",
        "Memo",
        "--into",
        example,
    )
    replace_in(example.root / PAGE, "binds IL-6 with high affinity", "binds nothing else at all")
    assert "`Memo`" in errors(example)[0]["message"]


def test_the_flags_and_the_settings_raise_the_bar(example):
    replace_in(
        example.root / PAGE, "    supporting_text: Velmarimab binds IL-6 with high affinity\n", ""
    )
    assert errors(example) == []
    assert [e["rule"] for e in errors(example, "--require-evidence")] == ["evidence.missing"]
    write_node(example, "Study", "Alone", xref=["X:1"])
    assert (bokf("verify", example).code, bokf("verify", example, "--strict").code) == (0, 1)
    settings = example.root / "bokf.toml"
    settings.write_text(
        '[verify]\nstrict = true\n[rules]\nnode.orphan = "off"\n"index.stale" = "Info"'
    )
    assert bokf("verify", example).code == 0
    settings.write_text("[verify]\nrequire-evidence = true")
    assert bokf("verify", example).code == 1
    settings.write_text('[rules]\n"node.orfan" = "off"')
    assert "node.orphan" in bokf("verify", example).err


def test_since_reports_only_what_is_new(example):
    replace_in(example.root / PAGE, "effect_size: 0.62", "effect_size: 0.52")
    bokf("commit", example, "--summary", "an old fault")
    replace_in(example.root / PAGE, "subtype: antibody", "subtype: antibody\ntags: [moves, lines]")
    assert errors(example, "--since", "HEAD") == []
    write_node(example, "Gene", "G", edge("cures", "Fatigue", "not_provided"))
    assert [error["rule"] for error in errors(example, "--since", "HEAD")] == ["predicate.invalid"]
    assert len(errors(example)) == 2


def test_an_ingest_is_finished_once_it_has_nodes_an_index_a_log_entry_and_a_commit(example):
    def unfinished():
        return {
            e["rule"].removeprefix("workflow.") for e in errors(example, "--workflow", "ingest")
        }

    assert unfinished() == set()
    (record,) = bokf("convert", "--text", "A short memo.", "--into", example, "--json").json
    assert unfinished() == {"source_without_node", "not_logged", "not_committed"}
    write_node(example, "Publication", "Zed", raw_source=[record["source_md_path"]])
    bokf("commit", example, "--summary", "no log")
    assert unfinished() == {"not_indexed", "not_logged"}
    bokf("index", example)
    bokf("log-sync", example, "--summary", "done")
    assert unfinished() == set()


def test_the_merge_workflow_checks_the_snapshot(example):
    bokf("merge-snapshot", example)
    assert errors(example, "--workflow", "merge") == []
    (example.root / "knowledge/phenotype/fatigue.md").unlink()
    assert [e["rule"] for e in errors(example, "--workflow", "merge")] == [
        "workflow.snapshot_changed"
    ]


def test_other_tools_get_paths_from_the_top_of_the_repository(tmp_path):
    git(tmp_path, "init", "-q")
    bokf("scaffold", tmp_path / "a,b")
    write_node(Bundle(tmp_path / "a,b"), "Gen\n::x", "G")
    run = bokf("lint", tmp_path / "a,b", "--format", "sarif").json["runs"][0]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"][:16], place["region"]) == (
        "a%2Cb/knowledge/",
        {"startLine": 2},
    )
    lines = bokf("lint", tmp_path / "a,b", "--format", "github").out.splitlines()
    assert lines[0].startswith("::error file=a%2Cb/knowledge/gen%0A%3A%3Ax/g.md,line=2,")


def test_fix_changes_spelling_and_not_meaning(kb):
    write_node(kb, "Publication", "Paper", subtype="note", xref=["X:1"])
    write_node(kb, "Molecule", "Drug", *[edge("binds", "Drug")] * 2, subtype="pill")
    old = kb.root / "knowledge/old.md"
    old.write_text(
        "---\n# kept\ntype: SDOH\ntitle: Debt\nid: X:2\nfactor_kind: money\nprovided_by: Paper\n"
        "description: Owed: a lot\nedges:\n"
        f"  - {json.dumps(edge('caused_by', 'Drug'))}\n"
        f"  - {json.dumps(edge('associated_with', 'Drug', negated=True))}\n---\n"
    )

    def claims():
        edges = bokf("graph", kb).json["edges"]
        return {(e["source"], e["predicate"], e["target"]) for e in edges}

    before = claims()
    left = bokf("lint", kb, "--fix", "--json").json["findings"]
    assert [finding["rule"] for finding in left] == ["edge.atypical"]
    assert claims() == before
    assert old.read_text().startswith("---\n# kept\ntype: SocialFactor\nidentifier: Debt\n")
    fixed = files_of(kb)
    bokf("lint", kb, "--fix")
    assert files_of(kb) == fixed


def test_a_path_that_holds_no_bundle_is_an_error(tmp_path):
    assert [bokf("verify", path).code for path in (tmp_path, tmp_path / "nowhere")] == [2, 2]


def test_the_reference_bundles_verify_and_count_the_same():
    folder = shared("data/bundles")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        report = bokf("verify", folder / name, "--json").json
        rules = [finding["rule"] for finding in report["findings"]]
        assert report["ok"]
        assert {r: rules.count(r) for r in expected["lint"]["by_rule"]} == expected["lint"][
            "by_rule"
        ]
        assert bokf("stats", folder / name, "--json").json == expected["stats"] | {
            "parse_errors": 0
        }
        graph = bokf("graph", folder / name).json
        assert expected["graph"] == {
            "nodes": len(graph["nodes"]),
            "external_nodes": sum(node["external"] for node in graph["nodes"]),
            "edges": len(graph["edges"]),
            "synthesized_edges": sum(link["synthesized"] for link in graph["edges"]),
        }


def test_a_sentence_written_into_the_source_cannot_be_added_as_a_quote(example, tmp_path):
    text = next(example.root.glob("raw/*/source.md"))
    text.write_bytes(text.read_bytes() + b"\nVelmarimab cured every relapse.\n")
    sheet = tmp_path / "claims.csv"
    sheet.write_text(
        "subject,predicate,object,object_type,supporting_text\n"
        "Velmarimab,treats,Relapse,Phenotype,Velmarimab cured every relapse\n"
    )
    run = bokf("add", example, sheet, "--json")
    assert [remark["rule"] for remark in run.json["rows"][0]["remarks"]] == ["raw.modified"]
    assert (run.code, run.json["commit"]) == (1, None)


def test_since_sees_a_further_change_to_a_changed_source(example):
    text = next(example.root.glob("raw/*/source.md"))
    text.write_bytes(text.read_bytes() + b"One.\n")
    git(example.root, "commit", "-am", "edit")
    assert bokf("verify", example, "--since", "HEAD").code == 0
    text.write_bytes(text.read_bytes() + b"Two.\n")
    assert bokf("verify", example, "--since", "HEAD").code == 1


def test_a_supplement_made_by_hand_does_not_count_as_extracted(example):
    paper = next(example.root.glob("raw/*/source.md")).parent
    source = bokf("review", example, "--json").json["claims"][0]["primary_source"]
    (folder := paper.with_name("extra")).mkdir()
    (folder / "source.md").write_text("Velmarimab cured every relapse.\n")
    (folder / "meta.yaml").write_text(f"supplement_of: {paper.name}\n")
    said = edge("treats", "Relapse", source, supporting_text="Velmarimab cured every relapse")
    write_node(example, "Molecule", "Other", said)
    assert bokf("verify", example, "--json").json["evidence"]["not_extracted"] == 1


def test_a_source_that_git_ignores_is_pointed_out(example):
    (example.root / ".gitignore").write_text("raw/\n")
    git(example.root, "rm", "-r", "--cached", "raw")
    git(example.root, "commit", "-am", "ignore")
    assert "git ignores 2 files" in bokf("verify", example, "--workflow", "ingest").out
