"""Whether a paragraph says that a substance causes a disorder.

Reports of harm seldom put both in one phrase: the title names the drug, and a later sentence lists
what the patients developed. So these claims are weighed from the whole paragraph and the title.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from biookf.distill.names import Mention, Thing
from biookf.distill.statements import Sentence, Statement, combined
from biookf.evidence.cues import HEDGE, any_of, negations

SUBSTANCES, DISORDERS = ("Molecule", "MolecularClass"), ("Disease", "Phenotype")
THRESHOLD = 0.31
#: Log odds, fitted on the training set of BC5CDR by `benchmarks/distill.py --fit`.
WEIGHTS: dict[str, float] = {
    "base": -0.51,
    "substance_share": 0.45,
    "substance_once": -0.83,
    "drug": 1.06,
    "of_the_body": -1.76,
    "measured": -0.88,
    "harm_words": 0.19,
    "counted": 0.27,
    "indication": -1.82,
    "denied": -0.86,
    "only_at_the_end": -0.79,
    "by_a_synonym": -0.62,
    "vague": -2.37,
    "toxicity": -1.26,
    "broader": -1.25,
    "cue": 2.79,
    "both_in_title": -0.49,
    "other_cause": -0.70,
    "other_effect": -0.90,
    "induced_by_another": -0.43,
    "unknown_cause": -0.39,
}
_CAUSAL, _REMEDIAL = ("causes", "predisposes_to"), ("treats", "prevents")
_HARM = any_of(
    r"""adverse|side.effects?|\w*toxic\w*|complicat\w+|overdose|poisoning|intoxication|safety
    |tolerat\w+|grade\s[1-5I]\w*"""
)
_ONSET = any_of(
    r"""develop(?:s|ed|ing)?|occurr?\w*|experienc\w+|observed|seen|noted|incidence|induc\w+|caus\w+
    |produced|result(?:ed|ing)\sin|present\w+\swith|revealed|showed|episodes?|onset|cases?"""
)
_INDICATION = re.compile(
    r"""\b(?:(?:patients?|children|wom[ae]n|m[ae]n|subjects|adults|those|boy|girl|infants|humans
            |individuals|infected|diagnosed)\s(?:\w+\s)?with
        |(?:history|treatment|therapy|management|relief|correction|diagnosis)\sof
        |(?<!%\s)for|to\streat|suffering\sfrom|metastatic|advanced|refractory|relapsed)
    \s(?:[\w-]+\s){0,3}\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_SUFFERERS = re.compile(r" (?:(?:in)?patients|subjects|rats|mice|treatment|therapy)")
_MEASURED = re.compile(
    r"[ -](?:level|concentr|recept|antag|agon|synth|excret|clear|releas|content|activ|uptake"
    r"|channel|convert|transport|inhibit)"
)
_FLUID = re.compile(r"(?:serum|plasma|urinary|blood) \Z", re.IGNORECASE)
_VAGUE = any_of(
    r"""toxicit\w+|toxic|deaths?|overdose|poisoning|necrosis|tumou?rs?|cancer|pain|infection
    |inflammation"""
)

# Studies of harm measure these, and seldom give them.
_OF_THE_BODY = any_of(
    r"""calcium|sodium|potassium|magnesium|oxygen|glucose|creatinine|urea|cholesterol|glutathione
    |glutamate|dopamine|serotonin|GABA|acetylcholine|nitric\soxide|superoxide|amino\sacids?|ATP"""
)
_INDUCED = re.compile(r"(?<=\w)\)?-induced")
_INDUCED_BEFORE = re.compile(r"-(?:induced|evoked) (?:\w+ ){0,2}\Z")
_COUNT = re.compile(r"%|\bpatients\b")

Place = tuple[Sentence, Mention]


