"""Decisions by a person or an agent, and how they combine with earlier merges and with matching."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from biookf.merge import matching
from biookf.merge.matching import APART, JOIN, OPEN, Match
from biookf.merge.profile import Profile, difference
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import as_text

_WORDS = {
    **dict.fromkeys(("join", "merge", "same", "accept", "yes", "y", "true"), JOIN),
    **dict.fromkeys(("apart", "separate", "different", "reject", "no", "n", "false"), APART),
    **dict.fromkeys(("?", "", "open", "undecided"), OPEN),
}


class Decision(NamedTuple):
    """`decision` is `join`, `apart` or `?`. `place` says where it was read, for messages."""

    secondary: str
    main: str
    decision: str
    place: str = ""


def read_decision(row: Any, place: str) -> Decision:
    """From a mapping with the keys `secondary`, `main` and `decision`. Other keys are ignored."""
    if not isinstance(row, Mapping) or not all(as_text(row.get(k)) for k in ("secondary", "main")):
        raise InvalidInput(f"{place} needs a `secondary` and a `main` identifier. Give both.")
    word = as_text(row.get("decision"))
    if word.lower() not in _WORDS:
        raise InvalidInput(f"{place}: `{word}` is no decision. Write `join`, `apart` or `?`.")
    return Decision(as_text(row["secondary"]), as_text(row["main"]), _WORDS[word.lower()], place)


def decide(
    theirs: dict[str, Profile],
    ours: dict[str, Profile],
    decisions: Iterable[Decision],
    earlier: dict[str, str],
) -> list[Match]:
    """The matches of the nodes that no `earlier` merge placed. Decisions overrule matching."""
    given = _checked(theirs, ours, decisions, earlier)
    joined = {one.secondary: one.main for one in given if one.decision == JOIN}
    barred = {(one.secondary, one.main) for one in given if one.decision == APART}
    found = matching.match(list(theirs.values()), list(ours.values()), earlier | joined, barred)
    undecided = {(one.secondary, one.main) for one in given if one.decision == OPEN}
    for one in found:
        if one.decision == JOIN and (one.secondary, one.main) in undecided:
            one.decision = OPEN
    matcher = matching.Matcher([ours[name] for name in set(joined.values())])
    for name, main, decision, _ in given:
        if decision != OPEN:
            pairs = (pair for pair in matcher.pairs(theirs[name]) if pair.ours.name == main)
            reason = "".join(f"; {pair.reason}" for pair in pairs if decision == JOIN)
            kind = theirs[name].node.type
            found.append(Match(name, main, kind, decision, "decision", f"decided{reason}"))
    return sorted(found, key=lambda one: one.secondary)


def _checked(
    theirs: dict[str, Profile],
    ours: dict[str, Profile],
    decisions: Iterable[Decision],
    earlier: dict[str, str],
) -> list[Decision]:
    """Each pair once, without the joins that are made already."""
    pairs: dict[tuple[str, str], Decision] = {}
    homes: dict[str, str] = {}
    for typed in decisions:
        name = _identifier(typed.secondary, theirs, f"{typed.place}: the secondary")
        main = _identifier(typed.main, ours, f"{typed.place}: the main bundle")
        one = typed._replace(secondary=name, main=main)
        if pairs.setdefault((name, main), one).decision != one.decision:
            raise InvalidInput(f"{one.place}: `{name}` and `{main}` are decided twice. Keep one.")
        if one.decision == JOIN and homes.setdefault(name, main) != main:
            raise InvalidInput(
                f"{one.place}: `{name}` is joined to both `{homes[name]}` and `{main}`. Choose one."
            )
        if problem := _obstacle(one, theirs[name], ours[main], earlier.get(name)):
            raise InvalidInput(f"{one.place}: {problem}")
    return [one for one in pairs.values() if earlier.get(one.secondary) != one.main]


def _obstacle(one: Decision, theirs: Profile, ours: Profile, home: str | None) -> str | None:
    name, main = one.secondary, one.main
    if one.decision == APART and home == main:
        return f"an earlier merge joined `{name}` to `{main}`. `bokf restore` undoes that merge."
    if one.decision != JOIN or home == main:
        return None
    if home:
        return f"`{name}` was merged earlier, as `{home}`. Join the two with `bokf merge-nodes`."
    if forbidden := difference(theirs, ours):
        return f"`{name}` and `{main}` have {forbidden}. Correct one, or keep them apart."
    return None


def _identifier(typed: str, known: dict[str, Profile], where: str) -> str:
    """Copying and pasting may have changed its spaces."""
    for name in typed, " ".join(typed.split()):
        if name in known:
            return name
    likely = vocab.suggest(typed, known)
    remedy = f"Did you mean `{likely}`?" if likely else "Use its identifier as it stands."
    raise InvalidInput(f"{where} has no node `{typed}`. {remedy}")
