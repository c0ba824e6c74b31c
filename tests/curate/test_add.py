import csv
import io
import json

import openpyxl
import pytest
import yaml

import biookf
from tests.support import EXAMPLE, bokf, files_of, git, replace_in, write_node

QUOTE = "A high C-reactive protein level at baseline was associated with relapse (odds ratio 1.9"
ROW = {
    "subject": "CRP",
    "predicate": "associated_with",
    "object": "Relapse",
    "object_type": "Phenotype",
    "odds_ratio": 1.9,
    "supporting_text": QUOTE,
}


def add(bundle, *changes, **options):
    return biookf.add(bundle, [ROW | change for change in changes or [{}]], **options)


def delimited(separator=",", encoding="utf-8", above="", row=ROW):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([row, [], row.values()])
    return (above + out.getvalue()).encode(encoding)


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Claims")
    for cells in (["My claims"], [key.replace("_", " ").title() for key in ROW], [*ROW.values()]):
        sheet.append(cells)
    book.save(out)
    return out.getvalue()


SHEETS = {
    "plain.csv": delimited(),
    "excel.csv": delimited(";", "utf-8-sig", "Claims of May\r\n", ROW | {"odds_ratio": "1,9"}),
    "unicode.tsv": delimited("\t", "utf-16", row=ROW | {"predicate": "Associated with"}),
    "book.xlsx": workbook(),
    "list.yaml": yaml.safe_dump([ROW]).encode(),
    "list.json": json.dumps({"claims": [ROW]}).encode(),
    "lines.jsonl": f"\n{json.dumps(ROW)}\r\n".encode(),
}


@pytest.mark.parametrize("name", SHEETS)
def test_every_kind_of_sheet_gives_the_same_claim(example, tmp_path, name):
    (tmp_path / name).write_bytes(SHEETS[name])
    (row,) = bokf("add", example, tmp_path / name, "--json").json["rows"]
    claim = row["claim"]
    assert (row["status"], row["locators"], claim["odds_ratio"]) == ("added", ["page 1"], 1.9)
    assert (claim["subject"], claim["agent_type"]) == ("C-reactive protein", "not_provided")


def test_adding_is_one_logged_commit_and_adding_again_is_none(example):
    before = int(git(example.root, "rev-list", "--count", "HEAD"))
    assert add(example).new_nodes == ["Relapse"]
    assert [e.predicate for e in biookf.get(example, "Relapse").edges] == ["reported_in"]
    assert biookf.verify(example, "ingest", strict=True).ok
    files = files_of(example)
    assert add(example).counts["present"] == 1
    assert files_of(example) == files
    assert int(git(example.root, "rev-list", "--count", "HEAD")) == before + 1


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"supporting_text": QUOTE.replace("high", "low")}, "evidence.not_found"),
        ({"odds_ratio": 2.9}, "evidence.number_not_found"),
        ({"predicate": "asociated_with"}, "predicate.invalid"),
        ({"object_type": "Symptom"}, "type.invalid"),
        ({"object": "Flare", "object_type": ""}, "row.invalid"),
        ({"subject": "Fatigue", "subject_type": "Disease"}, "row.namesake"),
        ({"primary_source": "other.pdf"}, "edge.primary_source_unresolved"),
        ({"odds_ratio": "1,900"}, "row.invalid"),
        ({"suporting_text": "x"}, "key.misspelled"),
        ({"review": {"by": "me"}}, "row.invalid"),
        ({"object_xref": "HP 1"}, "xref.invalid"),
    ],
)
def test_a_bad_row_is_reported_by_number_and_stops_the_rest(example, change, rule):
    before = files_of(example)
    added = add(example, {}, change)
    (remark,) = [remark for remark in added.rows[1].remarks if remark.severity == "error"]
    assert (added.ok, added.rows[1].row, remark.rule, bool(remark.hint)) == (False, 2, rule, True)
    assert files_of(example) == before


def test_keep_going_adds_the_good_rows_only(example):
    added = add(example, {"object": "Flare", "odds_ratio": 7}, {}, keep_going=True)
    assert (added.ok, added.new_nodes, bool(added.commit)) == (False, ["Relapse"], True)


def test_a_dry_run_writes_nothing(example):
    before = files_of(example)
    assert add(example, dry_run=True).counts["added"] == 1
    assert files_of(example) == before


@pytest.mark.parametrize(
    "name", ["paper.pdf", "10.5555/EXAMPLE.2024.001", "https://doi.org/10.5555/example.2024.001"]
)
def test_a_source_is_named_by_file_or_doi(example, name):
    bokf("ingest", "--text", "Another source.", "--into", example)
    assert not add(example).ok
    assert add(example, {"primary_source": name}).ok


