"""The bundles that this user has registered, and the active one. Shared with the reference."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from biookf.model import frontmatter, yaml_in
from biookf.model.errors import Conflict, InvalidInput, NotFound
from biookf.model.records import as_text
from biookf.store import lock
from biookf.store.files import write_atomically

_ID = re.compile(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*")


def config_folder() -> Path:
    if chosen := os.environ.get("BIOOKF_CONFIG_DIR"):
        return Path(chosen)
    base = os.environ.get("APPDATA" if os.name == "nt" else "XDG_CONFIG_HOME")
    return Path(base or Path.home() / ".config") / "biookf-studio"


class Registry:
    """`registry.yaml` and `.active-kb` in `folder`, by default the user's configuration."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = Path(folder or config_folder())
        self.file = self.folder / "registry.yaml"
        self._inherits = not folder

    def bases(self) -> dict[str, Path]:
        """The path of each id."""
        entries = self._read()[1]["bases"]
        return {as_text(entry["id"]): Path(as_text(entry["path"])) for entry in entries}

    def register(self, kb_id: str, path: Path) -> None:
        _check(kb_id)
        with self._editing() as entries:
            if taken := self.bases().get(kb_id):
                raise Conflict(
                    f"`{kb_id}` is already registered, for {taken}. Choose another id, or run "
                    f"`bokf register --unregister {kb_id}` first."
                )
            entries.append({"id": kb_id, "path": str(path.resolve())})

    def enrol(self, path: Path, name: str | None = None) -> str:
        """The id of a folder. A new one is registered, under an id made from its name."""
        with self._editing() as entries:
            bases = self.bases()
            if known := [kb_id for kb_id, place in bases.items() if place.resolve() == path]:
                return known[0]
            stem = "-".join(re.findall("[a-z0-9]+", (name or path.name).lower()[-58:])) or "kb"
            kb_id, number = stem, 1
            while kb_id in bases:
                number += 1
                kb_id = f"{stem}-{number}"
            entries.append({"id": kb_id, "path": str(path)})
            return kb_id

    def unregister(self, kb_id: str) -> None:
        with self._editing() as entries:
            if kb_id not in self.bases():
                raise NotFound(
                    f"`{kb_id}` is not registered. `bokf register --list` shows the ids."
                )
            entries[:] = [entry for entry in entries if as_text(entry["id"]) != kb_id]
            if self.active() == kb_id:
                (self.folder / ".active-kb").unlink()

    def active(self) -> str | None:
        file = self.folder / ".active-kb"
        return (file.read_text("utf-8-sig", "replace").strip() or None) if file.is_file() else None

    def activate(self, kb_id: str) -> None:
        write_atomically(self.folder / ".active-kb", _check(kb_id))

    def _read(self) -> tuple[str, dict[str, Any]]:
        places = [self.folder]
        if self._inherits:  # where the reference's earlier versions kept it
            places += [Path.cwd(), Path(os.environ.get("OKF_ROOT") or ".")]
        for file in (place / self.file.name for place in places):
            if not file.is_file():
                continue
            try:
                text = frontmatter.decode(file.read_bytes()).removeprefix("\ufeff")
                return text, _valid(yaml_in.load(text) or {})
            except InvalidInput as error:
                if file == self.file:
                    raise InvalidInput(
                        f"{file} cannot be read: {error}. Mend or delete it."
                    ) from None
        return "", {"bases": []}

    @contextmanager
    def _editing(self) -> Iterator[list[dict[str, Any]]]:
        from biookf.model.yaml_edit import rewrite

        self.folder.mkdir(parents=True, exist_ok=True)
        with lock.locked(self.folder / ".registry.lock"):
            text, data = self._read()
            yield data["bases"]
            write_atomically(self.file, rewrite(text, data))


def _valid(data: Any) -> dict[str, Any]:
    if isinstance(data, dict) and (not data or "bases" in data):
        bases = data.get("bases") or []
        if isinstance(bases, list) and all(
            isinstance(entry, dict) and entry.get("id") and entry.get("path") for entry in bases
        ):
            return data | {"bases": bases}
    raise InvalidInput("it should hold `bases:`, a list of entries with an `id` and a `path`")


def _check(kb_id: str) -> str:
    if not _ID.fullmatch(kb_id):
        raise InvalidInput(
            f"`{kb_id}` cannot be an id. Use up to 64 small letters and digits, with single "
            "hyphens between them."
        )
    return kb_id
