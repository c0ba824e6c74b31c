"""Write the concepts of an OKF v0.2 bundle: a page for each node, with its claims as prose."""

import posixpath
import re
from collections import defaultdict
from functools import partial
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, unquote

from biookf.exchange.contents import Contents
from biookf.exchange.prose import address, bullet, literal
from biookf.model import frontmatter, inline
from biookf.model.inline import CODE
from biookf.model.records import Edge, Node, as_text
from biookf.query.claims import present
from biookf.query.results import Claim

PRODUCER = "biookf/"
_REFERENCE = re.compile(
    f"(?P<code>{CODE})"
    r"|\[\[(?P<name>[^\[\]|\n]+)(?:\|[^\[\]\n]*)?\]\]"
    # The page's own footnotes, and its definitions of links to files, become plain text.
    r"|\[\^|^ {0,3}\[(?=[^\]\n]+\]: *+(?!https?:))"
    r"|!?\[(?P<text>[^\[\]]*)\]\((?P<target>(?:[^()\n]|\([^()\n]*\))*)\)",
    re.MULTILINE,
)

Stated = list[tuple[Edge, Claim]]


def write(contents: Contents, changed_at: str) -> dict[str, str]:
    writer, claims = _Writer(contents, changed_at), contents.claims
    stated: dict[str, Stated] = defaultdict(list)
    for edge, claim in zip(claims, present(contents.graph, [claims])[0], strict=True):
        stated[edge.subject].append((edge, claim))
    for node in contents.nodes.values():
        if node.path or stated[node.identifier]:
            writer.add(node, stated[node.identifier])
    return writer.files


class _Writer:
    def __init__(self, contents: Contents, changed_at: str) -> None:
        self.nodes, self.left_out = contents.nodes, contents.left_out
        self.generated = {"by": PRODUCER + version("biookf"), "at": changed_at}
        self.files: dict[str, str] = {}
        # Pages keep their places, so that the links between them still hold.
        self.paths = {n: v.path.removeprefix("knowledge/") for n, v in self.nodes.items() if v.path}
        self.taken = set(self.paths.values())
        self.by_old_path = {node.path: name for name, node in self.nodes.items()}

    def add(self, node: Node, stated: Stated) -> None:
        path = self.paths.get(node.identifier) or self._free("undescribed/node.md")
        data: dict[str, Any] = {"type": node.type, "title": node.identifier}
        data |= {"description": node.description}
        data |= {"resource": address(node) if node.is_source else None, "tags": node.tags}
        data |= {"status": "deprecated" if node.retracted else None}
        data |= {k: getattr(node, k) for k in ("subtype", "synonyms", "xref", "in_taxon", "note")}
        data |= {"biookf": node.extra}  # apart, since OKF gives keys such as `status` a meaning
        reported = [edge.object for edge in node.edges if not edge.is_claim]
        self._page(path, data, self._prose(node, path), stated, reported)
        reviewed = [pair for pair in stated if pair[0].reviewed]
        # `verified` speaks for a whole concept, so these claims need one of their own.
        if 0 < len(reviewed) < len(stated):
            data = {"type": "Reviewed Claims", "title": f"{node.identifier} (reviewed claims)"}
            self._page(
                self._free(f"{path.removesuffix('.md')}-reviewed.md"), data, "", reviewed, []
            )

    def _page(
        self, path: str, data: dict[str, Any], prose: str, stated: Stated, reported: list[str]
    ) -> None:
        cited = (edge.source for edge, _ in stated if edge.source in self.nodes)
        labels = {name: f"s{n}" for n, name in enumerate(dict.fromkeys([*cited, *reported]), 1)}
        notes = {name: f"[^{label}]" for name, label in labels.items()}
        link = partial(self._link, path)
        bullets = "".join(bullet(claim, link, notes.get(edge.source, "")) for edge, claim in stated)
        parts = [prose, f"# Claims\n\n{bullets.rstrip()}" if bullets else ""]
        parts += ["Reported in " + ", ".join(link(n) + notes[n] for n in reported) + "."] * bool(
            reported
        )
        parts += ["\n".join(f"{note}: {link(name)}" for name, note in notes.items())]
        data |= {"generated": self.generated, "verified": _verifications(stated)}
        data |= {"sources": [self._source(name, label) for name, label in labels.items()]}
        body = "".join(f"\n{part}\n" for part in parts if part)
        self.files[path] = frontmatter.compose({k: v for k, v in data.items() if v}, body)

    def _source(self, name: str, label: str) -> dict[str, str]:
        place = f"/{quote(self.paths[name])}" if name in self.paths else f"the source called {name}"
        return {"id": label, "resource": address(self.nodes[name]) or place, "title": name}

    def _link(self, origin: str, name: str, text: str | None = None) -> str:
        text = literal(name) if text is None else text
        if name not in self.paths:
            return text
        target = posixpath.relpath(self.paths[name], posixpath.dirname(origin) or ".")
        return f"[{text}]({quote(target)})"

    def _prose(self, node: Node, path: str) -> str:
        """The page's own text, in which nothing refers to a file that stays behind."""

        def rewrite(found: re.Match[str]) -> str:
            if found["name"]:
                return self._link(path, found["name"].strip())
            if found["target"] is None:
                return found["code"] or found[0].replace("[", "\\[")
            target = unquote(found["target"].partition(' "')[0].partition("#")[0].strip("<> "))
            if not target or re.match(r"\w+:|//", target):
                return found[0]
            old = posixpath.normpath(posixpath.join(posixpath.dirname(node.path), target))
            name = self.by_old_path.get(old.lstrip("/"), "")
            self.left_out.add("links to files that are not pages", not name)
            return self._link(path, name, found["text"])

        body = node.body
        for edge in reversed(inline.find(body)):
            target = " ".join(edge["rest"].partition("|")[0].split())
            body = f"{body[: edge.start()]}{edge['predicate']} [[{target}]]{body[edge.end() :]}"
        return _REFERENCE.sub(rewrite, body).strip()

    def _free(self, path: str) -> str:
        while path in self.taken:
            path = f"{path.removesuffix('.md')}-{len(self.taken)}.md"
        self.taken.add(path)
        return path


def _verifications(stated: Stated) -> list[dict[str, str]]:
    """Each reviewer's last review, if every claim has one."""
    if not all(edge.reviewed for edge, _ in stated):
        return []
    reviews = sorted(
        (edge.data["review"] for edge, _ in stated), key=lambda r: as_text(r.get("at"))
    )
    last = {"-".join(as_text(r.get("by")).split()) or "unnamed": r.get("at") for r in reviews}
    return [
        {"by": f"human:{by.removeprefix('human:')}", "at": as_text(at)} for by, at in last.items()
    ]
