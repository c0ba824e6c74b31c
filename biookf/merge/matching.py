"""Decide which nodes of two bundles are the same thing, and which might be."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from biookf.merge import spelling
from biookf.merge.likeness import Likeness
from biookf.merge.profile import Profile, difference, doubt
from biookf.model import progress

JOIN, APART, OPEN = "join", "apart", "?"
MAX_CANDIDATES = 3
# A name or xref that more nodes of one type have identifies none of them.
_CROWD = 20
_DOCUMENTS = ("Publication", "Dataset")


@dataclass
class Match:
    """A node of the secondary, one of the main bundle, and whether they are joined.

    `decision` is `join`, `apart` or `?`. `basis` is `xref`, `content`, `name`, `likeness` or
    `decision`.
    """

    secondary: str
    main: str
    type: str
    decision: str
    basis: str
    reason: str
    score: float = 1.0


class Rank(NamedTuple):
    """How much two nodes share, the weightiest first."""

    #: An xref or a document.
    same_id: bool
    same_title: bool
    same_identifier: bool
    #: A name that is no abbreviation.
    long_name: bool
    #: The number of names, plus one for each node whose title is among them.
    names: int


class Pair(NamedTuple):
    """Two nodes that share something. Of a node's pairs, the one of the highest `rank` wins."""

    theirs: Profile
    ours: Profile
    rank: Rank
    basis: str
    reason: str
    doubt: str | None = None
    #: Whether it rests on one synonym or on abbreviations, and so holds only without a rival.
    slight: bool = False

    def as_match(self, decision: str, remark: str | None = None) -> Match:
        reason = f"{self.reason}, but {remark}" if remark else self.reason
        names = self.theirs.name, self.ours.name, self.theirs.node.type
        return Match(*names, decision, self.basis, reason)


class Matcher:
    """Finds, for any node, its counterparts among the known ones."""

    def __init__(self, known: list[Profile]) -> None:
        self._known = known
        self._holders: dict[tuple[str, str], list[Profile]] = defaultdict(list)
        self._named = {profile.name: profile for profile in known}
        self._likeness: dict[str, Likeness] = {}
        for profile in known:
            for key in _keys(profile):
                self._holders[profile.node.type, key].append(profile)

    def pairs(self, theirs: Profile) -> list[Pair]:
        """With each known node of its type that shares an xref, document or name; best first."""
        holders = (self._holders.get((theirs.node.type, key), ()) for key in _keys(theirs))
        found = {ours: None for some in holders if len(some) <= _CROWD for ours in some}
        if (namesake := self._named.get(theirs.name)) and namesake.node.type == theirs.node.type:
            found[namesake] = None
        pairs = [_pair(theirs, ours) for ours in found if ours is not theirs]
        return sorted(sorted(pairs, key=lambda p: p.ours.name), key=lambda p: p.rank, reverse=True)

    def look_alikes(self, theirs: Profile) -> Iterator[Match]:
        kind = theirs.node.type
        if kind not in self._likeness:
            self._likeness[kind] = Likeness([p for p in self._known if p.node.type == kind])
        for score, ours, reason in self._likeness[kind].near(theirs):
            if ours is theirs or difference(theirs, ours):
                continue
            if not spelling.contrast(theirs.name, ours.name):
                yield Match(theirs.name, ours.name, kind, OPEN, "likeness", reason, score)


def match(
    secondary: list[Profile],
    main: list[Profile],
    joined: dict[str, str] | None = None,
    barred: Collection[tuple[str, str]] = (),
) -> list[Match]:
    """The joins, the open candidates, and the pairs that share something but must stay apart.

    `joined` maps the secondary's identifiers that are settled to the main bundle's. A `barred`
    pair of identifiers is neither joined nor proposed.
    """
    joined = dict(joined or {})
    waiting = [profile for profile in secondary if profile.name not in joined]
    matcher = Matcher(main if waiting else [])
    matches: list[Match] = []
    allowed: dict[Profile, list[Pair]] = defaultdict(list)
    for theirs in progress.track(waiting, "Matching", len(waiting)):
        for pair in matcher.pairs(theirs):
            if (theirs.name, pair.ours.name) in barred:
                continue
            if forbidden := difference(theirs, pair.ours):
                matches.append(pair.as_match(APART, f"they have {forbidden}"))
            else:
                allowed[theirs].append(pair)
    for pair in _one_to_one([p for some in allowed.values() for p in some], set(joined.values())):
        joined[pair.theirs.name] = pair.ours.name
        matches.append(pair.as_match(JOIN))
    taken = set(joined.values())
    for theirs in waiting:
        if theirs.name not in joined:
            found = [p.as_match(OPEN, p.doubt or "it is not one to one") for p in allowed[theirs]]
            found += [m for m in matcher.look_alikes(theirs) if m.main not in taken]
            matches += _first_few([m for m in found if (m.secondary, m.main) not in barred])
    return matches


