"""Score `distill` on BC5CDR (chemical causes disease), and time a large table.

python benchmarks/distill.py                  # offline, on the development set; then the table
python benchmarks/distill.py --training       # for tuning: offline, cross-validated
python benchmarks/distill.py --fit            # the weights of harms.py, from the training set
python benchmarks/distill.py --model NAME --base-url URL --sample 5

The lexicon holds the names that the training set's annotators marked, and nothing else.
"""

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from biookf.curate.lexicon import Lexicon
from biookf.curate.terms import Term
from biookf.distill import harms, offline, with_model
from biookf.distill.names import Names
from biookf.distill.replies import Replies
from biookf.distill.services import Model, connect
from biookf.evidence.text import SourceText
from biookf.model.names import name_key

DATA = Path(__file__).resolve().parents[2] / "shared/data"
TYPES = {"Chemical": "Molecule", "Disease": "Disease"}
# The corpus counts a raised risk as induction.
INDUCES = ("causes", "predisposes_to")
RIDGE = 2
MAP = """
columns:
  subject: doid_name_0
  subject_xref: doid_code_0
  object: doid_name_1
  object_xref: doid_code_1
  effect_size: odds_ratio
  p_value: p_fisher
constants:
  subject_type: Disease
  object_type: Disease
  predicate: associated_with
  effect_metric: odds_ratio
  knowledge_level: statistical_association
  agent_type: data_analysis_pipeline
where: p_fisher < 0.05
"""


@dataclass
class Abstract:
    title: str
    text: str
    mentions: list = field(default_factory=list)  # of wording, type and MeSH id
    relations: set = field(default_factory=set)

    @property
    def texts(self):
        return [SourceText(f"# {self.title}\n\n{self.text}\n", "source.md", self.title)]


def corpus(name):
    content = gzip.decompress((DATA / f"pubtator/CDR_{name}Set.PubTator.txt.gz").read_bytes())
    abstracts = []
    for entry in content.decode().strip().split("\n\n"):
        title, text, *lines = entry.split("\n")
        abstract = Abstract(title.split("|", 2)[2], text.split("|", 2)[2])
        for cells in (line.split("\t") for line in lines):
            if cells[1] == "CID":
                abstract.relations.add((cells[2], cells[3]))
            elif cells[5].isalnum():
                abstract.mentions.append((cells[3], TYPES[cells[4]], cells[5]))
            elif len(cells) > 6 and cells[6]:  # "renal and hepatic failure", with its parts
                parts = zip(cells[6].split("|"), cells[5].split("|"), strict=False)
                abstract.mentions += [(w, TYPES[cells[4]], i) for w, i in parts if i.isalnum()]
        abstracts.append(abstract)
    return abstracts


def lexicon(abstracts):
    """Each wording goes to the id that it has in the most abstracts."""
    counts = Counter(
        mention for abstract in abstracts for mention in sorted(set(abstract.mentions))
    )
    meaning, wordings = {}, defaultdict(list)
    for (wording, *meant), _ in counts.most_common():
        if meaning.setdefault(wording.lower(), meant) == meant:
            wordings[tuple(meant)].append(wording)
    terms = []
    for (kind, mesh), names in wordings.items():
        name, *synonyms = sorted(names, key=lambda name: len(name) <= 4 and not name.islower())
        terms.append(Term(name, kind, f"MESH:{mesh}", synonyms))
    return Names([], Lexicon(terms))


def mesh_id(xref):
    return xref.removeprefix("MESH:")


def pairs(abstract, claims, by_name):
    """Claims as pairs of ids. An end that the lexicon lacks has none.

    Such a claim is left out or, `by_name`, looked up among the abstract's own annotations; if it is
    not there either, it counts as wrong.
    """
    marked = {name_key(wording): mesh for wording, _, mesh in abstract.mentions}
    for claim in claims:
        is_chemical = claim["subject_type"] in ("Molecule", "MolecularClass")
        is_disease = claim["object_type"] in ("Disease", "Phenotype")
        if claim["predicate"] in INDUCES and is_chemical and is_disease:
            ids = [mesh_id(claim.get(f"{end}_xref", "")) for end in ("subject", "object")]
            names = (name_key(claim[end]) for end in ("subject", "object"))
            if by_name or all(ids):
                yield tuple(i or marked.get(name, name) for i, name in zip(ids, names, strict=True))


