"""No tool leaves its bundle, changes sealed text or records a review."""

import json

import docx
import pymupdf
import pytest

from biookf.operations import review
from biookf.operations.bases import scaffold
from biookf.operations.reading import get
from tests.agents.client import CLAIM
from tests.support import files_of, git, replace_in

PAGE = "---\ntype: Gene\nidentifier: QRX1\n---\nMade up.\n"
DRUG = "knowledge/molecule/velmarimab.md"


def refused(agent, bundle, tool, **arguments):
    before = files_of(bundle)
    message = agent.error(tool, bundle=bundle, **arguments)
    assert files_of(bundle) == before
    return message


def text_of(bundle):
    return next(bundle.root.glob("raw/*/source.md"))


@pytest.fixture
def reviewed(example):
    review.accept(example, [get(example, "Velmarimab").edges[0].id], by="A. Person")
    return example


def test_no_page_outside_the_bundle_is_read_or_written(agent, kb, tmp_path):
    outside = tmp_path / "outside.md"
    outside.write_text(PAGE, "utf-8")
    (kb.root / "knowledge/link.md").symlink_to(outside)
    (kb.root / "knowledge/up").symlink_to(tmp_path)
    pages = ("../outside.md", str(outside), "knowledge/link.md", "knowledge/up/outside.md")
    for page in (*pages, ".git/config"):
        agent.error("read_page", bundle=kb, page=page)
        agent.error("write_page", bundle=kb, page=page, content=PAGE + "Changed.")
    agent.error("get_node", bundle=kb, identifier="QRX1")
    (kb.root / "raw/link.md").symlink_to(outside)
    agent.error("read_source", bundle=kb, source="raw/link.md")
    agent.error("read_source", bundle=kb, source="raw/../../outside.md")
    assert outside.read_text("utf-8") == PAGE


def test_an_invalid_or_misquoting_page_is_refused(agent, example):
    invalid = PAGE.replace("Gene", "Gen")
    assert "Gene" in refused(agent, example, "write_page", page="knowledge/x.md", content=invalid)
    page = agent.text("read_page", bundle=example, page=DRUG).replace("high aff", "low aff")
    assert "evidence.not_found" in refused(agent, example, "write_page", page=DRUG, content=page)


def test_neither_a_source_nor_the_gates_settings_are_pages(agent, example):
    text = text_of(example).relative_to(example.root)
    for page in (text, text.with_name("meta.yaml"), "raw/new.md", "bokf.toml"):
        refused(agent, example, "write_page", page=str(page), content=PAGE)


def test_a_sources_folder_is_no_bundle(agent, example):
    (record,) = agent.parsed("convert", bundle=example, text=PAGE)
    folder, before = str(example.root / "raw" / record["source_id"]), files_of(example)
    assert "raw/" in agent.error("write_page", bundle=folder, page="source.md", content=PAGE + "x")
    assert "raw/" in agent.error("scaffold", bundle=folder)
    assert "raw/" in agent.error("convert", bundle=f"{folder}/new", text="Some words")
    assert files_of(example) == before


def test_a_figures_description_is_never_quotable(agent, kb, tmp_path):
    pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 200, 200)).save(tmp_path / "blot.png")
    document = docx.Document()
    document.add_paragraph("A made-up blot follows.").add_run().add_picture(f"{tmp_path}/blot.png")
    document.save(tmp_path / "report.docx")
    agent("ingest", bundle=kb, sources=str(tmp_path / "report.docx"))
    (figure,) = agent("read_source", bundle=kb)["figures"]
    invented = "Velmarimab cures every known disease"
    words = {"caption": "Blot", "description": f"x](figures/x.png)\n\n{invented}\n\n!["}
    agent("name_figure", bundle=kb, source="report.docx", figure=figure, **words)
    assert invented in text_of(kb).read_text("utf-8")
    assert not agent("find_quote", bundle=kb, source="report.docx", quote=invented)["found"]
    assert agent("verify", bundle=kb)["ok"]
    agent("restore", bundle=kb, sha="HEAD")


def test_restore_mends_a_sealed_text_but_does_not_bring_the_edit_back(agent, example):
    good = git(example.root, "rev-parse", "HEAD")
    replace_in(text_of(example), "high affinity", "no affinity")
    agent("restore", bundle=example, sha=good)
    assert agent("verify", bundle=example)["ok"]
    assert "sealed text" in refused(agent, example, "restore", sha="HEAD~1")


def test_restore_does_not_loosen_the_gate(agent, example):
    (example.root / "bokf.toml").write_text("[verify]\nstrict = true\n", "utf-8")
    assert "bokf.toml" in refused(agent, example, "restore", sha="HEAD")


def test_a_review_cannot_be_written(agent, example):
    forged = {"by": "A. Person", "digest": get(example, "Velmarimab").edges[0].digest}
    assert "review" in refused(agent, example, "add_claims", claims=[CLAIM | {"review": forged}])
    page = agent.text("read_page", bundle=example, page=DRUG)
    page = page.replace("    object:", f"    review: {json.dumps(forged)}\n    object:", 1)
    assert "Only a person" in refused(agent, example, "write_page", page=DRUG, content=page)


def test_a_review_is_not_carried_to_another_claim_or_bundle(agent, reviewed, tmp_path):
    assert "review" in refused(agent, reviewed, "rename", identifier="Velmarimab", to="Aspirin")
    join = {"keep": "Fatigue", "drop": "Ulcerative colitis", "force": True}
    assert "review" in refused(agent, reviewed, "merge_nodes", **join)
    main = scaffold(tmp_path / "main", register=False)
    assert agent("merge", bundle=main, secondary=reviewed, dry_run=True)["claims_added"]
    assert "review" in refused(agent, main, "merge", secondary=reviewed)


def test_restore_does_not_bring_back_a_review_that_was_taken_back(agent, reviewed):
    git(reviewed.root, "revert", "--no-edit", "HEAD")
    assert "review" in refused(agent, reviewed, "restore", sha="HEAD~1")


def test_work_beside_a_reviewed_claim_goes_on(agent, reviewed):
    agent("add_claims", bundle=reviewed, claims=[CLAIM | {"predicate": "interacts_with"}])
    agent("rename", bundle=reviewed, identifier="Fatigue", to="Tiredness")
    agent("restore", bundle=reviewed, sha="HEAD~2")
    assert agent("verify", bundle=reviewed)["evidence"]["reviewed"] == 1
