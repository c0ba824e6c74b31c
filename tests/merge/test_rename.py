import pytest

from biookf.curate.links import follow_links
from biookf.model import concept
from biookf.model.errors import Conflict, InvalidInput
from biookf.operations.rename import merge_nodes, rename
from biookf.operations.verify import verify
from tests.merge.pairs import make_side
from tests.support import bokf, edge, files_of, write_node


def edges_of(bundle):
    with bundle.graph() as graph:
        return list(graph.edges())


@pytest.mark.parametrize("seed", range(2))
def test_a_rename_and_its_reverse_leave_every_claim_and_review_as_it_was(tmp_path, seed):
    side = make_side(tmp_path, "kb", seed)
    before = sorted((e.digest, e.reviewed) for e in edges_of(side.bundle))
    for name in min(side.papers), edges_of(side.bundle)[0].object:
        rename(side.bundle, name, "Other; name #2")
        assert sum(e.reviewed for e in edges_of(side.bundle)) == sum(r for _, r in before)
        report = verify(side.bundle).report
        assert not [f for f in report.findings if f in report.errors or "unresolved" in f.rule]
        rename(side.bundle, "Other; name #2", name)
    assert sorted((e.digest, e.reviewed) for e in edges_of(side.bundle)) == before


def test_a_rename_moves_the_file_and_changes_only_what_names_the_node(main):
    write_node(main, "Gene", "IL6", body="# IL6\n\nIL6 is a gene.\n")
    write_node(main, "Gene", "IL6R", edge("binds", "IL6"), body="[[IL6]], [it](il6.md), `[[IL6]]`")
    bystander = "---\ntype: Gene\nidentifier: X\nnote: IL6: near\n---\n"
    (main.root / "knowledge/gene/x.md").write_text(bystander)
    (main.root / "README.md").write_text("[IL6](knowledge/gene/il6.md)")
    assert bokf("rename", main, "IL6", "IL6 (gene)").code == 0
    files = {path: content.decode() for path, content in files_of(main).items()}
    assert "knowledge/gene/il6.md" not in files
    assert files["knowledge/gene/il6-gene.md"].endswith(
        "[IL6]\n---\n# IL6 (gene)\n\nIL6 is a gene.\n"
    )
    assert files["knowledge/gene/il6r.md"].endswith("[[IL6 (gene)]], [it](il6-gene.md), `[[IL6]]`")
    assert files["knowledge/gene/x.md"] == bystander
    assert files["README.md"] == "[IL6](knowledge/gene/il6-gene.md)"


@pytest.mark.parametrize(
    ("body", "followed"),
    [
        ("[[Old\nname|shown]] [[Old name#Part]]", "[[New|shown]] [[New#Part]]"),
        ('[a](old.md#x "Title") [b](</k/a/old.md>)', '[a](new.md#x "Title") [b](</k/b/new.md>)'),
        ("[ref]: old.md\n[^1]: old.md", "[ref]: new.md\n[^1]: old.md"),
        (
            '<img src="p (1).png"> ![](p(2).png)',
            '<img src="../a/p%20%281%29.png"> ![](../a/p%282%29.png)',
        ),
        ("```\n[a](old.md)\n```\n[a](https://example.org/old.md) [b](#top)", None),
    ],
)
def test_links_of_every_kind_follow(body, followed):
    moved = {"k/a/old.md": "k/b/new.md"}
    result = follow_links(
        body, "k/a/x.md", "k/b/x.md", {"Old name": "New"}, lambda p: moved.get(p, p)
    )
    assert result == (followed or body)


def test_a_name_that_is_taken_or_would_break_links_is_refused(main):
    write_node(main, "Gene", "A")
    with pytest.raises(Conflict, match="merge-nodes"):
        rename(main, "A", "Paper")
    with pytest.raises(InvalidInput, match="break links"):
        rename(main, "A", "A|B")


def test_joining_two_nodes_keeps_all_and_collapses_what_becomes_identical(main):
    accepted = edge("binds", "IL-6")
    accepted["review"] = {"by": "A. Curator", "digest": concept.read_edge("X", accepted).digest}
    write_node(main, "Molecule", "X", edge("binds", "Interleukin 6"), accepted)
    write_node(main, "Molecule", "Interleukin 6", description="Kept.")
    edges = edge("causes", "Fever"), edge("is_a", "Interleukin 6")
    write_node(main, "Molecule", "IL-6", *edges, description="Other.", body="Some text.\n")
    done = bokf("merge-nodes", main, "Interleukin 6", "IL-6", "--json").json
    assert (done["claims_identical"], done["loops"]) == (1, ["Interleukin 6 is_a Interleukin 6"])
    with main.graph() as graph:
        assert "IL-6" not in graph
        kept = graph.require("Interleukin 6")
        assert [(e.object, e.reviewed) for e in graph.require("X").edges] == [
            ("Interleukin 6", True)
        ]
    assert (kept.synonyms, kept.description, kept.body) == (["IL-6"], "Kept.", "Some text.\n")
    assert kept.extra["other_values"] == [{"key": "description", "value": "Other.", "from": "IL-6"}]
    assert len(kept.edges) == 2


def test_nodes_of_different_types_are_joined_only_by_force(main):
    write_node(main, "Disease", "Obesity")
    write_node(main, "Phenotype", "Obese")
    with pytest.raises(Conflict, match="--force"):
        merge_nodes(main, "Obesity", "Obese")
    (clash,) = merge_nodes(main, "Obesity", "Obese", force=True, dry_run=True).conflicts
    assert (clash.key, clash.kept, clash.other) == ("type", "Disease", "Phenotype")


def test_a_node_with_a_malformed_edge_is_not_dropped(main):
    write_node(main, "Gene", "A")
    write_node(main, "Gene", "B", {"predicate": "binds"})
    with pytest.raises(InvalidInput, match=r"b\.md:5: an edge would be lost"):
        merge_nodes(main, "A", "B")


def test_two_files_with_one_identifier_are_joined(main):
    first = write_node(main, "Gene", "A", edge("binds", "B"))
    first.rename(first.with_name("copy.md"))
    write_node(main, "Gene", "A", edge("binds", "C"))
    merge_nodes(main, "A", "A")
    assert [e.object for e in edges_of(main)] == ["C", "B"]
    assert verify(main).ok


def test_duplicates_lists_each_pair_once_and_the_certain_ones_first(main):
    for name in "Kell tumour", "Thrombocytopenic", "Type 1 vexia", "Type 2 vexia":
        write_node(main, "Disease", name)
    for name in "Kell tumors", "Thrombocytopenia":
        write_node(main, "Disease", name, edge("reported_in", "Paper"))
    found = bokf("duplicates", main, "--json").json
    assert [(pair["keep"], pair["drop"], pair["certain"]) for pair in found] == [
        ("Kell tumors", "Kell tumour", True),
        ("Thrombocytopenia", "Thrombocytopenic", False),
    ]