def report(results):
    wanted = sum(len(abstract.relations) for abstract, _ in results)
    rejected = sum(len(found.rejected) for _, found in results)
    unread = sum(len(found.unread) for _, found in results)
    proposed = sum(len(found.claims) for _, found in results)
    print(f"{len(results)} abstracts with {wanted} relations")
    print(f"{proposed} claims of any predicate, {rejected} rejected, {unread} parts unread")
    for label, by_name in ("by MeSH id", False), ("with names that have no id", True):
        given = [(a, set(pairs(a, found.claims, by_name))) for a, found in results]
        right = sum(len(found & abstract.relations) for abstract, found in given)
        total = sum(len(found) for _, found in given)
        print(
            f"{label}: precision {right / max(total, 1):.3f} ({right} of {total}), "
            f"recall {right / wanted:.3f}, F1 {2 * right / (total + wanted):.3f}"
        )


def tenths(abstracts):
    """Each tenth of the abstracts, with the lexicon of the other nine."""
    for tenth in range(10):
        names = lexicon([abstract for n, abstract in enumerate(abstracts) if n % 10 != tenth])
        yield [(abstract, names) for abstract in abstracts[tenth::10]]


def examples(jobs):
    """The signs of each pair that `harms.py` weighs, and whether the annotators marked it."""
    return [
        (signs, (mesh_id(substance.xref), mesh_id(disorder.xref)) in abstract.relations)
        for abstract, names in jobs
        for paragraph in offline.paragraphs(abstract.texts, names)
        for substance, disorder, signs in paragraph.candidates()
        if substance.xref and disorder.xref
    ]


def fit(parts):
    """The weights for `harms.py`: a logistic regression with a ridge, by Newton's method."""
    import numpy

    rows, truth = zip(*chain(*parts), strict=True)
    x = numpy.array([list(signs.values()) for signs in rows], float)
    weights = numpy.zeros(x.shape[1])
    for _ in range(15):
        p = 1 / (1 + numpy.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + RIDGE * numpy.eye(len(weights))
        weights -= numpy.linalg.solve(curvature, x.T @ (p - truth) + RIDGE * weights)
    return dict(zip(rows[0], weights.tolist(), strict=True))


def cross_validate(parts):
    """Read each part with weights that were fitted on the others."""
    known = [examples(jobs) for jobs in parts]
    for n, jobs in enumerate(parts):
        harms.WEIGHTS = fit(known[:n] + known[n + 1 :])
        yield from ((abstract, offline.propose(abstract.texts, names)) for abstract, names in jobs)


def time_table():
    table = DATA / "tables/disease-disease-cooccurrence.tsv.gz"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "map.yaml").write_text(MAP)
        environment = os.environ | {"BIOOKF_CONFIG_DIR": folder}
        for words in (
            ["scaffold", "kb"],
            ["add", "kb", table, "--map", "map.yaml"],
            ["verify", "kb"],
        ):
            start, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "-m", "biookf", *words]
            run = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True
            )
            used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
            if words[0] != "scaffold":
                last = (run.stdout or run.stderr).splitlines()[-1]
                print(
                    f"table, {words[0]}: {time.monotonic() - start:.1f} s, {used:.1f} CPU s. {last}"
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", action="store_true")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument(
        "--sample", type=int, help="only the first abstracts of the development set"
    )
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--max-tokens", type=int, default=Model.max_tokens)
    parser.add_argument("--replies", type=Path, help="a folder that keeps the model's replies")
    options = parser.parse_args()
    if not DATA.is_dir():
        sys.exit("Skipped: ../shared/data is not here.")
    if options.fit:
        for name, weight in fit(map(examples, tenths(corpus("Training")))).items():
            print(f'    "{name}": {weight:.2f},')
        return
    if options.training:
        report(list(cross_validate(list(tenths(corpus("Training"))))))
        return
    names = lexicon(corpus("Training"))
    jobs = [(abstract, names) for abstract in corpus("Development")[: options.sample]]
    if options.model:
        service = connect(Model(options.model, options.base_url, options.max_tokens))
        replies = Replies(service, options.replies)
        report([(a, with_model.propose(a.texts, names, replies)) for a, names in jobs])
        print(replies.usage)
        return
    report([(abstract, offline.propose(abstract.texts, names)) for abstract, names in jobs])
    print(f"{time.process_time():.1f} CPU s")
    if not options.sample:
        time_table()


if __name__ == "__main__":
    main()
