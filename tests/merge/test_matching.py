import pytest

from biookf.merge import matching
from biookf.merge.profile import Profile
from biookf.model.records import Node


def node(name, *synonyms, kind="Disease", **keys):
    made = Node(kind, name, synonyms=list(synonyms), **keys)
    return Profile(made, made.xref)


def decided(theirs, *ours):
    return {match.main: match.decision for match in matching.match([theirs], list(ours))}


@pytest.mark.parametrize(
    "names",
    [
        ("Kawasaki Disease", "Kawasaki disease"),
        ("IL-6", "IL6"),
        ("TNF-α", "TNF alpha"),
        ("tumour", "tumor"),
        ("Haemolytic anaemias", "hemolytic anemia"),
        ("oesophageal stenoses", "esophageal stenosis"),
        ("Wnt signalling", "Wnt signaling"),
        ("Crohn's disease", "Crohn disease"),
        ("Cancer of the breast", "Breast cancers"),
        ("Diabetes Mellitus, Type 2", "type II diabetes mellitus"),
        ("NSAIDs", "NSAID"),
        ("viruses", "virus"),
        ("headaches", "headache"),
        ("abscesses", "abscess"),
        ("Asthma (disease)", "asthma"),
        ("Multiple sclerosis (MS)", "multiple sclerosis"),
    ],
)
def test_spellings_of_one_name_are_joined(names):
    assert decided(*map(node, names)) == {names[1]: "join"}


@pytest.mark.parametrize(
    "names",
    [
        ("type 1 diabetes", "type 2 diabetes"),
        ("hypophosphatemia", "hyperphosphatemia"),
        ("folic acid", "folinic acid"),
        ("CYP1B1", "CYP11B1"),
        ("CD4+ T cell", "CD4- T cell"),
        ("CD4+ CD8- cell", "CD8+ CD4- cell"),
        ("AIDS", "AID"),
        ("Kras", "Kra"),
        ("Hepatitis A", "Hepatitis"),
        ("(+)-menthol", "(-)-menthol"),
        ("lactate to pyruvate", "pyruvate to lactate"),
        ("IL-6 (mouse)", "IL-6 (human)"),
        ("IL-6 (mouse)", "IL-6"),
    ],
)
def test_look_alikes_are_never_joined(names):
    assert "join" not in decided(*map(node, names)).values()


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (("type 1 diabetes", "diabetes"), ("type 2 diabetes", "diabetes")),
        (("hypokalemia", "dyskalemia"), ("hyperkalemia", "dyskalemia")),
        (("hepatitis B", "viral hepatitis"), ("hepatitis C", "viral hepatitis")),
        (("mouse IL-6", "IL-6"), ("human IL-6", "IL-6")),
        (("mitral stenosis", "MS"), ("multiple sclerosis", "MS")),
        (("MS", "mitral stenosis"), ("MS", "multiple sclerosis")),
    ],
)
def test_a_shared_name_only_proposes_if_the_rest_speaks_against_it(theirs, ours):
    assert decided(node(*theirs), node(*ours)) == {ours[0]: "?"}


def test_the_case_of_a_gene_symbol_may_mark_its_species():
    assert decided(node("Il6", kind="Gene"), node("IL6", kind="Gene")) == {"IL6": "?"}


def test_type_taxon_and_conflicting_ids_forbid_a_match():
    assert decided(node("Obesity"), node("Obesity", kind="Phenotype")) == {}
    mouse = node("IL-6", in_taxon="Mus musculus")
    assert decided(mouse, node("IL6", in_taxon="NCBITaxon:9606")) == {"IL6": "apart"}
    assert decided(mouse, node("IL6", in_taxon="NCBITaxon:10090")) == {"IL6": "join"}
    (match,) = matching.match(
        [node("A", xref=["MESH:D1", "DOID:1"])], [node("A", xref=["mesh:D1", "DOID:2"])]
    )
    assert match.decision == "apart"
    assert "DOID:1 and DOID:2" in match.reason


def test_an_xref_outranks_a_name():
    ours = node("Kell fever", xref=["DOID:1"]), node("Vexia")
    assert decided(node("Vexia", xref=["DOID:1"]), *ours) == {"Kell fever": "join"}


def test_a_name_that_fits_two_nodes_joins_neither():
    ours = node("Kell fever", "marsh fever"), node("Vexia", "marsh fever")
    assert decided(node("marsh fever"), *ours) == {"Kell fever": "?", "Vexia": "?"}


def test_likeness_proposes_at_most_three():
    ours = [node(f"thrombocytopenia {word}") for word in ("neo", "gravis", "major", "minor")]
    assert list(decided(node("thrombocytopenic"), *ours).values()) == ["?"] * 3


def test_a_general_word_in_common_proposes_nothing():
    assert decided(node("Wnt signaling pathway"), node("mTOR signaling pathway")) == {}
