"""Nodes whose names look alike. Likeness only ever proposes a match: most such pairs are wrong."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from biookf.merge import spelling
from biookf.merge.profile import Profile
from biookf.model.names import without_facet

_LEAST = 0.55
# A piece that more names have says little, and skipping it keeps the time for a node constant.
_COMMON = 40
_SHORTLIST = 8
_PIECE = 4


class Likeness:
    """Compares names by their runs of four letters, the rare ones counting for more."""

    def __init__(self, known: list[Profile]) -> None:
        self._names = [(one, name, _pieces(name)) for one in known for name in _names(one)]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, (_, _, pieces) in enumerate(self._names):
            for piece in pieces:
                self._holders[piece].append(number)
        # The constant keeps the weights of a small bundle from hanging on single names.
        total = len(self._names) + 1000
        self._weights = {p: math.log(total / len(has)) for p, has in self._holders.items()}
        self._unseen = math.log(total)
        self._masses = [sum(map(self._weights.__getitem__, p)) for _, _, p in self._names]

    def near(self, profile: Profile) -> Iterator[tuple[float, Profile, str]]:
        """The likeness from 0 to 1, the known node and the reason, best first."""
        best: dict[Profile, tuple[float, str]] = {}
        for name in _names(profile):
            for score, number in self._near_name(name):
                other, its_name, _ = self._names[number]
                if score >= _LEAST and score > best.get(other, (0, ""))[0]:
                    best[other] = score, f"`{name}` looks like `{its_name}`"
        for other in sorted(best, key=lambda other: (-best[other][0], other.name)):
            yield round(best[other][0], 2), other, best[other][1]

    def _near_name(self, name: str) -> Iterator[tuple[float, int]]:
        pieces = _pieces(name)
        lists = [self._holders[piece] for piece in sorted(pieces) if piece in self._holders]
        shared = Counter(chain.from_iterable(has for has in lists if len(has) <= _COMMON))
        mass = sum(self._weights.get(piece, self._unseen) for piece in pieces)
        for number, _ in shared.most_common(_SHORTLIST):
            common = sum(map(self._weights.__getitem__, pieces & self._names[number][2]))
            yield round(common / math.sqrt(mass * self._masses[number]), 6), number


def _names(profile: Profile) -> list[str]:
    return list(dict.fromkeys((without_facet(profile.name), *profile.node.synonyms)))


def _pieces(name: str) -> frozenset[str]:
    return frozenset(chain.from_iterable(map(_word_pieces, spelling.words(name))))


@lru_cache(maxsize=2**16)
def _word_pieces(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    if len(padded) <= _PIECE or word in spelling.general_words():
        return (padded,)
    return tuple(padded[at : at + _PIECE] for at in range(len(padded) - _PIECE + 1))
