import csv
import io

import pytest

from biookf.model.errors import InvalidInput, NotFound
from biookf.operations.query import contradictions, path, query
from biookf.query import join
from biookf.query.patterns import Pattern, Variable, parse
from tests.support import bokf, edge, write_node

X = Variable("x")


def values(bundle, *patterns, **options):
    return [", ".join(a.bindings.values()) for a in query(bundle, patterns, **options)]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("?x treats Crohn's disease", (X, "treats", "Crohn's disease")),
        ("?x:gene  Associated With 'IL 6'", (Variable("x", "Gene"), "associated_with", "IL 6")),
        ('"What causes it" is_a ?x', ("What causes it", "is_a", X)),
        ("?x treats all causes of death", (X, "treats", "all causes of death")),
        ("Gout treated_by ?x", (X, "treats", "Gout")),
        ("Aspirin not treats ?x", ("Aspirin", "not_treats", X)),
        ("?x not associated with Gout", (X, "not_associated_with", "Gout")),
        ("Aspirin ?x Gout", ("Aspirin", X, "Gout")),
    ],
)
def test_patterns_are_read_as_people_type_them(text, pattern):
    assert parse(text) == Pattern(*pattern)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("?x treets Gout", "did you mean `treats`"),
        ("?x treats", "SUBJECT PREDICATE OBJECT"),
        ("?x:Molecul treats ?y", "Did you mean `Molecule`"),
        ("A causes B treats C", "quotes"),
        ("? treats Gout", "no variable"),
    ],
)
def test_a_bad_pattern_says_how_to_mend_it(text, message):
    with pytest.raises(InvalidInput, match=message):
        parse(text)


def test_the_best_supported_answer_comes_first_by_sources_not_sentences(clinic):
    found = query(clinic, "?drug treats RA")
    counts = [(a.bindings["drug"], a.sources_for, a.sources_against) for a in found]
    assert counts == [("Tocilizumab", 2, 0), ("Aspirin", 1, 1), ("Snake oil", 0, 0)]
    assert len(found[0].evidence[0].supporting) == 3
    assert found[1].evidence[0].opposing[0].primary_source == "Trial C"
    assert found[2].evidence[0].supporting[0].retracted
    assert found.names == {"RA": ["Arthritis"]}


def test_two_nodes_of_one_paper_are_one_source_and_none_is_no_source(bare):
    write_node(bare, "Publication", "Paper", xref=["DOI:10.1/A"])
    write_node(bare, "Publication", "Its twin", xref=["doi:10.1/a"])
    claims = (edge("treats", "Gout", source) for source in ("Paper", "Its twin", "not_provided"))
    write_node(bare, "Molecule", "Drug", *claims)
    assert query(bare, "Drug treats gout")[0].sources_for == 1


def test_patterns_join_in_any_order_and_symmetric_ones_from_either_end(clinic):
    patterns = ["?drug treats ?disease", "?disease associated_with IL-6"]
    first = query(clinic, patterns)
    assert first[0].bindings == {"drug": "Tocilizumab", "disease": "Arthritis"}
    assert [step.predicate for step in first[0].evidence] == ["treats", "associated_with"]
    assert [a.bindings for a in query(clinic, patterns[::-1])] == [a.bindings for a in first]
    assert values(clinic, "RA treats ?x") == []


def test_a_denial_from_the_other_end_counts_against_a_symmetric_claim(clinic):
    write_node(clinic, "Disease", "Arthritis", edge("not_associated_with", "IL6 (gene)", "Trial C"))
    (answer,) = query(clinic, "IL6 associated_with ?x")
    assert (answer.sources_for, answer.sources_against) == (1, 1)


def test_a_variable_may_have_a_type_or_stand_for_the_predicate(clinic):
    assert values(clinic, "?x:Device treats ?y") == ["Splint, Juvenile arthritis"]
    assert values(clinic, "Actemra ?p ?y") == ["treats, Arthritis", "binds, IL-6 receptor"]
    assert values(clinic, "?x treats ?x") == []


def test_subclasses_are_followed_only_when_asked_and_through_cycles(clinic):
    write_node(clinic, "Disease", "Arthritis", edge("is_a", "Juvenile arthritis"))
    assert "Splint" not in values(clinic, "?x treats Arthritis")
    assert "Splint" in values(clinic, "?x treats Arthritis", subclasses=True)


def test_filters_choose_the_support_and_never_hide_the_opposition(clinic):
    assert values(clinic, "?x treats RA", max_p=0.001) == ["Tocilizumab"]
    aspirin = query(clinic, "Aspirin treats RA", max_p=0.05)[0]
    assert (aspirin.sources_for, aspirin.sources_against) == (1, 1)
    assert values(clinic, "?x treats RA", source="Trial B") == ["Tocilizumab"]
    assert values(clinic, "?x treats RA", agent_type="text_mining_agent") == []
    assert len(values(clinic, "?x treats RA", knowledge_level="statistical_association")) == 2


