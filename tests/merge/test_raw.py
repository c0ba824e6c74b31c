from biookf.model import yaml_out
from biookf.operations.merge import merge, snapshot_changes
from biookf.operations.verify import verify
from tests.merge.pairs import sha256
from tests.support import bokf, edge, files_of, replace_in, write_node


def write_source(bundle, name, text, original=None, **meta):
    folder = bundle.root / "raw" / name
    folder.mkdir(parents=True)
    (folder / "source.md").write_text(text)
    meta = {"id": name, "sha256": sha256((original or text).encode()), **meta}
    (folder / "meta.yaml").write_text(yaml_out.dump(meta))
    return f"raw/{name}/source.md"


def test_merge_raw_copies_skips_and_numbers(main, other):
    write_source(main, "ours", "Same text.")
    write_source(main, "clash", "Our text.")
    write_source(other, "theirs", "Same text.")
    write_source(other, "clash", "Their text.")
    write_source(other, "tables", "More text.", supplement_of="clash")
    before = files_of(other)
    done = bokf("merge-raw", main, other, "--json").json
    assert (done["moved"], done["dropped_duplicates"]) == (["tables"], ["theirs"])
    assert done["renamed"] == [["clash", "clash-2"]]
    assert done["id_map"] == {"theirs": "ours", "clash": "clash-2", "tables": "tables"}
    after = files_of(main)
    assert b"id: clash-2\n" in after["raw/clash-2/meta.yaml"]
    assert b"supplement_of: clash-2\n" in after["raw/tables/meta.yaml"]
    assert files_of(other) == before
    assert not (main.root / ".git").exists()
    assert bokf("merge-raw", main, other, "--json").json["id_map"] == done["id_map"]
    assert files_of(main) == after


def test_loose_files_are_told_apart_by_content(main, other):
    for bundle in main, other:
        (bundle.root / "raw").mkdir()
        (bundle.root / "raw" / "notes.txt").write_text(f"A treats B, says {bundle.root.name}.")
        write_node(bundle, "Publication", "Notes", raw_source=["raw/notes.txt"])
    quoted = edge("treats", "B", "Notes", supporting_text="A treats B, says other")
    write_node(other, "Molecule", "A", quoted)
    merged = merge(main, other)
    assert "Notes (other)" in merged.new_nodes
    assert merged.raw.renamed == [("notes.txt", "notes-2.txt")]
    assert verify(main).report.evidence.found == 1


def test_a_supplement_that_the_main_bundle_holds_by_itself_can_still_be_quoted(main, other):
    write_source(main, "table", "A treats B in mice.")
    write_source(other, "supplement", "A treats B in mice.", supplement_of="study")
    write_node(other, "Publication", "Study", raw_source=[write_source(other, "study", "See it.")])
    write_node(other, "Molecule", "A", edge("treats", "B", "Study", supporting_text="A treats B"))
    merge(main, other)
    assert verify(main).report.evidence.found == 1


def test_papers_are_joined_by_the_doi_that_their_sources_record(main, other):
    write_node(main, "Publication", "Kell 2020", xref=["https://doi.org/10.1234/ABC"])
    text = write_source(other, "study", "Text.", ids={"doi": "10.1234/abc"})
    write_node(other, "Publication", "A study", raw_source=[text])
    assert merge(main, other, dry_run=True).new_nodes == []


def test_what_only_the_secondary_knows_of_a_shared_source_is_kept(main, other):
    write_source(main, "study", "Text.")
    write_source(other, "study", "Text.", credibility={"retracted": True})
    assert merge(main, other).raw.added_files == ["raw/study/meta-2.yaml"]
    assert not merge(main, other).changed


def test_a_source_that_was_converted_anew_after_the_merge_does_not_come_back(main, other):
    write_node(other, "Publication", "Study", raw_source=[write_source(other, "study", "Txet.")])
    merge(main, other)
    replace_in(main.root / "raw/study/source.md", "Txet", "Text")
    assert not merge(main, other).changed


def test_a_snapshot_shows_identifiers_that_are_gone_or_moved(main):
    gone, moved = write_node(main, "Gene", "Gone"), write_node(main, "Gene", "Moved")
    assert snapshot_changes(main) is None
    assert bokf("merge-snapshot", main, "--verify").code == 2
    assert bokf("merge-snapshot", main).code == 0
    write_node(main, "Gene", "New")
    assert bokf("merge-snapshot", main, "--verify").code == 0
    gone.unlink()
    moved.rename(moved.with_name("elsewhere.md"))
    done = bokf("merge-snapshot", main, "--verify")
    assert done.code == 1
    assert [line.split("`")[:2] for line in done.out.splitlines()] == [
        ["CHANGED: ", "Gone"],
        ["CHANGED: ", "Moved"],
    ]
