"""Seeded pairs of bundles that overlap, clash and link to each other in many ways.

All the science is made up. A node's `tags` hold `thing-N`, the truth about what it is, and a tag
of its own, by which a test finds it after a merge.
"""

import hashlib
import posixpath
import random
from dataclasses import dataclass, field

from biookf.model import concept, frontmatter, inline, yaml_out
from biookf.operations.bases import scaffold
from biookf.operations.bundle import Bundle
from tests.support import edge

# Type, spellings, and what each side must say so that namesakes can be told apart.
THINGS = [
    ("Molecule", ["IL-6", "IL6", "il 6"], {"in_taxon": "human"}),
    ("Molecule", ["IL-6", "IL6"], {"in_taxon": "NCBITaxon:10090"}),
    ("Gene", ["IL6"], {}),
    ("Molecule", ["TNF-α", "TNF alpha"], {}),
    ("Molecule", ["Zorvatinib", "ZV-101"], {"xref": ["CHEBI:1"]}),
    ("Molecule", ["Zorvatinib"], {"xref": ["CHEBI:2"]}),
    ("Molecule", ["007"], {}),
    ("Disease", ["Kell tumour", "Kell tumors", "Tumor, Kell"], {}),
    ("Phenotype", ["Kell tumour"], {}),
    ("Disease", ["Type 1 vexia", "Type I vexia"], {}),
    ("Disease", ["Type 2 vexia", "vexia, type II"], {}),
    ("CellType", ["CD4+ cell", "CD4+ cells"], {}),
    ("CellType", ["CD4- cell"], {}),
]
PAPERS = 4
PREDICATES = ["treats", "not_treats", "associated_with", "caused_by", "binds"]


@dataclass
class Side:
    """A bundle being made up: its pages by path, as frontmatter and body."""

    bundle: Bundle
    label: str
    random: random.Random
    pages: dict[str, tuple[dict, list[str]]] = field(default_factory=dict)
    #: For each paper's identifier, a sentence that only this side's conversion has, and its folder.
    papers: dict[str, tuple[str, str]] = field(default_factory=dict)

    def add_paper(self, number):
        pick = self.random.choice
        original = f"%PDF paper {number}".encode()
        sentence = f"Study {number} found {pick(['a clear', 'a marked'])} effect in 40 patients"
        text = f"# Paper {number}\n\n{sentence}.\n".encode()
        names = [f"raw/paper-{number}", "raw/paper"]
        folder = pick([name for name in names if not (self.bundle.root / name).exists()])
        meta = {"id": folder[4:], "sha256": sha256(original), "text_sha256": sha256(text)}
        files = {"source.md": text, "meta.yaml": yaml_out.dump(meta).encode()}
        files["figures/one.png"] = pick([b"light", b"dark"]) + original
        if pick([True, False]):
            files["original.pdf"] = original
        for name, content in files.items():
            self.write(f"{folder}/{name}", content)
        name = self.free_name([f"Paper {number}", f"Trial report {number}", "The paper"])
        self.papers[name] = sentence, folder
        self.add_page("Publication", name, f"p{number}", raw_source=[f"{folder}/source.md"])

    def add_thing(self, number):
        kind, spellings, keys = THINGS[number]
        if name := self.free_name(spellings):
            optional = {
                "description": self.random.choice(["First view.", "Second view."]),
                "subtype": self.random.choice(["small_part", "Small parts", "other kind"]),
                "synonyms": [f"alias {number}{self.random.choice('abc')}"],
                "shelf": {"row": self.random.randrange(2)},
            }
            chosen = {k: v for k, v in optional.items() if self.random.random() < 0.6}
            self.add_page(kind, name, number, **keys, **chosen)

    def add_page(self, kind, name, truth, **keys):
        folder = self.random.choice([kind.lower(), "misc/deep"])
        path = f"knowledge/{folder}/{self.label}{len(self.pages)}.md"
        tags = [f"thing-{truth}", f"{self.label}-{len(self.pages)}"]
        data = {"type": kind, "identifier": name, **keys, "tags": tags, "edges": []}
        self.pages[path] = data, [f"# {name}"]

    def add_claim(self):
        pick = self.random.choice
        path, other = self.random.sample(sorted(self.pages), 2)
        (data, body), target = self.pages[path], self.pages[other][0]["identifier"]
        paper = pick(sorted(self.papers))
        sentence, folder = self.papers[paper]
        keys = [{}, {"supporting_text": sentence, "sample_size": 40}, {"mood": pick("xy")}]
        entry = edge(pick(PREDICATES), target, paper, **pick(keys))
        if self.random.random() < 0.2:
            entry["figure"] = f"{folder}/figures/one.png"
        if self.random.random() < 0.3:
            digest = concept.read_edge(data["identifier"], entry).digest
            entry["review"] = {"by": self.label, "digest": pick([digest, "lapsed"])}
        mark = f"Remark {self.label}{self.random.randrange(10**9)}"
        link = posixpath.relpath(other, posixpath.dirname(path))
        if pick([True, False]):
            data["edges"].append(entry)
            body.append(f"{mark} on [[{target}]], in [its page]({link}#top).")
        else:
            body.append(f"{mark}: {inline.write(entry)}.")

    def free_name(self, names):
        used = {data["identifier"] for data, _ in self.pages.values()}
        free = [name for name in names if name not in used]
        return self.random.choice(free) if free else None

    def write(self, path, content):
        (self.bundle.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.bundle.root / path).write_bytes(content)

    def save(self):
        for path, (data, body) in self.pages.items():
            self.write(path, frontmatter.compose(data, "\n\n".join(body) + "\n").encode())


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def make_side(folder, label, seed):
    side = Side(scaffold(folder / label, label, register=False), label, random.Random(seed))
    for number in side.random.sample(range(PAPERS), 3):
        side.add_paper(number)
    for number in side.random.sample(range(len(THINGS)), 10):
        side.add_thing(number)
    for _ in range(25):
        side.add_claim()
    side.save()
    return side
