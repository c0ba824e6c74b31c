"""Plan a person's decision on a claim."""

from dataclasses import replace
from typing import Any

from biookf.curate.draft import Draft
from biookf.curate.rows import BadRow, cell_value, read_row
from biookf.curate.sheet import column
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import Edge

_ANY = dict.fromkeys(("knowledge_level", "agent_type", "primary_source"), vocab.NOT_PROVIDED)


def plan_acceptance(draft: Draft, edge: Edge, by: str, at: str) -> None:
    draft.page_of(edge).update_edge(edge, {"review": {"by": by, "at": at, "digest": edge.digest}})


def corrected(edge: Edge, values: dict[str, Any]) -> Edge:
    """The claim with some keys set as in a claims sheet; an empty value removes one."""
    row = {"subject": edge.subject, **edge.as_mapping(), "qualifiers": dict(edge.qualifiers)}
    given = {column(key): value for key, value in values.items()}
    try:
        checked = read_row(
            {key: row[key] for key in ("subject", "predicate", "object")} | given, _ANY
        )
        for key, value in given.items():
            holder = row["qualifiers"] if key in vocab.QUALIFIERS else row
            holder[key] = None if value in ("", None) else cell_value(key, value)
    except BadRow as error:
        raise InvalidInput(f"{edge} cannot be changed so: {error}. {error.hint}") from None
    row["qualifiers"] = {
        k: v for k, v in (row["qualifiers"] or {}).items() if v is not None
    } or None
    gone = ("subject", "predicate", "object", "negated")
    data = {key: value for key, value in row.items() if value is not None and key not in gone}
    new = checked.edge
    return replace(edge, subject=new.subject, predicate=new.predicate, object=new.object, data=data)


def plan_replacement(draft: Draft, old: Edge, new: Edge) -> None:
    """Edit a claim where it stands, or move it if it now belongs to another node."""
    page = draft.page_of(old)
    if old.reversed or new.subject != old.subject:
        page.remove_edge(old)
        draft.page(new.subject).add_edge(new.as_mapping())
    else:
        page.update_edge(old, dict.fromkeys([*old.data, "negated"]) | new.as_mapping())
