"""The science in these sentences is made up."""

import pytest

from biookf.curate.lexicon import Lexicon
from biookf.curate.terms import Term
from biookf.distill import offline, statistics
from biookf.distill.names import Names
from biookf.evidence.text import SourceText
from tests.support import bokf, files_of, write_node

TERMS = [
    Term("zorax", "Molecule"),
    Term("velum", "Molecule"),
    Term("Harlow disease", "Disease", "DOID:1"),
    Term("liver injury", "Disease"),
    Term("spinal muscular atrophy", "Disease", synonyms=["SMA"]),
    Term("tremor", "Phenotype"),
    Term("arrhythmia", "Disease"),
    Term("atrial fibrillation", "Disease"),
    Term("hypertension", "Disease"),
    Term("impairment of memory", "Phenotype"),
    Term("WAS", "Gene"),
    Term("QRX1", "Gene"),
    Term("microglia", "CellType"),
]


def propose(text, title=""):
    source = SourceText(f"# {title}\n\n{text}" if title else text, "source.md", title)
    return offline.propose([source], Names([], Lexicon(TERMS))).claims


def triples(text, title=""):
    return {f"{c['subject']} {c['predicate']} {c['object']}" for c in propose(text, title)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw zorax-induced tremor.", ["zorax causes tremor"]),
        ("Tremors were caused by zorax and velum.", ["zorax causes tremor", "velum causes tremor"]),
        ("Zorax caused injury of the liver.", ["zorax causes liver injury"]),
        ("Zorax caused hepatic injury.", ["zorax causes liver injury"]),
        ("Zorax caused hepatic damage.", ["zorax causes liver injury"]),
        ("Zorax caused memory deficits.", ["zorax causes impairment of memory"]),
        ("Zorax caused impaired memory.", ["zorax causes impairment of memory"]),
        ("Zorax caused portal hypertension.", ["zorax causes portal hypertension"]),
        ("Zorax did not cause tremor.", ["zorax not_causes tremor"]),
        ("Zorax is effective against Harlow disease.", ["zorax treats Harlow disease"]),
        ("Velum prevented zorax-induced tremor.", ["velum prevents tremor", "zorax causes tremor"]),
        (
            "Velum did not prevent zorax-induced tremor.",
            ["velum not_prevents tremor", "zorax causes tremor"],
        ),
        ("QRX1 is expressed in microglia.", ["QRX1 expressed_in microglia"]),
        ("Zorax binds to velum.", ["zorax binds velum"]),
        ("Harlow disease is characterized by tremor.", ["Harlow disease has_phenotype tremor"]),
        ("Smoking raised the risk of Harlow disease.", ["smoking predisposes_to Harlow disease"]),
        ("Bolatinib relieved pancreatitis.", ["bolatinib treats pancreatitis"]),
        ("We asked whether zorax prevents tremor.", []),
        ("Loss of QRX1 causes Harlow disease.", []),
        ("Zorax receptors cause tremor.", []),
        ("It was expressed in microglia.", []),
        ("Zorax reduced alpha-SMA.", []),
        ("Zorax relieved smooth muscle actin (SMA) loss. Zorax reduced SMA.", []),
        ("Zorax and tremor are words.", []),
        ("## References\n\nZorax causes tremor.", []),
    ],
)
def test_a_sentence_gives_what_it_states(text, expected):
    assert triples(text) == set(expected)


def test_an_abbreviation_stands_for_its_long_form():
    (row,) = propose("Harlow disease (HD) is rare. Zorax ameliorated HD in adults.")
    assert (row["object"], row["object_xref"]) == ("Harlow disease", "DOID:1")


def test_an_abbreviation_that_includes_the_cause_is_no_synonym_of_the_effect():
    rows = propose("Zorax-induced tremor (ZIT) is rare. Velum prevented ZIT.")
    (row,) = (row for row in rows if row["predicate"] == "prevents")
    assert row["object"] == "tremor" and "object_synonyms" not in row


