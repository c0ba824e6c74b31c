"""Whether a true quote runs against its claim. The science is made up."""

import pytest

from biookf.evidence.check import check
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion


def doubts(predicate, sentence):
    """Against "velamab PREDICATE fibrosis". Braces mark the quote where it is not the sentence."""
    predicate, _, direction = predicate.partition(" ")
    quote = sentence.partition("{")[2].partition("}")[0] or sentence
    source = SourceText(sentence.replace("{", "").replace("}", ""), "source.md")
    claim = Assertion(("velamab",), predicate, ("fibrosis",), (quote,), (), direction or None)
    verdict = check(claim, [source])
    assert all(verdict.locations)
    return [objection for objection in verdict.objections if objection.rule == "evidence.polarity"]


AGAINST = [
    ("treats", "Velamab did not reduce fibrosis."),
    ("treats", "Velamab didn’t reduce fibrosis."),
    ("treats", "Velamab failed to improve fibrosis."),
    ("treats", "Velamab had no effect on fibrosis."),
    ("treats", "Velamab was ineffective against fibrosis."),
    ("treats", "Velamab no longer reduced fibrosis."),
    ("treats", "Velamab did not reduce mortality."),
    ("treats", "Velamab showed a lack of efficacy in fibrosis."),
    ("treats", "Neither velamab nor placebo reduced fibrosis."),
    ("treats", "Neither placebo nor {velamab reduced fibrosis}."),
    ("treats", "Fibrosis was unaffected by velamab."),
    ("treats", "Velamab reduced pain but not fibrosis."),
    ("treats", "Velamab reduced pain without affecting fibrosis."),
    ("treats", "Velamab reduced pain, with no effect on fibrosis."),
    ("treats", "Torcizine, but not velamab, reduced fibrosis."),
    ("treats", "Torcizine but not {velamab reduced fibrosis}."),
    ("treats", "Torcizine reduced fibrosis, whereas velamab did not."),
    ("treats", "Compared with placebo, velamab did not reduce fibrosis."),
    ("treats", "Patients treated with velamab did not have less fibrosis."),
    ("treats", "In men who smoked velamab did not reduce fibrosis."),
    ("treats", "Velamab, a kinase inhibitor, did not reduce fibrosis."),
    ("treats", "Velamab did not reduce fibrosis in knockout mice."),
    ("treats", "We found that velamab does not reduce fibrosis."),
    ("treats", "The effect of velamab on fibrosis was not significant."),
    ("treats", "There was no difference in fibrosis between velamab and placebo."),
    ("treats", "There is no evidence that {velamab reduces fibrosis}."),
    ("treats", "There is little evidence that {velamab reduces fibrosis}."),
    ("treats", "There is no evidence that, in adults, {velamab reduces fibrosis}."),
    ("treats", "We could not confirm that {velamab reduces fibrosis}."),
    ("treats", "We cannot conclude that {velamab reduces fibrosis}."),
    ("treats", "It is not the case that {velamab reduces fibrosis}."),
    ("treats", "It is unlikely that {velamab reduces fibrosis}."),
    ("treats", "It is false that {velamab reduces fibrosis}."),
    ("treats", "These data refute the idea that {velamab reduces fibrosis}."),
    ("treats", "None of the trials showed that {velamab reduces fibrosis}."),
    ("treats", "No study has shown that {velamab reduces fibrosis}."),
    ("treats", "We found no\n\n<!-- page 2 -->\n\nsign that {velamab reduces fibrosis}."),
    ("treats", "The idea that {velamab reduces fibrosis} was not supported."),
    ("treats", "The idea that {velamab reduces fibrosis} was refuted."),
    ("treats", "There is no sign that\n\n<!-- page 2 -->\n\n{Velamab reduces fibrosis}."),
    ("treats", "Velamab did not {reduce fibrosis in men}."),
    ("treats", "{Velamab reduced fibrosis} in none of the trials."),
    ("treats", "{Velamab reduced fibrosis}, but this was not significant."),
    ("treats", "Contrary to reports that {velamab reduces fibrosis}, we found no effect."),
    ("treats", "| Velamab | fibrosis | no effect |"),
    ("causes", "Velamab never caused fibrosis."),
    ("causes", "No patient on velamab developed fibrosis."),
    ("causes", "Velamab was associated with a lower risk of fibrosis."),
    ("prevents", "Velamab did not prevent fibrosis."),
    ("prevents", "Velamab increased the risk of fibrosis."),
    ("associated_with", "We found no {association between velamab and fibrosis}."),
    ("associated_with", "No association was found between velamab and fibrosis."),
    ("associated_with", "Velamab use was unrelated to fibrosis."),
    ("associated_with", "Velamab was not associated with fibrosis (HR 1.0; P = 0.9)."),
    ("expressed_in", "Velamab was absent from areas of fibrosis."),
    ("regulates increased", "Velamab reduced fibrosis."),
    ("regulates decreased", "Fibrosis was increased by velamab."),
    ("regulates decreased", "Fibrosis was higher with velamab than with placebo."),
    ("regulates increased", "Velamab raised appetite but lowered fibrosis."),
    ("regulates increased", "Velamab raised appetite and lowered fibrosis."),
    ("regulates increased", "Velamab suppressed diet-induced fibrosis."),
    ("not_treats", "Velamab reduced fibrosis."),
    ("not_treats", "Velamab significantly reduced fibrosis (HR 0.70; 95% CI 0.55-0.90)."),
    ("not_treats", "Velamab reduced fibrosis versus placebo."),
    ("not_treats", "Velamab not only reduced fibrosis but also eased pain."),
    ("not_treats", "Velamab reduced fibrosis but not pain."),
    ("not_treats", "Velamab, a kinase inhibitor, reduced fibrosis."),
    ("not_treats", "Velamab reduced fibrosis in non-smokers."),
    ("not_treats", "Velamab reduced fibrosis in men without diabetes."),
    ("not_treats", "Velamab reduced fibrosis, whereas placebo did not."),
    ("not_associated_with", "Velamab was strongly associated with fibrosis."),
    ("not_binds", "Velamab binds areas of fibrosis."),
]

