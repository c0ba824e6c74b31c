"""The terms and ids in these lexicons are made up."""

import gzip

import pytest

from biookf.curate.terms import read_terms
from biookf.operations.ground import ground
from tests.support import bokf, files_of, git, shared, write_node

OBO = r"""format-version: 1.2

[Term]
id: DOID:1
name: Harlow's disease ! a comment
def: "Its list breaks the grammar." [AB:Some Clinic]
alt_id: DOID:91
synonym: "grey \"wasting\" fever" EXACT []
synonym: "HWD" EXACT OMO:0003012 []
synonym: "wasting" BROAD []
synonym: "marsh ague" EXACT []

[Term]
id: DOID:2
name: brill tumor
synonym: "marsh ague" EXACT []

[Term]
id: DOID:3
name: old malady
is_obsolete: true
replaced_by: DOID:2

[Term]
id: DOID:4
name: type 1 quill fever

[Typedef]
id: DOID:5
name: has part
"""
HGNC = """hgnc_id\tsymbol\tname\tstatus\talias_symbol\tprev_symbol
HGNC:1\tQRX1\tquill receptor 1\tApproved\t"QR-A|QRX2"\tOLDQ
HGNC:2\tQRX2\tquill receptor 2\tApproved\t\t
HGNC:3\tQRX3\tentry withdrawn\tEntry Withdrawn\t\t
"""


@pytest.fixture
def lexicons(tmp_path):
    (tmp_path / "do.obo.gz").write_bytes(gzip.compress(OBO.encode()))
    (tmp_path / "hgnc.txt").write_text(HGNC)
    return [tmp_path / "do.obo.gz", tmp_path / "hgnc.txt"]


@pytest.mark.parametrize(
    ("kind", "name", "keys", "xref"),
    [
        ("Disease", "Harlow Disease", {}, "DOID:1"),
        ("Disease", 'Grey "wasting" fever', {}, "DOID:1"),
        ("Disease", "Our name", {"synonyms": ["brill tumor"], "xref": ["MONDO:0000001"]}, "DOID:2"),
        ("Disease", "Brill tumor", {"synonyms": ["HWD"]}, "DOID:2"),
        ("Gene", "QRX-1 (gene)", {"in_taxon": "NCBITaxon:9606"}, "HGNC:1"),
        ("Gene", "OLDQ", {}, "HGNC:1"),
        ("Gene", "QRX2", {}, "HGNC:2"),
    ],
)
def test_an_unambiguous_name_gains_its_xref(kb, lexicons, kind, name, keys, xref):
    write_node(kb, kind, name, **keys)
    ground(kb, lexicons)
    with kb.graph() as graph:
        assert graph.node(name).xref == [*keys.get("xref", []), xref]


@pytest.mark.parametrize(
    ("kind", "name", "keys", "reason"),
    [
        ("Disease", "Marsh ague", {}, "several terms"),
        ("Disease", "Harlow's disease", {"synonyms": ["brill tumor"]}, "several terms"),
        ("Disease", "Wasting", {}, "not an exact one"),
        ("Disease", "HWD", {}, "abbreviation"),
        ("Disease", "Brill tumours", {}, "spelled differently"),
        ("Phenotype", "Brill tumor", {}, "is a Phenotype"),
        ("Molecule", "QRX1 (protein)", {}, "is a Molecule"),
        ("Gene", "Qrx1", {}, "another species"),
        ("Gene", "QRX1 (mouse)", {}, "another species"),
        ("Gene", "QRX1", {"in_taxon": "NCBITaxon:10090"}, "another species"),
    ],
)
def test_a_doubtful_match_is_only_listed(kb, lexicons, kind, name, keys, reason):
    write_node(kb, kind, name, **keys)
    done = ground(kb, lexicons, dry_run=True)
    assert not done.added and reason in done.doubtful[0].reason


