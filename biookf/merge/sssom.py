"""Matches as SSSOM, the table format in which ontology mappings are exchanged."""

from urllib.parse import quote

from biookf.merge.matching import APART, OPEN, Match
from biookf.merge.plan_file import delimited
from biookf.merge.report import Merged
from biookf.model import yaml_out

_JUSTIFICATIONS = {
    "xref": "semapv:MappingChaining",
    "content": "semapv:UnspecifiedMatching",
    "name": "semapv:LexicalMatching",
    "likeness": "semapv:LexicalSimilarityThresholdMatching",
    "decision": "semapv:ManualMappingCuration",
}
_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier"),
    *("object_id", "object_label", "mapping_justification", "similarity_score", "comment"),
)


def render(merged: Merged) -> str:
    """A join is an exact match, a candidate a close one, and a pair kept apart a negated one."""
    main, secondary = (quote(name, safe="") for name in (merged.main, merged.secondary))
    metadata = {
        "curie_map": {
            "main": f"urn:biookf:main:{main}:",
            "secondary": f"urn:biookf:secondary:{secondary}:",
            "semapv": "https://w3id.org/semapv/vocab/",
            "skos": "http://www.w3.org/2004/02/skos/core#",
        },
        "mapping_set_id": f"urn:biookf:merge:{main}:{secondary}",
        "license": "https://w3id.org/sssom/license/unspecified",
        "mapping_tool": "bokf merge",
    }
    header = "".join(f"#{line}\n" for line in yaml_out.dump(metadata).splitlines())
    return header + delimited([_COLUMNS, *map(_row, merged.matches)], "\t")


def _row(match: Match) -> tuple[str, ...]:
    return (
        f"secondary:{quote(match.secondary, safe='')}",
        match.secondary,
        "skos:closeMatch" if match.decision == OPEN else "skos:exactMatch",
        "Not" if match.decision == APART else "",
        f"main:{quote(match.main, safe='')}",
        match.main,
        _JUSTIFICATIONS[match.basis],
        str(match.score) if match.basis == "likeness" else "",
        match.reason,
    )
