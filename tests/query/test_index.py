"""The indexes are a cache: whatever happened to them, they answer like new ones."""

import json
import os
import random
import shutil
import subprocess

import pytest

from biookf.model import progress
from biookf.operations.bundle import Bundle
from biookf.operations.query import contradictions, query
from biookf.operations.search import search, search_claims, search_sources
from tests.support import BOKF, bokf, edge, git, write_node

NAMES = ["IL-6", "Aspirin", "Gout", "Fever", "Rash", "CD4+ cell", "Statin", "Asthma"]
WORDS = ["joint", "pain", "acute", "dose", "liver", "IL6", "fever"]
QUERIES = ["joint pain", "what treats gout?", "il 6", "alias1", "treats", "acute fever dose"]


def answers(bundle):
    with bundle.graph():
        searches = (search, search_claims, search_sources)
        found = [find(bundle, text, 3) for find in searches for text in QUERIES]
        found += [search(bundle, "pain", predicate="treats"), contradictions(bundle)]
        return [each.as_json() for each in (*found, query(bundle, "?a treats ?b"))]


def cold(bundle, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(bundle.root, scratch, ignore=shutil.ignore_patterns(".bokf", ".git"))
    return answers(Bundle(scratch))


class Editor:
    def __init__(self, bundle, seed):
        self.bundle, self.root, self.chance = bundle, bundle.root, random.Random(seed)

    def prose(self):
        return " ".join(self.chance.choices(WORDS, k=self.chance.choice([1, 1, 5, 60])))

    def write(self, name=None):
        pick = self.chance.choice
        predicates = ["treats", "treats", "not_treats", "associated_with"]
        edges = [edge(pick(predicates), pick(NAMES), pick(NAMES)) for _ in range(pick(range(9)))]
        more = {"synonyms": [f"alias{pick(range(3))}"], "body": self.prose()}
        write_node(self.bundle, "Molecule", name or pick(NAMES), *edges, **more)

    def write_source(self):
        file = self.root / "raw" / f"paper{self.chance.randrange(4)}" / "source.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n\n".join(f"Then {self.prose()}." for _ in range(4)))

    def some_file(self):
        return self.chance.choice(sorted(self.root.glob("[kr]*/*/*.md")))

    def rename(self):
        file = self.some_file()
        file.rename(file.with_name(f"moved{self.chance.randrange(3)}.md"))

    def delete(self):
        self.some_file().unlink()

    def commit(self):
        git(self.root, "add", "-A")
        git(self.root, "commit", "--allow-empty", "-m", "Edit")

    def check_out(self):
        self.commit()
        history = git(self.root, "log", "--format=%H", "--topo-order").split()
        git(self.root, "checkout", "--detach", self.chance.choice(history))


@pytest.mark.parametrize("seed", range(3))
def test_cached_answers_equal_cold_ones_after_any_edits(bare, tmp_path, seed):
    editor = Editor(bare, seed)
    git(bare.root, "init")
    for name in NAMES:
        editor.write(name)
        editor.write_source()
    editor.commit()
    assert all(answers(bare)[:3])
    actions = [editor.write, editor.write_source, editor.rename, editor.delete, editor.check_out]
    for action in editor.chance.sample([*actions, editor.write, editor.write], 7):
        action()
        assert answers(bare) == cold(bare, tmp_path / "cold"), action.__name__


def test_ties_fall_alike_however_the_index_grew(bare, tmp_path):
    for name in ("Zeta", "Beta", "Mu"):
        write_node(bare, "Molecule", name, *(edge("treats", "Gout") for _ in range(60)))
        kept_up = answers(bare)
    assert kept_up == cold(bare, tmp_path / "cold")


def test_after_an_edit_only_that_file_is_indexed(clinic):
    search(clinic, "gout")
    write_node(clinic, "Disease", "Gout")
    told = set()
    token = progress.listener.set(lambda label, done, total: told.add((label, total)))
    try:
        assert search(clinic, "gout")[0].identifier == "Gout"
    finally:
        progress.listener.reset(token)
    assert ("Indexing nodes", 1) in told


@pytest.mark.parametrize("damage", ["cut", "flip", "remove"])
@pytest.mark.parametrize("pattern", ["*.idx", "meta.json", "held", "seal"])
def test_a_damaged_index_is_rebuilt_unasked(clinic, pattern, damage):
    before = search(clinic, "arthritis")
    file = next((clinic.root / ".bokf" / "cache" / "nodes").glob(pattern))
    content = file.read_bytes()
    if damage == "remove":
        file.unlink()
    else:
        file.write_bytes(content[:5] if damage == "cut" else bytes(b ^ 0x81 for b in content))
    assert search(clinic, "arthritis") == before


def test_an_interrupted_update_leaves_no_trace(clinic, tmp_path):
    answers(clinic)
    for name in NAMES:
        write_node(clinic, "Disease", name, body="joint pain")

    def interrupt(label, done, total):
        if label.startswith("Indexing") and done == 4:
            raise KeyboardInterrupt

    token = progress.listener.set(interrupt)
    with pytest.raises(KeyboardInterrupt):
        search(clinic, "pain")
    progress.listener.reset(token)
    assert answers(clinic) == cold(clinic, tmp_path / "cold")


def test_processes_that_search_at_once_all_get_the_answer(clinic):
    command = [*BOKF, "search", str(clinic.root), "arthritis", "--claims", "--json"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    printed = [json.loads(process.communicate()[0]) for process in running]
    assert printed == [search_claims(clinic, "arthritis").as_json()] * 4


def test_an_open_graph_follows_what_another_process_indexed(clinic):
    with clinic.graph():
        assert search(clinic, "gout") == []
        write_node(clinic, "Disease", "Gout")
        subprocess.run([*BOKF, "search", str(clinic.root), "gout"], check=True, capture_output=True)
        assert search(clinic, "gout")[0].identifier == "Gout"


def test_a_read_only_bundle_is_searched_without_writing(clinic):
    os.chmod(clinic.root, 0o555)
    try:
        assert bokf("search", clinic, "actemra", "--json").json[0]["identifier"] == "Tocilizumab"
        assert not (clinic.root / ".bokf").exists()
    finally:
        os.chmod(clinic.root, 0o755)


def test_an_empty_bundle_has_no_results(bare):
    assert [search(bare, "x"), search_claims(bare, "x"), search_sources(bare, "x")] == [[]] * 3
