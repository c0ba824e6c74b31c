"""A source's text: places, passages, and what a failed quote is told. The science is made up."""

from hypothesis import given, settings
from hypothesis import strategies as st

from biookf.evidence.check import check
from biookf.evidence.quote import word_count
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion

PAPER = """<!-- bokf:needs-conversion -->

# Velamab in asthma

<!-- page 1 -->

## Results

We gave 10<sup>6</sup> cells of *E. coli* (Fig. 2) to mice. Velamab <!-- page 2 --> cut
wheezing by 22.9%.<sup>4</sup> Fever was rare.

![Velamab cures everything](figures/a.png)

<!-- sheet Doses -->

| Drug | Dose |
|---|---|
| Velamab | 5 mg |
"""


def paper():
    return SourceText(PAPER, "raw/a/source.md")


def objection(quote, *texts):
    [only] = check(Assertion((), "reported_in", (), (quote,)), texts or [paper()]).objections
    assert (only.rule, only.key) == ("evidence.not_found", "supporting_text")
    return only


def test_a_location_has_the_offsets_line_and_locator_of_the_quotes_start():
    found = paper().find("velamab cut wheezing")
    assert PAPER[found.start : found.end] == "Velamab <!-- page 2 --> cut\nwheezing"
    assert (found.file, found.line, found.locator) == ("raw/a/source.md", 9, "page 1")
    assert paper().find("Fever was rare").locator == "page 2"
    assert paper().find("Velamab | 5 mg").locator == "sheet Doses"
    assert paper().find("Velamab in asthma").locator is None


def test_sentences_are_readable_and_know_their_section():
    assert [(s.text, s.section) for s in paper().sentences()] == [
        ("We gave 10⁶ cells of E. coli (Fig. 2) to mice.", "Results"),
        ("Velamab cut wheezing by 22.9%.⁴", "Results"),
        ("Fever was rare.", "Results"),
        ("| Drug | Dose |", "Results"),
        ("| Velamab | 5 mg |", "Results"),
    ]


def test_passages_are_paragraphs_and_a_few_rows():
    rows = "".join(f"| row {n} |\n" for n in range(12))
    passages = SourceText(f"# T\n\nOne.\nTwo.\n\nThree.\n\n{rows}", "s.md").passages()
    assert [p.text for p in passages[:2]] == ["One. Two.", "Three."]
    assert [p.text.count("row") for p in passages[2:]] == [5, 5, 2]


def test_a_section_runs_to_the_next_heading():
    sections = SourceText("Lead.\n\n# A\n\nOne.\n\nTwo.\n\n## B\n\nThree.", "s.md").sections()
    assert [(s.section, s.text) for s in sections] == [
        ("", "Lead."),
        ("A", "A\nOne.\nTwo."),
        ("B", "B\nThree."),
    ]


def test_nearest_ranks_sentences_and_never_offers_a_description():
    nearest = paper().nearest("Velamab cures wheezing by half", limit=2)
    assert [p.text for p in nearest] == ["Velamab cut wheezing by 22.9%.⁴", "Velamab in asthma"]
    assert paper().nearest("zebra stripes everything") == []


def test_a_failed_quote_is_shown_against_the_nearest_sentence():
    message = objection("Velamab cut wheezing by 12.9%").message
    assert "(page 1, line 9)" in message
    assert '"Velamab cut wheezing by 22.9%.⁴"' in message
    assert "wheezing by [quote: 12.9 | source: 22.9]%" in message
    assert "cut [only in the source: wheezing] by" in objection("Velamab cut by 22.9%").message


def test_a_failed_row_is_shown_against_its_row_in_a_large_table():
    rows = "".join(f"| gene {n} | stage {n % 7} | {n * 3}.5 |\n" for n in range(12_000))
    message = objection("gene 9001 | stage 6 | 7.5", SourceText(rows, "s.md")).message
    assert "gene 9001 | stage 6 | [quote: 7.5 | source: 27003.5]" in message


def test_each_other_cause_of_failure_is_named():
    assert "under three words" in objection("was rare").message
    assert "figure's description" in objection("![Velamab cures everything](figures/a.png)").message
    assert "no sentence there is like it" in objection("Zebras have stripes").message
    assert "inside a word" in objection("cut wheezing by 22.9").hint
    assert "no negation" in objection("We gave ... cut wheezing").hint


def test_a_quote_may_stand_in_a_supplement():
    texts = [paper(), SourceText("Torcizine eased the cough.", "raw/b/source.md")]
    claim = Assertion(
        ("torcizine",), "treats", ("cough",), ("Torcizine eased the cough", "It was never said")
    )
    assert [place and place.file for place in check(claim, texts).locations] == [
        "raw/b/source.md",
        None,
    ]
    assert "raw/b/source.md" in objection("Torcizine eased the pain", *texts).message


def test_a_repeated_quote_is_judged_by_its_best_occurrence():
    source = (
        "There was no sign that it eased the cough with velamab.\n\n"
        "With torcizine it eased the cough.\n\nWe gave velamab and it eased the cough."
    )
    claim = Assertion(("velamab",), "treats", ("cough",), ("it eased the cough",))
    verdict = check(claim, [SourceText(source, "s.md")])
    assert (verdict.locations[0].line, verdict.objections) == (5, [])


def test_a_quote_is_found_across_the_pieces_of_an_overlong_paragraph():
    words = [f"w{n}" for n in range(3000)]
    assert SourceText(" ".join(words), "s.md").find(" ".join(words[500:2500]))


PIECES = (
    "velamab|Cut|not|NO|non|pain|IL|E.|et al.|12|0.5|1,000|10|e-6|mM|µg|α|⁻|²|ᵃ|ﬁ"
    "|é|降| | | | |. |\n|\n\n"
    "|-|−|+|<|>|=|%|×|(|)|[|]|[3]|(Ito, 2019)|...|*|_|`|\\|^|#|'|,|;|/|<sup>|</sup>|<i>|&lt;|<!--"
    "|-->|<!-- page 2 -->|![|](a.png)|\u00ad|\t"
)
TEXTS = st.one_of(
    st.lists(st.sampled_from([*PIECES.split("|"), "|"]), min_size=6, max_size=40).map("".join),
    st.text(max_size=60),
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(TEXTS)
def test_any_texts_own_sentence_is_found(text):
    source = SourceText(text, "s.md")
    for sentence in source.sentences():
        assert source.find(sentence.text) or word_count(sentence.text) < 3


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS, st.sampled_from(["treats", "not_treats"]))
def test_any_claim_gets_a_verdict_with_places_inside_the_text(text, other, predicate):
    source = SourceText(text, "s.md", other)
    for quote in (text, other):
        claim = Assertion(
            (other,), predicate, ("pain",), (quote,), (("sample_size", other),), "increased"
        )
        [place] = check(claim, [source]).locations
        assert place is None or 0 <= place.start < place.end <= len(text)
