"""Plan xrefs for nodes from lexicons, and check those that they have."""

from collections import defaultdict
from dataclasses import dataclass, field

from biookf.curate.draft import Draft
from biookf.curate.lexicon import Hit, Lexicon, Via
from biookf.curate.terms import Term
from biookf.evidence.mentions import stems
from biookf.model import progress
from biookf.model import vocabulary as vocab
from biookf.model.names import differ_by_case, name_key, without_facet, xref_key
from biookf.model.records import Node

_HUMAN = frozenset(map(name_key, ("NCBITaxon:9606", "9606", "Homo sapiens", "human")))
_DOUBTS = {
    Via.LOOSE_SYNONYM: "`{}` is a broader, narrower or related name, not an exact one",
    Via.SIMILAR_SPELLING: "`{}` is spelled differently",
}


@dataclass
class Match:
    """An xref for a node: `name` is the term's, and `matched` the name that the two share."""

    node: str
    xref: str
    name: str
    matched: str


@dataclass
class Doubt:
    """Terms that a node may be, for a person to choose from."""

    node: str
    path: str
    reason: str
    candidates: list[Match]


@dataclass
class BadXref:
    """`kind` is `unknown`, `obsolete` or `mismatch`."""

    node: str
    path: str
    xref: str
    kind: str
    message: str
    hint: str


@dataclass
class Grounding:
    added: list[Match] = field(default_factory=list)
    doubtful: list[Doubt] = field(default_factory=list)
    problems: list[BadXref] = field(default_factory=list)
    #: How many existing xrefs the lexicons bear out.
    confirmed: int = 0
    #: The nodes of a type that the lexicons cover, with no xref and no candidate in them.
    unmatched: list[str] = field(default_factory=list)


def plan_grounding(draft: Draft, lexicon: Lexicon, into: Grounding) -> None:
    """A node gains at most one xref for each prefix that it lacks. No xref is ever removed."""
    nodes = [node for node in draft.graph.nodes() if not node.is_source]
    owners = {(xref_key(xref), node.type): node.identifier for node in nodes for xref in node.xref}
    covered = {term.type for term in lexicon.terms}
    for node in progress.track(nodes, "Grounding nodes", len(nodes)):
        candidates = _candidates(node, lexicon)
        held = [xref for xref in node.xref if _prefix(xref) in lexicon.prefixes]
        problems = [p for xref in held if (p := _problem(node, xref, lexicon, candidates))]
        into.problems += problems
        into.confirmed += len(held) - len(problems)
        if not held and not candidates and covered & {node.type, ""}:
            into.unmatched.append(node.identifier)
        for prefix in sorted(candidates.keys() - map(_prefix, held)):
            hits = _surest(candidates[prefix])
            matches = [Match(node.identifier, h.term.xref, h.term.name, h.label) for h in hits]
            key = xref_key(matches[0].xref), node.type
            reason = _doubt(node, hits)
            if not reason and owners.setdefault(key, node.identifier) != node.identifier:
                reason = f"`{owners[key]}` has that xref, so the two may be one node"
            if reason:
                into.doubtful.append(Doubt(node.identifier, node.path, reason, matches))
            else:
                draft.page_at(node.path).extend("xref", [matches[0].xref])
                into.added += matches


def _prefix(xref: str) -> str:
    return xref_key(xref).partition(":")[0]


def _names(node: Node) -> list[str]:
    return list(dict.fromkeys([node.identifier, without_facet(node.identifier), *node.synonyms]))


def _candidates(node: Node, lexicon: Lexicon) -> dict[str, list[tuple[str, Hit]]]:
    """By prefix, the terms of a type that could be the node's, each with the node's name for it."""
    found = defaultdict(list)
    for name in _names(node):
        for hit in lexicon.named(name):
            term = hit.term
            kinds = (term.type or node.type, *vocab.PREFIX_TYPES.get(term.prefix, ()))
            if term.xref and node.type in kinds:
                found[term.prefix].append((name, hit))
    return found


