"""What a node is recognised by, and what speaks against taking two nodes for one."""

import re
from dataclasses import dataclass, field

from biookf.cache.raw_index import RawIndex
from biookf.merge import spelling
from biookf.merge.raw import original_hash
from biookf.model.names import differ_by_case, name_key, without_facet, xref_key, xrefs_conflict
from biookf.model.records import Node


@dataclass(eq=False)
class Profile:
    node: Node
    #: The node's own xrefs, and those that its raw sources record.
    xrefs: list[str]
    #: The hashes of the documents that it stands for.
    contents: frozenset[str] = frozenset()
    #: The identifier, without a facet that only repeats the type.
    title: str = field(init=False)
    #: Each name by each of its forms, the title's first.
    forms: dict[str, str] = field(init=False)
    #: Each xref by its key.
    ids: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        node = self.node
        self.title = node.identifier if self.facet else without_facet(node.identifier)
        self.forms = {}
        for name in dict.fromkeys((self.title, *node.names)):
            for form in sorted(spelling.forms(name)):
                self.forms.setdefault(form, name)
        self.ids = {xref_key(xref): xref for xref in self.xrefs if ":" in xref}

    @property
    def name(self) -> str:
        return self.node.identifier

    @property
    def facet(self) -> str:
        """What the identifier has in brackets, unless that is its type or its initials."""
        node, bare = self.node, without_facet(self.node.identifier)
        if bare == node.identifier:
            return ""
        facet = name_key(node.identifier[len(bare) :].strip(" ()"))
        initials = "".join(word[0] for word in re.findall(r"\w+", bare.lower()))
        plain = (name_key(node.type), initials, *spelling.PLAIN_FACETS)
        return "" if facet in plain else facet


def profile(node: Node, raw: RawIndex) -> Profile:
    """A supplement does not count: two papers may share one."""
    xrefs, contents = list(node.xref), set()
    for entry in node.raw_source if node.is_source else ():
        source = raw.source_of(entry)
        if source is None:
            contents |= {raw.hash(path) for path in raw.texts([entry])}
        elif "supplement_of" not in source.meta:
            xrefs += source.xrefs if node.type == "Publication" else []
            contents.add(original_hash(source))
            contents.add(None if source.needs_conversion else source.text_sha256)
    return Profile(node, xrefs, frozenset(filter(None, contents)))


def difference(a: Profile, b: Profile) -> str | None:
    """What forbids joining two nodes."""
    if a.node.type != b.node.type:
        return f"different types, {a.node.type} and {b.node.type}"
    ours, theirs = a.node.in_taxon, b.node.in_taxon
    if ours and theirs and spelling.taxon_key(ours) != spelling.taxon_key(theirs):
        return f"different taxa, {ours} and {theirs}"
    if a.ids and b.ids and xrefs_conflict(list(a.ids), list(b.ids)):
        pairs = (
            (one, other)
            for key, one in a.ids.items()
            for other in b.ids.values()
            if xrefs_conflict([one], [other]) and key not in b.ids
        )
        return "different ids, {} and {}".format(*next(pairs))
    return None


def doubt(a: Profile, b: Profile) -> str | None:
    """Why a shared name is not enough to join two nodes."""
    if a.contents and b.contents and a.contents.isdisjoint(b.contents):
        return "their documents differ"
    if a.name == b.name:
        return None
    same_taxon = a.node.in_taxon and b.node.in_taxon
    if not same_taxon and differ_by_case(a.title, b.title, a.node.type):
        return "letter case may mark another species or substance"
    if name_key(a.title) == name_key(b.title):
        return None
    if opposed := spelling.contrast(a.name, b.name):
        return f"their identifiers differ in {opposed}"
    if a.facet and b.facet and name_key(without_facet(a.name)) == name_key(without_facet(b.name)):
        return "their facets differ"
    return None


def telling_facets(theirs: Profile, ours: Profile) -> list[str]:
    """Words that would tell a node from its namesake, the clearest first."""
    a, b = theirs.node, ours.node
    facets = []
    if a.type != b.type:
        facets.append(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", a.type).lower())
    if a.in_taxon and spelling.taxon_key(a.in_taxon) != spelling.taxon_key(b.in_taxon or ""):
        facets.append(spelling.taxon_name(a.in_taxon))
    if a.subtype and name_key(a.subtype) != name_key(b.subtype or ""):
        facets.append(a.subtype.replace("_", " "))
    return facets + [xref for key, xref in theirs.ids.items() if key not in ours.ids][:1]
