"""What kind of thing a download is, and how far it can be trusted. The first evidence wins."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from biookf.sources import notices
from biookf.sources.citations import first_doi
from biookf.sources.network.works import Work

_VERSION = 1
_BY_KIND = {
    kind: rating
    for kinds, rating in {
        "journal-article article proceedings-article letter": ("journal_article", "peer_reviewed"),
        "review": ("review", "peer_reviewed"),
        "book book-chapter monograph edited-book reference-book": ("book", "peer_reviewed"),
        "posted-content preprint": ("preprint", "preprint"),
        "dataset": ("dataset", "archive"),
    }.items()
    for kind in kinds.split()
}
_PUBLISHERS = re.compile(
    "(?i)elsevier|springer|nature|wiley|oxford university|cambridge university|taylor|informa uk"
    "|sage|bmj|public library of science|plos|elife|frontiers|massachusetts medical"
    "|american medical association|advancement of science|national academy of sciences"
    "|cell press|wolters kluwer|american chemical society|royal society|ieee|embo"
    "|cold spring harbor|rockefeller university|american society for microbiology"
    "|american association for cancer research|annual reviews|biomed central"
)
_PREPRINT_HOSTS = re.compile(
    r"(^|\.)((a|bio|med|chem)rxiv\.org|ssrn\.com|preprints\.org|researchsquare\.com|osf\.io"
    r"|psyarxiv\.com)$"
)
_OFFICIAL_HOSTS = re.compile(r"(^|\.)(gov|edu|who\.int|europa\.eu)$")
_PREPRINT_WORDS = re.compile("biorxiv|medrxiv|arxiv|chemrxiv|preprint server")
_CUES = re.compile(
    r"received:|accepted:|peer-reviewed|corresponding author|doi:|journal of|et al\.|abstract"
)


@dataclass
class Rating:
    source_type: str
    tier: str
    confidence: float
    reasoning: str


def classify(url: str, text: str, work: Work | None) -> dict[str, Any]:
    """The keys `source_type` and `credibility` of `meta.yaml`."""
    rating = _by_registry(work) or _by_host(urlsplit(url).hostname or "") or _by_text(text.lower())
    published = {"venue": work.venue, "publisher": work.publisher} if work else {}
    return {
        "source_type": rating.source_type,
        "credibility": {
            "tier": rating.tier,
            "confidence": rating.confidence,
            "retracted": bool(work and notices.status(work.notices) == "retracted"),
            **{key: value for key, value in published.items() if value},
            "reasoning": rating.reasoning,
            "classifier_version": _VERSION,
        },
    }


def _by_registry(work: Work | None) -> Rating | None:
    if work is None or work.kind not in _BY_KIND:
        return None
    confidence = 0.95 if _PUBLISHERS.search(work.publisher) else 0.85
    reasoning = f"{work.registry} lists {next(iter(work.ids.values()), 'it')} as {work.kind}"
    return Rating(*_BY_KIND[work.kind], confidence, reasoning)


def _by_host(host: str) -> Rating | None:
    if _PREPRINT_HOSTS.search(host):
        return Rating("preprint", "preprint", 0.9, f"{host} is a preprint server")
    if _OFFICIAL_HOSTS.search(host):
        return Rating("gov_report", "gray_lit", 0.8, f"{host} is an official or academic site")
    return None


def _by_text(text: str) -> Rating:
    doi, cues = first_doi(text), set(_CUES.findall(text))
    if _PREPRINT_WORDS.search(text) and (doi or cues):
        return Rating("preprint", "preprint", 0.7, "the text names a preprint server")
    if doi and len(cues) >= 2:
        reasoning = "the text has a DOI and reads like an article"
        return Rating("journal_article", "peer_reviewed", 0.72, reasoning)
    return Rating("web_page", "web", 0.6, "nothing marks it as scholarly")