def _surest(found: list[tuple[str, Hit]]) -> list[Hit]:
    """One hit a term. Each of the node's names counts, for the terms that it names most surely."""
    best: dict[str, Via] = {}
    for name, hit in found:
        best[name] = min(hit.via, best.get(name, hit.via))
    hits = sorted((hit for name, hit in found if hit.via == best[name]), key=lambda hit: hit.via)
    by_term: dict[str, Hit] = {}
    for hit in [hit for hit in hits if not _weakness(hit)] or hits:
        by_term.setdefault(hit.term.xref, hit)
    return list(by_term.values())


def _weakness(hit: Hit) -> str:
    if hit.via is Via.SYNONYM and len(hit.label) <= 3 and hit.label.isalpha():
        return f"`{hit.label}` is an abbreviation, which may have other meanings"
    return _DOUBTS.get(hit.via, "").format(hit.label)


def _doubt(node: Node, hits: list[Hit]) -> str:
    term = hits[0].term
    if len(hits) > 1:
        return "its names belong to several terms"
    if term.type not in ("", node.type):
        return f"the node is a {node.type}, and the term a {term.type}"
    if term.prefix == "hgnc" and not _is_human(node, hits[0]):
        return "HGNC names human genes, and this looks like another species'"
    return _weakness(hits[0])


def _is_human(node: Node, hit: Hit) -> bool:
    if node.in_taxon:
        return name_key(node.in_taxon) in _HUMAN
    name = without_facet(node.identifier)
    facet = name_key(node.identifier.removeprefix(name)) if name != node.identifier else "gene"
    return facet in {"gene", *_HUMAN} and not differ_by_case(name, hit.label, "Gene")


def _problem(
    node: Node, xref: str, lexicon: Lexicon, candidates: dict[str, list[tuple[str, Hit]]]
) -> BadXref | None:
    found = candidates.get(_prefix(xref), [])
    meant = " or ".join(str(hit.term) for hit in _surest(found) if not _weakness(hit))
    by_name = f"By its name, the node is {meant}." if meant else ""
    term, heir = lexicon.with_xref(xref), lexicon.merged_into(xref)
    if heir and (term is None or term.obsolete):
        fault = "obsolete", f"{xref} was merged into {heir}", f"Write {heir.xref}."
    elif term is None:
        hint = "Check the id; the lexicon may also be an old release or a subset."
        fault = "unknown", f"{xref} is not in the lexicons", by_name or hint
    elif term.obsolete:
        hint = f"Consider {' or '.join(term.successors)}." if term.successors else by_name
        fault = "obsolete", f"{term} is obsolete", hint or "Look up its successor, or remove it."
    elif _is_called(node, term, lexicon, is_another=bool(meant)):
        return None
    else:
        hint = f"Correct the xref or, if it is right, add the synonym `{term.name}`."
        fault = "mismatch", f"{xref} is `{term.name}`, not `{node.identifier}`", by_name or hint
    return BadXref(node.identifier, node.path, xref, *fault)


def _is_called(node: Node, term: Term, lexicon: Lexicon, is_another: bool) -> bool:
    """Whether a node bears a term's name or, unless it bears another's, one that is nearly so."""
    for name in _names(node):
        hits = lexicon.named(name)
        # One gene's old symbol is often another's present one.
        if any(hit.term is term for hit in hits) and not any(
            hit.via is Via.NAME
            and hit.term is not term
            and hit.term.prefix == term.prefix == "hgnc"
            for hit in hits
        ):
            return True
    ours = [set(stems(name)) for name in _names(node)]
    theirs = [set(stems(name)) for name in (term.name, *term.synonyms)]
    return not is_another and any(
        len(a & b) > 1 and (a == b or (term.type != "Gene" and (a <= b or b <= a)))
        for a in ours
        for b in theirs
    )