CONSISTENT = [
    ("treats", "Velamab reduced fibrosis."),
    ("treats", "Velamab not only reduced fibrosis but also eased pain."),
    ("treats", "Not surprisingly, {velamab reduced fibrosis}."),
    ("treats", "There is no doubt that {velamab reduces fibrosis}."),
    ("treats", "Velamab reduced fibrosis but not pain."),
    ("treats", "Velamab, but not placebo, reduced fibrosis."),
    ("treats", "Velamab but not placebo reduced fibrosis."),
    ("treats", "Velamab (but not placebo) reduced fibrosis."),
    ("treats", "Velamab did not ease pain but reduced fibrosis."),
    ("treats", "Although pain did not change, {velamab reduced fibrosis}."),
    ("treats", "Pain did not change; {velamab reduced fibrosis}."),
    ("treats", "Pain did not change and {velamab reduced fibrosis}."),
    ("treats", "Placebo did not help. {Velamab reduced fibrosis}."),
    ("treats", "Velamab reduced fibrosis and was not toxic."),
    ("treats", "Velamab reduced fibrosis without side effects."),
    ("treats", "Velamab reduced fibrosis with no serious adverse events."),
    ("treats", "Velamab reduced fibrosis with no evidence of toxicity."),
    ("treats", "Velamab reduced fibrosis, and no deaths occurred."),
    ("treats", "Velamab reduced fibrosis in men who did not respond to steroids."),
    ("treats", "In men not taking steroids, velamab reduced fibrosis."),
    ("treats", "In men with no cough velamab reduced fibrosis."),
    ("treats", "Velamab, which does not enter the brain, reduced fibrosis."),
    ("treats", "Velamab reduced non-alcoholic fibrosis."),
    ("treats", "Velamab raised NO and so reduced fibrosis."),
    ("treats", "Velamab, with or without steroids, reduced fibrosis."),
    ("treats", "Velamab was not inferior to steroids for fibrosis."),
    ("treats", "Compared with no treatment, velamab reduced fibrosis."),
    ("treats", "| Velamab | fibrosis | no smokers | 0.6 |"),
    ("treats", "How velamab reduces fibrosis is not known."),
    ("prevents", "No patient on velamab developed fibrosis."),
    ("prevents", "Mice given velamab did not develop fibrosis."),
    ("prevents", "Velamab lowered the risk of fibrosis."),
    ("causes", "Velamab-deficient mice did not develop fibrosis."),
    ("causes", "Fibrosis did not occur without velamab."),
    ("causes", "Fibrosis did not occur in the absence of velamab."),
    ("causes", "Steroids did not prevent velamab-induced fibrosis."),
    ("causes", "Velamab-induced fibrosis was not eased by steroids."),
    ("associated_with", "Velamab was associated with fibrosis, independently of age."),
    ("regulates increased", "Velamab increased fibrosis."),
    ("regulates increased", "Velamab knockdown reduced fibrosis."),
    ("regulates increased", "Inhibiting velamab reduced fibrosis."),
    ("regulates increased", "Velamab<sup>−/−</sup> mice had reduced fibrosis."),
    ("regulates increased", "Lower velamab levels went with lower fibrosis scores."),
    ("regulates increased", "Fibrosis was lower with placebo than with velamab."),
    ("regulates increased", "Steroids reduced velamab-induced fibrosis."),
    ("regulates increased", "Velamab inhibited the resolution of fibrosis."),
    ("regulates unspecified", "Velamab reduced fibrosis."),
    ("not_treats", "Velamab did not reduce fibrosis."),
    ("not_treats", "There is no evidence that {velamab reduces fibrosis}."),
    ("not_treats", "Fibrosis improved similarly with velamab and placebo."),
    ("not_treats", "Velamab reduced fibrosis (HR 0.93; 95% CI 0.71-1.22)."),
    ("not_treats", "Velamab reduced fibrosis by 2% (p = 0.61)."),
    ("not_treats", "Velamab reduced fibrosis, but not significantly."),
    ("not_treats", "Velamab reduced pain but not fibrosis."),
    ("not_treats", "Velamab increased fibrosis."),
    ("not_treats", "Velamab was ineffective against fibrosis."),
    ("not_treats", "Velamab had little effect on fibrosis."),
    ("not_associated_with", "| Velamab | fibrosis | 0.93 |"),
    ("reported_in", "Velamab did not reduce fibrosis."),
]


@pytest.mark.parametrize(("predicate", "sentence"), AGAINST)
def test_words_that_run_against_the_claim_are_reported(predicate, sentence):
    assert len(doubts(predicate, sentence)) == 1


@pytest.mark.parametrize(("predicate", "sentence"), CONSISTENT)
def test_a_negation_about_something_else_is_no_alarm(predicate, sentence):
    assert doubts(predicate, sentence) == []


def test_the_warning_shows_the_words_that_were_cut_off():
    [doubt] = doubts("treats", "There is no evidence that {velamab reduces fibrosis}.")
    assert doubt.key == "predicate"
    assert '"There is no evidence that velamab reduces fibrosis."' in doubt.message


def test_an_opposite_direction_is_laid_at_the_direction():
    assert doubts("regulates increased", "Velamab reduced fibrosis.")[0].key == "direction"
