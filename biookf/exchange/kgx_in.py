"""Read KGX files of nodes and edges, as TSV, CSV or JSON Lines, in any order."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from biookf.curate.sheet import REQUIRED, Row
from biookf.exchange import biolink
from biookf.exchange.batch import Batch, opened
from biookf.exchange.kgx_records import (
    LISTS,
    SOURCE,
    SOURCE_COLUMNS,
    Record,
    Unmappable,
    exact,
    read_edge,
    read_node,
    stated_predicate,
)
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import as_text, as_texts
from raw_converters.decoding import decode
from raw_converters.tables import read_tables

_BARE_TSV = re.compile(r"(?im)(?:^|\t)(?:id|subject)\t|\t(?:id|subject)$")
_POOLED = ("publications", "supporting_text", "aggregator_source", "evidence_type")
_CHECKED = ("predicate", "supporting_text")
_NEVER_TAKEN = (*REQUIRED, "primary_source", "knowledge_level", "agent_type", "negated", "review")


def read(paths: Sequence[Path]) -> Batch:
    batch = Batch()
    rows = [row for path in paths for file in _files(path) for row in _records(file)]
    claims: dict[str, Record] = {}
    for row in sorted(rows, key=_is_edge):
        try:
            if _is_edge(row):
                _add_claim(batch, claims, row)
            else:
                _add_node(batch, row.values)
        except Unmappable as error:
            batch.left_out.add(str(error))
    return batch


def _is_edge(row: Row) -> bool:
    return any(key in row.values for key in REQUIRED)


def _add_claim(batch: Batch, claims: dict[str, Record], row: Row) -> None:
    """KGX often gives a claim once for each paper; here it is one claim that lists them all."""
    verbatim, claim = exact(row.values), _claim(batch, row)
    claim |= {key: verbatim[key] for key in _CHECKED if key in verbatim}
    same = repr([verbatim, *(item for item in claim.items() if item[0] not in _POOLED)])
    if (first := claims.setdefault(same, claim)) is claim:
        batch.verbatim[len(batch.rows)] = {
            key: value for key, value in verbatim.items() if key not in (*_CHECKED, *_NEVER_TAKEN)
        }
        batch.rows.append(row._replace(values=claim))
        return
    batch.left_out.add("repeats of an edge (their evidence is pooled)")
    for key in (key for key in _POOLED if key in claim):
        first[key] = list(dict.fromkeys([*as_texts(first.get(key)), *as_texts(claim[key])]))


def _add_node(batch: Batch, record: Record) -> None:
    curie = as_text(record.get("id"))
    if not curie:
        raise Unmappable("nodes without an id")
    node = read_node(record, batch.left_out)
    if batch.nodes.setdefault(curie, node) != node:
        raise Unmappable("nodes that have the id of an earlier one")
    batch.reported_in[curie] = as_texts(record.get("publications"))


def _claim(batch: Batch, row: Row) -> Record:
    record = row.values
    if not all(key in record for key in REQUIRED):
        raise Unmappable("edges without a subject, predicate or object")
    edge = read_edge(record, batch.left_out)
    ends = [as_text(record["subject"]), as_text(record["object"])]
    for curie in (curie for curie in ends if curie not in batch.nodes):
        _add_node(batch, {"id": curie})
        batch.left_out.add("the names of nodes that no file describes (their ids stand in)")
    subject, target = reversed(ends) if stated_predicate(record) in biolink.INVERSES else ends
    return edge | {"subject": subject, "object": target, "primary_source": _source(batch, row)}


def _source(batch: Batch, row: Row) -> str:
    """The key of the edge's source: whom it credits, else its one paper, else the file."""
    record = row.values
    credited = [name for column in SOURCE_COLUMNS for name in as_texts(record.get(column))]
    papers = as_texts(record.get("publications"))
    if record.get(SOURCE) == vocab.NOT_PROVIDED:
        return vocab.NOT_PROVIDED
    if credited:
        key, kind = credited[0], "Agent" if credited[0].startswith("infores:") else "Dataset"
    else:
        key, kind = (papers[0], "Publication") if len(papers) == 1 else (row.sheet, "Dataset")
    name = key.removeprefix("infores:").replace(":", " ")
    xref = {"xref": [key]} if ":" in key else {}
    batch.nodes.setdefault(key, {"type": kind, "identifier": name, **xref})
    return key


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(f for f in path.iterdir() if re.search(r"(?i)(nodes|edges)\.", f.name)):
        return found
    raise InvalidInput(f"{path} has no files such as NAME_nodes.tsv. Name the files themselves.")


def _records(file: Path) -> Iterator[Row]:
    with opened(file) as (data, name):
        text = decode(data) if data else ""
        if text.lstrip().startswith("{") or name.lower().endswith(".jsonl"):
            rows = _json_lines(text, file)
        elif _BARE_TSV.search(text[:10_000]):  # it has no quoting, so no CSV reader will do
            rows = _table([line.split("\t") for line in text.split("\n")], file)
        else:
            rows = _table(read_tables(data, name, exact=True)[0].rows, file)
    for number, record in rows:
        given = {key: value for key, value in record.items() if value not in (None, "", [])}
        if given:
            yield Row(number, given, file.name)


def _json_lines(text: str, file: Path) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(text.split("\n"), 1):
        record = None
        with suppress(ValueError, RecursionError):
            record = json.loads(line, parse_float=str, parse_constant=str)  # numbers as typed
        if isinstance(record, dict) and {"id", "subject"} & record.keys():
            yield number, record
        elif line.strip():
            raise InvalidInput(f"{file}:{number}: it is not one KGX node or edge in JSON. Mend it.")


def _table(rows: list[list[str]], file: Path) -> Iterator[tuple[int, Record]]:
    header: list[str] = []
    for number, cells in enumerate(rows, 1):
        if not header:
            names = [cell.strip().lower().replace(" ", "_") for cell in cells]
            header = names if "id" in names or set(REQUIRED) <= set(names) else []
        elif any(cell.strip() for cell in cells[len(header) :]):
            raise InvalidInput(f"{file}:{number}: it has more cells than the header. Mend it.")
        else:
            pairs = zip(header, map(str.strip, cells), strict=False)
            yield number, {k: as_texts(v.split("|")) if k in LISTS else v for k, v in pairs}
    if not header:
        raise InvalidInput(
            f"{file} is no KGX file. It needs the columns `subject`, `predicate` and `object`, "
            "or for nodes `id`."
        )
