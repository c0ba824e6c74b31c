"""Whether a paragraph says that a substance causes a disorder.

Reports of harm seldom put both in one phrase: the title names the drug, and a later sentence lists
what the patients developed. So these claims are weighed from the whole paragraph and the title.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from biookf.distill.names import Mention, Thing
from biookf.distill.statements import Sentence, Statement, combined
from biookf.evidence.cues import HEDGE, any_of, negations

SUBSTANCES, DISORDERS = ("Molecule", "MolecularClass"), ("Disease", "Phenotype")
THRESHOLD = 0.25
#: Log odds, fitted on the training set of BC5CDR by `benchmarks/distill.py --fit`.
WEIGHTS: dict[str, float] = {
    "base": -1.29,
    "substance_in_title": 0.22,
    "substance_share": 0.64,
    "substance_once": -0.67,
    "blamed": 0.18,
    "measured": -1.14,
    "disorder_share": 0.38,
    "disorder_once": -0.19,
    "harm_words": 0.36,
    "onset_words": 0.11,
    "indication": -1.54,
    "denied": -0.48,
    "vague": -1.65,
    "toxicity": -1.31,
    "broader": -1.18,
    "adjective": -0.43,
    "cue": 2.59,
    "one_sentence": -0.11,
    "both_in_title": -0.62,
    "other_cause": -1.04,
    "other_effect": -0.96,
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
    r"""\b(?:(?:patients?|children|wom[ae]n|m[ae]n|subjects|adults|those|boy|girl|infants)
        \s(?:\w+\s)?with|(?<!%\s)for|(?:history|treatment|therapy|management)\sof|to\streat|suffering\sfrom)
    \s(?:[\w-]+\s){0,3}\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_SUFFERERS = re.compile(r" (?:patients|subjects|rats|mice)")
_MEASURED = re.compile(
    r" (?:level|concentr|recept|antag|agon|synth|excret|clear|releas|content|activ|uptake|channel)"
)
_FLUID = re.compile(r"(?:serum|plasma|urinary|blood) \Z", re.IGNORECASE)
_VAGUE = any_of(
    r"""toxicit\w+|toxic|deaths?|overdose|poisoning|necrosis|tumou?rs?|cancer|pain|infection
    |inflammation"""
)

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
            for disorder, of_disorder in of_disorders.items():
                signs = {"base": 1.0, **of_substance, **of_disorder}
                signs |= self._of_pair(substance, disorder)
                is_suspect = signs["blamed"] or (is_about_harm and signs["substance_in_title"])
                is_event = signs["harm_words"] or signs["onset_words"] or signs["one_sentence"]
                is_remedy = self._said(_REMEDIAL, {substance}, {disorder})
                if signs["cue"] or (is_suspect and is_event and not is_remedy):
                    yield substance, disorder, signs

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
            "substance_in_title": thing in self._titled,
            "substance_share": len(places) / max(self._counts[t] for t in self._substances),
            "substance_once": len(places) == 1,
            "blamed": self._said(_CAUSAL, {thing}, set(self._disorders)),
            "measured": sum(map(bool, measured)) / len(places),
        }

    def _of_disorder(self, thing: Thing) -> dict[str, float]:
        places, name = self._places[thing], thing.name.lower()
        indicated = [
            _INDICATION.search(s.text, 0, m.start) or _SUFFERERS.match(s.text, m.end)
            for s, m in places
        ]
        return {
            "disorder_share": len(places) / max(self._counts[t] for t in self._disorders),
            "disorder_once": len(places) == 1,
            "harm_words": any(_HARM.search(s.text[: m.start] + s.text[m.end :]) for s, m in places),
            "onset_words": any(_ONSET.search(s.text) for s, _ in places),
            "indication": sum(map(bool, indicated)) / len(places),
            "denied": all(negations(s.text[max(0, m.start - 50) : m.start]) for s, m in places),
            "vague": bool(_VAGUE.fullmatch(name)),
            "toxicity": "toxic" in name,
            "broader": any(t != thing and name[:-1] in t.name.lower() for t in self._disorders),
            "adjective": all(
                s.text[: m.end].endswith(("ic", "ive", "al", "ian")) for s, m in places
            ),
        }

    def _of_pair(self, substance: Thing, disorder: Thing) -> dict[str, float]:
        return {
            "cue": self._said(_CAUSAL, {substance}, {disorder}),
            "one_sentence": any(s.names(substance) for s, _ in self._places[disorder]),
            "both_in_title": {substance, disorder} <= self._titled,
            "other_cause": self._said(_CAUSAL, set(self._substances) - {substance}, {disorder}),
            "other_effect": self._said(_CAUSAL, {substance}, set(self._disorders) - {disorder}),
        }

    def _support(self, substance: Thing, disorder: Thing) -> Iterator[tuple[Statement, Sentence]]:
        for sentence, mention in self._places[disorder]:
            pair = {substance, disorder}
            stated = [s for s in sentence.statements if {s.subject.thing, s.object.thing} == pair]
            yield from ((found, sentence) for found in stated if found.predicate == "causes")
            if not stated:
                named = sentence.names(substance)
                signs = named, _HARM.search(sentence.text), _ONSET.search(sentence.text)
                cause = named or self._places[substance][0][1]
                hedged = bool(HEDGE.search(sentence.text))
                strength = sum(map(bool, signs)) / 20
                yield Statement(cause, "causes", mention, "", strength, hedged, {}), sentence
