import pytest

from tests.support import bokf, edge, write_node


@pytest.fixture
def mixed(kb):
    """One published source, and three that are not."""
    write_node(kb, "Publication", "Paper", xref=["PMID:12"])
    write_node(kb, "Publication", "Secret bench note")
    write_node(kb, "Publication", "Secret draft", xref=["DOI:10.5555/x"], subtype="unpublished")
    write_node(kb, "Agent", "Secret colleague", xref=["ORCID:0000-0000-0000-0000"])
    write_node(kb, "Disease", "Fever", edge("associated_with", "GeneX", "Secret bench note"))
    write_node(kb, "Disease", "Rash", edge("associated_with", "GeneX"), description="Secret aside")
    write_node(
        kb,
        "Molecule",
        "Velmarin",
        edge("treats", "Fever", supporting_text="Velmarin lowered the fever", note="Secret doubt"),
        edge("not_treats", "Fever", "Secret draft"),
        edge("causes", "Secret harm", "Secret colleague"),
        edge("causes", "Secret rumour", "not_provided"),
        edge("derives_from", "Secret draft"),
    )
    write_node(kb, "Molecule", "Ostrol", edge("treats", "Rash"))
    write_node(kb, "Gene", "GeneX")
    return kb


def skill(bundle, file, *options):
    run = bokf("export", bundle, "--format", "skill", "--out", file, *options)
    assert run.code == 0, run.err
    assert bokf("skill", "validate", file).err.endswith("0 errors, 0 warnings\n")
    return file.read_text(), bokf("skill", "show", file, "--json").json


def test_by_default_it_is_internal_and_the_bundle_is_its_tenant(mixed, tmp_path):
    text, shown = skill(mixed, tmp_path / "a.skill.md", "--valid-to", "2999-01-01")
    assert (shown["audience"], shown["tenant"]["id"]) == ("internal", mixed.root.name)
    assert shown["validity"]["valid_to"] == "2999-01-01"
    titles = [source["title"] for source in shown["provenance"]["sources"]]
    assert len(titles) == 4
    assert f"Velmarin **treats** Fever (knowledge assertion). [{titles.index('Paper') + 1}]" in text
    assert "“Velmarin lowered the fever” (not verified)" in text


@pytest.mark.parametrize("audience", ["public", "client_safe"])
def test_outsiders_get_nothing_that_rests_on_an_unpublished_source(mixed, tmp_path, audience):
    text, _ = skill(mixed, tmp_path / "a.skill.md", "--audience", audience)
    assert "Velmarin **treats** Fever" in text
    assert "secret" not in text.lower() and "not_treats" not in text


def test_a_tag_publishes_a_source_that_has_no_id(mixed, tmp_path):
    write_node(mixed, "Publication", "Secret bench note", tags=["published"])
    assert "bench note" in skill(mixed, tmp_path / "a.skill.md", "--audience", "public")[0]


def test_an_answer_is_packed_with_its_opposition_unless_a_step_is_private(mixed, tmp_path):
    question = ("--query", "?drug treats ?disease", "--query", "?disease associated_with GeneX")
    text, _ = skill(mixed, tmp_path / "a.skill.md", *question)
    assert "Velmarin **not_treats** Fever" in text and "harm" not in text
    text, _ = skill(mixed, tmp_path / "a.skill.md", *question, "--audience", "public")
    assert "Ostrol" in text and "Velmarin" not in text
