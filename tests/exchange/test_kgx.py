import gzip
import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from biookf import Bundle, verify
from tests.exchange.reading import claims_of, left_out, nodes_of
from tests.support import bokf, edge, files_of, git, shared, write_node

NODES = """id\tname\tcategory
HGNC:1\tVEL1\tbiolink:Gene|biolink:NamedThing
MGI:1\tVEL1\tbiolink:Gene
MONDO:0000001\tOstrand fever\tbiolink:Disease
CHEBI:1\tvélmarin\tbiolink:SmallMolecule
"""
EDGES = """subject\tpredicate\tobject\tnegated\tprimary_knowledge_source\tpublications\trelation
MONDO:0000001\tbiolink:treated_by\tCHEBI:1\tFalse\tinfores:made-up\tPMID:1\tRO:1
MONDO:0000001\tbiolink:treated_by\tCHEBI:1\t\tinfores:made-up\tPMID:2\t
HGNC:1\tbiolink:causes\tMONDO:0000001\tTrue\t\tPMID:3\t
MGI:1\tbiolink:has_phenotype\tHP:0000001\t\t\t\t
HGNC:1\tbiolink:orthologous_to\tMGI:1\t\t\t\t
HGNC:1\tbiolink:biomarker_for\tMONDO:0000001\ttrue\t\t\t
"""


def exported(bundle, folder, form):
    run = bokf("export", bundle, "--format", form, "--out", folder, "--json")
    assert run.code == 0, run.err
    return sorted(map(Path, run.json["paths"]), reverse=True)


def imported(bundle, folder, edges=EDGES, encode=str.encode):
    (folder / "g_nodes.tsv").write_bytes(encode(NODES))
    (folder / "g_edges.tsv").write_bytes(encode(edges))
    files = folder / "g_edges.tsv", folder / "g_nodes.tsv"
    return bokf("import", bundle, *files, "--format", "kgx", "--json")


@pytest.mark.parametrize("form", ["kgx", "kgx-jsonl"])
def test_export_and_import_give_the_same_claims_and_nodes(varied, tmp_path, form):
    write_node(varied, "Food", "Tea", edge("regulates", "IL6", direction="up", timepoint="day 3"))
    exported(varied, tmp_path / "out", form)
    run = bokf("import", tmp_path / "copy", tmp_path / "out", "--format", "kgx", "--json")
    copy = Bundle(tmp_path / "copy")
    assert (run.code, run.json["left_out"]) == (0, [])
    assert (claims_of(copy), nodes_of(copy)) == (claims_of(varied), nodes_of(varied))
    assert verify(copy).ok


def test_biolink_properties_state_negation_qualifiers_quotes_and_provenance(varied, tmp_path):
    files = exported(varied, tmp_path, "kgx-jsonl")
    nodes, edges = ([json.loads(line) for line in f.read_text().splitlines()] for f in files)
    ids = {node["name"]: node["id"] for node in nodes}
    assert (ids["Drug"], ids["IL6"]) == ("CHEBI:1", "HGNC:6018")
    assert all(
        ids[name].startswith("biolink:local-") for name in ("Trisomy 21", "IL-6", "IL6 (twin)")
    )
    assert len(set(ids.values())) == len(ids)
    treats = [e for e in edges if e["object"] == ids["Trisomy 21"]]
    assert [(e["predicate"], e.get("negated"), e["publications"]) for e in treats] == [
        ("biolink:treats", None, ["PMID:12"]),
        ("biolink:treats", True, ["PMID:13"]),
    ]
    (regulation,) = (e for e in edges if e["object"] == "HGNC:6018")
    assert regulation["object_direction_qualifier"] == "decreased"
    assert regulation["species_context_qualifier"] == "mouse"
    assert regulation["supporting_text"][0] == "Drug | 12 | 0.85"
    assert "p_value" not in regulation  # it is a bound, and Biolink's is a number


