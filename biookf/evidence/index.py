"""Narrow a source down to the few blocks that could hold a quote.

A *skeleton* is a text's letters alone. Nothing that a match ignores changes it, so a quote's
skeleton is a substring of its source's, and one search in C finds every candidate.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from biookf.evidence.citations import LETTERED
from biookf.evidence.layout import Block
from biookf.evidence.tokens import fold

# Above this many characters, an index of words says where to search.
_LARGE = 250_000
_RARE = 1000  # blocks
_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_TERM = re.compile(r"[^\W\d_]+|\d+")
# E, m, u and x go too: they have other spellings in 3e-6, µg and 2 × 3.
_DROPPED = bytes(b for b in range(128) if not chr(b).isalpha() or chr(b) in "emux")


@lru_cache(maxsize=4096)
def _letters(foreign: str) -> str:
    return "".join(filter(str.isalpha, fold(foreign)))


def skeleton(text: str) -> bytes:
    """The letters of a text, folded."""
    if not text.isascii():
        text = _FOREIGN.sub(lambda run: _letters(run[0]), text)
    return text.lower().encode().translate(None, _DROPPED)


def terms(text: str) -> list[str]:
    """The runs of letters and of digits in a text, folded."""
    if not text.isascii():
        text = _FOREIGN.sub(lambda run: fold(run[0]), text)
    return _TERM.findall(text.lower())


class _Skeleton:
    def __init__(self, texts: list[str]) -> None:
        parts = [skeleton(text) for text in texts]
        self.letters = b"".join(parts)
        self.starts = [0, *accumulate(map(len, parts))]

    def find(self, wanted: bytes, near: int | None) -> Iterator[tuple[int, int]]:
        """The first and last block of each occurrence: of all, or of those that touch a block."""
        at, limit = 0, len(self.letters)
        if near is not None:
            at = max(0, self.starts[near] - len(wanted) + 1)
            limit = self.starts[near + 1] + len(wanted) - 1
        while (at := self.letters.find(wanted, at, limit)) >= 0:
            first = bisect_right(self.starts, at) - 1
            last = bisect_right(self.starts, at + len(wanted) - 1) - 1
            yield first, last
            at = max(at + 1, self.starts[first + 1] - len(wanted) + 1)


class Index:
    """The candidates for any quote in one plain text."""

    def __init__(self, text: str, blocks: Sequence[Block]) -> None:
        self._texts = [text[block.start : block.end] for block in blocks]
        self._blocks = blocks
        self.is_large = len(text) > _LARGE

    def candidates(self, quote: str) -> Iterator[tuple[int, int]]:
        """The first and last block of each stretch that has the quote's letters; some twice."""
        uncited, whole = skeleton(LETTERED.sub("", quote)), skeleton(quote)
        for near in self._near(quote) if self.is_large or not whole else [None]:
            if near is not None and not whole:
                yield near, near
            if whole:
                yield from self._whole.find(whole, near)
            if uncited and (self._uncited is not self._whole or uncited != whole):
                yield from self._uncited.find(uncited, near)

    def _near(self, quote: str) -> Iterator[int]:
        """The blocks with all of the quote's words, then those with one of its rarest."""
        known = sorted(self.postings(quote), key=len)
        if not known:
            return
        likely = known[0].intersection(*known[1:])
        yield from sorted(likely)
        # The rarest word may be broken or spelled differently just where the quote stands.
        rare = [blocks for blocks in known[:3] if len(blocks) <= _RARE]
        rest = set().union(*rare) if rare else known[0].intersection(*known[1:3])
        for index in sorted(rest - likely):
            is_lone_row = self._blocks[index].kind == "row" and len(quote) < 1.5 * len(
                self._texts[index]
            )
            if not is_lone_row or sum(index not in blocks for blocks in known) <= 2:
                yield index

    def postings(self, text: str) -> list[set[int]]:
        """For each word of a text that the source has, the blocks that hold it."""
        return [
            self._blocks_of[term] for term in dict.fromkeys(terms(text)) if term in self._blocks_of
        ]

    @cached_property
    def _blocks_of(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for index, text in enumerate(self._texts):
            for term in terms(text):
                found[term].add(index)
        return dict(found)

    @cached_property
    def _whole(self) -> _Skeleton:
        return _Skeleton(self._texts)

    @cached_property
    def _uncited(self) -> _Skeleton:
        texts = [LETTERED.sub("", text) for text in self._texts]
        return self._whole if texts == self._texts else _Skeleton(texts)