def test_a_p_value_above_a_bound_or_lost_by_adjustment_does_not_pass(bare):
    adjusted = edge("treats", "B", p_value=0.01, adjusted_p_value=0.2)
    write_node(bare, "Molecule", "Drug", edge("treats", "A", p_value=">0.05"), adjusted)
    assert values(bare, "Drug treats ?x", max_p=0.05) == []


def test_an_unknown_name_is_an_error_that_names_the_likely_node(clinic):
    with pytest.raises(NotFound, match="Arthritis"):
        query(clinic, "?x treats Artritis")


def test_a_product_too_large_is_refused(clinic, monkeypatch):
    monkeypatch.setattr(join, "MOST_MATCHES", 10)
    with pytest.raises(InvalidInput, match="share a variable"):
        query(clinic, ["?a treats ?b", "?c treats ?d"])


def test_the_command_shows_the_evidence_and_says_what_it_left_out(clinic, monkeypatch):
    printed = bokf("query", clinic, "?drug treats RA").out
    for part in ("relative_risk 0.7, p <0.001", "against  [Trial C]", "RETRACTED"):
        assert part in printed
    monkeypatch.chdir(clinic.root)
    cut = bokf("query", "?drug treats RA", "?drug ?p ?o", "--limit", 1, "--json")
    assert (len(cut.json["answers"]), cut.json["total"]) == (1, 5)
    assert "1 of 5" in cut.err


def test_rows_are_flat_and_the_csv_has_them_all(clinic):
    rows = query(clinic, "?drug treats RA").rows()
    assert all(isinstance(cell, str | int) for row in rows for cell in row.values())
    printed = csv.DictReader(io.StringIO(bokf("query", clinic, "?drug treats RA", "--csv").out))
    assert list(printed) == [{key: str(cell) for key, cell in row.items()} for row in rows]
    assert rows[2]["sources"] == "Withdrawn paper (retracted)"


def test_a_path_follows_claims_in_either_direction(clinic):
    (found,) = path(clinic, "IL6", "IL-6 receptor")
    assert found.nodes == ["IL6 (gene)", "Arthritis", "Tocilizumab", "IL-6 receptor"]
    assert str(found.evidence[1]) == "Tocilizumab treats Arthritis"
    assert path(clinic, "IL6", "IL-6 receptor", max_steps=2) == []
    assert len(path(clinic, "IL6", "IL-6 receptor", max_steps=3)) == 1


def test_a_path_takes_no_short_cut_through_a_source_or_a_denial(clinic):
    write_node(clinic, "Study", "Survey", *(edge("used_to_study", x) for x in ("Gout", "Aspirin")))
    write_node(clinic, "Disease", "Gout", edge("not_associated_with", "Arthritis"))
    assert path(clinic, "Gout", "Aspirin") == []
    assert path(clinic, "Survey", "Arthritis")[0].nodes == ["Survey", "Aspirin", "Arthritis"]
    assert "No path" in bokf("path", clinic, "Gout", "Aspirin").err


def test_a_path_from_a_node_to_itself_is_refused(clinic):
    with pytest.raises(InvalidInput, match="both name Arthritis"):
        path(clinic, "RA", "arthritis")


def test_of_equally_short_paths_the_best_supported_comes_first(clinic):
    sources = {"Aspirin": "Trial A", "Snake oil": "Trial A", "Tocilizumab": "Trial A"}
    write_node(
        clinic, "Gene", "ABC", *(edge("affects_response_to", *its) for its in sources.items())
    )
    found = path(clinic, "ABC", "RA", 2)
    assert [chain.nodes[1] for chain in found] == ["Tocilizumab", "Aspirin"]
    assert found.total == 3
    assert found.rows()[1]["opposing_sources"] == "Trial C"


def test_contradictions_set_the_sides_next_to_each_other(clinic):
    adults, children = ({"qualifiers": {"population": who}} for who in ("adults", "children"))
    write_node(
        clinic,
        "Molecule",
        "Statin",
        edge("regulates", "CRP", "Trial A", direction="increased", **adults),
        edge("regulates", "CRP", "Trial B", direction="decreased", **children),
        edge("causes", "Rash", "Trial A", odds_ratio=2, ci_lower=1.5, ci_upper=3),
        edge("causes", "Rash", "Trial B", odds_ratio=0.5, ci_lower=0.3, ci_upper=0.8),
        edge("causes", "Rash", "Trial C"),
    )
    found = contradictions(clinic)
    assert [([side.stance for side in d.sides], d.same_setting) for d in found] == [
        (["asserts", "denies"], True),
        (["above no effect", "below no effect"], True),
        (["increased", "decreased"], False),
    ]
    assert found.rows()[2]["populations_2"] == "population: children"
    assert len(contradictions(clinic, strict=True)) == 2
    assert [dispute.subject for dispute in contradictions(clinic, "RA")] == ["Aspirin"]
    printed = bokf("contradictions", clinic, "--about", "CRP").out
    assert all(part in printed for part in ("adults", "children", "both may hold"))
