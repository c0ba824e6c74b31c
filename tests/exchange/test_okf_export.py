import json
import shutil
import subprocess

import pytest

from biookf.operations.okf import view_data
from tests.exchange.reading import claims_of
from tests.support import bokf, edge, write_node


def concepts(bundle, folder):
    assert bokf("export", bundle, "--format", "okf", "--out", folder).code == 0
    check = bokf("okf", "check", folder)
    assert check.code == 0, check.err
    return {concept["title"]: concept for concept in view_data(folder)["concepts"]}


def test_claims_are_cited_prose_and_links_hold(varied, tmp_path):
    body = "It [[treats:: A Disease | primary_source=Paper]], as [IL6](../gene/il6.md) may."
    write_node(varied, "Food", "Tea [green]", body=body)
    found = concepts(varied, tmp_path / "out")
    drug = found["Drug"]
    assert r"=SUM(A1) \<b>is\</b> \*text\*" in drug["body"]
    assert "retracted" in drug["body"] and found["Withdrawn paper"]["status"] == "deprecated"
    assert drug["sources"][0]["resource"] == "https://doi.org/10.5555/made.up"
    assert found["Trisomy 21"]["links"] == [drug["id"]]
    assert {"gene/il6", "disease/a-disease"} <= set(found["Tea [green]"]["links"])


def test_only_what_a_person_reviewed_is_verified(kb, tmp_path):
    write_node(kb, "Publication", "Paper")
    write_node(kb, "Disease", "Fever")
    write_node(kb, "Molecule", "Whole", edge("treats", "Fever"))
    write_node(kb, "Molecule", "Part", edge("treats", "Fever"), edge("prevents", "Fever"))
    for name, claim_id in claims_of(kb):
        if "treats" in name:
            assert bokf("review", kb, "--accept", claim_id, "--by", "A Curator").code == 0
    found = concepts(kb, tmp_path / "out")
    reviewed = [title for title, concept in found.items() if concept["trust"] == "human-reviewed"]
    assert sorted(reviewed) == ["Part (reviewed claims)", "Whole"]
    assert found["Whole"]["metadata"]["verified"][0]["by"] == "human:A-Curator"
    assert "prevents" not in found["Part (reviewed claims)"]["body"]


def test_no_full_text_is_exported(example, tmp_path):
    bodies = "".join(concept["body"] for concept in concepts(example, tmp_path / "out").values())
    (text,) = (file.read_text() for file in example.root.glob("raw/*/source.md"))
    assert "(page 1)" in bodies and max(text.splitlines(), key=len) not in bodies


def test_a_second_export_replaces_the_first_and_nothing_else(kb, tmp_path):
    gone = write_node(kb, "Gene", "Gone")
    write_node(kb, "Disease", "Kept")
    concepts(kb, out := tmp_path / "out")
    gone.unlink()
    assert list(concepts(kb, out)) == ["Kept"]
    (out / "mine.md").write_text("My notes")
    assert bokf("export", kb, "--format", "okf", "--out", out).code == 2


def test_okflint_accepts_the_export(varied, tmp_path):
    if not shutil.which("okflint"):
        pytest.skip("okflint, which needs Python 3.12, is not on the PATH")
    concepts(varied, tmp_path / "out")
    reserved = {"index": "index.md", "log": "log.md"}
    manifest = {
        "okf_version": "0.2",
        "base": {"name": "test", "roots": [{"path": "out"}], "reserved_files": reserved},
        "hygiene": dict.fromkeys(("broken_links", "okf_v02_shapes", "legacy_forms"), "error"),
    }
    (tmp_path / "okf-base.yaml").write_text(json.dumps(manifest))
    done = subprocess.run(["okflint", "validate"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