def test_tsv_never_says_false_and_reports_what_it_cannot_hold(varied, tmp_path):
    run = bokf("export", varied, "--format", "kgx", "--out", tmp_path, "--json")
    header, *rows = (r.split("\t") for r in Path(run.json["paths"][1]).read_text().splitlines())
    assert {row[header.index("negated")] for row in rows} == {"", "true"}
    assert {len(row) for row in rows} == {len(header)}
    assert left_out(run)["the prose of pages"] == 1
    assert any("measures" in what for what in left_out(run))


@pytest.mark.parametrize("form", ["kgx", "kgx-jsonl"])
def test_kgx_validate_accepts_the_export(varied, tmp_path, form):
    python = os.environ.get("KGX_PYTHON") or (find_spec("kgx") and sys.executable)
    if not python:
        pytest.skip("install kgx and biolink-model, or set KGX_PYTHON to a Python that has them")
    kind, script = "tsv" if form == "kgx" else "jsonl", Path(__file__).parent / "kgx_offline.py"
    command = [python, script, "validate", "-i", kind, *exported(varied, tmp_path, form)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_foreign_graph_keeps_its_meaning_and_the_rest_is_reported(kb, tmp_path):
    run = imported(kb, tmp_path)
    claims = {name: data for (name, _), data in claims_of(kb).items()}
    assert {name: data["primary_source"] for name, data in claims.items()} == {
        "vélmarin treats Ostrand fever": "made-up",
        "VEL1 not_causes Ostrand fever": "PMID 3",
        "VEL1 (MGI 1) has_phenotype HP:0000001": "g_edges.tsv",
    }
    assert claims["vélmarin treats Ostrand fever"]["publications"] == ["PMID:1", "PMID:2"]
    assert nodes_of(kb)["HP:0000001"]["type"] == "Phenotype"
    reported = " ".join(left_out(run))
    assert all(word in reported for word in ("orthologous_to", "biomarker_for", "`relation`"))
    assert run.code == 0 and verify(kb).ok and not git(kb.root, "status", "--porcelain")


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: re.sub(r"[^\t\n]+", r'"\g<0>"', text).encode(),
        lambda text: gzip.compress(text.encode()),
        lambda text: ("A title\n\n" + text).replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\t", ";").replace("subject", "Subject").encode("cp1252"),
    ],
)
def test_the_same_graph_saved_otherwise_changes_nothing(kb, tmp_path, encode):
    imported(kb, tmp_path)
    before = files_of(kb)
    run = imported(kb, tmp_path, encode=encode)
    assert (run.json["present"], run.json["commit"], files_of(kb)) == (3, None, before)


def test_an_import_joins_the_nodes_that_the_bundle_has(kb, tmp_path):
    write_node(kb, "Disease", "The fever", xref=["MONDO:0000001"])
    write_node(kb, "Food", "vélmarin")
    imported(kb, tmp_path)
    assert "vélmarin (CHEBI 1) treats The fever" in {name for name, _ in claims_of(kb)}


def test_an_invented_quote_is_rejected_and_a_review_is_not_taken(example, tmp_path):
    nodes, edges = exported(example, tmp_path, "kgx-jsonl")
    first, second, *_ = map(json.loads, edges.read_text().splitlines())
    first["supporting_text"] = ["These words are in no paper at all."]
    second["biookf"] = json.dumps({"review": {"by": "nobody"}, "note": "seen"})
    edges.write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
    run = bokf("import", example, nodes, edges, "--format", "kgx")
    assert run.code == 1 and f"{edges.name}:1: error evidence.not_found" in run.out
    assert not any("review" in data for data in claims_of(example).values())


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ("a\tb\n1\t2\n", "no KGX file"),
        ('{"subject": ', "g_edges.tsv:1"),
        (EDGES + "\t" * 9 + "x", ":8"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_made(tmp_path, edges, cause):
    run = imported(tmp_path / "new", tmp_path, edges)
    assert run.code == 2 and cause in run.err and not (tmp_path / "new").exists()


def test_the_graph_of_the_kgx_project_imports_and_verifies(kb):
    run = bokf("import", kb, *shared("data/kgx").glob("graph_*"), "--format", "kgx", "--json")
    assert run.json["added"] > 500 and verify(kb).ok
