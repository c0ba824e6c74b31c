import pytest

from biookf.model.errors import Conflict, InvalidInput
from biookf.operations import claim_views, pages, review
from biookf.operations.transaction import Refused
from tests.support import bokf, files_of, replace_in

PAGE = "knowledge/molecule/velmarimab.md"


def waiting(bundle):
    return {c["predicate"]: c for c in bokf("review", bundle, "--json").json["claims"]}


def test_an_acceptance_names_its_reviewer_and_lapses_with_an_edit(example):
    claim = waiting(example)["binds"]["id"]
    assert bokf("review", example, "--accept", claim, "--by", "A. Curator").code == 0
    assert "binds" not in waiting(example)
    assert bokf("verify", example, "--json").json["evidence"]["reviewed"] == 1
    assert "by: A. Curator" in (example.root / PAGE).read_text()
    replace_in(example.root / PAGE, " with high affinity", "")
    assert (waiting(example)["binds"]["id"], waiting(example)["binds"]["lapsed"]) == (claim, True)


def test_a_claim_edited_after_it_was_shown_is_not_accepted(example):
    shown = next(c for c in claim_views.claims(example) if c["predicate"] == "binds")
    replace_in(example.root / PAGE, " with high affinity", "")
    with pytest.raises(Conflict):
        review.accept(example, [shown["id"]], digest=shown["digest"])


def test_a_rejection_removes_the_claim_and_logs_why(example):
    claim = waiting(example)["binds"]["id"]
    assert bokf("review", example, "--reject", claim).code == 2
    bokf("review", example, "--reject", claim, "--reason", "only in vitro")
    assert "binds" not in waiting(example)
    assert "only in vitro" in (example.root / "log.md").read_text()
    assert [c["id"] for c in bokf("diff", example, "HEAD~1", "--json").json["removed"]] == [claim]


def test_a_correction_must_pass_the_gate(example):
    claim = waiting(example)["treats"]["id"]
    before = files_of(example)
    for wrong in ("effect_size=0.7", "predicate=cures", "object=Nothing", "review=me"):
        assert bokf("review", example, "--claim", claim, "--set", wrong).code == 2
    assert files_of(example) == before
    bokf("review", example, "--claim", claim, "--set", "population=adults", "--set", "p_value=")
    (changed,) = bokf("diff", example, "HEAD~1", "HEAD", "--json").json["changed"]
    assert changed["keys"] == ["p_value", "qualifiers"]
    assert changed["after"]["qualifiers"] == {"population": "adults"}


def test_diff_sees_no_change_in_a_moved_file(example):
    (example.root / PAGE).rename(example.root / "knowledge/moved.md")
    assert not any(bokf("diff", example, "--json").json.values())


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("type: Molecule", "type: Drug", Refused),
        ("high affinity", "no affinity", Refused),
        ("identifier: Velmarimab", "identifier: Fatigue", Refused),
        ("    p_value: 0.41", "    review: {by: me, digest: abc}", InvalidInput),
    ],
)
def test_a_bad_page_is_refused_before_it_is_written(example, old, new, error):
    before, page = files_of(example), pages.read_page(example, PAGE)
    with pytest.raises(error):
        pages.write_page(example, PAGE, page.text.replace(old, new))
    assert files_of(example) == before


def test_no_page_is_written_outside_the_concepts(example, tmp_path):
    (example.root / "knowledge/out").symlink_to(tmp_path)
    (example.root / "knowledge/in").symlink_to(example.root / "raw")
    text = "---\ntype: Study\nidentifier: S\n---\n"
    for path in (
        "../x.md",
        "/x.md",
        "raw/x.md",
        "knowledge/out/x.md",
        "knowledge/in/x.md",
        ".git/x.md",
    ):
        with pytest.raises(InvalidInput):
            pages.write_page(example, path, text)


def test_a_stale_edit_is_refused(example):
    page = pages.read_page(example, PAGE)
    pages.set_note(example, "Velmarimab", "First: mine", expected=page.sha256)
    with pytest.raises(Conflict):
        pages.write_page(example, PAGE, page.text, expected=page.sha256, commit=True)
    assert bokf("get", example, "Velmarimab").json["note"] == "First: mine"


def test_qualifiers_are_corrected_whole_or_one_at_a_time(example):
    for change, expected in [
        ("qualifiers=sex=female; timepoint=week 8", {"sex": "female", "timepoint": "week 8"}),
        ("sex=male", {"sex": "male", "timepoint": "week 8"}),
        ("timepoint=", {"sex": "male"}),
        ("qualifiers=", None),
    ]:
        claim = waiting(example)["binds"]["id"]
        assert bokf("review", example, "--claim", claim, "--set", change).code == 0
        assert waiting(example)["binds"].get("qualifiers") == expected


def test_a_correction_that_is_not_the_claims_is_refused(example):
    run = bokf(
        "review", example, "--claim", waiting(example)["binds"]["id"], "--set", "object_type=Gene"
    )
    assert (run.code, "no key of a claim" in run.err) == (2, True)
    assert bokf("review", example, "--accept", "").code == 2


def test_a_failed_quote_cannot_be_corrected_into_another_that_fails(example):
    replace_in(example.root / PAGE, "high affinity", "low affinity")
    claim = waiting(example)["binds"]["id"]
    run = bokf("review", example, "--claim", claim, "--set", "supporting_text=It binds nothing")
    assert (run.code, "evidence.not_found" in run.err) == (2, True)