@pytest.mark.parametrize("name", ["Type 2 quill fever", "Old malady", "has part", "QRX1"])
def test_a_look_alike_an_obsolete_term_and_another_type_match_nothing(kb, lexicons, name):
    write_node(kb, "Disease", name)
    done = ground(kb, lexicons, dry_run=True)
    assert (done.added, done.doubtful, done.unmatched) == ([], [], [name])


def test_two_nodes_never_gain_one_xref(kb, lexicons):
    write_node(kb, "Gene", "QRX1", xref=["HGNC:1"])
    write_node(kb, "Gene", "OLDQ")
    done = ground(kb, lexicons)
    assert not done.added and "`QRX1` has that xref" in done.doubtful[0].reason


@pytest.mark.parametrize(
    ("kind", "name", "xref", "problem", "hint"),
    [
        ("Gene", "QRX1", "HGNC:2", "mismatch", "HGNC:1"),
        ("Gene", "QRX2", "HGNC:1", "mismatch", "HGNC:2"),
        ("Disease", "Type 2 quill fever", "DOID:4", "mismatch", "synonym"),
        ("Gene", "QRX3", "HGNC:3", "obsolete", "successor"),
        ("Disease", "Old malady", "DOID:3", "obsolete", "DOID:2"),
        ("Disease", "Harlow's disease", "DOID:91", "obsolete", "DOID:1"),
        ("Disease", "Something", "doid:77", "unknown", "subset"),
    ],
)
def test_a_bad_xref_is_reported_and_kept(kb, lexicons, kind, name, xref, problem, hint):
    file = write_node(kb, kind, name, xref=[xref])
    before = file.read_bytes()
    run = bokf("ground", kb, "--lexicon", *lexicons, "--json")
    (found,) = run.json["problems"]
    assert (run.code, found["kind"], file.read_bytes()) == (1, problem, before)
    assert hint in found["hint"]


def test_a_shorter_name_and_a_foreign_prefix_raise_no_alarm(kb, lexicons):
    write_node(kb, "Disease", "Quill fever", xref=["DOID:4", "MESH:D0"])
    done = ground(kb, lexicons)
    assert done.ok and done.confirmed == 1


def test_a_dry_run_writes_nothing_and_a_real_one_commits_once(kb, lexicons):
    write_node(kb, "Gene", "QRX1")
    before = files_of(kb)
    assert "Dry run: 1 xref new" in bokf("ground", kb, "--dry-run", "--lexicon", *lexicons).out
    assert files_of(kb) == before
    assert ground(kb, lexicons).commit == git(kb.root, "rev-parse", "HEAD")
    assert ground(kb, lexicons).commit is None


def test_a_plain_table_is_read_as_people_save_it(tmp_path):
    text = "Our terms\n\nName;TYPE;Xref;Synonyms\n"
    text += "Zörax;molecule;CHEBI:7;ZX-1 | zx\n;;;\nTic;;HP:0000009;\n"
    (file := tmp_path / "terms.csv").write_bytes(text.encode("cp1252"))
    found = [(term.name, term.type, term.xref, term.synonyms) for term in read_terms(file)]
    assert found == [
        ("Zörax", "Molecule", "CHEBI:7", ["ZX-1", "zx"]),
        ("Tic", "Phenotype", "HP:0000009", []),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b\n1,2\n", "holds no terms"),
        (b"name,type\nzorax,Drug\n", "row 2: `Drug` is no node type"),
        (b"name,xref\nzorax,12\n", "not a CURIE"),
        (b"name,type\nzorax,Molecule\n", "no ids"),
        (gzip.compress(OBO.encode(), mtime=0)[:40], "damaged"),
    ],
)
def test_a_faulty_lexicon_is_one_clear_error(kb, tmp_path, content, message):
    (file := tmp_path / "terms.csv").write_bytes(content)
    run = bokf("ground", kb, "--lexicon", file)
    assert run.code == 2 and message in run.err


def test_a_published_ontology_is_read_whole():
    file = shared("data/lexicons/HumanDO-2015.obo.gz")
    assert len(read_terms(file)) == gzip.decompress(file.read_bytes()).count(b"\n[Term]\n")
