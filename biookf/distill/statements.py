"""What one sentence states about the things that it names."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, permutations, product
from typing import NamedTuple

from biookf.distill import statistics
from biookf.distill.cues import CUES, Cue
from biookf.distill.names import Mention, Thing
from biookf.evidence.cues import HEDGE, any_of, negations
from biookf.model import vocabulary as vocab

# With more separate names than this, a sentence is a table that lost its layout.
_MOST_GROUPS = 12
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_TOKEN = re.compile(r"[a-z\d]+(?:[.·]\d+)?|[,;:]")
_LISTING = re.compile(r"(?:, )?(?:(?:and|or|nor|plus|and or|as well as) )(?:[a-z]+ )?|, |/")
# What follows a name and makes it part of another thing's, or turns its effect round.
_NOT_ITSELF = any_of(
    r"""receptors?|(?:ant)?agonists?|inhibit(?:ors?|ion)|block(?:ers?|ade)|channels?|transporters?
    |synthase|deficien\w+|depletion|deletion|knock-?(?:out|down)|silencing|null|antibod\w+|mutants?
    |free|negative|resistant|like|KO"""
)
_LOSS = re.compile(r"\b(?:loss|lack|absence|deletion|depletion|knockdown|inhibition|blockade) of $")
# Before a subject: it is too little of the thing that acts, or the thing is itself an outcome.
_NO_ACTOR = re.compile(r"\b(?:low(?:er)? (?:levels? of )?(?:serum )?|risks? of (?:\w+ )?)$")
_QUESTION = any_of(
    r"""whether|aim(?:s|ed)?|objectives?|purpose|hypothesi[sz]ed|sought|will\s+be|if
    |to\s+(?:determine|investigate|assess|evaluate|examine|test|explore|compare|study)
    |(?:we|study)\s+(?:\w+\s+)?(?:investigat|assess|evaluat|examin|test|explor|studi|compar)e?[sd]?
    |(?:was|were)\s+(?:investigated|assessed|evaluated|examined|tested|studied|excluded)"""
)

Group = list[Mention]


class Statement(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    direction: str
    strength: float
    hedged: bool
    statistics: dict[str, str]


class Sentence(NamedTuple):
    text: str
    mentions: list[Mention]
    statements: list[Statement]

    def names(self, thing: Thing) -> Mention | None:
        return next((mention for mention in self.mentions if mention.thing == thing), None)


def combined(found: Iterable[Statement]) -> float:
    """The strength of several statements of one claim, as if each could be wrong on its own."""
    return 1 - math.prod(1 - statement.strength for statement in found)


def statements(sentence: str, mentions: list[Mention]) -> list[Statement]:
    """For each two things, what the strongest cue between them says."""
    groups = _groups(sentence, mentions)
    if not 1 < len(groups) <= _MOST_GROUPS:
        return []
    best: dict[frozenset[str], Statement] = {}
    for subjects, objects in permutations(groups, 2):
        for found in _stated(sentence, groups, subjects, objects):
            pair = frozenset((found.subject.thing.name, found.object.thing.name))
            if len(pair) == 2 and (pair not in best or found.strength > best[pair].strength):
                best[pair] = found
    return [_with_result(found, sentence, len(best) == 1) for found in best.values()]


def _groups(sentence: str, mentions: list[Mention]) -> list[Group]:
    """Names in a list of one kind share their verb, as does an abbreviation after its name."""
    groups: list[Group] = []
    for _, facets in groupby(mentions, lambda mention: mention.start):
        group = list(facets)
        if groups and _continues(sentence, groups[-1][-1], group[0]):
            groups[-1] += group
        else:
            groups.append(group)
    return groups


def _continues(sentence: str, last: Mention, following: Mention) -> bool:
    gap = sentence[last.end : following.start]
    if last.thing == following.thing and gap.strip() in ("(", "["):
        return True
    kinds = {last.thing.type, following.thing.type}
    is_alike = len(kinds) == 1 or kinds in ({"Disease", "Phenotype"}, {"Gene", "Molecule"})
    return is_alike and bool(_LISTING.fullmatch(_words(gap) or gap.strip(" )-")))


def _words(text: str) -> str:
    tokens = _TOKEN.findall(_ASIDE.sub(" ", text).lower())
    return "".join(f"{'0' if token[0].isdigit() else token} " for token in tokens)


def _rendered(sentence: str, groups: list[Group], subjects: Group, objects: Group) -> str:
    """The sentence in the spelling of the cues."""
    pieces, done = list[str](), 0
    for group in groups:
        mark = "\1" if group is subjects else "\2" if group is objects else "\3"
        pieces += sentence[done : group[0].start], mark
        done = group[-1].end
    text = "".join(pieces) + sentence[done:]
    text = _ASIDE.sub(lambda aside: aside[0] if {"\1", "\2"} & set(aside[0]) else " ", text)
    marks = {"\1": "S ", "\2": "O ", "\3": "@ "}
    return " " + "".join(marks.get(piece) or _words(piece) for piece in re.split("([\1-\3])", text))


def _stated(
    sentence: str, groups: list[Group], subjects: Group, objects: Group
) -> Iterator[Statement]:
    words = _rendered(sentence, groups, subjects, objects)
    is_question = sentence.endswith("?") or bool(_QUESTION.search(sentence))
    for cue in CUES:
        pairs = [
            p for p in product(subjects, objects) if cue.fits(p[0].thing.type, p[1].thing.type)
        ]
        if not pairs or not (match := cue.pattern.search(words)) or _is_about_another(match):
            continue
        if predicate := _predicate(cue, match):
            hedged = not cue.taken_as_given and bool(HEDGE.search(_clause(match)))
            asked = is_question and not cue.taken_as_given
            strength = cue.strength * (0.3 if asked else 1)
            for subject, target in pairs:
                yield Statement(subject, predicate, target, cue.direction, strength, hedged, {})


def _is_about_another(match: re.Match[str]) -> bool:
    """ "S receptor causes O" and "loss of S causes O" say nothing of what S does."""
    words = match.string
    if _NO_ACTOR.search(words, 0, words.index("S ")):
        return True
    for end in ("S ", "O "):
        at = words.index(end)
        other, loss = _NOT_ITSELF.match(words, at + 2), _LOSS.search(words, 0, at)
        if any(found and found[0].split()[0] not in match.re.pattern for found in (other, loss)):
            return True
    return False


def _clause(match: re.Match[str]) -> str:
    """A cue with the few words before it that may deny or hedge it."""
    before = re.split(r"[,;:] | (?:but|and|whereas|while) ", match.string[: match.start()])[-1]
    return " ".join([*before.split()[-5:], match[0]])


def _predicate(cue: Cue, match: re.Match[str]) -> str | None:
    if cue.taken_as_given or not negations(_clause(match)):
        return cue.predicate
    negative = f"not_{cue.predicate}"
    return negative if negative in vocab.PREDICATES else None


def _with_result(found: Statement, sentence: str, is_alone: bool) -> Statement:
    """A sentence's numbers belong to its only claim, or else to the name that they follow."""
    if is_alone:
        return found._replace(statistics=statistics.result(sentence))
    for end in sorted((found.subject.end, found.object.end), reverse=True):
        if (aside := _ASIDE.match(sentence, end + 1)) and (result := statistics.result(aside[0])):
            return found._replace(statistics=result)
    return found
