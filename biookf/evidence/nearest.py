"""The sentences of a source that are most like a quote."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any

from biookf.evidence.index import terms
from biookf.evidence.layout import Span
from biookf.evidence.search import Body

_SHORTLIST = 8  # sentences that BM25 hands on to be compared word by word
_COMMON = 500  # in a large source, a word in more blocks than this says little


class Ranking:
    """BM25 over a source's sentences and rows, then the order of their words."""

    def __init__(self, body: Body) -> None:
        self._body = body

    def nearest(self, quote: str, limit: int) -> list[Span]:
        """The spans most like a quote, best first."""
        wanted, count = terms(quote), limit + _SHORTLIST
        if self._body.index.is_large:
            # BM25 scores every sentence, so it gets only those that share the rarer words.
            corpus = _Corpus(self._body, self._sharing_most(quote, count))
        else:
            corpus = self._whole
        shortlist = corpus.best(wanted, count)
        shortlist.sort(key=lambda entry: -likeness(wanted, entry[1]))
        return [span for span, _ in shortlist[:limit]]

    def _sharing_most(self, quote: str, count: int) -> list[int]:
        postings = sorted(self._body.index.postings(quote), key=len)
        votes: Counter[int] = Counter()
        for blocks in [blocks for blocks in postings if len(blocks) <= _COMMON] or postings[:1]:
            votes.update(islice(blocks, _COMMON))
        return sorted(index for index, _ in votes.most_common(count))

    @cached_property
    def _whole(self) -> "_Corpus":
        return _Corpus(self._body, range(len(self._body.blocks)))


class _Corpus:
    def __init__(self, body: Body, blocks: Iterable[int]) -> None:
        spans = (span for index in blocks for span in body.sentences(index))
        entries = ((span, terms(body.text[span[0] : span[1]])) for span in spans)
        self._entries = [entry for entry in entries if entry[1]]

    def best(self, wanted: list[str], count: int) -> list[tuple[Span, list[str]]]:
        if not self._entries:
            return []
        words = dict.fromkeys(wanted)
        order = (-self._bm25.get_scores(list(words))).argsort(kind="stable")[:count]
        entries = (self._entries[index] for index in order)
        return [entry for entry in entries if not words.keys().isdisjoint(entry[1])]

    @cached_property
    def _bm25(self) -> Any:
        # Okapi's weights turn negative in a text of few sentences; BM25+ keeps them positive.
        from rank_bm25 import BM25Plus

        return BM25Plus([words for _, words in self._entries])


def likeness(wanted: list[str], words: list[str]) -> float:
    """How many of a quote's words a sentence has in order; the shorter sentence wins a tie."""
    from rapidfuzz.distance import LCSseq

    return LCSseq.similarity(wanted, words) + 1 / (2 + len(words))
