"""Whether a paragraph says that a substance causes a disorder.

Reports of harm seldom put both in one phrase: the title names the drug, and a later sentence lists
what the patients developed. So these claims are weighed from the whole paragraph and the title.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from biookf.distill import disorders
from biookf.distill.names import Mention, Thing
from biookf.distill.statements import Sentence, Statement, combined
from biookf.distill.wordings import DISORDERS
from biookf.evidence.cues import HEDGE, any_of, negations

SUBSTANCES = ("Molecule", "MolecularClass")
_BAR = 0.48
#: Log odds, fitted on the training set of BC5CDR by `benchmarks/distill.py --fit`.
WEIGHTS: dict[str, float] = {
    "base": -1.64,
    "substance_mentions": 0.31,
    "drug": 1.07,
    "of_the_body": -1.01,
    "measured": -1.05,
    "class": -0.62,
    "likelier_substance": -0.57,
    "unknown_cause": -0.54,
    "disorder_share": 0.71,
    "observed": 0.43,
    "denied": -0.70,
    "narrowed": -0.68,
    "vague": -1.86,
    "general": -0.73,
    "often_treated": -1.08,
    "often_caused": 0.65,
    "cue": 1.80,
    "indication": -1.62,
    "better_cause": -1.50,
    "narrower_named": -1.01,
    "narrower_caused": -0.90,
}
_FAINT, _PLAIN = 0.35, 0.65  # strengths of cues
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
# Studies of harm measure these, and seldom give them.
_OF_THE_BODY = any_of(
    r"""calcium|sodium|potassium|magnesium|oxygen|glucose|creatinine|urea|cholesterol|glutathione
    |glutamate|dopamine|serotonin|GABA|acetylcholine|nitric\soxide|superoxide|amino\sacids?|ATP"""
)
_INDUCED = re.compile(r"(?<=\w)\)?-induced")
_CLASS = any_of(r"\w+[^u]s|\w*steroid|antidepressant|anthracycline|aminoglycoside|statin|opioid")
_PAST = any_of("was|were|had|developed|showed|revealed|occurred")
# A word that narrows the name after it: no verb, link, or word for its course or severity.
_NARROWING = re.compile(
    r"""\b(?!(?:the|and|with|without|for|from|are|were|not|had|have|been|that|their|her|such|both
        |between|than|after|but|against|include|develop|produce|cause|induce|severe|moderate|mild
        |significant|profound|acute|chronic|transient|reversible|fatal|recurrent|persistent
        |progressive|symptomatic|experimental|clinical|possible|any|more|early|late|onset)\s)
    [a-z]{3,}(?<!ed|ly)(?<!ing)(?<!s)\s\Z""",
    re.IGNORECASE | re.VERBOSE,
)

Place = tuple[Sentence, Mention]
Harm = tuple[float, list[tuple[Statement, Sentence]]]


def likely(paragraphs: Sequence["Paragraph"]) -> list[Harm]:
    """The harms of a source, each with its score and the sentences that could be quoted for it.

    Beside a source's plain findings, a doubtful pair is more often an aside. So the bar rises with
    the best score, from about a quarter to about a half.
    """
    scored = [
        (_score(signs), paragraph, substance, disorder)
        for paragraph in paragraphs
        for substance, disorder, signs in paragraph.candidates()
    ]
    bar = math.sqrt(max((score for score, *_ in scored), default=0)) * _BAR
    return [(score, list(read.support(*pair))) for score, read, *pair in scored if score >= bar]


def _score(signs: dict[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(WEIGHTS[name] * value for name, value in signs.items())))


class Paragraph:
    """A paragraph's sentences, after those of the source's title."""

    def __init__(self, title: Sequence[Sentence], sentences: Sequence[Sentence]) -> None:
        self.sentences = [*title, *sentences]
        self._titled = {mention.thing for sentence in title for mention in sentence.mentions}
        self._places: dict[Thing, list[Place]] = {}
        for sentence in self.sentences:
            for mention in sentence.mentions:
                self._places.setdefault(mention.thing, []).append((sentence, mention))
        self._stated = [found for sentence in self.sentences for found in sentence.statements]
        self._substances = [thing for thing in self._places if thing.type in SUBSTANCES]
        self._disorders = [thing for thing in self._places if thing.type in DISORDERS]
        cues = {
            (substance, disorder): strength
            for substance, disorder in product(self._substances, self._disorders)
            if (strength := self._said(_CAUSAL, substance, [disorder]))
        }
        # Beside a plain cause, a drug that is merely given with a disorder is often its remedy.
        explained = {disorder for (_, disorder), strength in cues.items() if strength >= _PLAIN}
        self._cues = {p: cue for p, cue in cues.items() if cue > _FAINT or p[1] not in explained}
        self._blamed = {substance for substance, _ in self._cues}

    def candidates(self) -> Iterator[tuple[Thing, Thing, dict[str, float]]]:
        """The pairs that some wording links, with the signs for and against each."""
        of_disorders = {disorder: self._of_disorder(disorder) for disorder in self._disorders}
        is_about_harm = any(_HARM.search(sentence.text) for sentence in self.sentences)
        for substance in self._substances:
            of_substance = self._of_substance(substance)
            is_suspect = substance in self._blamed or (is_about_harm and substance in self._titled)
            for disorder, of_disorder in of_disorders.items():
                is_cued = (substance, disorder) in self._cues
                if is_cued or (is_suspect and self._may_follow(substance, disorder)):
                    signs = of_substance | of_disorder | self._of_pair(substance, disorder)
                    yield substance, disorder, {"base": 1.0, **signs}

    def _may_follow(self, substance: Thing, disorder: Thing) -> bool:
        """Whether a disorder is told of as an event, and not as what the substance relieves."""
        return not self._said(_REMEDIAL, substance, [disorder]) and any(
            _ties(sentence, substance) for sentence, _ in self._places[disorder]
        )

    def _said(self, predicates: Sequence[str], subject: Thing, objects: list[Thing]) -> float:
        return combined(
            found
            for found in self._stated
            if found.predicate in predicates
            and found.subject.thing == subject
            and found.object.thing in objects
        )

    def _of_substance(self, thing: Thing) -> dict[str, float]:
        places = self._places[thing]
        measured = [
            _MEASURED.match(s.text, m.end) or _FLUID.search(s.text, 0, m.start) for s, m in places
        ]
        return {
            "substance_mentions": math.log(len(places)),
            "drug": self._said(_REMEDIAL, thing, self._disorders),
            "of_the_body": bool(_OF_THE_BODY.fullmatch(thing.name)),
            "measured": sum(map(bool, measured)) / len(places),
            "class": any(_CLASS.fullmatch(m.wording.split()[-1]) for _, m in places),
            "likelier_substance": any(len(self._places[t]) > len(places) for t in self._blamed),
            "unknown_cause": self._blames_an_unknown,
        }

    def _of_disorder(self, thing: Thing) -> dict[str, float]:
        places = self._places[thing]
        return {
            "disorder_share": len(places) / max(len(self._places[t]) for t in self._disorders),
            "observed": any(_PAST.search(s.text) for s, _ in places),
            "denied": all(negations(s.text[max(0, m.start - 50) : m.start]) for s, m in places),
            "narrowed": sum(_is_narrowed(*place) for place in places) / len(places),
            "vague": all(disorders.VAGUE.fullmatch(m.wording) for _, m in places),
            "general": bool(disorders.GENERAL.search(thing.name)),
            "often_treated": bool(disorders.OFTEN_TREATED.search(thing.name)),
            "often_caused": bool(disorders.OFTEN_CAUSED.search(thing.name)),
        }

    def _of_pair(self, substance: Thing, disorder: Thing) -> dict[str, float]:
        places, cue = self._places[disorder], self._cues.get((substance, disorder), 0)
        indicated = [
            _INDICATION.search(s.text, 0, m.start) or _SUFFERERS.match(s.text, m.end)
            for s, m in places
        ]
        narrower = [self._cues.get((substance, t), 0) for t in self._narrower[disorder]]
        return {
            "cue": cue,
            "indication": (1 - cue) * sum(map(bool, indicated)) / len(places),
            "better_cause": max(self._cues.get((t, disorder), 0) for t in self._substances) - cue,
            "narrower_named": bool(narrower),
            "narrower_caused": max(narrower, default=0),
        }

    @cached_property
    def _narrower(self) -> dict[Thing, list[Thing]]:
        names = {t: {t.name, *(m.wording for _, m in self._places[t])} for t in self._disorders}
        return {
            broad: [
                thing
                for thing in names
                if thing != broad
                and any(disorders.includes(*pair) for pair in product(names[broad], names[thing]))
            ]
            for broad in names
        }

    @cached_property
    def _blames_an_unknown(self) -> bool:
        return any(
            all(mention.end != induced.start() for mention in sentence.mentions)
            for sentence in self.sentences
            for induced in _INDUCED.finditer(sentence.text)
        )

    def support(self, substance: Thing, disorder: Thing) -> Iterator[tuple[Statement, Sentence]]:
        for sentence, mention in self._places[disorder]:
            pair = {substance, disorder}
            stated = [s for s in sentence.statements if {s.subject.thing, s.object.thing} == pair]
            yield from ((found, sentence) for found in stated if found.predicate == "causes")
            if not stated:
                cause = sentence.names(substance) or self._places[substance][0][1]
                hedged = bool(HEDGE.search(sentence.text))
                strength = _ties(sentence, substance) / 20  # below that of any cue phrase
                yield Statement(cause, "causes", mention, "", strength, hedged, {}), sentence


def _is_narrowed(sentence: Sentence, disorder: Mention) -> bool:
    """As "spasm" is in "masseter spasm", if only the shorter name is known."""
    follows_a_name = any(other.end == disorder.start - 1 for other in sentence.mentions)
    return not follows_a_name and bool(_NARROWING.search(sentence.text, 0, disorder.start))


def _ties(sentence: Sentence, substance: Thing) -> int:
    """In how many ways a sentence that names a disorder hints at its cause."""
    ways = sentence.names(substance), _HARM.search(sentence.text), _ONSET.search(sentence.text)
    return sum(map(bool, ways))
