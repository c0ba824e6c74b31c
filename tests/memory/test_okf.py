import subprocess
from datetime import UTC, datetime

import pytest

from biookf.operations import okf
from tests.support import bokf, git, shared

COMPUTATION = "type: Attested Computation\nruntime: sql\n"
CODE = "# Computation\n\n    SELECT 1\n"


def bundle(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def concept(keys="", body=""):
    return f"---\n{'' if keys.startswith('type') else 'type: Note' + chr(10)}{keys}\n---\n{body}"


def rules(folder):
    return [finding.rule for finding in okf.validate(folder).findings]


@pytest.mark.parametrize(
    ("path", "text", "rule"),
    [
        ("a.md", "# No frontmatter", "missing_frontmatter"),
        ("a.md", "---\n---\n", "missing_frontmatter"),
        ("a.md", "---\ntype: [\n---\n", "invalid_frontmatter"),
        ("a.md", concept("title: Trial: phase 3"), "invalid_frontmatter"),
        ("a.md", b"---\ntype: \xe9\n---\n", "invalid_frontmatter"),
        ("a.md", "---\ntype: ' '\n---\n", "missing_type"),
        (
            "sub/index.md",
            "---\nokf_version: '0.2'\n---\n# A\n* [a](a.md)",
            "invalid_index_frontmatter",
        ),
        ("index.md", "# A\n* [a](a.md)\nProse", "invalid_index_structure"),
        ("index.md", "# A\n# B\n* [a](a.md)", "invalid_index_structure"),
        ("log.md", "# Log\n## 2026-01-01\n", "invalid_log_structure"),
        ("log.md", "# Log\n## 2026-02-30\n* x", "invalid_log_date"),
        ("log.md", "# Log\n## 2026-01-01\n* x\n## 2026-01-02\n* y", "invalid_log_order"),
    ],
)
def test_a_breach_of_conformance_fails_validate(tmp_path, path, text, rule):
    run = bokf("okf", "validate", bundle(tmp_path, {path: text}))
    assert (run.code, run.out, rules(tmp_path)) == (1, "", [rule])
    assert run.err.startswith(f"ERROR {path} [{rule}] ")


@pytest.mark.parametrize(
    ("keys", "body", "rule"),
    [
        ("status: final", "", "invalid_status"),
        ("stale_after: 2001-01-01", "", "stale_concept"),
        ("generated: {by: a/1, at: 2026-01-01T09:00:00}", "", "invalid_datetime"),
        ("generated: {by: some one}", "", "invalid_actor"),
        ("generated: me", "", "invalid_event"),
        ("verified: true", "", "invalid_verified"),
        ("verified: {by: 'human:a'}", "", "missing_datetime"),
        ("sources: x", "", "invalid_sources"),
        ("sources: [x]", "", "invalid_source"),
        ("sources: [{id: a}]", "", "missing_source_resource"),
        ("sources: [{id: [], resource: x}]", "", "invalid_source_id"),
        ("sources: [{id: a, resource: x}, {id: a, resource: y}]", "", "duplicate_source_id"),
        ("sources: [{resource: x, usage_count: -1}]", "", "invalid_usage_count"),
        ("usage_window: {from: 2026-01-01}", "", "invalid_usage_window"),
        ("sources: []", "Said.[^a]\n\n[^a]: word", "unmatched_source_footnote"),
        ("", "[gone](/gone.md#part)", "broken_link"),
        ("sources: [{resource: data/gone.csv}]", "", "missing_local_path"),
        ("type: Attested Computation", CODE, "missing_runtime"),
        (COMPUTATION + "parameters: x", CODE, "invalid_parameters"),
        (COMPUTATION + "parameters: [{name: a, type: t, required: 1}]", CODE, "invalid_parameter"),
        (
            COMPUTATION + "parameters: [&p {name: a, type: t, required: true}, *p]",
            CODE,
            "duplicate_parameter",
        ),
        (COMPUTATION + "computation: a.md", CODE, "duplicate_computation"),
        (COMPUTATION, "# Other\n\n    SELECT 1", "invalid_inline_computation"),
        (COMPUTATION + "executor: x", CODE, "invalid_executor"),
        (COMPUTATION + "attester: {}", CODE, "invalid_attester"),
        (COMPUTATION + "executor: {resource: a.md, receipt: x}", CODE, "invalid_receipt"),
    ],
)
def test_any_other_fault_fails_only_check(tmp_path, keys, body, rule):
    okf.index(bundle(tmp_path, {"a.md": concept(keys, body)}))
    assert rules(tmp_path) == [rule]
    assert okf.validate(tmp_path).ok and not okf.validate(tmp_path, strict=True).ok


def test_what_real_bundles_do_is_read_leniently(tmp_path):
    sources = """sources:
  - {resource: top.md, author: 'team:data', last_modified: 2026-01-01}
  - {resource: all queries of the A/B test. In May}"""
    files = {
        "top.md": "\ufeff" + concept("unknown: 1").replace("\n", "\r\n"),
        "sub/a b.md": concept(sources, "`[x](gone.md)` and `[^a-z]`"),
        "sub/c.md": concept("", "[a](a%20b.md) [top](/top.md) [web](https://example.org) [up](#x)"),
        "log.md": "---\ntype: Log\n---\n# History\n\n## 2026-01-01\n\n- one\n  line more\n",
        ".hidden/notes.md": "no concept",
    }
    assert rules(bundle(tmp_path, files)) == []


def test_the_bundles_of_the_formats_authors_validate():
    folders = list(shared("data/okf").iterdir())
    assert len(folders) == 4 and all(okf.validate(folder).ok for folder in folders)


def test_indexes_are_written_as_the_format_says_and_only_when_they_differ(tmp_path):
    files = {
        "index.md": "---\nokf_version: 0.10\n---\n# Old\n* [x](x.md)\n",
        "b.md": concept("title: beta [2]\ndescription: Second."),
        "a (1).md": concept("title: Zeta"),
        "one/deep/c.md": concept("type: api\ndescription: The only one."),
        "two/d.md": concept(),
        "none/index.md": "# Surplus\n* [x](x.md)\n",
    }
    bundle(tmp_path, files)
    assert bokf("okf", "index", "--check", tmp_path).code == 1
    assert (tmp_path / "index.md").read_text() == files["index.md"]
    assert okf.index(tmp_path).removed == ["none/index.md"]
    assert (tmp_path / "index.md").read_text() == (
        '---\nokf_version: "0.10"\n---\n\n'
        "# Note\n\n* [beta \\[2\\]](b.md) - Second.\n* [Zeta](a%20%281%29.md)\n\n"
        "# Subdirectories\n\n* [one](one/index.md) - The only one.\n"
        "* [two](two/index.md) - Contains 1 indexed items.\n"
    )
    assert okf.index(tmp_path).written == [] and bokf("okf", "check", tmp_path).code == 0


def test_index_leaves_a_biookf_bundle_alone_and_a_missing_folder_is_a_finding(kb, tmp_path):
    assert "bokf index" in bokf("okf", "index", kb).err and (kb.root / "index.md").exists()
    for command in ("validate", "check", "index"):
        run = bokf("okf", command, tmp_path / "gone")
        assert run.code == 1 and "[missing_bundle]" in run.err


def test_a_viewer_gets_trust_staleness_links_and_the_files_that_failed(tmp_path):
    limit = "stale_after: 2026-01-01T01:00:00+01:00"
    files = {
        "a.md": concept(f"verified: {{by: 'human:a'}}\n{limit}", "[b](sub/b.md)"),
        "sub/b.md": concept("verified: [{by: bot/1}]", "# Citations\n\n- [x](https://example.org)"),
        "bad.md": "text",
    }
    data = okf.view_data(bundle(tmp_path, files), now=datetime(2026, 1, 1, tzinfo=UTC))
    a, b = data["concepts"]
    assert (a["trust"], a["stale"], a["links"]) == ("human-reviewed", True, ["sub/b"])
    assert (b["trust"], b["stale"], b["backlinks"]) == ("machine-confirmed", False, ["a"])
    assert b["sources"] == [{"resource": "https://example.org"}]
    assert [error["path"] for error in data["errors"]] == ["bad.md"]


def test_a_new_brain_passes_its_own_hook_which_stops_a_bad_memory(tmp_path):
    bundle(tmp_path, {"AGENTS.md": "mine"})
    assert list(okf.init(tmp_path).skipped) == ["AGENTS.md"]
    assert (tmp_path / "AGENTS.md").read_text() == "mine"
    template = (tmp_path / "skills/okf/templates/concept.md").read_text()
    okf.index(bundle(tmp_path / "brain", {"first.md": template}))
    git(tmp_path, "add", "-A")
    git(tmp_path, "commit", "-m", "Start")
    git(bundle(tmp_path, {"brain/bad.md": "no type"}), "add", "-A")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        git(tmp_path, "commit", "-m", "Bad")
    assert "missing_frontmatter" in refusal.value.stderr
    assert okf.init(tmp_path).written == []