class Paragraph:
    """A paragraph's sentences, after those of the source's title."""

    def __init__(self, title: Sequence[Sentence], sentences: Sequence[Sentence]) -> None:
        self.sentences = [*title, *sentences]
        self._titled = {mention.thing for sentence in title for mention in sentence.mentions}
        self._places: dict[Thing, list[Place]] = {}
        for sentence in self.sentences:
            for mention in sentence.mentions:
                self._places.setdefault(mention.thing, []).append((sentence, mention))
        self._counts = Counter({thing: len(places) for thing, places in self._places.items()})
        self._stated = [found for sentence in self.sentences for found in sentence.statements]
        self._substances = [thing for thing in self._places if thing.type in SUBSTANCES]
        self._disorders = [thing for thing in self._places if thing.type in DISORDERS]

    def harms(self) -> Iterator[tuple[float, list[tuple[Statement, Sentence]]]]:
        """Each likely pair's score, with the sentences that could be quoted for it."""
        for substance, disorder, signs in self.candidates():
            odds = math.exp(sum(WEIGHTS[name] * value for name, value in signs.items()))
            if (score := odds / (1 + odds)) >= THRESHOLD:
                yield score, list(self._support(substance, disorder))

    def candidates(self) -> Iterator[tuple[Thing, Thing, dict[str, float]]]:
        """The pairs that some wording links, with the signs for and against each."""
        of_disorders = {disorder: self._of_disorder(disorder) for disorder in self._disorders}
        is_about_harm = any(_HARM.search(sentence.text) for sentence in self.sentences)
        for substance in self._substances:
            of_substance = self._of_substance(substance)
            is_blamed = self._said(_CAUSAL, {substance}, set(self._disorders))
            is_suspect = is_blamed or (is_about_harm and substance in self._titled)
            for disorder, of_disorder in of_disorders.items():
                signs = of_substance | of_disorder | self._of_pair(substance, disorder)
                if signs["cue"] or (is_suspect and self._may_follow(substance, disorder)):
                    yield substance, disorder, {"base": 1.0, **signs}

    def _may_follow(self, substance: Thing, disorder: Thing) -> bool:
        """Whether a disorder is told of as an event, and not as what the substance relieves."""
        return not self._said(_REMEDIAL, {substance}, {disorder}) and any(
            _ties(sentence, substance) for sentence, _ in self._places[disorder]
        )

    def _said(self, predicates: Sequence[str], subjects: set[Thing], objects: set[Thing]) -> float:
        return combined(
            found
            for found in self._stated
            if found.predicate in predicates
            and found.subject.thing in subjects
            and found.object.thing in objects
        )

    def _of_substance(self, thing: Thing) -> dict[str, float]:
        places = self._places[thing]
        measured = [
            _MEASURED.match(s.text, m.end) or _FLUID.search(s.text, 0, m.start) for s, m in places
        ]
        return {
            "substance_share": len(places) / max(self._counts[t] for t in self._substances),
            "substance_once": len(places) == 1,
            "drug": self._said(_REMEDIAL, {thing}, set(self._disorders)),
            "of_the_body": bool(_OF_THE_BODY.fullmatch(thing.name)),
            "measured": sum(map(bool, measured)) / len(places),
        }

    def _of_disorder(self, thing: Thing) -> dict[str, float]:
        places, name = self._places[thing], thing.name.lower()
        indicated = [
            _INDICATION.search(s.text, 0, m.start) or _SUFFERERS.match(s.text, m.end)
            for s, m in places
        ]
        return {
            "harm_words": any(_HARM.search(s.text[: m.start] + s.text[m.end :]) for s, m in places),
            "counted": any(_COUNT.search(s.text, m.end, m.end + 30) for s, m in places),
            "indication": sum(map(bool, indicated)) / len(places),
            "denied": all(negations(s.text[max(0, m.start - 50) : m.start]) for s, m in places),
            "only_at_the_end": all(s is self.sentences[-1] for s, _ in places),
            "by_a_synonym": all(
                m.wording.lower().rstrip("s") != name.rstrip("s") for _, m in places
            ),
            "vague": all(_VAGUE.fullmatch(m.wording) for _, m in places),
            "toxicity": "toxic" in name,
            "broader": any(t != thing and name[:-1] in t.name.lower() for t in self._disorders),
        }

    def _of_pair(self, substance: Thing, disorder: Thing) -> dict[str, float]:
        return {
            "cue": self._said(_CAUSAL, {substance}, {disorder}),
            "both_in_title": {substance, disorder} <= self._titled,
            "other_cause": self._said(_CAUSAL, set(self._substances) - {substance}, {disorder}),
            "other_effect": self._said(_CAUSAL, {substance}, set(self._disorders) - {disorder}),
            "induced_by_another": sum(
                _is_induced_by_another(s, m, substance) for s, m in self._places[disorder]
            )
            / len(self._places[disorder]),
            "unknown_cause": self._blames_an_unknown,
        }

    @cached_property
    def _blames_an_unknown(self) -> bool:
        return any(
            all(mention.end != induced.start() for mention in sentence.mentions)
            for sentence in self.sentences
            for induced in _INDUCED.finditer(sentence.text)
        )

    def _support(self, substance: Thing, disorder: Thing) -> Iterator[tuple[Statement, Sentence]]:
        for sentence, mention in self._places[disorder]:
            pair = {substance, disorder}
            stated = [s for s in sentence.statements if {s.subject.thing, s.object.thing} == pair]
            yield from ((found, sentence) for found in stated if found.predicate == "causes")
            if not stated:
                cause = sentence.names(substance) or self._places[substance][0][1]
                hedged = bool(HEDGE.search(sentence.text))
                strength = _ties(sentence, substance) / 20  # below that of any cue phrase
                yield Statement(cause, "causes", mention, "", strength, hedged, {}), sentence


def _is_induced_by_another(sentence: Sentence, disorder: Mention, substance: Thing) -> bool:
    """As in "the effect of S on anaesthesia-induced hypotension"."""
    induced = _INDUCED_BEFORE.search(sentence.text, 0, disorder.start)
    return induced is not None and not any(
        found.subject.thing == substance and found.object == disorder and found.strength >= 0.7
        for found in sentence.statements
        if found.predicate == "causes"
    )


def _ties(sentence: Sentence, substance: Thing) -> int:
    """In how many ways a sentence that names a disorder hints at its cause."""
    ways = sentence.names(substance), _HARM.search(sentence.text), _ONSET.search(sentence.text)
    return sum(map(bool, ways))
