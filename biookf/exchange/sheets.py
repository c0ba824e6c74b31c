"""Write the claims as the sheet that `bokf add` takes."""

import io
from typing import Any

from biookf.curate.sheet import END_KEYS, ENDS
from biookf.exchange.contents import Contents, cell
from biookf.exchange.property_graph import for_xml
from biookf.model import vocabulary as vocab
from biookf.model.csv_out import csv_text
from biookf.model.errors import InvalidInput
from biookf.model.names import xref_problem
from biookf.model.records import Edge, Node, as_texts

_FIRST = ("subject", "subject_type", "predicate", "object", "object_type", "supporting_text")
_LAST = (*(f"{end}_{key}" for end in ENDS for key in END_KEYS[1:]), "reviewed", "id")
_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767


def as_csv(contents: Contents) -> str:
    """With a byte order mark, without which Excel does not read UTF-8."""
    header, *rows = _table(contents)
    return "\ufeff" + csv_text(header, (map(cell, row) for row in rows))


def as_xlsx(contents: Contents) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    table = _table(contents)
    if len(table) > _MOST_ROWS or any(len(cell(v)) > _LONGEST_CELL for row in table for v in row):
        raise InvalidInput(
            f"A workbook holds {_MOST_ROWS:,} rows and {_LONGEST_CELL:,} characters in a cell, "
            "and the bundle needs more. Use `--format csv`."
        )
    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Claims")
    sheet.freeze_panes = "A2"

    def typed(value: Any) -> Any:
        if value is None or type(value) in (int, float):
            return value
        made = WriteOnlyCell(sheet, text := for_xml(cell(value), contents.left_out))
        made.data_type = "s"  # openpyxl takes a text that starts with `=` for a formula
        if text.startswith(("=", "+", "-", "@")):
            made.quotePrefix = True  # and so would Excel, once the cell is edited
        return made

    for row in table:
        sheet.append(list(map(typed, row)))
    book.save(out)
    return out.getvalue()


def _table(contents: Contents) -> list[list[Any]]:
    claims, nodes, notices = contents.claims, contents.nodes, contents.left_out
    names = dict.fromkeys(name for edge in claims for name in (edge.subject, edge.object))
    ends = {name: _end(nodes[name]) for name in names}
    rows = [_row(edge, ends) for edge in claims]
    contents.leave_out_prose()
    notices.add("nodes that are the end of no claim, such as sources", len(nodes) - len(ends))
    notices.add("reported_in edges", len(contents.edges) - len(claims))
    notices.add(
        "the tags and notes of nodes", sum(bool(nodes[n].tags or nodes[n].note) for n in ends)
    )
    notices.add("malformed xrefs", sum(bool(xref_problem(x)) for n in ends for x in nodes[n].xref))
    notices.add("who reviewed a claim, and when", sum(edge.reviewed for edge in claims))
    used = {key: None for row in rows for key, value in row.items() if value is not None}
    middle = [key for key in used if key not in (*_FIRST, *_LAST)]
    header = [*_FIRST, *middle, *(key for key in _LAST if key in used)]
    return [header, *([row.get(key) for key in header] for row in rows)]


def _end(node: Node) -> dict[str, Any]:
    xrefs = [xref for xref in node.xref if not xref_problem(xref)]
    values = (node.type, _listed(xrefs), _listed(node.synonyms), node.subtype, node.description)
    return dict(zip(END_KEYS, (*values, node.in_taxon), strict=True))


def _row(edge: Edge, ends: dict[str, dict[str, Any]]) -> dict[str, Any]:
    row = {key: value for key, value in edge.data.items() if key != "review"}
    quotes, context = edge.quotes, edge.qualifiers
    alone = len(quotes) == 1 and not quotes[0].startswith(("[", "{"))
    row["supporting_text"] = quotes[0] if alone else quotes or None
    row["publications"] = _listed(as_texts(row.get("publications")))
    own = {k: v for k, v in context.items() if k in vocab.QUALIFIERS and isinstance(v, str)}
    row |= own | {"qualifiers": {k: v for k, v in context.items() if k not in own} or None}
    for end, name in zip(ENDS, (edge.subject, edge.object), strict=True):
        row |= {end: name, **{f"{end}_{key}": value for key, value in ends[name].items()}}
    return row | {"predicate": edge.predicate, "reviewed": edge.reviewed or None, "id": edge.id}


def _listed(items: list[str]) -> str | list[str] | None:
    """Parted by bars, unless an item could be mistaken for several."""
    plain = not any(mark in item for item in items for mark in "|;\n[{")
    return (" | ".join(items) if plain else items) or None
