"""Where the services are. Each is a setting, for mirrors and proxies."""

import os

_SERVICES = {
    "CROSSREF": "https://api.crossref.org",
    "EUROPEPMC": "https://www.ebi.ac.uk/europepmc/webservices/rest",
    "OPENALEX": "https://api.openalex.org",
    "PUBMED": "https://eutils.ncbi.nlm.nih.gov/entrez/eutils",
}


def base_url(service: str) -> str:
    return (setting(f"{service}_URL") or _SERVICES[service]).rstrip("/")


def setting(name: str) -> str:
    return os.environ.get(f"BIOOKF_{name}", "").strip()