def test_a_defined_name_is_typed_by_its_last_word():
    (row,) = propose("Brill wasting syndrome (BWS) is rare. Zorax ameliorated BWS.")
    assert (row["object"].lower(), row["object_type"]) == ("brill wasting syndrome", "Disease")


def test_direction_and_hedge_are_kept():
    (row,) = propose("Zorax may inhibit QRX1 in the gut.")
    assert (row["direction"], row["knowledge_level"]) == ("decreased", "prediction")


def test_adverse_events_belong_to_the_drug_of_the_title_and_the_indication_does_not():
    text = "We gave zorax to patients with Harlow disease. Adverse events included tremor."
    assert triples(text, "A trial of zorax in adults") == {"zorax causes tremor"}


def test_a_family_of_disorders_gives_way_to_its_member():
    general = "Zorax caused arrhythmia."
    assert triples(general) == {"zorax causes arrhythmia"}
    specific = "It was zorax-induced atrial fibrillation."
    assert triples(f"{general} {specific}") == {"zorax causes atrial fibrillation"}


def test_a_drug_given_for_another_drugs_harm_is_not_blamed_for_it():
    text = "Tremor was induced by zorax. Tremor was scored in rats given velum."
    assert triples(text) == {"zorax causes tremor"}


def test_each_name_in_a_list_keeps_its_own_statistics():
    rows = propose(
        "Zorax (OR 2.1, 95% CI 1.5–3.0) and velum (OR 1.4, p < 0.01) were risk factors for tremor."
    )
    found = {row["subject"]: (row["effect_size"], row.get("p_value")) for row in rows}
    assert found == {"zorax": ("2.1", None), "velum": ("1.4", "<0.01")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(hazard ratio [HR] 0·85; 95% CI 0·76 to 0·94)", ["hazard_ratio", "0.85", "0.76", "0.94"]),
        ("r = −0.4, P = 3 × 10⁻⁹", ["correlation_r", "-0.4", "3e-9"]),
        ("in men (OR 2.0) and in women (OR 3.0)", []),
        ("5 or 10 mg", []),
    ],
)
def test_statistics_are_read_only_where_there_is_one_result(text, expected):
    assert list(statistics.result(text).values()) == expected


def test_the_sheet_goes_into_add_unchanged_and_says_that_it_needs_a_look(kb, paper, tmp_path):
    write_node(kb, "Molecule", "=Zorax (drug)", synonyms=["ZX-1"])
    (lexicon := tmp_path / "names.csv").write_text(
        "name,type,xref\nHarlow disease,Disease,DOID:1\n"
    )
    source = paper('# Note\n\nZX-1 lowered the risk of "Harlow disease" (HR 0.5, p < 0.001).\n')
    before = files_of(kb)
    run = bokf("distill", kb, source, "--lexicon", lexicon)
    assert "should look each one over" in run.err and files_of(kb) == before
    assert "'=Zorax" in run.out
    (sheet := tmp_path / "claims.csv").write_text(run.out, "utf-8")
    (row,) = bokf("add", kb, sheet, "--json").json["rows"]
    claim = row["claim"]
    assert (claim["subject"], claim["predicate"]) == ("=Zorax (drug)", "prevents")
    assert (claim["effect_size"], claim["p_value"]) == (0.5, "<0.001")


def test_apply_commits_once_and_out_keeps_the_sheet(kb, paper, tmp_path):
    source = paper("# Note\n\nBolatinib-induced hepatitis was common.\n")
    first = bokf("distill", kb, source, "--apply", "--json", "-o", tmp_path / "out.csv").json
    assert first["added"]["added"] == 1 and first["notice"]
    assert bokf("add", kb, tmp_path / "out.csv", "--json").json["present"] == 1
    assert bokf("distill", kb, source, "--apply", "--json").json["added"]["commit"] is None
    assert bokf("verify", kb).code == 0


def test_a_source_without_text_is_an_error(kb):
    write_node(kb, "Agent", "HGNC", xref=["infores:hgnc"])
    run = bokf("distill", kb, "HGNC")
    assert run.code == 2 and "no text" in run.err
