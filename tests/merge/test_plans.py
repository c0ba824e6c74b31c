import csv

import pytest

from biookf.merge import plan_file
from biookf.model.errors import InvalidInput
from biookf.operations.merge import merge
from biookf.operations.rename import duplicates
from tests.support import bokf, files_of, replace_in, write_node


@pytest.fixture(autouse=True)
def doubtful_pair(main, other):
    write_node(main, "Disease", "Thrombocytopenia")
    write_node(other, "Disease", "Thrombocytopenic")
    for bundle in main, other:
        write_node(bundle, "Molecule", "=SUM(1)")
        write_node(bundle, "Gene", "1e5")


def decision(word, secondary="Thrombocytopenic", main="Thrombocytopenia"):
    return {"secondary": secondary, "main": main, "decision": word}


def test_without_a_plan_a_doubtful_pair_stays_apart_and_is_listed(main, other):
    done = bokf("merge", main, other, "--json")
    assert (done.code, done.json["new_nodes"]) == (0, ["Thrombocytopenic"])
    assert decision("?").items() <= done.json["candidates"][0].items()
    assert len(duplicates(main)) == 1


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".yaml", ".json", ""])
def test_a_plan_reads_back_as_it_was_written(main, other, tmp_path, suffix):
    plan, before = tmp_path / f"plan{suffix}", files_of(main)
    merged = merge(main, other, plan=plan, dry_run=True)
    assert files_of(main) == before
    written = [(m.secondary, m.main, m.decision) for m in merged.matches]
    assert sorted(row[:3] for row in plan_file.read(plan)) == written


def test_an_edited_plan_is_applied_and_never_overwritten(main, other, tmp_path):
    plan = tmp_path / "plan.csv"
    bokf("merge", main, other, "--dry-run", "--plan", plan)
    assert ",'=SUM(1)," in plan.read_text()
    replace_in(plan, "?,", "Join,")
    replace_in(plan, "join,1e5", "no,1e5")
    edited = plan.read_bytes()
    for flags in ["--dry-run"], []:
        done = bokf("merge", main, other, "--plan", plan, "--json", *flags)
        assert done.json["new_nodes"] == ["1e5 (other)"]
    assert plan.read_bytes() == edited
    assert not bokf("merge", main, other, "--plan", plan, "--json").json["changed"]


def test_decisions_are_remembered(main, other):
    merge(main, other, decisions=[decision("apart"), decision("apart", "1e5", "1e5")])
    write_node(other, "Gene", "1e5", tags=["new"])
    again = merge(main, other)
    assert (again.changed, again.new_nodes, again.matches) == (True, [], [])
    assert b"tags: [new]" in files_of(main)["knowledge/gene/1e5-other.md"]
    assert duplicates(main) == []
    with pytest.raises(InvalidInput, match="bokf merge-nodes"):
        merge(main, other, decisions=[decision("join")])


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ([decision("perhaps")], "Decision 1: `perhaps` is no decision"),
        ([decision("join", main="Thrombocytopena")], "Did you mean `Thrombocytopenia`"),
        ([decision("join", main="1e5")], "different types"),
        ([decision("join"), decision("apart")], "Decision 2: .* decided twice"),
        ([decision("join"), decision("join", main="1e5")], "joined to both"),
        ([{"decision": "join"}], "needs a `secondary`"),
    ],
)
def test_a_decision_that_cannot_be_followed_is_explained(main, other, decisions, message):
    with pytest.raises(InvalidInput, match=message):
        merge(main, other, decisions=decisions)


def test_a_pasted_name_may_have_other_spaces(main, other):
    write_node(other, "Disease", "Low platelets")
    merged = merge(main, other, decisions=[decision("join", "Low\xa0platelets")], dry_run=True)
    assert "Low platelets" not in merged.new_nodes


def test_a_plan_is_not_written_into_the_secondary(main, other):
    with pytest.raises(InvalidInput, match="only read"):
        merge(main, other, plan=other.root / "plan.csv", dry_run=True)


def test_matches_are_exported_as_sssom(main, other, tmp_path):
    file = tmp_path / "matches.sssom.tsv"
    merge(main, other, decisions=[decision("apart", "1e5", "1e5")], sssom=file, dry_run=True)
    lines = file.read_text().splitlines()
    assert lines[0] == "#curie_map:"
    rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
    assert {
        row["subject_id"]: (row["predicate_id"], row["predicate_modifier"]) for row in rows
    } == {
        "secondary:1e5": ("skos:exactMatch", "Not"),
        "secondary:%3DSUM%281%29": ("skos:exactMatch", ""),
        "secondary:Paper": ("skos:exactMatch", ""),
        "secondary:Thrombocytopenic": ("skos:closeMatch", ""),
    }
