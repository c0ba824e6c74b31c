"""Whether a source states a claim's numbers. The science is made up."""

import pytest

from biookf.evidence.check import check
from biookf.evidence.numbers import read_numbers
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion


def rules(source, quotes, *statistics):
    claim = Assertion((), "reported_in", (), tuple(quotes), statistics)
    return [(o.rule, o.key) for o in check(claim, [SourceText(source, "source.md")]).objections]


STATED = [
    ("p_value", "3e-06", "p = 3 × 10<sup>−6</sup>"),
    ("p_value", "3e-06", "p=3x10-6"),
    ("p_value", "3e-06", "P = 3.0 × 10(-6)"),
    ("p_value", "3e-06", "p = 3*10^-6"),
    ("p_value", "3e-06", "p = 3 × 10^(-6)"),
    ("p_value", "3e-06", "p = 3·10⁻⁶"),
    ("p_value", "3e-06", "p = 3E−06"),
    ("p_value", "3e-06", "p = 0.000003"),
    ("p_value", "3 × 10⁻⁶", "p = 3e-6"),
    ("p_value", "1e-08", "p < 10<sup>−8</sup>"),
    ("p_value", "1e-08", "p < 10−8"),
    ("p_value", "1e-400", "p = 1e-400"),
    ("p_value", "0.001", "p<0.001"),
    ("p_value", "0.001", "p ≤ .001"),
    ("p_value", "<0.001", "p &lt; 0·001"),
    ("p_value", "< .001", "p of less than 0.001"),
    ("p_value", "<=0.05", "p ⩽ 0.05"),
    ("p_value", ">0.05", "P>0.05"),
    ("p_value", "p<0.05", "*P*<0.05"),
    ("p_value", "0.04", "p = 0.04<sup>a</sup>"),
    ("effect_size", "0.85", "HR 0·85"),
    ("effect_size", "0.85", "HR=.850"),
    ("effect_size", "0.85", "HR 0,85"),
    ("effect_size", "1.25", "OR 1,25"),
    ("effect_size", "1.4", "OR1.4"),
    ("effect_size", "2.0", "a 2-fold rise"),
    ("effect_size", "2", "a twofold rise"),
    ("effect_size", "5", "an IC50 of 5nM"),
    ("effect_size", "-0.45", "r = −0.45"),
    ("effect_size", "-0.45", "r=–.45"),
    ("effect_size", "-0.45", "r = − 0.45"),
    ("effect_size", "-0.45", "β = - 0.45"),
    ("effect_size", "0.45", "r = +0.45"),
    ("effect_size", "0.3", "a fall of 30%"),
    ("effect_size", "0.1", "0.10000000000000001"),
    ("ci_upper", "0.94", "95% CI 0.76-0.94"),
    ("ci_upper", "0.94", "95% CI 0.76 – 0.94"),
    ("ci_upper", "0.94", "95% CI 0.76 -0.94"),
    ("ci_upper", "0.94", "95% CI .76-.94"),
    ("ci_upper", "0.94", "[0.76,0.94]"),
    ("ci_upper", "0.19", "0.12 g-0.19 g"),
    ("ci_upper", "9", "95% CI [3, 9]"),
    ("ci_upper", "9", "OR 5 (3–9)"),
    ("ci_upper", "-0.2", "−0.9 to −0.2"),
    ("ci_upper", "-0.2", "-0.9--0.2"),
    ("ci_upper", "-0.2", "(-0.9, -0.2)"),
    ("ci_lower", "-0.9", "95%CI:-0.9,-0.2"),
    ("ci_lower", "0.8", "85% (95% CI 80-90)"),
    ("ci_upper", "0.9", "80%-90%"),
    ("standard_error", "0.2", "1.5±0.2"),
    ("sample_size", "4116", "n=4,116"),
    ("sample_size", "4116", "4 116 men"),
    ("sample_size", "4116", "4\u2009116 men"),
    ("sample_size", "4,116", "4116 men"),
    ("sample_size", "120", "cases (120) and controls (80)"),
    ("sample_size", "120", "45/120 men"),
    ("sample_size", "120", "a 120-patient trial"),
    ("sample_size", "142", "One hundred and forty-two men"),
    ("sample_size", "1200000", "1.2 million men"),
    ("sensitivity", "0.853", "85.3%"),
    ("sensitivity", "0.85", "85 per cent"),
    ("sensitivity", "85", "85%"),
    ("sensitivity", "85%", "0.85"),
    ("frequency", "common", "often"),
    ("frequency", "HP:0040282", "often"),
    ("frequency", "1 in 1000", "one in 1,000"),
]

