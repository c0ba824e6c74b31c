"""Read PubTator files: abstracts, the things that they mention, and relations between those."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from biookf.curate.sheet import Row
from biookf.exchange.batch import Batch, opened
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.names import is_curie
from raw_converters import Block, Document, markup
from raw_converters.decoding import decode

_TABLES = vocab.load("pubtator")
_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\bvs\.)(?<=[.?!]) +(?=[A-Z(\[])")
_DENIAL = re.compile(r"(?i)\b(no|not|nor|neither|never|without|lack|absence|failed)\b")
# A relation belongs to the whole abstract, so its quote is our choice and not the annotator's.
_CHOSEN = "The quote was chosen because it names both ends."


class _Mention(NamedTuple):
    start: int
    text: str
    kind: str
    #: False for a part of a mention, such as `renal` in `renal and liver failure`.
    whole: bool


@dataclass
class _Abstract:
    id: str
    file: str
    title: str = ""
    text: str = ""
    mentions: dict[str, list[_Mention]] = field(default_factory=lambda: defaultdict(list))
    #: The line, the kind and the two ids.
    relations: list[tuple[int, str, str, str]] = field(default_factory=list)


def read(paths: Sequence[Path]) -> Batch:
    batch = Batch()
    mentions: dict[str, list[_Mention]] = defaultdict(list)
    for abstract in (abstract for path in paths for abstract in _abstracts(path)):
        batch.documents[abstract.id] = _document(abstract)
        batch.rows += _rows(abstract, batch)
        for name, its in abstract.mentions.items():
            mentions[_key(name, its[0].kind)] += its
    related = {row.values[end] for row in batch.rows for end in ("subject", "object")}
    batch.nodes = {key: _node(key, its) for key, its in mentions.items() if key in related}
    batch.left_out.add("things that are mentioned and in no relation", len(mentions) - len(related))
    return batch


def _abstracts(file: Path) -> list[_Abstract]:
    with opened(file) as (data, _):
        lines = decode(data).split("\n") if data else []
    found: dict[str, _Abstract] = {}
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if text := _TEXT.match(line):
            abstract = found.setdefault(text[1].strip(), _Abstract(text[1].strip(), file.name))
            setattr(abstract, "title" if text[2] == "t" else "text", text[3])
        elif cells[0] in found and len(cells) >= 5 and cells[1].isdecimal():
            _note_mention(found[cells[0]], *cells[1:7])
        elif cells[0] in found and len(cells) >= 4 and not cells[1].isdecimal():
            found[cells[0]].relations.append((number, cells[1], _bare(cells[2]), _bare(cells[3])))
        elif line.strip():
            raise InvalidInput(
                f"{file}:{number}: this is no PubTator line. Each abstract starts with "
                "`PMID|t|TITLE`, and its annotations follow, with tabs between their fields."
            )
    if not found:
        raise InvalidInput(f"{file} holds no abstract. Check that it is the right file.")
    return list(found.values())


def _note_mention(
    abstract: _Abstract, start: str, _: str, text: str, kind: str, ids: str = "", parts: str = ""
) -> None:
    # The id of a variant has bars and semicolons of its own.
    variant = _TABLES["types"].get(kind, [""])[0] == "Variant"
    names = [ids] if variant else [_bare(name) for name in re.split("[|;,]", ids)]
    texts = (
        parts.split("|") if parts.count("|") == len(names) - 1 and parts else [text] * len(names)
    )
    for name, words in zip(names, texts, strict=True):
        if name not in ("", "-", "-1"):
            abstract.mentions[name].append(_Mention(int(start[:9]), words, kind, len(names) == 1))


def _bare(name: str) -> str:
    """An id as both mentions and relations spell it, which may be `Chemical|MESH:D000001`."""
    kind, _, rest = name.strip().partition("|")
    return (rest if kind in _TABLES["types"] else name.strip()).removeprefix("MESH:")


def _key(name: str, kind: str) -> str:
    """A CURIE where the kind of mention tells the namespace."""
    prefix = _TABLES["types"].get(kind, ["Other"])[1:]
    if re.fullmatch(r"rs\d+", name):
        return f"DBSNP:{name}"
    return f"{prefix[0]}:{name}" if prefix and ":" not in name else name


def _document(abstract: _Abstract) -> tuple[Document, bytes]:
    parts = (markup.heading(1, abstract.title), markup.paragraph(abstract.text))
    document = Document("pubtator", [Block(markup.defuse(part)) for part in parts if part])
    document.title = abstract.title.strip().removesuffix(".") or abstract.id
    document.ids = {"pmid": abstract.id} if abstract.id.isdecimal() else {}
    original = f"{abstract.id}|t|{abstract.title}\n{abstract.id}|a|{abstract.text}\n"
    return document, original.encode()


def _rows(abstract: _Abstract, batch: Batch) -> Iterator[Row]:
    for line, kind, *names in abstract.relations:
        meaning = _TABLES["relations"].get(kind.lower())
        if meaning is None:
            batch.left_out.add(f"relations of the kind `{kind}`, which no predicate fits")
        elif not all(name in abstract.mentions for name in names):
            batch.left_out.add("relations of an id that their abstract does not mention")
        else:
            ends = [abstract.mentions[name] for name in names]
            keys = [_key(name, its[0].kind) for name, its in zip(names, ends, strict=True)]
            # Relations are listed in either order, but no disease treats or causes a chemical.
            kinds = [_TABLES["types"].get(its[0].kind, [""])[0] for its in ends]
            if kinds[0] == "Disease" != kinds[1]:
                keys.reverse()
            claim = {"subject": keys[0], "object": keys[1], "primary_source": abstract.id}
            quote = _sentence_with(abstract, ends)
            batch.left_out.add("quotes, where no affirming sentence names both ends", not quote)
            evidence = {"supporting_text": [quote], "note": _CHOSEN} if quote else {}
            yield Row(line, claim | meaning | evidence, abstract.file)


def _sentence_with(abstract: _Abstract, ends: list[list[_Mention]]) -> str | None:
    """The first that names both ends and denies nothing. Offsets run on from the title."""
    whole, after_title = f"{abstract.title} {abstract.text}", len(abstract.title) + 1
    breaks = (after_title + found.end() for found in _SENTENCE_END.finditer(abstract.text))
    starts = [0, after_title, *breaks]
    for start, end in zip(starts, [*starts[1:], len(whole)], strict=True):
        sentence = whole[start:end].strip()
        named = all(any(start <= m.start < end and m.whole for m in its) for its in ends)
        if named and len(sentence.split()) >= 3 and not _DENIAL.search(sentence):
            return sentence
    return None


def _node(key: str, mentions: list[_Mention]) -> dict[str, Any]:
    """Named by its commonest mention that is no abbreviation, in lower case if it ever is."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for mention in [mention for mention in mentions if mention.whole] or mentions:
        spellings[mention.text.casefold()][mention.text] += 1
    kind = _TABLES["types"].get(mentions[0].kind, ["Other"])[0]
    counts = {
        max(its, key=lambda s: (s[:1].islower(), its[s])): its.total() for its in spellings.values()
    }
    name = max(counts, key=lambda text: (kind == "Gene" or not text.isupper(), counts[text]))
    node = {"type": kind, "identifier": name, "synonyms": [text for text in counts if text != name]}
    node |= {"note": f"Annotated as {mentions[0].kind}."} if kind == "Other" else {}
    return node | ({"xref": [key]} if is_curie(key) and "|" not in key else {})
