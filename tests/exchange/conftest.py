import pytest

from biookf.model import vocabulary as vocab
from tests.support import edge, write_node


@pytest.fixture
def varied(kb):
    """Every type and predicate, and text that is awkward for some format. It is all made up."""
    write_node(kb, "Publication", "Paper", xref=["DOI:10.5555/made.up", "PMID:12"])
    write_node(kb, "Publication", "Withdrawn paper", xref=["PMID:13"], retracted=True)
    for kind in vocab.TYPES:
        write_node(kb, kind, f"A {kind}", edge("reported_in", "Paper"), in_taxon="mouse")
    write_node(kb, "Disease", "Trisomy 21", body="See [[Drug]], [a scan](../../raw/x.png)[^1].")
    write_node(kb, "Gene", "IL6", xref=["hgnc:6018"], in_taxon="NCBITaxon:9606", locus="7p15")
    write_node(kb, "Gene", "IL-6", xref=["NCBIGene:1"], synonyms=["a|b", "c; d"], tags=["x"])
    write_node(kb, "Gene", "IL6 (twin)", xref=["NCBIGene:1"], description="x | y")
    claims = [edge(p, "A Disease") for p in vocab.PREDICATES if p != "reported_in"]
    numbers = {"effect_metric": "odds_ratio", "effect_size": 0.85, "IC50": 3, "p_value": "<0.001"}
    claims += [
        edge("treats", "Trisomy 21", p_value=0.04, supporting_text="=SUM(A1) <b>is</b> *text*"),
        edge("not_treats", "Trisomy 21", "Withdrawn paper", note="@risk", cases=12),
        edge(
            "regulates",
            "IL6",
            direction="decreased",
            supporting_text=["Drug | 12 | 0.85", '"Quoted" at its start; then more'],
            qualifiers={"species_context": "mouse", "anatomical_context": "a|b", "dose": 5},
            **numbers,
        ),
        edge("binds", "IL-6", "not_provided", publications=["PMID:99"], confidence_score=0.5),
        edge("binds", "IL6 (twin)", evidence_type="ECO:0000006", aggregator_source="elsewhere"),
    ]
    write_node(kb, "Molecule", "Drug", *claims, xref=["CHEBI:1", "DOI:10.5555/a/b"])
    return kb
