"""Plan a source's folder anew, from a fresh conversion of its original."""

from collections.abc import Collection
from dataclasses import replace

from biookf.cache.graph import Graph
from biookf.model.raw import RawSource
from biookf.sources import figures, intake
from biookf.sources.scratch import Scratch
from biookf.sources.seal import plan_meta
from biookf.store.changes import Changes, sha256
from raw_converters import Block, Document
from raw_converters.combine import attach_images
from raw_converters.figures import Gallery


def restaged(
    graph: Graph,
    source: RawSource,
    document: Document,
    attached: int,
    cited: Collection[str],
    scratch: Scratch,
) -> intake.Converted:
    """What people gave the source stays: its title and ids, its figures' names and descriptions.

    So do the figures that are `cited` by claims, even if the converter no longer finds them.
    """
    paths = {file: graph.root / source.folder / file for file in figures.files(source)}
    before = {sha256(path): file for file, path in paths.items() if path.is_file()}
    present = {sha256(figure.data) for figure in document.figures}
    # Under the reference, only a person names a figure.
    named = {f.get("file") for f in source.figures if not f.get("provisional")}
    precious = cited if "converter" in source.meta else {*cited, *named}
    lost = [paths[f] for digest, f in before.items() if digest not in present and f in precious]
    document = attach_images(document, [(path.name, path.read_bytes()) for path in lost])
    document = _with_old_names(graph, source, document, before)
    converted = intake.stage(document, attached + len(lost), scratch)
    meta, old = converted.meta, source.meta
    meta["ids"] |= source.ids
    meta["title"] = source.title if old.get("converter") else meta["title"]
    meta["text_origin"] = "typed" if source.text_origin == "typed" else meta["text_origin"]
    return converted


def plan_again(changes: Changes, source: RawSource, converted: intake.Converted) -> None:
    pages = [f"pages/{page.name}" for page in (changes.root / source.folder).glob("pages/page-*")]
    for name in dict.fromkeys([*figures.files(source), *pages, *converted.files]):
        changes.write(f"{source.folder}/{name}", converted.files.get(name))
    plan_meta(changes, source, dict.fromkeys(converted.meta) | intake.stated(converted.meta))


def _with_old_names(
    graph: Graph, source: RawSource, document: Document, before: dict[str, str]
) -> Document:
    """A figure is known again by its bytes: `before` has the old files by their hashes."""
    said = {
        found["file"]: found["description"]
        for found in figures.LINK.finditer(graph.raw.text(source.text_path))
    }
    entries = {str(entry.get("file")): entry for entry in source.figures}
    kept = {f.file: old for f in document.figures if (old := before.pop(sha256(f.data), None))}
    gallery, links, renamed = Gallery([]), {}, []
    for old in kept.values():
        gallery.claim(old)
    for figure in document.figures:
        new = replace(figure, file=kept.get(figure.file) or gallery.claim(figure.file))
        if figure.file in kept:
            entry = entries[new.file]
            words = said.get(new.file) if entry.get("described") else None
            new = replace(new, provisional=bool(entry.get("provisional")))
            new = replace(new, description=words or figure.description)
        reworded = new.description != figure.description
        links[figure.file] = (new.file, new.description if reworded else None)
        renamed.append(new)
    blocks = [Block(figures.relinked(b.markdown, links), b.locator) for b in document.blocks]
    return replace(document, blocks=blocks, figures=renamed)
