"""Each promise of a merge, over generated pairs of bundles."""

import os
import re
import shutil
from dataclasses import dataclass

import pytest

from biookf.curate.links import linked_paths
from biookf.merge.secondary import Secondary
from biookf.model.names import name_key
from biookf.operations.bundle import Bundle
from biookf.operations.history import log, log_sync, restore
from biookf.operations.merge import merge
from biookf.operations.rename import rename
from biookf.operations.verify import verify
from tests.merge.pairs import Side, make_side
from tests.support import files_of, git

SEEDS = range(int(os.environ.get("BIOOKF_MERGE_SEEDS", "3")))


def nodes_of(bundle):
    return {node.identifier: node for node in Secondary(bundle.root).nodes}


def everything_in(folder):
    return {file: file.stat().st_mtime_ns for file in (folder, *folder.rglob("*"))}


@dataclass
class Case:
    main: Bundle
    secondary: Side
    ours: dict
    files: dict
    commit: str
    untouched: dict

    def __post_init__(self):
        self.theirs = nodes_of(self.secondary.bundle)
        self.report = merge(self.main, self.secondary.bundle)
        self.after = nodes_of(self.main)

    def home(self, name):
        """The node that a node of the secondary has become."""
        (found,) = (n for n in self.after.values() if self.theirs[name].tags[1] in n.tags)
        return found

    def counterparts(self, edge):
        """The edges of the result that say what an edge of the secondary said."""
        subject, target, source = (
            self.home(name).identifier for name in (edge.subject, edge.object, edge.source)
        )
        turned = {(target, subject)} if edge.predicate == "associated_with" else set()
        return [
            other
            for node in self.after.values()
            for other in node.edges
            if (other.subject, other.object) in {(subject, target), *turned}
            and (other.predicate, other.source) == (edge.predicate, source)
            and plain(other) == plain(edge)
        ]

    def copy(self, folder):
        return Bundle(shutil.copytree(self.main.root, folder / "main"))


def plain(edge):
    named = {"primary_source": None, "review": None, "figure": "figure" in edge.data}
    return edge.data | named


