"""What Crossref, OpenAlex and Europe PMC know of a paper."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from biookf.model.records import as_list, as_text
from biookf.sources import notices
from biookf.sources.holdings import paper_keys
from biookf.sources.network import settings
from biookf.sources.network.client import Absent, Client, FetchError
from biookf.sources.notices import Notice

_QUERIES = {"pmid": "EXT_ID:{} AND SRC:MED", "pmcid": "PMCID:{}", "doi": 'DOI:"{}"'}
_POINTERS = ("retraction in", "expression of concern in", "erratum in")


@dataclass
class Work:
    """`kind` is Crossref's or OpenAlex's word for its type. `abstract` may hold markup."""

    registry: str
    ids: dict[str, str]
    title: str = ""
    kind: str = ""
    venue: str = ""
    publisher: str = ""
    year: str = ""
    authors: list[str] = field(default_factory=list)
    abstract: str = ""
    notices: list[Notice] = field(default_factory=list)
    open_access: bool = False


def look_up(client: Client, ids: dict[str, str]) -> Work | None:
    """Crossref for a DOI, and Europe PMC for a PMID or PMCID that Crossref cannot answer for."""
    work = crossref(client, ids["doi"]) if "doi" in ids else None
    return work or europe_pmc(client, {k: v for k, v in ids.items() if k != "doi"})


def crossref(client: Client, doi: str) -> Work | None:
    """None for a DOI of another agency, such as DataCite."""
    try:
        record = client.ask_json("CROSSREF", f"works/{_escaped(doi)}").get("message")
    except Absent:
        return None
    if not isinstance(record, dict):
        raise FetchError("Crossref sent no record. Try again later.")
    return Work(
        "Crossref",
        {"doi": _text(record, "DOI") or doi},
        _text(record, "title", 0),
        _text(record, "type"),
        _text(record, "container-title", 0) or _text(record, "institution", 0, "name"),
        _text(record, "publisher"),
        _text(record, "issued", "date-parts", 0, 0),
        [
            f"{_text(a, 'given')} {_text(a, 'family')}".strip() or _text(a, "name")
            for a in as_list(record.get("author"))
        ],
        _text(record, "abstract"),
        _crossref_notices(record, doi),
    )


def _crossref_notices(record: dict[str, Any], doi: str) -> list[Notice]:
    """A paper has `updated-by`. `update-to` marks a notice, unless it names the record itself."""
    updates = as_list(record.get("update-to"))
    own = [entry for entry in updates if _text(entry, "DOI").lower() == doi.lower()]
    found = [
        notices.notice(
            _text(entry, "type"),
            "-".join(f"{part:0>2}" for part in as_list(_at(entry, "updated", "date-parts", 0))),
            _text(entry, "DOI"),
        )
        for entry in (*as_list(record.get("updated-by")), *own)
    ]
    marked = re.match(r"(RETRACTED|WITHDRAWN)( ARTICLE)?:", _text(record, "title", 0))
    if marked and not updates and not any(n.type in notices.RETRACTIONS for n in found):
        found.append(Notice("retraction"))
    return found


def openalex(client: Client, doi: str) -> Work | None:
    key = settings.setting("OPENALEX_API_KEY")
    try:
        record = client.ask_json("OPENALEX", f"works/doi:{_escaped(doi)}", api_key=key)
    except Absent:
        return None
    source = _at(record, "primary_location", "source")
    return Work(
        "OpenAlex",
        {"doi": doi},
        _text(record, "title"),
        _text(record, "type"),
        _text(source, "display_name"),
        _text(source, "host_organization_name"),
        notices=[Notice("retraction")] if record.get("is_retracted") is True else [],
    )


def europe_pmc(client: Client, ids: dict[str, str]) -> Work | None:
    """The search matches loosely, so only a hit that has the id counts."""
    for kind in (kind for kind in _QUERIES if kind in ids):
        query = _QUERIES[kind].format(re.sub(r'["\\]', r"\\\g<0>", ids[kind]))
        answer = client.ask_json(
            "EUROPEPMC", "search", query=query, format="json", resultType="core"
        )
        if "resultList" not in answer:
            raise FetchError("Europe PMC sent no list of results. Try again later.")
        hits = map(_from_europe_pmc, as_list(_at(answer, "resultList", "result")))
        matching = [hit for hit in hits if (kind, ids[kind].lower()) in paper_keys(hit.ids)]
        if matching:
            return max(matching, key=lambda hit: hit.open_access)
    return None


def _from_europe_pmc(record: dict[str, Any]) -> Work:
    types = _text(record, "pubTypeList", "pubType").lower()
    pointers = as_list(_at(record, "commentCorrectionList", "commentCorrection"))
    kinds = [kind for pointer in pointers if (kind := _text(pointer, "type").lower()) in _POINTERS]
    kinds += ["retraction"] if "retracted publication" in types else []
    kind = "review" if re.search(r"\breview\b", types) else "journal-article"
    return Work(
        "Europe PMC",
        {key: _text(record, key) for key in ("doi", "pmid", "pmcid") if record.get(key)},
        _text(record, "title").removesuffix("."),
        "preprint" if record.get("source") == "PPR" else kind,
        _text(record, "journalInfo", "journal", "title"),
        year=_text(record, "pubYear"),
        authors=[*filter(None, _text(record, "authorString").removesuffix(".").split(", "))],
        abstract=_text(record, "abstractText"),
        notices=list(dict.fromkeys(notices.notice(kind.removesuffix(" in")) for kind in kinds)),
        open_access=record.get("isOpenAccess") == "Y",
    )


def _escaped(doi: str) -> str:
    """Its slashes stay, unless `..` between them would lead to another path."""
    return quote(doi, safe="" if "/." in doi else "/")


def _at(value: Any, *path: str | int) -> Any:
    """Any key of a record may be absent or null."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _text(value: Any, *path: str | int) -> str:
    return as_text(_at(value, *path))
