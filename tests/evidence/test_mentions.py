"""Whether a claim's ends are named near its quote. The science is made up."""

import pytest

from biookf.evidence.abbreviations import abbreviations
from biookf.evidence.check import check
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion

QUOTE = "Levels rose after a week"


def is_named(names, *sources, quote=QUOTE, title=""):
    claim = Assertion(tuple(names.split(";")), "reported_in", ("Ito 2020",), (quote,))
    verdict = check(claim, [SourceText(source, "source.md", title) for source in sources])
    assert all(verdict.locations)
    return not verdict.objections


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("IL6 (gene)", "IL-6"),
        ("IL-6", "*Il6*"),
        ("interleukin-6;IL6", "anti-IL‑6"),
        ("IL6", "IL-6<sup>12</sup>"),
        ("TNF-alpha", "TNFα"),
        ("NF-kappaB", "NF-κB"),
        ("Ca2+", "Ca<sup>2+</sup>"),
        ("KRAS", "Kras<sup>G12D</sup>"),
        ("APOE", "ApoE"),
        ("statin", "Statins"),
        ("NSAID", "NSAIDs"),
        ("antibody", "antibodies"),
        ("metastasis", "metastases"),
        ("virus", "viruses"),
        ("mouse", "mice"),
        ("rat", "rats"),
        ("tumor", "tumours"),
        ("anemia", "anaemic"),
        ("Crohn disease", "Crohn’s disease"),
        ("Alzheimer's disease", "Alzheimers disease"),
        ("type 2 diabetes", "type II diabetic"),
        ("breast cancer", "cancer of the breast"),
        ("breast cancer", "breast and ovarian cancers"),
        ("Escherichia coli", "*E. coli*"),
        ("neurodegeneration", "neuro-\ndegeneration"),
        ("nitric oxide (NO)", "NO"),
        ("TLR4", "TLR2/4"),
        ("IL-8", "IL-6 and -8"),
    ],
)
def test_a_name_counts_however_it_is_spelled(names, words):
    assert is_named(names, f"We studied {words} here. {QUOTE}.")


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("IL1", "IL-17"),
        ("IL6", "IL-6R"),
        ("TNF-alpha", "TNF-β"),
        ("CYP1B1", "CYP11B1"),
        ("CD4", "CD40"),
        ("NO", "no men"),
        ("WAS", "what was seen"),
        ("statin", "nystatin"),
        ("Drug A", "a drug"),
        ("Drug A", "drug B in a trial"),
        ("type 1 diabetes", "type 2 diabetes in 1 man"),
        ("hypophosphatemia", "hyperphosphatemia"),
        ("folic acid", "folinic acid"),
        ("lactose", "lactase"),
        ("IL6 (gene)", "the gene"),
        ("velamab", "![velamab](a.png) <!-- velamab -->"),
    ],
)
def test_a_lookalike_is_not_the_name(names, words):
    assert not is_named(names, f"We studied {words} here. {QUOTE}.")


def test_another_paragraph_is_too_far_but_the_title_is_not():
    source = f"We gave velamab.\n\n{QUOTE}."
    assert not is_named("velamab", source)
    assert is_named("velamab", source, title="A trial of velamab")


def test_abbreviations_that_the_paper_defines_count_both_ways_and_in_its_supplement():
    paper = "We studied glass lung disease (GLD).\n\n"
    assert is_named("glass lung disease", paper + f"{QUOTE} in GLD.")
    assert is_named("severe glass lung disease", paper, f"{QUOTE} in severe GLD.")
    assert is_named("GLD", paper + f"{QUOTE} in glass lung disease.")
    assert not is_named("glass lung disease", f"{QUOTE} in GLD.")


@pytest.mark.parametrize("rows", [3, 3000])
def test_a_row_has_its_whole_table_and_its_caption(rows):
    table = "| Drug | Pain score |\n|--|--|\n" + "".join(
        f"| drug {n} | {n} |\n" for n in range(rows)
    )
    source = (
        f"We gave torcizine.\n\nTable 1. Results in asthma\n\n{table}| velamab | 0 |\n\nFever rose."
    )
    names = "asthma", "pain score", "velamab", "torcizine", "fever"
    assert [is_named(name, source, quote="drug 1 | 1") for name in names] == [1, 1, 1, 0, 0]


def test_a_list_item_has_its_list_and_the_line_above():
    assert is_named("velamab", f"# Talk\n\n## Velamab\n\n- Safe\n- {QUOTE}")


def test_both_ends_are_checked_and_any_quote_may_name_them():
    source = [SourceText("Velamab was given daily.\n\nAsthma is a common cause of death.", "s.md")]
    quotes = "Asthma is a common cause of death", "Velamab was given daily"
    [objection] = check(
        Assertion(("Velamab",), "treats", ("Asthma",), quotes[:1]), source
    ).objections
    assert objection.rule == "evidence.entity_not_mentioned"
    assert '"Velamab"' in objection.message
    assert not check(Assertion(("Velamab",), "treats", ("Asthma",), quotes), source).objections


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("We saw an abdominal aortic aneurysm (AAA).", {"AAA": "abdominal aortic aneurysm"}),
        ("Serum interleukin-6 (IL-6; n = 4) rose.", {"IL-6": "interleukin-6"}),
        ("Quality of life [QoL] rose.", {"QoL": "Quality of life"}),
        ("We gave dexamethasone (DEX).", {"DEX": "dexamethasone"}),
        ("It was diabetes mellitus type 2 (T2DM).", {"T2DM": "diabetes mellitus type 2"}),
        ("In GLD (glass lung disease) it rose.", {"GLD": "glass lung disease"}),
        (
            "HR, hazard ratio; OS, overall survival.",
            {"HR": "hazard ratio", "OS": "overall survival"},
        ),
        ("It rose (Fig. 2) in men (n = 4) from Ohio (USA).", {}),
    ],
)
def test_abbreviations_are_read_as_the_text_defines_them(text, defined):
    assert abbreviations(text) == defined
