"""The files of a new second-brain repository."""

from datetime import UTC, datetime
from pathlib import Path

BRAIN = "brain"
# The suffix keeps an agent that works on this package from taking AGENTS.md as its own orders.
_TEMPLATES, _SUFFIX = Path(__file__).parent / "templates", ".in"


def starter_files() -> dict[str, str]:
    now = datetime.now(UTC)
    found = {}
    for file in sorted(_TEMPLATES.rglob(f"*{_SUFFIX}")):
        text = file.read_text("utf-8").replace("{{today}}", f"{now:%Y-%m-%d}")
        path = file.relative_to(_TEMPLATES).as_posix().removesuffix(_SUFFIX)
        found[path] = text.replace("{{now}}", f"{now:%Y-%m-%dT%H:%M:%SZ}")
    return found
