"""Papers and pages as people name them: an id, a link, a list of those, or a citation export."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from biookf.model.errors import InvalidInput
from raw_converters import ConversionError, limits
from raw_converters.decoding import decode
from raw_converters.detection import extension

_EXPORTS = ("ris", "bib", "bibtex", "nbib")
_WEB = r"https?://(?:www\.)?"
_NCBI = r"ncbi\.nlm\.nih\.gov"
_IDS = {
    "doi": rf"(?:doi:\s*|(?:{_WEB})?(?:dx\.)?doi\.org/)?(10\.\d{{4,9}}/\S+)",
    "pmid": rf"(?:pmid:?\s*|{_WEB}(?:pubmed\.{_NCBI}|{_NCBI}/pubmed)/)(\d{{1,9}})/?",
    "pmcid": rf"(?:pmc(?:id)?:\s*|{_WEB}(?:pmc\.{_NCBI}|{_NCBI}/pmc)/articles/)?(PMC\d+)/?",
}
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"'|?#&]+")
_TAGGED = re.compile(r"(?m)^([A-Z][A-Z0-9 ]{3})-(?: |$)")
_BIBTEX_ENTRY = re.compile(r"(?im)^\s*@(\w+)\s*[{(]\s*([^,\s]*)")
_BIBTEX_FIELD = re.compile(r'(\w+)\s*=\s*(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|"([^"]*+)"|(\d+))')


@dataclass
class Citation:
    """Something to fetch: a paper by one of its `ids`, or else the page at `url`."""

    label: str
    ids: dict[str, str] = field(default_factory=dict)
    url: str = ""
    title: str = ""
    abstract: str = ""
    authors: list[str] = field(default_factory=list)
    year: str = ""
    journal: str = ""


def parse(text: str) -> Citation | None:
    """None if `text` is neither a paper's id nor a link. A link to a paper's record is its id."""
    text = text.strip()
    for kind, pattern in _IDS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            value = unquote(found[1]).rstrip(".,;")
            return Citation(text, {kind: value.upper() if kind == "pmcid" else value})
    return page(text) if is_link(text) else None


def page(url: str) -> Citation:
    return Citation(url.strip(), url=url.strip())


def is_link(text: str) -> bool:
    return bool(re.match(r"(?i)[a-z][a-z0-9+.-]+://", text))


def first_doi(text: str) -> str | None:
    """Without the punctuation and markup around it; a DOI may itself hold brackets."""
    if not (found := _DOI.search(text)):
        return None
    doi = re.split(r"\]|</?su[bp]>", found[0])[0].rstrip(".,;:>")
    while doi.endswith(")") and doi.count(")") > doi.count("("):
        doi = doi[:-1].rstrip(".,;:")
    return doi


def is_export(path: Path) -> bool:
    return extension(path.name) in _EXPORTS and path.is_file()


def read_list(path: Path) -> list[Citation | str]:
    """A link or an id a line. What is neither becomes a message."""
    found: list[Citation | str] = []
    for number, line in enumerate(map(str.strip, _text(path).split("\n")), 1):
        if line and not line.startswith("#"):
            remedy = "Start it with https://, doi:, pmid: or PMC."
            wrong = f"{path}:{number}: `{line}` is no link and no paper's id. {remedy}"
            found.append(page(line) if is_link(line) else parse(line) or wrong)
    return found or [f"{path}: it lists nothing. Put a link or a paper's id on each line."]


def read_export(path: Path) -> list[Citation | str]:
    """The entries of a RIS, MEDLINE or BibTeX file, whichever its contents are."""
    text = _text(path)
    entries = list(_tagged(text)) or list(_bibtex(text))
    for number, entry in enumerate(entries, 1):
        name = next(iter(entry.ids.values()), entry.title[:60] or entry.label)
        entry.label = f"{path.name}, entry {number} ({name})"
    return [*entries] or [f"{path}: it has no RIS, MEDLINE or BibTeX entry. Export it again."]


def _text(path: Path) -> str:
    try:
        limits.check_size(path.stat().st_size)
        return decode(path.read_bytes())
    except ConversionError as error:
        raise InvalidInput(f"{path}: {error}") from None


def _tagged(text: str) -> Iterator[Citation]:
    parts = _TAGGED.split(text)
    records: list[dict[str, list[str]]] = []
    for tag, value in zip(map(str.strip, parts[1::2]), parts[2::2], strict=True):
        if tag in ("TY", "PMID"):
            records.append({})
        if records and value.strip():
            records[-1].setdefault(tag, []).append(" ".join(value.split()))
    return map(_from_tags, records)


def _from_tags(record: dict[str, list[str]]) -> Citation:
    def values(*tags: str) -> list[str]:
        return [value for tag in tags for value in record.get(tag, [])]

    def first(*tags: str) -> str:
        return next(iter(values(*tags)), "")

    # Embase has the PMID in C5. AN is any database's own number.
    from_pubmed = re.search(r"(?i)pubmed|medline|nlm", " ".join(values("DB", "DP")))
    pmid = first("PMID") or (first("C5") or first("AN") if from_pubmed else "")
    links = values("UR", "L2")
    dois = [value for value in values("LID", "AID") if value.endswith("[doi]")]
    return Citation(
        "",
        _ids([*values("DO"), *dois], pmid, first("PMC", "C2"), links),
        next(filter(is_link, links), ""),
        first("TI", "T1"),
        " ".join(values("AB") or values("N2")),
        values("FAU") or values("AU", "A1"),
        first("PY", "Y1", "DA", "DP")[:4],
        first("JT", "JF", "T2", "JO"),
    )


def _bibtex(text: str) -> Iterator[Citation]:
    parts = _BIBTEX_ENTRY.split(text)
    for kind, key, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if kind.lower() in ("comment", "string", "preamble"):
            continue
        fields = {
            name.lower(): " ".join(re.sub(r"[{}]|\\(?=[_%&#])", "", "".join(value)).split())
            for name, *value in _BIBTEX_FIELD.findall(body)
        }
        doi, pmid, pmcid, url = (fields.get(name, "") for name in ("doi", "pmid", "pmcid", "url"))
        yield Citation(key, _ids([doi], pmid, pmcid, [url]), url, fields.get("title", ""))


def _ids(dois: list[str], pmid: str, pmcid: str, links: list[str]) -> dict[str, str]:
    spellings = [*links, *map(first_doi, dois), f"pmid:{pmid}", pmcid]
    named = filter(None, (parse(spelling or "") for spelling in spellings))
    return {kind: value for citation in named for kind, value in citation.ids.items()}
