import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biookf.model.errors import InvalidInput, NotFound
from biookf.operations.search import search, search_claims, search_sources
from biookf.query.terms import terms
from tests.support import bokf, edge, write_node


def found(bundle, query, **options):
    return [hit.identifier for hit in search(bundle, query, **options)]


def claims(bundle, query, **options):
    return [str(hit) for hit in search_claims(bundle, query, **options)]


def write_raw(bundle, name, text, meta=""):
    folder = bundle.root / "raw" / name
    folder.mkdir(parents=True)
    (folder / "source.md").write_text(text, "utf-8")
    (folder / "meta.yaml").write_text(f"id: {name}\ntitle: On {name}\n{meta}", "utf-8")
    write_node(bundle, "Publication", name, raw_source=[f"raw/{name}/source.md"])


@pytest.mark.parametrize(
    "spellings",
    [
        ("IL6", "IL-6", "il 6", "IL‑6", "Il−6"),
        ("TNF-α", "TNF alpha", "TNFα", "tnfalpha"),
        ("NF-κB", "NF-kappaB", "NF kappa B"),
        ("CD4+", "CD4⁺", "CD4<sup>+</sup>", "CD4(+)", "CD4-positive"),
        ("Sjögren’s", "Sjo\u0308gren", "sjogren's"),
        ("tumours", "tumor", "Tumors"),
        ("randomised anaemia", "randomized anemia"),
        ("SNPs", "snp"),
    ],
)
def test_spellings_of_one_name_have_the_same_terms(spellings):
    assert len({tuple(terms(spelled)) for spelled in spellings}) == 1


def test_a_symbol_is_found_in_any_spelling_and_its_neighbours_are_not(bare):
    for name, body in {"A": "IL-6 rose", "B": "IL6 fell", "C": "IL-17 and 6 others"}.items():
        write_node(bare, "Concept", name, body=body)
    assert sorted(found(bare, "il 6")) == ["A", "B"]
    assert search(bare, "IL6") == search(bare, "IL-6") == search(bare, "il 6")
    assert found(bare, "IL99") == []


def test_a_markers_sign_tells_two_things_apart(bare):
    write_node(bare, "CellType", "CD4+ T cell")
    write_node(bare, "CellType", "CD4- T cell")
    assert found(bare, "CD4+") == ["CD4+ T cell"]
    assert found(bare, "CD4−") == ["CD4- T cell"]
    assert found(bare, "which CD4- cells?") == ["CD4- T cell", "CD4+ T cell"]
    assert len(found(bare, "CD4")) == 2


@pytest.mark.parametrize("query", ["Tocilizumab", "actemra", "drugbank:DB06273"])
def test_an_exact_name_or_xref_comes_first(clinic, query):
    write_node(clinic, "Concept", f"{query} {query} review", body=f"{query} " * 30)
    hits = search(clinic, query)
    assert hits[0].identifier == "Tocilizumab"
    assert hits[0].score > hits[1].score


def test_the_name_as_typed_comes_before_its_other_case(bare):
    write_node(bare, "Gene", "Il6")
    write_node(bare, "Molecule", "IL6")
    assert found(bare, "Il6") == ["Il6", "IL6"]
    assert found(bare, "IL6") == ["IL6", "Il6"]


def test_a_gene_called_like_a_stop_word_is_found_but_not_by_every_question(bare):
    write_node(bare, "Gene", "WAS")
    write_node(bare, "Disease", "Eczema", body="It was itchy.")
    assert found(bare, "was") == found(bare, "WAS") == ["WAS"]
    assert found(bare, "what was itchy?") == ["Eczema"]


def test_json_keeps_the_references_keys_and_adds_claims(clinic):
    (hit,) = bokf("search", clinic, "blocked antibodies", "--json").json
    assert (hit["identifier"], hit["type"]) == ("Tocilizumab", "Molecule")
    assert isinstance(hit["score"], float)
    assert hit["snippet"] == "An antibody that blocks signalling in inflamed joints."
    assert len(hit["claims"]) == 3


