"""The phrases that state each predicate, and how far each can be trusted.

A phrase is matched against the lower-case words of a sentence. `S` and `O` stand for the subject
and object, and `@` for any other name. `~3` is up to three ordinary words, and `*3` up to three
words, names or commas. `_` is a space inside a choice.
"""

import re
from typing import NamedTuple

from biookf.model import vocabulary as vocab

_TURNS = "but|whereas|while|although|though|because|however|than|versus|vs|compared|unlike"
_ORDINARY = rf"(?:(?!(?:{_TURNS}|and|or|which|that|who) )[a-z\d]+ )"
_ANY = rf"(?:(?!(?:{_TURNS}) )[a-z\d@,]+ )"
_WORDS = {
    "AUX": "(?:(?:is|are|was|were|be|been|has|have|had|can|could|may|might|will|do|does|did|not"
    "|also|both|all|alone|itself|to|known|shown|found|reported|appears?|appeared|seems?|failed"
    "|treatment|therapy|administration|pretreatment|use|exposure|expression|infection|[a-z]+ly)_)"
    "{0,5}",
    "CAUSE": "(?:caus|induc|produc|provok|evok|precipitat)(?:e[sd]?|ing)|(?:trigger|elicit)"
    "(?:s|ed)?|(?:result(?:s|ed|ing)?_in)|(?:leads?|led|leading|contribut(?:e[sd]?|ing))_to",
    "CAUSED": "(?:caused|induced|produced|provoked|evoked|precipitated|triggered|elicited)_"
    "(?:[a-z]+_){0,3}?(?:by|with)|(?:due|secondary|attribut(?:ed|able))_to|resulting_from",
    "RELIEVE": "(?:ameliorat|alleviat|reliev|improv|attenuat|revers|rescu|cur|reduc|decreas|resolv"
    "|antagoniz)(?:e[sd]?|ing)|(?:suppress|inhibit|abolish|block|lower|diminish)(?:e?s|ed|ing)?",
    "RAISE": "(?:increas|elevat|enhanc|promot|stimulat|activat|induc|up_?regulat|potentiat)e[sd]?",
    "LOWER": "(?:decreas|reduc|attenuat|down_?regulat|inactivat|abrogat)e[sd]?"
    "|(?:inhibit|suppress|repress|block|abolish|lower|impair)(?:e?s|ed)?",
    "HIGHER": "increas(?:e[sd]?|ing)|higher|elevated|greater|excess|raise[sd]|high",
    "LESS": "(?:reduc|decreas)(?:e[sd]?|ing)|lower(?:s|ed)?|reduction",
    "RISK": "risks?|odds|incidence|likelihood|susceptibility",
    "GIVEN": "receiv(?:ed|ing)|taking|given|(?:treated|injected)_with|exposed_to|administered",
    "EMERGE": "develop(?:s|ed|ing)?|experienc(?:ed|ing)|suffered|exhibited|presented_with",
    "HARM": "(?:adverse|side|toxic)_(?:effects?|events?|reactions?)|complications?"
    "|toxicit(?:y|ies)",
}
# What one takes or is exposed to. Only of these does "O after S" suggest a cause.
_AGENTS = ("Molecule", "MolecularClass", "Exposure", "Food")
_ILLS = ("Disease", "Phenotype")
# A gene's symbol stands for its product as well, and a class for its members.
_STANDS_FOR = {"MolecularClass": "Molecule", "Gene": "Molecule"}


class Cue(NamedTuple):
    """`taken_as_given` marks a phrase such as "S-induced O", which no verb's "not" reaches."""

    predicate: str
    strength: float
    pattern: re.Pattern[str]
    direction: str = ""
    taken_as_given: bool = False
    subjects: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()

    def fits(self, subject_type: str, object_type: str) -> bool:
        usual = vocab.PREDICATES[self.predicate]
        if self.predicate == "member_of" and subject_type == "MolecularClass":
            return False
        if usual.same_type:
            return subject_type == object_type
        if subject_type == "Gene" and (self.predicate == "treats" or self.subjects):
            return False
        ends = (
            (subject_type, self.subjects or usual.subjects),
            (object_type, self.objects or usual.objects),
        )
        return all(
            not kinds or kind in kinds or _STANDS_FOR.get(kind) in kinds for kind, kinds in ends
        )


def _compiled(phrase: str) -> re.Pattern[str]:
    pieces = []
    for word in phrase.split():
        if word[0] in "~*":
            pieces.append(f"{_ORDINARY if word[0] == '~' else _ANY}{{0,{word[1:]}}}?")
        elif word == "AUX":
            pieces.append(_WORDS[word])
        else:
            spelled = re.sub("[A-Z]{3,}", lambda name: _WORDS[name[0]], word)
            pieces.append(f"(?:(?:{spelled}) )")
    return re.compile("(?<= )" + "".join(pieces).replace("_", " "))


