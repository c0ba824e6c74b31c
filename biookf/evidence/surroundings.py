"""Whether a node is named near a quote: in its paragraph, its list, its table or the title."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from biookf.evidence.abbreviations import abbreviations
from biookf.evidence.layout import Span
from biookf.evidence.markup import Plain
from biookf.evidence.mentions import Glossary, Name, Wording, stems
from biookf.evidence.search import Body

_CAPTION = re.compile(
    r"(?:Suppl\w*\.? |Extended Data |e)?Tab(?:le|\.)|Notes?\b|Abbreviations", re.I
)
_SHORT_CAPTION = 300  # characters: a line this short above a table needs no "Table 1"
_READ_THROUGH = 20_000  # characters: a longer table gets an index


class Surroundings:
    """The names around each place in one source."""

    def __init__(self, body: Body, title: str) -> None:
        self._body = body
        if not title and body.blocks and body.blocks[0].kind == "heading":
            title = self._text(0)
        self._title = Wording(Plain(title).text)
        self.wording = lru_cache(maxsize=256)(Wording)
        self._group = lru_cache(maxsize=64)(self._read_group)

    @cached_property
    def glossary(self) -> Glossary:
        """The abbreviations that the source defines."""
        return Glossary(abbreviations(self._body.text))

    def name(self, names: Sequence[Name], span: Span) -> bool:
        """Whether one of the names stands near a span."""
        body = self._body
        blocks = range(body.block_at(span[0]), body.block_at(span[1] - 1) + 1)
        if self._title.has(names) or any(self.wording(self._text(i)).has(names) for i in blocks):
            return True
        return any(self._group(body.blocks[index].first).has(names) for index in blocks)

    def _read_group(self, first: int) -> "Wording | _Cells":
        blocks, end = self._body.blocks, first
        while end < len(blocks) and blocks[end].first == first:
            end += 1
        texts = [self._text(index) for index in (*range(first, end), *self._captions(first, end))]
        return _Cells(texts) if sum(map(len, texts)) > _READ_THROUGH else Wording(" | ".join(texts))

    def _captions(self, first: int, end: int) -> Iterator[int]:
        """The line that leads into a list; a table's caption and notes."""
        blocks = self._body.blocks
        if blocks[first].kind not in ("row", "item"):
            return
        for index in (first - 1, first - 2, end):
            if 0 <= index < len(blocks) and blocks[index].kind != "row":
                text = self._text(index)
                leads_in = index == first - 1 and (len(text) < _SHORT_CAPTION or text[-1] == ":")
                if leads_in or (blocks[first].kind == "row" and _CAPTION.match(text)):
                    yield index

    def _text(self, index: int) -> str:
        block = self._body.blocks[index]
        return self._body.text[block.start : block.end]


class _Cells:
    """The distinct cells of a long table, by their words."""

    def __init__(self, rows: list[str]) -> None:
        self._cells: defaultdict[str, set[str]] = defaultdict(set)
        for cell in {cell for row in rows for cell in re.split(r"[|\t]", row)}:
            for stem in stems(cell):
                self._cells[stem].add(cell)
        self._has = lru_cache(maxsize=4096)(self._look_up)

    def has(self, names: Sequence[Name]) -> bool:
        return any(map(self._has, names))

    def _look_up(self, name: Name) -> bool:
        rarest, *others = sorted((self._cells.get(stem, set()) for stem in name), key=len)
        return any(Wording(cell).has([name]) for cell in rarest.intersection(*others))
