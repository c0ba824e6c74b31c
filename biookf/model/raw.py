"""A converted source under `raw/`: what its `meta.yaml` says, and what its files show."""

from dataclasses import dataclass, field
from typing import Any

from biookf.model.records import as_list, as_text

TEXT, META = "source.md", "meta.yaml"
NEEDS_CONVERSION = "<!-- bokf:needs-conversion -->"
_XREF_PREFIXES = {"doi": "DOI", "pmid": "PMID", "pmcid": "PMC", "arxiv": "arXiv", "isbn": "ISBN"}


@dataclass
class RawSource:
    """One folder of `raw/`."""

    id: str
    meta: dict[str, Any] = field(default_factory=dict)
    #: Why `meta.yaml` could not be read, if so.
    unreadable: str | None = None
    #: The present hash of `source.md`; None if there is none.
    text_sha256: str | None = None
    needs_conversion: bool = False
    #: The path and present hash of `original.*`, which a clone does not have.
    original: str | None = None
    original_sha256: str | None = None

    @property
    def folder(self) -> str:
        return f"raw/{self.id}"

    @property
    def text_path(self) -> str:
        return f"{self.folder}/{TEXT}"

    @property
    def meta_path(self) -> str:
        return f"{self.folder}/{META}"

    @property
    def title(self) -> str:
        return as_text(self.meta.get("title")) or self.id

    @property
    def sealed(self) -> bool:
        return bool(self.meta.get("text_sha256"))

    @property
    def modified(self) -> bool:
        """Whether the text is no longer the one that was sealed."""
        return self.sealed and self.text_sha256 != self.meta["text_sha256"]

    @property
    def seal_removed(self) -> bool:
        """Whether we converted it in full, and so sealed it, and it has no seal now."""
        finished = self.meta.get("converter") and not self.meta.get("needs_llm_fallback")
        return bool(finished) and not self.sealed

    @property
    def text_origin(self) -> str:
        if not self.sealed and (
            self.meta.get("needs_llm_fallback") or "supplement_of" in self.meta
        ):
            return "transcribed"  # it is open to be written in
        return as_text(self.meta.get("text_origin")) or "extracted"

    @property
    def ids(self) -> dict[str, str]:
        return {key: as_text(value) for key, value in self.section("ids").items() if value}

    @property
    def xrefs(self) -> list[str]:
        known = self.ids
        return [f"{prefix}:{known[key]}" for key, prefix in _XREF_PREFIXES.items() if key in known]

    @property
    def figures(self) -> list[dict[str, Any]]:
        return [entry for entry in as_list(self.meta.get("figures")) if isinstance(entry, dict)]

    def section(self, key: str) -> dict[str, Any]:
        """A mapping in `meta.yaml`, such as `credibility`; empty if it is absent."""
        value = self.meta.get(key)
        return value if isinstance(value, dict) else {}


def source_id(path: str) -> str | None:
    """The id of the raw source that a bundle-relative path lies in or names."""
    parts = path.strip("/").split("/")
    return parts[1] if len(parts) > 1 and parts[0] == "raw" else None
