"""The science in these tables is made up."""

import gzip

import openpyxl
import pytest

from tests.support import bokf, files_of, git

TABLE = """Gene,Trait,Odds ratio,P,Tissue
QRX1,Harlow disease,1.5,2e-9,liver
QRX2,Harlow disease,NA,<0.001,lung
QRX3,Harlow disease,1.1,0.4,liver
QRX4,Harlow disease,1.2,NA,liver
"""
MAP = """
columns: {subject: Gene, object: Trait, effect_size: odds_ratio, p_value: P}
constants: {subject_type: Gene, predicate: associated_with, object_type: Disease}
"""
SIGNIFICANT = MAP + "where: P < 0.001\n"


@pytest.fixture
def add(kb, tmp_path):
    def run(table, table_map, *options, name="table.csv"):
        if table is not None:
            (tmp_path / name).write_bytes(table.encode() if isinstance(table, str) else table)
        (tmp_path / "map.yaml").write_text(table_map, "utf-8")
        return bokf("add", kb, tmp_path / name, "--map", tmp_path / "map.yaml", *options)

    return run


def claims(run):
    assert run.code == 0, run.out + run.err
    return [row["claim"] for row in run.json["rows"]]


def test_the_table_and_its_claims_land_in_one_commit_and_verify(kb, add):
    before = int(git(kb.root, "rev-list", "--count", "HEAD"))
    first, second = claims(add(TABLE, SIGNIFICANT, "--json"))
    assert first["supporting_text"] == ["QRX1 | Harlow disease | 1.5 | 2e-9 | liver"]
    assert (first["effect_size"], first["p_value"], first["primary_source"]) == (1.5, 2e-9, "table")
    assert "effect_size" not in second
    assert int(git(kb.root, "rev-list", "--count", "HEAD")) == before + 1
    assert not git(kb.root, "status", "--porcelain")
    assert "2 quoted and found" in bokf("verify", kb).out
    assert add(TABLE, SIGNIFICANT, "--json").json["commit"] is None


@pytest.mark.parametrize(
    "table",
    [
        "Table S2. Hits\n\n" + TABLE,
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace("Gene,Trait", "GENE, trait").replace("\n", "\r\n\r\n"),
        TABLE.replace(",", "\t").encode("utf-16"),
        gzip.compress(TABLE.encode(), mtime=0),
    ],
    ids=["title", "decimal commas", "case and gaps", "utf-16", "gzip"],
)
def test_a_table_as_people_save_it_gives_the_same_claims(add, table):
    found = claims(add(table, SIGNIFICANT, "--json"))
    assert [(c["subject"], c.get("effect_size")) for c in found] == [("QRX1", 1.5), ("QRX2", None)]


@pytest.mark.parametrize(
    ("where", "genes"),
    [
        ("Tissue = Liver", "134"),
        ("[Tissue != liver]", "2"),
        ("\n  - Gene in [QRX1, QRX3]\n  - P >= 0.4", "3"),
        ("Gene not in [QRX1, QRX2]", "34"),
    ],
)
def test_every_condition_must_hold(add, where, genes):
    found = claims(add(TABLE, f"{MAP}where: {where}\n", "--json", "--dry-run"))
    assert "".join(claim["subject"][-1] for claim in found) == genes


@pytest.mark.parametrize("count", [2, 30])
def test_lists_give_a_claim_for_each_item_with_its_own_id(kb, add, count):
    genes, ids = (";".join(f"{start}{n}" for n in range(count)) for start in ("QRX", "1000"))
    table = f"pathway,ids,genes,aliases\nslime making,{ids},{genes},goo|ooze\n"
    table_map = """
columns: {subject: genes, subject_xref: "NCBIGene:{ids}", object: pathway, object_synonyms: aliases}
constants: {subject_type: Gene, predicate: participates_in, object_type: BiologicalPathway}
split:
  genes: ;
  ids: ;
  aliases: |
"""
    found = claims(add(table, table_map, "--json"))
    assert len(found) == count and all(len(c["supporting_text"][0]) < 80 for c in found)
    with kb.graph() as graph:
        assert graph.node("QRX1").xref == ["NCBIGene:10001"]
        assert graph.node("slime making").synonyms == ["goo", "ooze"]
    assert f"{count} quoted and found" in bokf("verify", kb).out


def test_a_workbook_is_filtered_as_stored_and_quoted_as_shown(add, tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Replication")):
        sheet.append(["Gene", "Trait", "Odds ratio", "P"])
        sheet.append(["QRX1", "Harlow disease", 1.5678, 0.0496])
        sheet["C2"].number_format = sheet["D2"].number_format = "0.00"
    book.save(tmp_path / "s.xlsx")
    table_map = MAP + "where: P < 0.05\n"
    assert "Give `sheet:`" in add(None, table_map, name="s.xlsx").err
    (claim,) = claims(add(None, table_map + "sheet: replication", "--json", name="s.xlsx"))
    assert (claim["effect_size"], claim["p_value"]) == (1.57, 0.05)


def test_with_a_source_the_table_is_its_supplement(paper, add):
    source = paper("# The main paper\n\nSee the table for all genes.\n")
    found = claims(add(TABLE, SIGNIFICANT, "--source", source, "--json"))
    assert {claim["primary_source"] for claim in found} == {"The main paper"}


def test_a_bad_row_or_a_dry_run_leaves_not_even_the_table(kb, add):
    before, table = files_of(kb), TABLE.replace("QRX2", "")
    run = add(table, SIGNIFICANT)
    assert run.code == 1 and "row 3" in run.out
    assert add(TABLE, SIGNIFICANT, "--dry-run").code == 0
    assert files_of(kb) == before
    assert add(table, SIGNIFICANT, "--keep-going", "--json").json["added"] == 1


@pytest.mark.parametrize(
    ("table_map", "message"),
    [
        (MAP.replace("Trait", "Outcome"), "no column `Outcome`"),
        (MAP.replace("predicate: associated_with,", ""), "gives no `predicate`"),
        (MAP.replace("effect_size", "efect_size"), "Did you mean `effect_size`"),
        (MAP.replace("effect_size", "quote"), "a row the quote"),
        (MAP + "filter: P < 1", "`filter` is unknown"),
        (MAP + "where: significant", "no condition"),
        (MAP + "where: P < 0.05 and P > 0", "does not compare with a number"),
        (MAP + "where: Tissue < 3", "row 2: `liver` in Tissue is no number"),
        (MAP + "where: P > 5", "None of its 4 rows"),
        (MAP + "split:\n  Gene: #\n", "in quotes"),
        ("columns: [", "map.yaml:"),
    ],
)
def test_a_faulty_map_is_one_clear_error(add, table_map, message):
    run = add(TABLE, table_map)
    assert run.code == 2 and message in run.err


def test_template_writes_a_blank_sheet_and_takes_nothing_else(kb, tmp_path):
    file = tmp_path / "claims.xlsx"
    assert bokf("add", kb, "--template", file).code == 2
    assert bokf("add", "--template", file).code == 0
    assert "predicate" in [cell.value for cell in openpyxl.load_workbook(file).active[1]]
