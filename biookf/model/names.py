"""When two spellings are one name."""

import re
import unicodedata

from biookf.model.vocabulary import PREFIX_PATTERNS

_GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in range(ord("α"), ord("ω") + 1)
}
_SIGNS = str.maketrans("‐‑‒–—−’′", "------''")
# A sign that ends a word (CD4+, HER2-, Apoe-/-), stands alone in brackets, or parts two numbers.
_TOKEN = re.compile(r"[^\W_]+|\+|(?<=[\w/(])-(?=[\s/),]|$)|(?<=\d)(?P<gap>[^\w+]+)(?=\d)")
_FACET = re.compile(r"\s+\([^()]*\)$")
_CURIE = re.compile(r"[A-Za-z][\w.-]*:[^\s:]\S*")


def name_key(name: str) -> str:
    """The same for `IL6`, `IL-6` and `il 6`, or `TNF-α` and `TNF alpha`; not `CD4+` and `CD4-`."""
    text = name.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).translate(_GREEK).translate(_SIGNS)
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return "".join("." if token["gap"] else token[0] for token in _TOKEN.finditer(text)) or name


def differ_by_case(a: str, b: str, node_type: str) -> bool:
    """Whether case alone marks two things: the mouse's Il6 and our IL6, cobalt's Co and CO."""
    if node_type != "Gene" and not (node_type == "Molecule" and len(a) <= 2):
        return False
    first, second = sorted(re.sub(r"[\W_]", "", name) for name in (a, b))
    return first != second and first.isupper() and first.capitalize() == second


def without_facet(identifier: str) -> str:
    """`IL6` for `IL6 (gene)`."""
    return _FACET.sub("", identifier)


def is_curie(text: str) -> bool:
    """`MONDO:0005015` is one; `HLA-B*57:01` is not."""
    return bool(_CURIE.fullmatch(text))


def xref_problem(xref: str) -> str | None:
    """Why an xref is malformed, if it is."""
    prefix, _, local = xref.partition(":")
    if not is_curie(xref) or local.startswith("//"):
        return f"`{xref}` is not a CURIE"
    pattern = PREFIX_PATTERNS.get(prefix.lower())
    return (
        f"`{xref}` is not shaped like a {prefix} id"
        if pattern and not re.fullmatch(pattern, local)
        else None
    )


def xref_key(xref: str) -> str:
    """The same for every usual spelling of one xref."""
    key = xref.strip().lower()
    if key.startswith("http"):
        key = re.sub(r"^https?://(dx\.)?doi\.org/", "doi:", key)
    return key.replace(": ", ":").replace("pmcid:", "pmc:").replace("pmc:pmc", "pmc:")


def xrefs_conflict(ours: list[str], theirs: list[str]) -> bool:
    """Whether both have ids in some namespace, and none in common there."""
    a, b = set(map(xref_key, ours)), set(map(xref_key, theirs))
    spaces = [{key.partition(":")[0] for key in keys} for keys in (a, b, a & b)]
    return bool(spaces[0] & spaces[1] - spaces[2])
