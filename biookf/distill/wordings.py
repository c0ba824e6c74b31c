"""One key for the ways in which a name is spelled, worded and ordered."""

import re
from functools import lru_cache, reduce

from biookf.evidence.mentions import stems

DISORDERS = ("Disease", "Phenotype")
WORD = re.compile(r"[^\W_⁰¹²³⁴-⁹]+(?:['’]s\b)?")
#: Before a disorder's name, these make it the name of another.
SITE = re.compile(
    r"""\b(?:pulmonary|respiratory|cardiovascular|myocardial|(?:supra)?ventricular|atrial|aortic
    |coronary|portal|cerebral|cerebellar|intracranial|neuronal|retinal|ocular|renal|tubular|hepatic
    |hepatocellular|gastric|esophageal|(?:bone\s)?marrow|lung|breast)\s\Z""",
    re.IGNORECASE | re.VERBOSE,
)
# The words of a row mean the same within a name.
_ALIKE = (
    "kidney renal",
    "liver hepatic hepatocellular",
    "heart cardiac",
    "lung pulmonary",
    "brain cerebral",
    "stomach gastric",
    "skin cutaneous",
    "muscle muscular",
    "pancreas pancreatic",
    "ovary ovarian",
    "axon axonal",
    "neuron neuronal",
    "neurologic neurological",
    "injury damage",
    "impairment impaired dysfunction deficit decline",
    "disease disorder",
    "hemorrhage bleeding",
    "tumor neoplasm",
    "vomiting emesis",
    "prolongation prolonged",
    "increase increased elevated elevation",
    "decrease decreased reduced reduction",
)
_USUAL = {stems(word): stems(row.split()[0]) for row in _ALIKE for word in row.split()}
# "Memory impairment" is also "impaired memory".
_CHANGES = ("impaired", "prolonged", "increased", "decreased")
_LINK = re.compile(r" (?:of|in|to)(?: the)? ")


def key(name: str) -> str:
    return reduce(extended, WORD.findall(name), "")


def extended(start: str, word: str) -> str:
    """The key of a name with one more word."""
    stem = _stem(word)
    return f"{start}.{stem}" if start[-1:].isdigit() and stem[:1].isdigit() else start + stem


def keys(name: str, kind: str) -> set[str]:
    """ "Liver injury" is also written "injury of the liver", and the other way round."""
    names = [name]
    if kind in DISORDERS and " " in name:
        head, *rest = _LINK.split(name)
        if len(rest) != 1:
            *rest, head = name.rsplit(" ", 1)
        links = "of", "of the", "in", "to the"
        names += [f"{rest[0]} {head}", *(f"{head} {link} {rest[0]}" for link in links)]
        if _stem(head) in map(_stem, _CHANGES):
            names.append(f"{head} {rest[0]}")
    return set(map(key, names))


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return "".join(_USUAL.get(stems(word.lower())) or stems(word)).lower()