UNSTATED = [
    ("p_value", "3e-06", "p = 3 × 10<sup>6</sup>"),
    ("p_value", "3e-06", "p = 3 × 10⁻⁵"),
    ("p_value", "1e-06", "p = 3 × 10⁻⁶"),
    ("p_value", "3", "p = 3 × 10⁻⁶"),
    ("p_value", "0.001", "p>0.001"),
    ("p_value", "0.05", "p greater than 0.05"),
    ("p_value", ">0.001", "p<0.001"),
    ("p_value", "<0.001", "p=0.001"),
    ("p_value", "<0.05", "p>0.05"),
    ("p_value", "<0.01", "p<0.001"),
    ("p_value", "0", "p<0.001"),
    ("p_value", "0.05", "in 5%"),
    ("effect_size", "0.85", "HR 0.849"),
    ("effect_size", "0.8", "HR 0.85"),
    ("effect_size", "85", "HR 0.85"),
    ("effect_size", "85", "HR 0,85"),
    ("effect_size", "0.85", "HR 10.85"),
    ("effect_size", "0.45", "r = −0.45"),
    ("effect_size", "0.45", "r=-0.45"),
    ("effect_size", "0.45", "r = - 0.45"),
    ("effect_size", "-0.45", "r = 0.45"),
    ("effect_size", "0.95", "95% CI"),
    ("effect_size", "1", "Ki <1 nM"),
    ("effect_size", "6", "IL-6"),
    ("effect_size", "-6", "IL-6"),
    ("effect_size", "6", "10⁶ cells"),
    ("effect_size", "10", "10⁶ cells"),
    ("effect_size", "2", "SARS-CoV-2 and H<sub>2</sub>O in kg/m²"),
    ("effect_size", "2", "type 2 diabetes (Table 2)"),
    ("effect_size", "5", "5-HT and 5-fluorouracil"),
    ("effect_size", "1.2", "Cav1.2 and Nav-1.2"),
    ("effect_size", "21.3", "9p21.3"),
    ("effect_size", "12", "as before [12]"),
    ("effect_size", "12", "as before (12)"),
    ("effect_size", "12", "as before<sup>12</sup>"),
    ("effect_size", "12", "as before [10, 12-14]"),
    ("ci_upper", "-0.94", "0.76-0.94"),
    ("ci_upper", "-0.94", "0.76 – 0.94"),
    ("ci_upper", "0.2", "−0.9 to −0.2"),
    ("sample_size", "116", "4,116 men"),
    ("sample_size", "4", "4,116 men"),
    ("sample_size", "12", "12% of men"),
    ("sample_size", "2019", "(Ito et al., 2019)"),
    ("sample_size", "7", "<!-- page 7 --> and ![7 mice](a.png)"),
    ("sample_size", "7412", "rs7412"),
    ("sample_size", "40", "forty-two men"),
    ("sensitivity", "0.85", "85 men"),
    ("sensitivity", "0.85", "8.5%"),
    ("frequency", "12/30", "12 of 40"),
]


@pytest.mark.parametrize(("key", "value", "words"), STATED)
def test_a_statistic_matches_in_any_ordinary_spelling(key, value, words):
    sentence = f"The trial found {words} in the end"
    assert rules(sentence, [sentence], (key, value)) == []
    assert rules(sentence, [], (key, value)) == []


@pytest.mark.parametrize(("key", "value", "words"), UNSTATED)
def test_another_number_or_a_lookalike_is_no_match(key, value, words):
    sentence = f"The trial found {words} in the end"
    assert rules(
        sentence, ["The trial found ... in the end" if "![" in words else sentence], (key, value)
    ) == [("evidence.number_not_found", key)]
    assert rules(sentence, [], (key, value)) == [("evidence.number_not_in_source", key)]


def test_only_the_sample_size_may_stand_outside_the_quotes():
    source = "We enrolled 240 men.\n\nVelamab cut pain (HR 0.7). It was safe (p = 0.2)."
    statistics = ("sample_size", "240"), ("effect_size", "0.7"), ("p_value", "0.2")
    assert rules(source, ["Velamab cut pain (HR 0.7)"], *statistics) == [
        ("evidence.number_not_found", "p_value")
    ]
    assert rules(source, ["Velamab cut pain (HR 0.7)", "It was safe (p = 0.2)"], *statistics) == []


def test_a_number_that_an_ellipsis_skips_is_not_quoted():
    source = "Velamab (HR 0.7) cut pain."
    assert rules(source, ["Velamab ... cut pain"], ("effect_size", "0.7"))


def test_a_citation_copied_onto_the_line_is_still_no_statistic():
    source = "Velamab cut pain.<sup>12</sup>"
    assert rules(source, ["Velamab cut pain. 12"], ("effect_size", "12")) == [
        ("evidence.number_not_found", "effect_size")
    ]


def test_a_missing_quote_is_not_blamed_again_for_its_numbers():
    assert rules(
        "Velamab cut pain (HR 0.7).", ["It eased pain (HR 0.7)"], ("effect_size", "0.7")
    ) == [("evidence.not_found", "supporting_text")]


def test_a_column_headed_with_percent_holds_proportions():
    table = "| Test | n | Sensitivity (%) | r |\n|--|--|--|--|\n| Velascan | 60 | 85 | -0.2 |"
    row = ["Velascan | 60 | 85 | -0.2"]
    assert rules(table, row, ("sensitivity", "0.85"), ("effect_size", "-0.2")) == []
    assert len(rules(table, row, ("sensitivity", "0.6"), ("effect_size", "0.2"))) == 2


def test_numbers_come_with_their_place_comparator_and_percent():
    text = "IL-6 fell 12% [3] (p < 0.01)"
    assert [(text[n.start : n.end], n.comparator, n.percent) for n in read_numbers(text)] == [
        ("12%", "", True),
        ("0.01", "<", False),
    ]
