import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from biookf import verify
from biookf.operations.experience import create_experience, list_categories, validate_experiences
from tests.support import bokf, replace_in, shared

LESSON = {
    "domain": "curation",
    "title": "Quote: rows whole",
    "description": "When a file has --- in it.",
    "keywords": "tables, 007",
    "objective": "Cite a table.",
    "trap": "One cell is no quote.",
    "insight": "A row is a sentence.",
    "validated_path": "Copy its cells.",
}


def create(root, **changes):
    return create_experience(root, **LESSON | changes)


def test_an_agent_records_finds_and_reads_an_experience_beside_a_bundle(kb, monkeypatch):
    monkeypatch.chdir(kb.root)
    assert bokf("experience", "list-categories").code == 1
    flags = [
        word for key, value in LESSON.items() for word in (f"--{key.replace('_', '-')}", value)
    ]
    made = bokf("experience", "create-experience", *flags, "--checklist-item", "It verifies.")
    (category,) = yaml.safe_load(bokf("experience", "list-categories").out)["categories"]
    listed = bokf("experience", "get-frontmatter", "--category", category["id"])
    (found,) = yaml.safe_load(listed.out)["experiences"]
    assert found["id"] in made.out and found["file_path"] in made.out
    assert (found["title"], found["keywords"]) == (LESSON["title"], ["tables", "007"])
    text = bokf("experience", "read-experience", "--id", found["id"]).out
    assert text == (kb.root / found["file_path"]).read_text() and "- [ ] It verifies." in text
    assert bokf("experience", "validate").code == 0 and verify(kb).ok
    assert bokf("experience", "read-experience", "--id", "../INDEX").code == 1
    assert bokf("experience", "get-frontmatter", "--category", "*").code == 1


def test_overlapping_writers_get_their_own_ids_and_each_heading_stands_once(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda n: create(tmp_path, domain=f"area-{n % 3}"), range(12)))
    assert len({created.id for created in made}) == 12
    assert len(list_categories(tmp_path)) == 3 and validate_experiences(tmp_path).findings == []
    assert (tmp_path / "experiences/INDEX.md").read_text().count("## Category") == 3


def test_the_id_of_a_deleted_experience_is_not_given_out_again(tmp_path):
    first = create(tmp_path)
    (tmp_path / first.file_path).unlink()
    assert create(tmp_path).id > first.id


@pytest.mark.parametrize(
    "change", [{"domain": "../up"}, {"description": "x" * 1025}, {"trap": " "}, {"keywords": ","}]
)
def test_an_invalid_experience_is_not_written(tmp_path, change):
    with pytest.raises(Exception, match="was not recorded"):
        create(tmp_path, **change)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("complexity: medium", "complexity: hard", "invalid_complexity"),
        ("created_at", "created", "missing_key"),
        ("## 2. The Trap", "## Trap", "missing_heading"),
        ("## 1. Objective", "## 4. Validated Path\nx\n## 1. Objective", "heading_order"),
        ("> **Core Principle:**", ">", "missing_principle"),
        ("-0001", "-0002", "not_indexed"),
    ],
)
def test_validation_names_the_fault(tmp_path, old, new, rule):
    replace_in(tmp_path / create(tmp_path).file_path, old, new)
    assert [f.rule for f in validate_experiences(tmp_path).findings if f.severity == "error"] == [
        rule
    ]


def test_the_formats_own_library_is_valid_and_keeps_its_lines_when_it_grows(tmp_path):
    root = shutil.copytree(shared("data/orf"), tmp_path / "orf", copy_function=shutil.copyfile)
    for folder in (root, *root.glob("**/")):
        folder.chmod(0o755)
    before = (root / "experiences/INDEX.md").read_text().splitlines()
    made = create(root, domain="python-scripting")
    after = (root / "experiences/INDEX.md").read_text().splitlines()
    updated, entry = (line for line in after if line not in before)
    assert updated.startswith("last_updated") and made.id in entry
    assert "Astropy" in after[after.index(entry) - 1] and validate_experiences(root).ok
