"""A small bundle about interleukins. Its science is made up."""

import pytest

from biookf.operations.bundle import Bundle
from tests.support import edge, write_node


@pytest.fixture
def bare(tmp_path):
    """A bundle with nothing in it, not even git."""
    (tmp_path / "a kb" / "knowledge").mkdir(parents=True)
    return Bundle(tmp_path / "a kb")


@pytest.fixture
def clinic(bare):
    statistical = {"knowledge_level": "statistical_association", "effect_metric": "relative_risk"}
    for name in ("Trial A", "Trial B", "Trial C"):
        write_node(bare, "Study", name, edge("used_to_study", "Arthritis", name))
    write_node(bare, "Publication", "Withdrawn paper", retracted=True)
    write_node(
        bare,
        "Molecule",
        "Tocilizumab",
        edge("treats", "Arthritis", "Trial A", **statistical, effect_size=0.7, p_value="<0.001"),
        edge("treats", "Arthritis", "Trial A", qualifiers={"population": "children"}),
        edge("treats", "Arthritis", "Trial B"),
        edge("binds", "IL-6 receptor", "Trial B"),
        edge("reported_in", "Trial A", "Trial A"),
        synonyms=["Actemra"],
        xref=["DRUGBANK:DB06273"],
        body="An antibody that blocks signalling in inflamed joints.",
    )
    write_node(
        bare,
        "Molecule",
        "Aspirin",
        edge("treats", "Arthritis", "Trial A", **statistical, effect_size=0.9, p_value=0.04),
        edge("not_treats", "Arthritis", "Trial C", p_value=0.6),
    )
    write_node(bare, "Molecule", "Snake oil", edge("treats", "Arthritis", "Withdrawn paper"))
    write_node(bare, "Device", "Splint", edge("treats", "Juvenile arthritis", "Trial C"))
    write_node(bare, "Disease", "Arthritis", synonyms=["RA"], description="Inflamed joints.")
    write_node(bare, "Disease", "Juvenile arthritis", edge("is_a", "Arthritis", "Trial C"))
    write_node(bare, "Gene", "IL6 (gene)", edge("associated_with", "Arthritis", "Trial B"))
    write_node(bare, "Molecule", "IL-6 receptor")
    return bare
