"""Particular cases of a merge; test_promises.py has the general ones."""

import shutil

import pytest

from biookf.model.errors import InvalidInput
from biookf.operations.bundle import Bundle
from biookf.operations.merge import merge
from biookf.operations.transaction import Refused
from biookf.operations.verify import verify
from tests.support import bokf, edge, files_of, replace_in, shared, write_node


def node(bundle, name):
    with bundle.graph() as graph:
        return graph.require(name)


def test_opposing_claims_both_stay_and_only_identical_ones_collapse(main, other):
    write_node(other, "Publication", "Trial", xref=["PMID:2"])
    write_node(main, "Molecule", "A", edge("treats", "B"), edge("binds", "C", effect_size=2))
    edges = edge("not_treats", "B", "Trial"), edge("treats", "B", note="Also here.")
    write_node(other, "Molecule", "A", edge("binds", "C", effect_size=2.0), *edges)
    done = bokf("merge", main, other)
    assert done.code == 0
    assert [e.predicate for e in node(main, "A").edges] == [
        "treats",
        "binds",
        "not_treats",
        "treats",
    ]
    assert "2 new, 1 already there" in done.out
    assert "A not_treats B (Trial)" in done.out.partition("new contradictions")[2]


def test_namesakes_get_a_facet_that_tells_them_apart(main, other):
    write_node(main, "Molecule", "IL-6", in_taxon="human")
    write_node(main, "Disease", "Obesity")
    write_node(other, "Molecule", "IL-6", in_taxon="NCBITaxon:10090")
    write_node(other, "Phenotype", "Obesity")
    assert merge(main, other, dry_run=True).new_nodes == ["IL-6 (mouse)", "Obesity (phenotype)"]


def test_the_main_bundles_spelling_of_a_subtype_wins(main, other):
    write_node(main, "Molecule", "A", edge("binds", "X", subtype="tight_fit"), subtype="small_drug")
    write_node(
        other, "Molecule", "B", edge("binds", "X", subtype="Tight fit"), subtype="Small drugs"
    )
    merge(main, other)
    brought = node(main, "B")
    assert (brought.subtype, brought.edges[0].data["subtype"]) == ("small_drug", "tight_fit")


def test_what_a_curator_removed_after_a_merge_stays_removed(main, other):
    write_node(other, "Molecule", "A", edge("treats", "B"), synonyms=["wrong"], body="Old text.\n")
    write_node(other, "Food", "Junk")
    merge(main, other)
    write_node(main, "Molecule", "A", edge("prevents", "B"))
    (main.root / node(main, "Junk").path).unlink()
    edges = edge("treats", "B"), edge("binds", "C")
    write_node(other, "Molecule", "A", *edges, synonyms=["wrong"], body="Old text.\n\nNew text.\n")
    assert merge(main, other).removed_since == ["Junk"]
    after = node(main, "A")
    assert [e.predicate for e in after.edges] == ["prevents", "binds"]
    assert (after.synonyms, after.body) == ([], "New text.\n")


def test_another_bundle_of_the_same_name_is_not_mistaken_for_the_first(main, other):
    write_node(other, "Molecule", "A", xref=["CHEBI:1"])
    merge(main, other)
    write_node(other, "Molecule", "A", xref=["CHEBI:2"])
    assert merge(main, other).new_nodes == ["A (CHEBI 2)"]


def test_a_copy_of_the_main_bundle_brings_nothing(example, tmp_path):
    copy, before = Bundle(shutil.copytree(example.root, tmp_path / "copy")), files_of(example)
    assert not merge(example, copy).changed
    assert files_of(example) == before


def test_a_result_with_new_errors_is_not_written(main, other):
    write_node(other, "Molecule", "A", edge("treats", "B", "Nowhere"))
    before = files_of(main)
    with pytest.raises(Refused, match=r"(?s)Nowhere.*bokf verify"):
        merge(main, other)
    assert files_of(main) == before


def test_what_cannot_be_read_stops_the_merge_and_is_named(main, other):
    (other.root / "knowledge" / "broken.md").write_text("no frontmatter")
    write_node(other, "Molecule", "A", {"object": "B"})
    write_node(other, "Gene", "A")
    done = bokf("merge", main, other)
    assert done.code == 2
    for part in "knowledge/broken.md:1", "molecule/a.md:5: an edge is malformed", "`A` also names":
        assert part in done.err


def test_a_link_out_of_the_secondary_is_not_followed(main, other, tmp_path):
    (tmp_path / "private.txt").write_text("not part of the bundle")
    (other.root / "knowledge" / "notes.txt").symlink_to(tmp_path / "private.txt")
    with pytest.raises(InvalidInput, match="leads outside"):
        merge(main, other)


def test_a_bundle_is_not_merged_into_itself(main):
    with pytest.raises(InvalidInput, match="is the main bundle"):
        merge(main, main)


def test_pictures_come_along_and_other_files_are_reported(main, other):
    for bundle in main, other:
        (bundle.root / "assets").mkdir()
        (bundle.root / "assets" / "my plot.png").write_text(bundle.root.name)
    (other.root / "analysis.R").write_text("plot(1)")
    write_node(other, "Gene", "G", body="![Plot](../../assets/my%20plot.png)\n")
    assert merge(main, other).not_copied == ["analysis.R"]
    assert node(main, "G").body == "![Plot](../../assets/my%20plot-2.png)\n"
    assert (main.root / "assets" / "my plot-2.png").read_text() == "other"


def test_a_flat_main_bundle_stays_flat(main, other):
    (main.root / "knowledge" / "publication").rename(main.root / "publication")
    (main.root / "knowledge").rmdir()
    write_node(other, "Gene", "G", body="![](g.png)\n").with_suffix(".png").write_text("picture")
    merge(main, other)
    assert not (main.root / "knowledge").exists()
    assert (node(main, "G").path, node(main, "G").body) == ("gene/g.md", "![](g.png)\n")


def test_old_spellings_and_windows_line_ends_survive(main, other):
    replace_in(write_node(main, "Disease", "Vexia", body="Ours.\n"), "\n", "\r\n")
    write_node(other, "Publication", "Paper", xref=["PMID:9"])
    edges = [edge("caused_by", "Z", negated=True)]
    write_node(other, "Disease", "vexia", *edges, provided_by="Paper", body="Theirs.\n")
    merge(main, other)
    after = node(main, "Vexia")
    assert list(map(str, after.edges)) == ["Z not_causes Vexia", "Vexia reported_in Paper (PMID 9)"]
    assert after.body == "Ours.\r\n\r\n## From other\r\n\r\nTheirs.\r\n"


def test_the_curated_bundles_merge_into_one_that_verifies(kb):
    folders = [folder for folder in sorted(shared("data/bundles").iterdir()) if folder.is_dir()]
    reports = [merge(kb, Bundle(folder)) for folder in folders]
    joined = {match.main for report in reports for match in report.joined}
    assert joined == {"DrugBank", "Colorectal cancer", "COVID-19", "Tocilizumab"}
    assert verify(kb).ok