def test_a_second_source_adds_to_a_node_and_keeps_what_was_set_by_hand(example):
    page = example.root / "knowledge/molecule/velmarimab.md"
    replace_in(page, "subtype: antibody", "subtype: antibody  # mine\ntags: [watch]")
    before = page.read_text()
    bokf("convert", "--text", "Velmarimab binds IL6 tightly.", "--title", "Memo", "--into", example)
    row = {"subject": "velmarimab", "predicate": "binds", "object": "IL6"}
    added = biookf.add(example, [row | {"supporting_text": "Velmarimab binds IL6"}], source="Memo")
    assert (added.new_nodes, added.rows[0].text_origin) == ([], "typed")
    assert page.read_text().startswith(before.partition("\n---")[0])
    assert git(example.root, "status", "--porcelain") == ""


def test_another_quote_joins_its_claim(example):
    more = "C-reactive protein level at baseline was associated with relapse"
    add(example)
    assert add(example, {"supporting_text": [QUOTE, more]}).counts["updated"] == 1
    assert biookf.get(example, "C-reactive protein").edges[-1].quotes == [QUOTE, more]


def test_look_alikes_are_not_reused(example):
    write_node(example, "Disease", "Spinal muscular atrophy", synonyms=["SMA"])
    write_node(example, "Gene", "IL6", xref=["HGNC:6018"])
    rows = [("alpha-SMA", "Molecule", ""), ("Il6", "Gene", ""), ("BSF2", "Gene", "HGNC:6018")]
    changes = [{"subject": s, "subject_type": kind, "subject_xref": xref} for s, kind, xref in rows]
    assert add(example, *changes).new_nodes == ["alpha-SMA", "Relapse", "Il6"]
    assert biookf.get(example, "IL6").synonyms == ["BSF2"]


def test_names_that_share_a_file_name_get_their_own_files(example):
    names = ["Index", "CD4+", "CD4-", "../../x", "CON", "007"]
    assert add(example, *({"object": name} for name in names)).new_nodes == names
    assert biookf.verify(example).ok


def test_a_flat_bundle_stays_flat(tmp_path):
    (tmp_path / "paper.md").write_text("---\ntype: Publication\nidentifier: Paper\n---\n")
    bundle = biookf.Bundle(tmp_path)
    assert add(bundle, {"subject_type": "Molecule"}).ok
    assert biookf.stats(bundle)["nodes"] == 3


def test_ingest_keeps_the_source_when_a_row_is_bad(tmp_path):
    sheet = tmp_path / "claims.csv"
    sheet.write_text((EXAMPLE / "claims.csv").read_text().replace("high affinity", "no affinity"))
    run = bokf("ingest", EXAMPLE / "paper.pdf", "--into", tmp_path / "kb", "--claims", sheet)
    assert (run.code, "row 3: error evidence.not_found" in run.out) == (1, True)
    assert bokf("stats", tmp_path / "kb", "--json").json["by_type"] == {"Publication": 1}


def test_the_template_is_a_sheet_that_add_takes(example, tmp_path):
    file = tmp_path / "claims.xlsx"
    assert [bokf("add", "--template", file).code for _ in range(2)] == [0, 2]
    book = openpyxl.load_workbook(file)
    assert len(book["Claims"].data_validations.dataValidation) >= 5
    book["Claims"].append([ROW.get(cell.value) for cell in book["Claims"][1]])
    book.save(file)
    assert biookf.add(example, file).counts["added"] == 1


def test_a_new_claim_is_told_what_it_contradicts(example):
    row = {"subject": "Velmarimab", "predicate": "treats", "object": "Fatigue"}
    (outcome,) = biookf.add(example, [row]).rows
    assert [remark.rule for remark in outcome.remarks] == ["edge.contradiction"]


def test_a_wrong_option_is_one_error_and_not_one_a_row(example):
    run = bokf("add", example, EXAMPLE / "claims.csv", "--agent-type", "robot")
    assert (run.code, "manual_agent" in run.err) == (2, True)


def test_an_export_comes_back_in_with_what_a_typed_row_may_not_have(example, tmp_path):
    assert not add(example, {"direction": "upwards"}).ok
    replace_in(example.root / "knowledge/molecule/velmarimab.md", "decreased", "downwards")
    bokf("export", example, "--format", "csv", "--out", tmp_path / "all.csv")
    assert biookf.add(example, tmp_path / "all.csv").counts["present"] == 7


def test_a_note_is_cited_by_the_doi_under_its_title(kb):
    text = "# A note\n\ndoi:10.5555/note.1\n\nSee also doi:10.5555/other.\n"
    (name,) = biookf.ingest(kb, biookf.Request(text=text)).nodes.values()
    assert biookf.get(kb, name).xref == ["DOI:10.5555/note.1"]