def duplicates(profiles: list[Profile], barred: Collection[tuple[str, str]] = ()) -> list[Match]:
    """The pairs within one bundle, as `join` or `?`.

    Nodes that one curator keeps apart often share a synonym, so that alone only proposes.
    """
    matcher = Matcher(profiles)
    found: dict[frozenset[str], Match] = {}
    for profile in progress.track(profiles[::-1], "Matching", len(profiles)):
        pairs = [pair for pair in matcher.pairs(profile) if not difference(profile, pair.ours)]
        shared = [p.as_match(JOIN if _is_plain(p) else OPEN, p.doubt) for p in pairs]
        for one in _first_few([*shared, *matcher.look_alikes(profile)]):
            if (one.secondary, one.main) not in barred and (one.main, one.secondary) not in barred:
                found.setdefault(frozenset((one.secondary, one.main)), one)
    return sorted(found.values(), key=lambda m: (m.decision != JOIN, -m.score, m.main))


def _is_plain(pair: Pair) -> bool:
    return (pair.rank.same_id or pair.rank.same_title) and not pair.doubt


def _keys(profile: Profile) -> list[str]:
    contents = profile.contents if profile.node.type in _DOCUMENTS else ()
    return [*profile.ids, *contents, *profile.forms]


def _pair(theirs: Profile, ours: Profile) -> Pair:
    found = ((name, ours.forms[form]) for form, name in theirs.forms.items() if form in ours.forms)
    shared = list(dict.fromkeys(found))
    long = [names for names in shared if not all(map(spelling.is_abbreviation, names))]
    in_titles = max(((a == theirs.title) + (b == ours.title) for a, b in shared), default=0)
    titled, count = in_titles == 2, len({b for _, b in shared})
    by_name = (titled, theirs.name == ours.name, bool(long), count + in_titles)
    if xrefs := [xref for key, xref in ours.ids.items() if key in theirs.ids]:
        reason = f"same xref {xrefs[0]}" + ("" if shared else ", though no name in common")
        return Pair(theirs, ours, Rank(True, *by_name), "xref", reason)
    if theirs.contents & ours.contents and ours.node.type in _DOCUMENTS:
        return Pair(theirs, ours, Rank(True, *by_name), "content", "same document")
    against = doubt(theirs, ours)
    if not long and not against:
        against = _spelled_out(theirs, ours) if titled else "an abbreviation can mean many things"
    a, b = shared[0] if titled or not long else long[0]
    reason = f"same name `{a}`" if a == b else f"same name, spelled `{a}` and `{b}`"
    slight = not long or (count == 1 and not titled)
    return Pair(theirs, ours, Rank(False, *by_name), "name", reason, against, slight)


def _spelled_out(theirs: Profile, ours: Profile) -> str | None:
    """For two nodes called by one abbreviation, and by no other common name."""
    a, b = (
        next((name for name in side.node.synonyms if spelling.spells_out(name, side.title)), "")
        for side in (theirs, ours)
    )
    unlike = a and b and set(spelling.words(a)).isdisjoint(spelling.words(b))
    # A symbol is given to one gene only, however it is spelled out.
    return f"it stands for `{a}` and for `{b}`" if unlike and ours.node.type != "Gene" else None


def _one_to_one(pairs: list[Pair], taken: set[str]) -> Iterator[Pair]:
    """The pairs that outrank every other pair of both their nodes. A tie joins nothing."""
    pairs = [pair for pair in pairs if not pair.doubt]
    rivals = Counter(profile for pair in pairs for profile in (pair.theirs, pair.ours))
    by_rank: dict[Rank, list[Pair]] = defaultdict(list)
    for pair in pairs:
        contested = rivals[pair.theirs] + rivals[pair.ours] > 2
        if pair.ours.name not in taken and not (pair.slight and contested):
            by_rank[pair.rank].append(pair)
    done: set[Profile] = set()
    for rank in sorted(by_rank, reverse=True):
        level = [p for p in by_rank[rank] if p.theirs not in done and p.ours not in done]
        suitors = Counter(profile for pair in level for profile in (pair.theirs, pair.ours))
        yield from (p for p in level if suitors[p.theirs] == suitors[p.ours] == 1)
        done.update(suitors)


def _first_few(matches: list[Match]) -> list[Match]:
    first: dict[str, Match] = {}
    for one in matches:
        first.setdefault(one.main, one)
    return list(first.values())[:MAX_CANDIDATES]