def test_a_snippet_shows_the_match_without_markup(bare):
    body = "Filler words. " * 50 + "It binds [the **receptor**](r.md) tightly. " + "More. " * 50
    write_node(bare, "Concept", "Long", body=body)
    (hit,) = search(bare, "receptors")
    assert "binds the receptor tightly" in hit.snippet
    assert len(hit.snippet) <= 160


def test_a_node_shows_the_claims_that_answer_the_question_from_any_file(clinic):
    best = search(clinic, "what treats RA?")[0]
    assert best.identifier == "Arthritis"
    assert {claim.predicate for claim in best.claims} <= {"treats", "not_treats"}
    assert str(search(clinic, "what does Actemra bind")[0].claims[0]).endswith("IL-6 receptor")


def test_a_question_in_plain_english_finds_its_claims(clinic):
    assert claims(clinic, "What does Actemra bind to?")[0] == "Tocilizumab binds IL-6 receptor"
    assert claims(clinic, "which genes are linked to RA")[0].startswith("IL6 (gene) associated")


def test_a_negative_question_prefers_negative_claims(clinic):
    assert claims(clinic, "does aspirin treat RA?")[0] == "Aspirin treats Arthritis"
    assert claims(clinic, "what doesn't treat RA?")[0] == "Aspirin not_treats Arthritis"


def test_a_new_synonym_finds_claims_stated_in_other_files(clinic):
    assert claims(clinic, "Still's disease") == []
    still = edge("is_a", "Arthritis", "Trial C")
    write_node(clinic, "Disease", "Juvenile arthritis", still, synonyms=["Still's disease"])
    assert "Splint treats Juvenile arthritis" in claims(clinic, "Still's disease")


@pytest.mark.parametrize(
    ("filters", "subjects"),
    [
        ({"negated": True}, {"Aspirin"}),
        ({"negated": True, "predicate": "treats"}, {"Aspirin"}),
        ({"predicate": ["is a", "Associated_With"]}, {"Juvenile arthritis", "IL6 (gene)"}),
        ({"source": "withdrawn paper"}, {"Snake oil"}),
        ({"knowledge_level": "statistical_association"}, {"Aspirin", "Tocilizumab"}),
        ({"type": "device"}, {"Splint"}),
        ({"type": "Food"}, set()),
        ({"reviewed": True}, set()),
    ],
)
def test_filters_choose_claims(clinic, filters, subjects):
    assert {hit.subject for hit in search_claims(clinic, "arthritis", 50, **filters)} == subjects


def test_filters_choose_nodes_and_the_claims_under_them(clinic):
    assert found(clinic, "joints", type="Molecule") == ["Tocilizumab"]
    (hit,) = search(clinic, "joints", negated=True)
    assert [str(claim) for claim in hit.claims] == ["Aspirin not_treats Arthritis"]
    assert found(clinic, "joints", reviewed=True) == []


def test_an_accepted_claim_is_found_as_reviewed(bare):
    claim = edge("treats", "Gout")
    write_node(bare, "Molecule", "Colchicine", claim)
    with bare.graph() as graph:
        digest = graph.require("Colchicine").edges[0].digest
    write_node(bare, "Molecule", "Colchicine", claim | {"review": {"digest": digest}})
    assert claims(bare, "gout", reviewed=True) == ["Colchicine treats Gout"]
    assert claims(bare, "gout", reviewed=False) == []


def test_a_mistyped_filter_is_refused_with_the_likely_word(clinic):
    with pytest.raises(InvalidInput, match="Did you mean `treats`"):
        search(clinic, "x", predicate="treets")
    with pytest.raises(NotFound, match="Trial A"):
        search_claims(clinic, "x", source="Trail A")
    assert bokf("search", clinic, "x", "--sources", "--type", "Gene").code == 2
    assert "No such option" in bokf("search", clinic, "--claim").err


