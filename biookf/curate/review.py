"""Plan a person's decision on a claim."""

from dataclasses import replace
from typing import Any

from biookf.curate.draft import Draft
from biookf.curate.rows import BOOKKEEPING, BadRow, read_row
from biookf.curate.sheet import column
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import Edge

_ANY = dict.fromkeys(("knowledge_level", "agent_type", "primary_source"), vocab.NOT_PROVIDED)


def plan_acceptance(draft: Draft, edge: Edge, by: str, at: str) -> None:
    draft.page_of(edge).update_edge(edge, {"review": {"by": by, "at": at, "digest": edge.digest}})


def corrected(edge: Edge, values: dict[str, Any]) -> Edge:
    """The claim with some keys set as in a claims sheet; an empty value removes one."""
    given = {column(key): value for key, value in values.items()}
    triple = {"subject": edge.subject, "predicate": edge.predicate, "object": edge.object}
    try:
        for key in given:
            if key in BOOKKEEPING or key.startswith(("subject_", "object_")):
                raise BadRow(f"`{key}` is no key of a claim", "A node's keys are in its file.")
        new = read_row(triple | given, _ANY).edge
    except BadRow as error:
        raise InvalidInput(f"{edge} cannot be changed so: {error}. {error.hint}") from None
    data = edge.data | dict.fromkeys(given)
    data |= {key: value for key, value in new.data.items() if key in given or key not in _ANY}
    data |= {key: None for key in _ANY if given.get(key, key) in ("", None)}
    kept = {} if "qualifiers" in given else edge.qualifiers
    if "qualifiers" in given or given.keys() & set(vocab.QUALIFIERS):
        qualifiers = kept | {key: None for key in given if key in kept} | new.qualifiers
        data["qualifiers"] = _present(qualifiers) or None
    ends = {key: getattr(new, key) for key in triple}
    return replace(edge, **ends, data=_present(data))


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def plan_replacement(draft: Draft, old: Edge, new: Edge) -> None:
    """Edit a claim where it stands, or move it if it now belongs to another node."""
    page = draft.page_of(old)
    if old.reversed or new.subject != old.subject:
        page.remove_edge(old)
        draft.page(new.subject).add_edge(new.as_mapping())
    else:
        page.update_edge(old, dict.fromkeys([*old.data, "negated"]) | new.as_mapping())