@pytest.fixture(scope="module", params=SEEDS)
def case(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    main = make_side(folder, "ours", 2 * request.param).bundle
    secondary = make_side(folder, "theirs", 2 * request.param + 1)
    shutil.rmtree(secondary.bundle.root / ".bokf")
    commit = log_sync(main, "manual", "start").commit
    untouched = everything_in(secondary.bundle.root)
    return Case(main, secondary, nodes_of(main), files_of(main), commit, untouched)


def test_the_main_bundle_stays_canonical(case):
    for name, before in case.ours.items():
        after = case.after[name]
        assert (after.path, after.type) == (before.path, before.type)
        for key in "subtype", "description", "in_taxon":
            assert getattr(before, key) in (None, getattr(after, key))
        assert before.extra.items() <= after.extra.items()
        assert after.body.startswith(before.body)
        assert {e.digest for e in before.edges} <= {e.digest for e in after.edges}
        assert {e.digest for e in before.edges if e.reviewed} <= {
            e.digest for e in after.edges if e.reviewed
        }
    raw = {path: content for path, content in case.files.items() if path.startswith("raw/")}
    assert raw.items() <= files_of(case.main).items()


def test_the_secondary_is_never_written_to(case):
    assert everything_in(case.secondary.bundle.root) == case.untouched


def test_only_the_same_things_are_joined_and_all_of_them(case):
    truths = [[tag for tag in node.tags if tag.startswith("thing")] for node in case.after.values()]
    assert all(len(tags) == 1 for tags in truths)
    assert len(truths) == len({tags[0] for tags in truths})
    assert all(match.reason for match in case.report.matches)


def test_no_name_value_or_text_is_lost(case):
    for name, node in case.theirs.items():
        home = case.home(name)
        assert set(node.names) <= set(home.names)
        assert set(node.xref) <= set(home.xref)
        others = [(v["key"], v["value"]) for v in home.extra.get("other_values", ())]
        for key, value in {"description": node.description, **node.extra}.items():
            kept = home.extra.get(key) or getattr(home, key)
            assert value in (None, kept) or (key, value) in others
        if node.subtype:
            kinds = [home.subtype, *(value for key, value in others if key == "subtype")]
            assert name_key(node.subtype)[:5] in [name_key(kind)[:5] for kind in kinds]
        assert set(re.findall(r"Remark \w+", node.body)) <= set(
            re.findall(r"Remark \w+", home.body)
        )
    reported = {(clash.node, clash.key) for clash in case.report.conflicts}
    assert reported == {
        (name, value["key"])
        for name, node in case.after.items()
        for value in node.extra.get("other_values", ())
    }


def test_no_claim_is_lost_and_reviews_keep_their_state(case):
    edges = [edge for node in case.theirs.values() for edge in node.edges]
    for edge in edges:
        found = case.counterparts(edge)
        assert found
        if edge.reviewed and all(e.data.get("review", {}).get("digest") != "lapsed" for e in found):
            assert any(other.reviewed for other in found)
    after = [edge for node in case.after.values() for edge in node.edges]
    before = [edge for node in case.ours.values() for edge in node.edges]
    assert sum(e.reviewed for e in after) <= sum(e.reviewed for e in (*before, *edges))
    assert len(after) == len(before) + case.report.claims_added
    assert len(edges) == case.report.claims_added + case.report.claims_identical


def test_no_raw_file_is_lost_and_no_original_is_doubled(case):
    after = files_of(case.main)
    for path, content in files_of(case.secondary.bundle).items():
        if path.startswith("raw/") and not path.endswith("meta.yaml"):
            assert content in after.values()
    originals = [content for path, content in after.items() if path.endswith("original.pdf")]
    assert len(originals) == len(set(originals))


def test_every_link_leads_to_the_same_thing_as_before(case):
    by_path = {node.path: node for node in case.after.values()}
    theirs, files = files_of(case.secondary.bundle), files_of(case.main)
    for name, node in case.theirs.items():
        home = case.home(name)
        for mark, target in re.findall(r"(Remark \w+) on \[\[(.*?)\]\]", node.body):
            (line,) = (line for line in home.body.splitlines() if line.startswith(f"{mark} "))
            assert f"[[{case.home(target).identifier}]]" in line
            assert [by_path[path] for path in linked_paths(line, home.path)] == [case.home(target)]
        for edge in node.edges:
            if figure := edge.data.get("figure"):
                assert theirs[figure] in [files[e.data["figure"]] for e in case.counterparts(edge)]


def test_every_quote_still_verifies(case):
    report = verify(case.main).report
    broken = ("edge.object_unresolved", "source.raw_missing_file", "evidence.unchecked")
    assert not report.errors
    assert not [finding for finding in report.findings if finding.rule in broken]
    assert report.evidence.found


def test_it_is_one_commit_that_restore_undoes(case, tmp_path):
    main = case.copy(tmp_path)
    assert [entry["kind"] for entry in log(main, 2)] == ["merge", "manual"]
    assert (main.root / "log.md").read_text().count("merge | ") == 1
    assert not git(main.root, "status", "--porcelain")
    restore(main, case.commit)
    assert git(main.root, "diff", "--name-only", case.commit) == "log.md"
    merge(main, case.secondary.bundle)
    assert git(main.root, "diff", "--name-only", case.report.commit) == "log.md"


def test_merging_again_changes_nothing_even_after_a_rename(case, tmp_path):
    main = case.copy(tmp_path)
    rename(main, case.home(min(case.theirs)).identifier, "Quite another name")
    before = files_of(main)
    again = merge(main, case.secondary.bundle)
    assert (again.changed, again.commit, again.matches) == (False, None, [])
    assert files_of(main) == before


def test_a_grown_secondary_brings_only_what_is_new(case, tmp_path):
    main, old = case.copy(tmp_path), case.secondary
    grown = Bundle(shutil.copytree(old.bundle.root, tmp_path / "moved"))
    pages = {p: (d | {"edges": [*d["edges"]]}, [*body]) for p, (d, body) in old.pages.items()}
    side = Side(grown, old.label, old.random, pages, old.papers)
    side.add_page("Food", "Moon cheese", "new")
    for _ in range(4):
        side.add_claim()
    side.save()
    report = merge(main, grown)
    after = nodes_of(main)
    assert after.keys() - case.after.keys() == {"Moon cheese"}
    counts = [sum(len(node.edges) for node in nodes.values()) for nodes in (case.after, after)]
    assert 0 < counts[1] - counts[0] == report.claims_added <= 4
    remarks = re.findall(r"Remark \w+", "".join(node.body for node in after.values()))
    assert len(remarks) == len(set(remarks)) == 25 + 25 + 4
    assert verify(main).ok
