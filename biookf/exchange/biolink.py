"""The tables of `vocab/biolink.yaml`, in both directions."""

import re
from hashlib import blake2b

from biookf.model import vocabulary as vocab
from biookf.model.names import xref_problem
from biookf.model.records import Node
from raw_converters.names import slug

_TABLES = vocab.load("biolink")
_CATEGORIES: dict[str, list[str]] = _TABLES["categories"]
_PREDICATES: dict[str, list[str]] = _TABLES["predicates"]
LOOSEST: str = _TABLES["loosest"]
INVERSES: dict[str, str] = _TABLES["inverses"]
PROPERTIES: dict[str, str] = _TABLES["properties"]
QUALIFIERS: dict[str, str] = _TABLES["qualifiers"]
VALUES: dict[str, dict[str, str]] = _TABLES["values"]

_TYPE_OF = {name: kind for kind, names in reversed(_CATEGORIES.items()) for name in names}
_OURS = {name: ours for ours, names in _PREDICATES.items() for name in names}
_PREFIXES: dict[str, tuple[str, str]] = {
    prefix.lower(): (prefix, kind) for kind, its in _TABLES["id_prefixes"].items() for prefix in its
}
_RANK = {prefix: rank for rank, (prefix, _) in enumerate(_PREFIXES.values())}
# `kgx validate` refuses a prefix that Biolink does not list, and Biolink has none for local ids.
LOCAL = "biolink:local-"


def category(node: Node, curie: str) -> str:
    narrower = _TABLES["category_by_prefix"].get(node.type, {}).get(curie.partition(":")[0])
    return f"biolink:{narrower or _CATEGORIES.get(node.type, ['NamedThing'])[0]}"


def node_type(categories: list[str], curie: str) -> str:
    """The type that most of the categories suggest, else the one that the id's prefix does."""
    kinds = [_TYPE_OF.get(name.removeprefix("biolink:"), "Other") for name in categories]
    if kinds := [kind for kind in kinds if kind != "Other"]:
        # A node often lists its ancestors too, and these two are ancestors of other types.
        narrow = [kind for kind in kinds if kind not in ("Anatomy", "Concept")] or kinds
        return max(narrow, key=narrow.count)
    return _PREFIXES.get(curie.partition(":")[0].lower(), ("", "Other"))[1]


def predicate(ours: str) -> str:
    return _PREDICATES.get(vocab.positive(ours), [LOOSEST])[0]


def our_predicate(theirs: str) -> str | None:
    return "associated_with" if theirs == LOOSEST else _OURS.get(theirs)


def candidate_ids(node: Node) -> list[str]:
    """The xrefs that could be the node's id, best first, in Biolink's spelling."""
    found = []
    for xref in node.xref:
        prefix, _, local = xref.partition(":")
        known = _PREFIXES.get(prefix.lower())
        fits = node.type in vocab.PREFIX_TYPES.get(prefix.lower(), [node.type])
        if known and fits and not xref_problem(xref) and not re.search("[/:|]", local):
            found.append((known[1] != node.type, _RANK[known[0]], f"{known[0]}:{local}"))
    return list(dict.fromkeys(curie for *_, curie in sorted(found)))


def local_id(node: Node) -> str:
    digest = blake2b(f"{node.type} {node.identifier}".encode(), digest_size=6).hexdigest()
    return f"{LOCAL}{slug(node.identifier) or 'node'}-{digest}"