def test_no_text_is_a_syntax_error(clinic):
    write_raw(clinic, "note", "Aspirin (75 mg) AND rest.")

    @settings(max_examples=60)
    @given(st.text() | st.text("\"'()[]{}:^~*+-/\\ aAND6α\0\ud800"))
    def check(query):
        for find in (search, search_claims, search_sources):
            scores = [hit.score for hit in find(clinic, query)]
            assert scores == sorted(scores, reverse=True)

    with clinic.graph():
        check()
    for query in ('aspirin AND "(', "-aspirin", "title:aspirin^2", "--- aspirin"):
        assert bokf("search", clinic, query, "--json").json[0]["identifier"] == "Aspirin"
    assert bokf("search", clinic, "", "--json").json == []
    assert "10,000 characters" in bokf("search", clinic, "a " * 6000).err


def test_a_longer_list_starts_with_the_shorter_one_even_among_ties(bare):
    write_node(bare, "Molecule", "Panacea", *(edge("treats", f"Ill{n}x") for n in range(100, 300)))
    assert claims(bare, "treats", limit=200)[:7] == claims(bare, "treats", limit=7)
    assert len(claims(bare, "treats", limit=10**12)) == 200
    assert claims(bare, "treats", limit=0) == []


def test_a_claim_comes_with_its_statistics_source_quote_and_page(example):
    hit = next(hit for hit in search_claims(example, "treats") if hit.statistics)
    assert re.fullmatch(r"page \d", hit.quotes[0].locator)
    printed = " ".join(bokf("search", example, "treats", "--claims").out.split())
    for part in (hit.effect, hit.primary_source, hit.quotes[0].text, hit.quotes[0].locator):
        assert part in printed


def test_text_that_was_not_extracted_and_quotes_that_are_not_there_say_so(bare):
    write_raw(bare, "Scan", "Drug A eased gout in most adults.", "text_origin: ocr\n")
    quotes = ["Drug A eased gout", "Drug A cured gout"]
    write_node(bare, "Molecule", "Drug A", edge("treats", "Gout", "Scan", supporting_text=quotes))
    for command in (["search", "gout", "--claims"], ["query", "?x treats Gout"]):
        for form in ([], ["--csv"]):
            printed = bokf(command[0], bare, *command[1:], *form).out
            assert "ocr text" in printed
            assert "not verified" in printed
    assert "ocr text" in bokf("search", bare, "gout", "--sources").out


def test_passages_have_their_place_and_their_sources_standing(bare):
    text = "<!-- page 1 -->\n# Results\n\nFever fell. <!-- page 2 -->The rash *cleared* at once.\n"
    write_raw(bare, "First", text, "credibility: {retracted: true}\n")
    write_raw(bare, "Second", "A rash is common.")
    (bare.root / "raw" / "loose.txt").write_bytes("Notes on a rash.".encode("utf-16"))
    assert len(search_sources(bare, "rashes")) == 3
    (hit,) = search_sources(bare, "rashes", source="first")
    assert (hit.text, hit.locator, hit.heading) == (
        "The rash cleared at once.",
        "page 2",
        "Results",
    )
    assert (hit.source, hit.retracted, hit.line) == ("First", True, 4)
    assert text[hit.start : hit.end] == "The rash *cleared* at once."


def test_a_passage_is_found_by_a_synonym_of_what_it_names(clinic):
    write_raw(clinic, "Note", "Tocilizumab was given monthly.\n\nAspirin was given daily.")
    assert [hit.text for hit in search_sources(clinic, "Actemra")] == [
        "Tocilizumab was given monthly."
    ]


def test_a_search_builds_only_the_index_that_it_needs(clinic):
    cache = clinic.root / ".bokf" / "cache"
    bokf("verify", clinic)
    assert not [folder for folder in cache.iterdir() if folder.is_dir()]
    search(clinic, "arthritis")
    assert [folder.name for folder in cache.iterdir() if folder.is_dir()] == ["nodes"]


def test_csv_cells_never_run_as_formulas(bare):
    claim = edge("treats", "@gout", "+Paper", effect_size=-0.5, p_value="-1+2")
    write_node(bare, "Molecule", "=cmd(1)", claim)
    (row,) = csv.DictReader(io.StringIO(bokf("search", bare, "gout", "--claims", "--csv").out))
    cells = [row[key] for key in ("subject", "object", "primary_source", "p_value", "effect_size")]
    assert cells == ["'=cmd(1)", "'@gout", "'+Paper", "'-1+2", "-0.5"]
