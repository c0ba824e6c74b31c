"""Notices about a paper, and the standing that they leave it in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

RETRACTIONS = ("retraction", "withdrawal", "removal")
_CONCERNS = ("expression_of_concern", "partial_retraction")
_CORRECTIONS = ("correction", "erratum", "corrigendum", "addendum", "clarification")


class Notice(NamedTuple):
    """`type` is Crossref's word, also one that is unknown here. `date` is ISO, or empty."""

    type: str
    date: str = ""
    doi: str = ""


def notice(kind: str, date: str = "", doi: str = "") -> Notice:
    return Notice(re.sub(r"\W+", "_", kind.strip().lower()), date, doi.lower())


def status(notices: Iterable[Notice]) -> str:
    """`retracted`, `concern`, `reinstated`, `corrected` or `clear`.

    A reinstatement lifts the notices up to its own day; nothing else lifts any.
    """
    found = list(notices)
    lifted = max((n.date for n in found if n.type == "reinstatement"), default=None)
    standing = {n.type for n in found if lifted is None or n.date > lifted}
    if standing.intersection(RETRACTIONS):
        return "retracted"
    if standing.intersection(_CONCERNS):
        return "concern"
    if lifted is not None:
        return "reinstated"
    return "corrected" if standing.intersection(_CORRECTIONS) else "clear"