def _cues(
    predicate: str,
    phrases: dict[str, float],
    direction: str = "",
    given: bool = False,
    subjects: tuple[str, ...] = (),
    objects: tuple[str, ...] = (),
) -> list[Cue]:
    return [
        Cue(predicate, strength, _compiled(phrase), direction, given, subjects, objects)
        for phrase, strength in phrases.items()
    ]


CUES = [
    *_cues("causes", {"S induced|evoked|provoked|elicited ~3 O": 0.7}, given=True),
    *_cues(
        "causes",
        {
            "S AUX CAUSE ~4 O": 0.6,
            "O ~3 CAUSED ~5 S": 0.65,
            "S *4 cause|causes|agent of ~2 O": 0.6,
            "S AUX responsible for ~3 O": 0.6,
        },
    ),
    *_cues(
        "causes",
        {"S associated|related ~2 O": 0.6, "S O": 0.3, "S model of ~2 O": 0.6},
        given=True,
        subjects=_AGENTS,
        objects=_ILLS,
    ),
    *_cues(
        "causes",
        {
            "O ~3 after|following|during|from ~5 S": 0.5,
            "O *8 after|following|during *8 S": 0.3,
            "O *5 HARM of|with|to ~4 S": 0.55,
            "S *8 HARM *10 O": 0.4,
            "HARM *5 S *10 O": 0.4,
            "O *6 GIVEN ~4 S": 0.35,
            "GIVEN ~4 S *10 EMERGE *5 O": 0.5,
            "S *12 EMERGE *4 O": 0.3,
            "EMERGE *4 O *12 S": 0.3,
            "O ~3 associated|related with|to ~5 S": 0.55,
            "S AUX associated with ~5 O": 0.45,
            "S *8 CAUSE *8 O": 0.3,
            "O *8 CAUSED *8 S": 0.35,
            "O *10 discontinu\\w+|withdrawal|cessation|stopping ~2 S": 0.4,
            "O *8 in|among ~2 S treated|users|abusers|exposed|injected|administered": 0.4,
            "O in|with ~2 S toxicity|overdose|poisoning|intoxication|abuse|use": 0.5,
            "S *8 occurred|appeared|complicated ~1 O": 0.3,
        },
        subjects=_AGENTS,
        objects=_ILLS,
    ),
    *_cues(
        "treats",
        {
            "S *6 for|in ~1 treatment|management|therapy|relief of *4 O": 0.65,
            "S *4 to|for|in treat|treating *3 O": 0.65,
            "S AUX RELIEVE *5 O": 0.55,
            "O AUX RELIEVE by|with ~3 S": 0.55,
            "O AUX treated|managed|controlled ~1 with|by ~3 S": 0.5,
            "O AUX respond(?:s|ed)? ~1 to ~2 S": 0.55,
            "S AUX effective|efficacious|beneficial|approved ~2 against|in|for *5 O": 0.6,
            "S therapy|treatment|monotherapy for|of ~3 O": 0.55,
            "S ~3 (?:chemo|mono)?therapy|regimens? *5 for|in ~3 O": 0.46,
            "S for ~2 O": 0.4,
            "treatment|therapy|management of ~3 O with|by ~2 S": 0.55,
            "efficacy|effectiveness *2 of ~2 S *4 in|for|against *5 O": 0.4,
        },
    ),
    *_cues(
        "prevents",
        {
            "S AUX prevent(?:s|ed|ing)? *5 O": 0.65,
            "O AUX prevented by|with ~3 S": 0.65,
            "S *4 protect\\w* ~3 against|from *4 O": 0.65,
            "protective ~1 of ~2 S on|in|against *4 O": 0.55,
            "S *4 prevention|prophylaxis of|against *3 O": 0.55,
        },
    ),
    *_cues(
        "prevents",
        {"S *6 LESS ~2 RISK of|for ~3 O": 0.7},
        subjects=(*_AGENTS, "MethodOrProcedure", "Variant"),
    ),
    *_cues(
        "predisposes_to",
        {
            "S *6 HIGHER ~2 RISK of|for|to ~3 O": 0.7,
            "S *6 HIGHER O RISK": 0.7,
            "S *6 risk factors? for|of ~3 O": 0.7,
            "risk factors? for|of ~2 O ~2 include[sd]?|are|were|is|was *6 S": 0.65,
            "S AUX predispos\\w+ ~2 to ~3 O": 0.7,
            "RISK of|for ~2 O AUX HIGHER *6 S": 0.55,
        },
    ),
    *_cues("regulates", {"S AUX RAISE ~4 O": 0.55, "O AUX RAISE by ~2 S": 0.55}, "increased"),
    *_cues("regulates", {"S induced|stimulated ~2 O": 0.55}, "increased", given=True),
    *_cues(
        "regulates",
        {
            "S AUX LOWER ~4 O": 0.55,
            "O AUX LOWER by ~2 S": 0.55,
            "S ,|is|as an? ~3 inhibitor|antagonist of ~1 O": 0.65,
            "S ,|is|as an? ~3 O inhibitor|antagonist": 0.65,
            "O inhibitor|antagonist S": 0.65,
            "inhibition|suppression of ~1 O ~1 by|with S": 0.6,
        },
        "decreased",
    ),
    *_cues(
        "regulates",
        {
            "S AUX (?:regulat|modulat)e[sd]?|controls ~4 O": 0.55,
            "O AUX regulated|modulated|controlled by ~2 S": 0.55,
        },
        "unspecified",
    ),
    *_cues(
        "expressed_in",
        {"S AUX overexpressed|up_?regulated|elevated|increased in ~3 O": 0.6},
        "increased",
    ),
    *_cues("expressed_in", {"S AUX down_?regulated|decreased|reduced in ~3 O": 0.6}, "decreased"),
    *_cues(
        "expressed_in",
        {
            "S *2 expressed ~1 in|on|by ~3 O": 0.6,
            "expression of S in|on|by ~2 O": 0.5,
            "S expression in|on|by ~2 O": 0.5,
            "O AUX express(?:es|ed)? ~3 S": 0.55,
        },
        "unspecified",
    ),
    *_cues("binds", {"S AUX binds?|bound ~3 O": 0.65, "binding of S to ~2 O": 0.6}),
    *_cues(
        "interacts_with",
        {
            "S AUX interact(?:s|ed)? ~1 with ~2 O": 0.65,
            "interactions? of|between S with|and O": 0.55,
        },
    ),
    *_cues("encodes", {"S *2 encod(?:es?|ing) ~3 O": 0.7, "O *2 encoded by ~1 S": 0.7}),
    *_cues("catalyzes", {"S AUX cataly[sz]e[sd]? ~3 O": 0.65, "O AUX cataly[sz]ed by ~2 S": 0.65}),
    *_cues(
        "converts_to",
        {"S AUX converted|metaboli[sz]ed ~3 to|into ~1 O": 0.65, "conversion of S to|into O": 0.65},
    ),
    *_cues("participates_in", {"S AUX involved|participates?|role ~2 in ~3 O": 0.55}),
    *_cues("member_of", {"S *2 member_of|belongs_to ~2 O": 0.65}),
    *_cues(
        "member_of",
        {"S ,|is an? ~3 O": 0.55, "O ,?_?such_as|,?_?including S": 0.6},
        objects=("MolecularClass",),
    ),
    *_cues("is_a", {"S is|, an? ~3 (?:sub)?type|form|kind of ~1 O": 0.65}),
    *_cues("part_of", {"S is|, an? ~2 component|subunit|part of ~2 O": 0.6}),
    *_cues("derives_from", {"S AUX derived|isolated from ~2 O": 0.55, "O derived S": 0.55}),
    *_cues("located_in", {"S AUX locali[sz]e[sd]?|located in|to|within ~2 O": 0.6}),
    *_cues("contraindicated_in", {"S AUX contraindicated in|for|during ~3 O": 0.7}),
    *_cues(
        "affects_response_to",
        {"S *5 resistance|sensitivity|response to ~1 O": 0.5, "S *4 O resistance|sensitivity": 0.5},
    ),
    *_cues(
        "has_phenotype",
        {
            "S *2 characteri[sz]ed|manifest\\w+|present\\w* by|as|with *4 O": 0.6,
            "symptoms|signs|features of S ~1 include[sd]?|are|were *4 O": 0.65,
            "O *5 symptoms?|signs?|features?|manifestations? of ~1 S": 0.6,
        },
    ),
    *_cues(
        "measures",
        {
            "S *5 (?:bio)?markers?|measure|indicator of|for ~2 O": 0.55,
            "O AUX measured|assessed|diagnosed|quantified by|using|with ~2 S": 0.5,
        },
    ),
    *_cues("used_to_study", {"S *4 model of|for|to_study ~2 O": 0.5}),
    *_cues(
        "associated_with",
        {
            "S AUX associated|correlate[sd]?|linked|related ~1 with|to ~4 O": 0.5,
            "(?:associ|correl)ations?|relationship|link ~2 between|of ~3 S ~2 and|with ~3 O": 0.5,
            "S AUX implicated in ~4 O": 0.5,
        },
    ),
]
