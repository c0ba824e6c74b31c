"""One self-contained page: a script of the Studio, its styles and data, under a strict policy."""

import base64
import json
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from biookf.model.errors import BokfError

#: Filled from `biookf/studio/web` when the package is built.
BUILT = Path(__file__).parent / "page"
_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E"
    "%3Cpath d='M6 17 12 6l7 9z' fill='none' stroke='%23889' stroke-width='1.6'/%3E"
    "%3Ccircle cx='12' cy='6' r='4' fill='%232E8C84'/%3E"
    "%3Ccircle cx='5' cy='18' r='3.4' fill='%236366A8'/%3E"
    "%3Ccircle cx='19' cy='16' r='3.4' fill='%23C45B6B'/%3E%3C/svg%3E"
)


def page(entry: str, title: str, data: Any, allow: dict[str, str] | None = None) -> str:
    """`entry` names the script. The page may load nothing, but for what `allow` adds."""
    script, style = built(f"{entry}.js"), built(f"{entry}.css")
    policy = {
        "default-src": "'none'",
        "script-src": _hash(script),
        "style-src": _hash(style),
        "img-src": "data:",
        "font-src": "data:",
        "worker-src": "blob:",
        "base-uri": "'none'",
        "form-action": "'none'",
    } | (allow or {})
    rules = "; ".join(f"{name} {sources}" for name, sources in policy.items())
    # Without a `<`, no text in the data can end its element or open a comment.
    payload = as_json(data).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{rules}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="{_ICON}">
<style>{style}</style>
<noscript>This page needs JavaScript.</noscript>
<div id="app"></div>
<script type="application/json" id="data">{payload}</script>
<script>{script}</script>
</html>
"""


def as_json(data: Any) -> str:
    """JSON that a browser can parse: YAML's `.nan` and `.inf` become text."""
    try:
        return json.dumps(data, separators=(",", ":"), default=str, allow_nan=False)
    except ValueError:
        return as_json(json.loads(json.dumps(data, default=str), parse_constant=str))


def built(name: str) -> str:
    try:
        return (BUILT / name).read_text("utf-8")
    except FileNotFoundError:
        raise BokfError(
            "The Studio's page is missing, because npm's registry could not be reached when biookf "
            "was installed. Once it can, install biookf again, past the installer's cache "
            "(pip: `--force-reinstall --no-cache-dir`; uv: `--reinstall --no-cache`)."
        ) from None


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(text.encode()).digest()).decode()}'"
