"""Claims as Markdown that a person or an agent reads."""

import re
from collections.abc import Callable
from urllib.parse import quote

from biookf.model.records import Node, as_text
from biookf.query.results import Claim

_MARKUP = re.compile(r"[\\`*\[\]]|<(?=[A-Za-z/!?])|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_ADDRESSES = {
    "doi": "https://doi.org/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "pmc": "https://pmc.ncbi.nlm.nih.gov/articles/",
    "arxiv": "https://arxiv.org/abs/",
    "clinicaltrials": "https://clinicaltrials.gov/study/",
}


def literal(text: str) -> str:
    """Text on one line, in which nothing acts as Markdown or HTML."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def address(node: Node) -> str | None:
    """Where a source can be read, if its xrefs tell."""
    ids = {prefix.lower(): local for prefix, _, local in (x.partition(":") for x in node.xref)}
    return next((url + quote(ids[key]) for key, url in _ADDRESSES.items() if key in ids), None)


def bullet(claim: Claim, name: Callable[[str], str], citation: str) -> str:
    """One claim with all that bears on it. `name` spells a node, and may link it."""
    origin = (claim.knowledge_level or "").replace("not_provided", "").replace("_", " ")
    facts = [literal(fact) for fact in (claim.effect, as_text(claim.qualifiers), origin) if fact]
    facts += ["reviewed"] if claim.reviewed else []
    facts += ["**its source is retracted**"] if claim.retracted else []
    statement = f"{name(claim.subject)} **{literal(claim.predicate)}** {name(claim.object)}"
    quotes = (f"  > “{literal(q.text)}” ({literal(q.place)})\n" for q in claim.quotes)
    details = f" ({'; '.join(facts)})" if facts else ""
    return f"* {statement}{details}.{citation}\n" + "  >\n".join(quotes)
