import csv
from xml.etree import ElementTree

import openpyxl
import pytest

from biookf.operations.bases import scaffold
from tests.exchange.reading import claims_of, left_out
from tests.support import bokf, write_node

GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_sheet_gives_the_same_claims_to_bokf_add(varied, tmp_path, form):
    assert (
        bokf("export", varied, "--format", form, "--out", sheet := tmp_path / f"s.{form}").code == 0
    )
    other = scaffold(tmp_path / "other", "Other", register=False)
    for source in ("Paper", "Withdrawn paper"):
        write_node(other, "Publication", source)
    for gene in ("IL6", "IL-6", "IL6 (twin)"):  # a sheet alone would take these for one
        write_node(other, "Gene", gene)
    assert bokf("add", other, sheet).code == 0
    ours, theirs = claims_of(varied), claims_of(other)
    assert theirs.keys() == ours.keys()
    assert all(theirs[key]["supporting_text"] == ours[key]["supporting_text"] for key in ours)


def test_no_cell_runs_as_a_formula(varied, tmp_path):
    for form in ("csv", "xlsx"):
        bokf("export", varied, "--format", form, "--out", tmp_path / f"s.{form}")
    with (tmp_path / "s.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'@risk" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "s.xlsx").active for cell in row]
    assert [(c.data_type, c.quotePrefix) for c in cells if "SUM" in str(c.value)] == [("s", True)]


def test_a_workbook_refuses_a_cell_that_it_would_cut_short(varied, tmp_path):
    write_node(varied, "Gene", "IL6", description="word " * 8000)
    run = bokf("export", varied, "--format", "xlsx", "--out", tmp_path / "s.xlsx")
    assert run.code == 2 and "--format csv" in run.err


def test_neo4j_columns_have_one_type_and_relationships_their_nodes(varied, tmp_path):
    bokf("export", varied, "--format", "neo4j", "--out", tmp_path)
    nodes, edges = (
        list(csv.DictReader((tmp_path / name).read_text().splitlines()))
        for name in ("nodes.csv", "relationships.csv")
    )
    assert {e[end] for e in edges for end in (":START_ID", ":END_ID")} <= {
        node["identifier:ID"] for node in nodes
    }
    assert {(e["p_value:double"], e["p_value_text"]) for e in edges} == {
        ("", ""),
        ("0.04", ""),
        ("", "<0.001"),
    }
    assert {e["negated:boolean"] for e in edges if e[":TYPE"] == "not_treats"} == {"true"}


def test_graphml_keeps_text_as_text_and_reports_what_xml_cannot_hold(varied, tmp_path):
    write_node(varied, "Gene", 'A "<&>" gene', description="bell\x07")
    run = bokf("export", varied, "--format", "graphml", "--out", tmp_path / "g.xml", "--json")
    root = ElementTree.parse(tmp_path / "g.xml").getroot()
    data = list(root.iter(f"{GRAPHML}data"))
    assert {d.get("key") for d in data} == {key.get("id") for key in root.iter(f"{GRAPHML}key")}
    assert "=SUM(A1) <b>is</b> *text*" in [d.text for d in data]
    assert 'A "<&>" gene' in [node.get("id") for node in root.iter(f"{GRAPHML}node")]
    assert left_out(run)["control characters, which XML cannot hold"] == 1


def test_an_export_goes_neither_into_the_bundle_nor_to_the_wrong_kind_of_place(kb, tmp_path):
    inside = bokf("export", kb, "--format", "okf", "--out", kb.root / "knowledge" / "copy")
    assert inside.code == 2 and "own files" in inside.err
    assert "name a file" in bokf("export", kb, "--format", "csv", "--out", tmp_path).err
    unheeded = bokf(
        "export", kb, "--format", "csv", "--audience", "public", "--out", tmp_path / "s"
    )
    assert unheeded.code == 2
