"""The optional parts of a concept: trust, freshness, sources, links and computations.

A reader must tolerate every fault found here, so each is a warning.
"""

import os
import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

from biookf.memory.documents import Notes, day, moment
from biookf.memory.okf.tree import Concept
from biookf.model.findings import Finding
from biookf.model.frontmatter import Address
from biookf.model.records import as_list, as_text

_STATUSES = ("draft", "stable", "deprecated")
# `team:` is not among the forms that the specification lists, but its examples use it.
_ACTOR = re.compile(r"(?:human|process|team):\S+|[^\s/:]+/\S+")
_INSTANT = re.compile(r"\d{4}-\d\d-\d\d[T ].+(?:Z|[+-]\d\d(?::?\d\d)?)")
_PATH = re.compile(r"\.{0,2}/.+|\S*/\S*|\S+\.[A-Za-z]\w{0,7}")


def check_concept(concept: Concept, root: Path, now: datetime) -> list[Finding]:
    check = _Check(concept, root)
    check.lifecycle(now)
    check.events()
    check.sources()
    check.links()
    if concept.text("type") == "Attested Computation":
        check.computation()
        check.parameters()
        check.runners()
    return sorted(check.notes.findings, key=lambda finding: finding.line or 0)


class _Check:
    def __init__(self, concept: Concept, root: Path) -> None:
        self.concept, self.data, self.root = concept, concept.data, root
        self.notes = Notes(concept.path, concept.document)
        self.warn = self.notes.warn

    def lifecycle(self, now: datetime) -> None:
        if self.data.get("status") not in (None, *_STATUSES):
            message = f"`{self.concept.text('status')}` is no status"
            self.warn("invalid_status", ["status"], message, "Use draft, stable or deprecated.")
        for key in ("stale_after", "timestamp"):
            self._time(self.data.get(key), [key], or_day=True)
        if self.concept.is_stale(now):
            message = f"it has been stale since {self.concept.text('stale_after')}"
            self.warn("stale_concept", ["stale_after"], message, "Review it, and set a new date.")

    def events(self) -> None:
        if self.data.get("generated") is not None:
            self._event(self.data["generated"], ["generated"])
        verified = self.data.get("verified")
        if not isinstance(verified, list | dict | None):
            message, hint = "`verified` is not a list", "Write each entry as `{by: ..., at: ...}`."
            self.warn("invalid_verified", ["verified"], message, hint)
            return
        for number, event in enumerate(as_list(verified)):
            self._event(event, at := ("verified", number))
            if isinstance(event, dict) and event.get("at") is None:
                self.warn("missing_datetime", at, "a verification has no `at`", "Say when it was.")

    def sources(self) -> None:
        self._window(self.data.get("usage_window"), ["usage_window"])
        sources = self.data.get("sources")
        if sources is None:
            return
        if not isinstance(sources, list):
            self.warn("invalid_sources", ["sources"], "`sources` is not a list", "Make it one.")
            return
        for number, source in enumerate(sources):
            self._source(source, ("sources", number))
        ids = Counter(as_text(s["id"]) for s in self.concept.sources if s.get("id"))
        for name in (name for name, count in ids.items() if count > 1):
            message = f"several sources have the id `{name}`"
            self.warn("duplicate_source_id", ["sources"], message, "Give each its own.")
        for label, line in self.concept.body.footnotes.items():
            if label not in ids:
                message, hint = f"no source has the id `{label}`", "Add it to `sources`."
                self.warn("unmatched_source_footnote", line, message, hint)

    def links(self) -> None:
        self._path(self.data.get("resource"), ["resource"])
        for link, line in self.concept.body.links.items():
            if (target := self.concept.target(link)) is not None and not self._exists(target):
                self.warn("broken_link", line, f"`{link}` leads nowhere", "Correct the link.")

    def computation(self) -> None:
        if not self.concept.text("runtime"):
            self.warn("missing_runtime", ["type"], "it has no `runtime`", "Say what runs it.")
        file, blocks = self.data.get("computation"), self.concept.body.computations
        self._path(file, ["computation"], surely=True)
        if file and blocks:
            message = "its code is both in a file and under `# Computation`"
            self.warn("duplicate_computation", ["computation"], message, "Keep one.")
        elif not file and blocks != 1:
            message = f"it has {blocks} code blocks under `# Computation`"
            hint = "Give it one, or name a file in `computation`."
            self.warn("invalid_inline_computation", ["type"], message, hint)

    def parameters(self) -> None:
        parameters, names = self.data.get("parameters"), set()
        hint = "Write each as `{name: ..., type: ..., required: true}`."
        if not isinstance(parameters, list | None):
            self.warn("invalid_parameters", ["parameters"], "`parameters` is not a list", hint)
            return
        for number, entry in enumerate(parameters or []):
            at, given = ("parameters", number), entry if isinstance(entry, dict) else {}
            name = as_text(given.get("name"))
            if not (name and given.get("type") and isinstance(given.get("required"), bool)):
                self.warn("invalid_parameter", at, "a parameter is incomplete", hint)
            if name and name in names:
                self.warn("duplicate_parameter", at, f"`{name}` is there twice", "Keep one.")
            names.add(name)

    def runners(self) -> None:
        for key in ("executor", "attester"):
            if (runner := self.data.get(key)) is None:
                continue
            if not isinstance(runner, dict) or not _is_text(runner.get("resource")):
                self.warn(f"invalid_{key}", [key], f"`{key}` has no `resource`", "Name its file.")
                continue
            self._path(runner["resource"], [key, "resource"])
            receipt = runner.get("receipt", [])
            if not isinstance(receipt, list) or not all(map(_is_text, receipt)):
                message = "`receipt` is not a list of names"
                self.warn("invalid_receipt", [key, "receipt"], message, "List its fields.")

    def _event(self, event: Any, at: Address) -> None:
        if not isinstance(event, dict) or event.get("by") is None:
            hint = "Write it as `{by: ..., at: ...}`."
            self.warn("invalid_event", at, f"`{at[0]}` does not say by whom", hint)
            return
        self._actor(event["by"], [*at, "by"])
        self._time(event.get("at"), [*at, "at"])

    def _source(self, source: Any, at: Address) -> None:
        if not isinstance(source, dict):
            hint = "Write it as `resource: ...`."
            self.warn("invalid_source", at, "a source is not a set of keys and values", hint)
            return
        if not _is_text(source.get("resource")):
            hint = "Give its URL or path."
            self.warn("missing_source_resource", at, "a source has no `resource`", hint)
        if "id" in source and not _is_text(source["id"]):
            self.warn("invalid_source_id", [*at, "id"], "a source's id is no text", "Use a word.")
        count = source.get("usage_count", 0)
        if type(count) is not int or count < 0:
            message = f"`{as_text(count)}` is no count"
            self.warn("invalid_usage_count", [*at, "usage_count"], message, "Use a whole number.")
        self._path(source.get("resource"), [*at, "resource"])
        self._actor(source.get("author"), [*at, "author"])
        self._time(source.get("last_modified"), [*at, "last_modified"], or_day=True)
        self._window(source.get("usage_window"), [*at, "usage_window"])

    def _window(self, window: Any, at: Address) -> None:
        if isinstance(window, dict) and window.get("from") and window.get("to"):
            for key in ("from", "to"):
                self._time(window[key], [*at, key], or_day=True)
        elif window is not None:
            self.warn("invalid_usage_window", at, "a window lacks an end", "Give `from` and `to`.")

    def _actor(self, actor: Any, at: Address) -> None:
        if actor is not None and not (isinstance(actor, str) and _ACTOR.fullmatch(actor)):
            hint = "Write `human:ID`, `process:ID` or `PRODUCER/VERSION`."
            self.warn("invalid_actor", at, f"`{as_text(actor)}` is no actor", hint)

    def _time(self, value: Any, at: Address, or_day: bool = False) -> None:
        if value is None or (or_day and day(value)) or (moment(value) and _INSTANT.match(value)):
            return
        message = f"`{as_text(value)}` is no date and time with an offset"
        self.warn("invalid_datetime", at, message, "Write it like 2026-01-31T09:00:00Z.")

    def _path(self, value: Any, at: Address, surely: bool = False) -> None:
        """A resource may be prose, and a path often starts at the root without its slash."""
        if not isinstance(value, str) or not (surely or _PATH.fullmatch(value)):
            return
        target = self.concept.target(value)
        if target is not None and not (self._exists(target) or self._exists(value.lstrip("/"))):
            self.warn("missing_local_path", at, f"`{value}` does not exist", "Correct the path.")

    def _exists(self, path: str) -> bool:
        return os.path.exists(self.root / path)  # unlike Path.exists, False for an endless name


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())
