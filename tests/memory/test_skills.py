from datetime import date

import pytest

from biookf.operations import okf
from biookf.operations.skill import load_skill
from tests.support import bokf, replace_in

SKILL = """---
name: assay-notes
description: "How we run the assay --- and when: always."
allowed-tools: [Read, Grep]
version: 2
brain-skill-bundle:
  spec_version: "0.1.0"
  tenant: {id: lab, display_name: The Lab}
  audience: client_safe
  provenance:
    sources: [{type: gmail, thread_ids: [private-thread]}]
    last_updated: 2026-02-01T09:00:00Z
  validity: {valid_from: 2026-01-01, valid_to: 2026-06-30}
  evolution: {schema_version: 1.0, confidence: 0.92}
---
# The assay
"""


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "notes.skill.md").write_text(SKILL)
    return file


def test_its_blocks_are_typed(file):
    scope = load_skill(file)[0].scope
    assert (scope.tenant.id, scope.validity.valid_to) == ("lab", date(2026, 6, 30))
    assert scope.provenance.sources[0].thread_ids == ["private-thread"]
    assert "0.92" in bokf("skill", "show", file).out


@pytest.mark.parametrize(
    ("option", "fits", "does_not"),
    [
        ("--tenant", "lab", "other"),
        ("--audience", "internal", "public"),
        ("--as-of", "2026-06-30", "2026-07-01"),
        ("--as-of", "2026-01-01", "2025-12-31"),
    ],
)
def test_a_skill_that_does_not_apply_is_refused(file, option, fits, does_not):
    for command in ("validate", "show", "plain"):
        assert bokf("skill", command, file, option, fits).code == 0
        refused = bokf("skill", command, file, option, does_not)
        assert (refused.code, refused.out) == (1, "") and does_not in refused.err


def test_without_an_audience_it_is_internal(file):
    replace_in(file, "  audience: client_safe\n", "")
    assert bokf("skill", "show", file, "--audience", "client_safe").code == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("client_safe", "everyone", "line 9: brain-skill-bundle.audience"),
        ("0.92", "92", "confidence"),
        ("2026-06-30", "2025-06-30", "lies before"),
        ("2026-06-30", "30/06/2026", "write a date like"),
        ("assay-notes", "../Notes", "name"),
        ("brain-skill-bundle", "other", "missing_key"),
    ],
)
def test_a_fault_is_named(file, old, new, cause):
    replace_in(file, old, new)
    run = bokf("skill", "validate", file)
    assert run.code == 1 and cause in run.err


def test_a_misspelled_limit_is_pointed_out(file):
    replace_in(file, "valid_to", "valid_until")
    assert "`valid_until` has no effect" in bokf("skill", "validate", file).err


def test_the_plain_skill_and_the_starters_pass_the_reference_validator(file, tmp_path):
    skills_ref = pytest.importorskip("skills_ref")
    assert bokf("skill", "plain", file, "--out", tmp_path).code == 0
    assert skills_ref.validate(tmp_path / "assay-notes") == []
    read = skills_ref.read_properties(tmp_path / "assay-notes")
    assert (read.description, read.allowed_tools) == (load_skill(file)[0].description, "Read Grep")
    assert read.metadata["brain-skill-bundle.audience"] == "client_safe"
    assert "private-thread" not in (tmp_path / "assay-notes/SKILL.md").read_text()
    okf.init(tmp_path / "brain")
    assert skills_ref.validate(tmp_path / "brain/skills/okf") == []


def test_plain_does_not_overwrite_the_bundle(tmp_path):
    (folder := tmp_path / "assay-notes").mkdir()
    (folder / "SKILL.md").write_text(SKILL)
    assert bokf("skill", "plain", folder, "--out", tmp_path).code == 2
    assert (folder / "SKILL.md").read_text() == SKILL
