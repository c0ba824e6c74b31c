"""What the operations behind the Studio answer."""

import pytest

from biookf.model.errors import NotFound
from biookf.operations import claim_views, drawing, node_views
from biookf.operations.graph import graph
from biookf.operations.verify import lint
from tests.studio.showcase import TRIAL
from tests.support import edge, replace_in, write_node


def triples(drawn):
    names, numbers, pairs = drawn["names"], drawn["edges"], drawn["implied"]
    stated = zip(numbers[::4], numbers[1::4], numbers[2::4], strict=True)
    found = [(names[s], drawn["predicates"][p], names[o], False) for s, p, o in stated]
    implied = zip(pairs[::2], pairs[1::2], strict=True)
    return sorted(found + [(names[s], "reported_in", names[o], True) for s, o in implied])


def test_the_drawing_has_the_nodes_and_edges_of_the_graph_command(trials):
    write_node(trials, "Gene", "TNF", edge("encodes", "Nowhere", "infores:hgnc"))
    drawn, whole = drawing.drawing(trials), graph(trials)
    keys = ("source", "predicate", "target", "synthesized")
    assert triples(drawn) == sorted(tuple(link[key] for key in keys) for link in whole["edges"])
    types = dict(zip(drawn["names"], drawn["types"], strict=True))
    assert types == {node["id"]: node["type"] for node in whole["nodes"]}


def test_a_bundle_over_the_limit_is_drawn_around_one_node(trials, monkeypatch):
    monkeypatch.setattr(drawing, "MAX_NODES", 10)
    monkeypatch.setattr(drawing, "NEIGHBOURHOOD", 4)
    assert drawing.drawing(trials)["around"] == "Velmarimab"
    drawn = drawing.drawing(trials, "Butyrate")
    ends = {end for s, _, o, _ in triples(drawn) for end in (s, o)}
    assert ends == {"Butyrate", "MUC2", "Barrier function", "Roseburia velox"}
    assert (drawn["partial"], drawn["counts"]["nodes"]) == (True, 36)
    assert {claim["subject"] for claim in claim_views.claims(trials, "Butyrate")} == {"Butyrate"}


def test_claims_are_rated_as_the_gate_counts_them(trials):
    replace_in(trials.root / "knowledge/molecule/velmarimab.md", "high affinity", "low affinity")
    unread = edge("encodes", "STAT3", "Elsewhere", supporting_text="TNF encodes it")
    write_node(trials, "Gene", "TNF", edge("interacts_with", "JAK1"), unread)
    rated = [claim["evidence"] for claim in claim_views.claims(trials)]
    totals = vars(lint(trials).evidence)
    for kind, count in {"found": 41, "failed": 1, "unquoted": 1, "uncheckable": 1}.items():
        assert rated.count(kind) == totals[kind] == count


def test_a_topic_has_both_sides_and_the_place_of_each_quote(trials):
    claims = claim_views.topic(trials, "Velmarimab", "treats", "Ulcerative colitis")
    assert sorted(claim["effect"]["value"] for claim in claims) == [0.55, 0.62, 0.71, 0.94]
    (quote,) = claims[0]["quotes"]
    source = node_views.source_text(trials, quote["place"]["file"])
    assert source["text"][quote["place"]["start"] : quote["place"]["end"]] == quote["text"]
    assert (source["title"], source["pdf"]) == (TRIAL, True)


def test_a_symmetric_topic_is_found_from_either_end(trials):
    assert len(claim_views.topic(trials, "Ulcerative colitis", "associated_with", "Smoking")) == 1
    assert claim_views.topic(trials, "Ulcerative colitis", "treats", "Velmarimab") == []


def test_a_clone_has_the_text_but_no_pdf_and_no_other_file_counts_as_a_text(trials):
    original = next(trials.root.glob("raw/*/original.pdf"))
    original.unlink()
    assert node_views.source_text(trials, f"raw/{original.parent.name}/source.md")["pdf"] is False
    with pytest.raises(NotFound, match="not the text of a source"):
        node_views.source_text(trials, "log.md")
