"""Measure the matching and the speed of `bokf merge`.

    python benchmarks/merge.py matching      halves of the BC5CDR corpus, with MeSH ids hidden
    python benchmarks/merge.py look-alikes   pairs that the curators of Biomappings rejected
    python benchmarks/merge.py speed         generated bundles, against one cold `verify` of both

The data and the generators are in ../shared, which is not part of the repository.
"""

import argparse
import csv
import gzip
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from biookf.merge import matching, spelling
from biookf.merge.profile import Profile
from biookf.merge.secondary import Secondary
from biookf.model.records import Node

SHARED = Path(__file__).parents[2] / "shared"
Pairs = set[tuple[str, str]]


def run(*arguments: object) -> tuple[float, float]:
    """The seconds that a Python program took, on the processor and on the clock."""
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.monotonic() - start


def baseline(secondary: list[Node], main: list[Node]) -> Pairs:
    """Every pair that shares a normalised name, if neither node is in another such pair."""
    holders = defaultdict(set)
    for node in main:
        for name in node.names:
            for form in spelling.forms(name):
                holders[node.type, form].add(node.identifier)
    pairs = {
        (node.identifier, other)
        for node in secondary
        for name in node.names
        for form in spelling.forms(name)
        for other in holders[node.type, form]
    }
    left, right = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    return {(a, b) for a, b in pairs if left[a] == right[b] == 1}


def halves(folder: Path, seed: int) -> tuple[list[Node], list[Node], Pairs]:
    """The concepts of the secondary and of the main bundle, and the pairs that are right."""
    corpus = sorted((SHARED / "data" / "pubtator").glob("*.gz"))
    run(SHARED / "tools" / "make_merge_pair.py", folder, *corpus, "--seed", seed)
    truth = json.loads((folder / "truth.json").read_bytes())
    theirs, ours = (
        [node for node in Secondary(folder / side).nodes if node.tags]
        for side in ("secondary", "main")
    )
    named = {truth[node.tags[0]]: node.identifier for node in ours}
    right = {(n.identifier, named[mesh]) for n in theirs if (mesh := truth[n.tags[0]]) in named}
    return theirs, ours, right


def measure_matching(folder: Path, seeds: list[int]) -> None:
    print("seed  baseline P, R  automatic P, R  with candidates R  candidates (right)  most a node")
    for seed in seeds:
        theirs, ours, right = halves(folder / str(seed), seed)
        found = matching.match(*([Profile(n, n.xref) for n in side] for side in (theirs, ours)))
        joined, doubtful = (
            {(m.secondary, m.main) for m in found if m.decision == decision}
            for decision in (matching.JOIN, matching.OPEN)
        )
        scores = [
            f"{len(pairs & right) / len(pairs):.3f}, {len(pairs & right) / len(right):.3f}"
            for pairs in (baseline(theirs, ours), joined)
        ]
        reach = len((joined | doubtful) & right) / len(right)
        most = max(Counter(name for name, _ in doubtful).values())
        listed = f"{len(doubtful)} ({len(doubtful & right)})"
        print(f"{seed:<4}  {scores[0]:13}  {scores[1]:14}  {reach:<17.3f}  {listed:18}  {most}")


def measure_look_alikes() -> None:
    """Each pair alone, as two nodes of one type that have nothing but their labels."""
    for kind in "negative", "positive":
        file = SHARED / "data" / "lexicons" / f"biomappings-{kind}.sssom.tsv.gz"
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
            labels = [(row["subject_label"], row["object_label"]) for row in rows]
        labels = [pair for pair in labels if all(pair)]
        joined = [
            pair
            for pair in labels
            for match in matching.match(*([Profile(Node("Concept", name), [])] for name in pair))
            if match.decision == matching.JOIN
        ]
        equal = sum(a.casefold() == b.casefold() for a, b in joined)
        print(f"{kind}: {len(joined)} of {len(labels)} joined, {equal} of them with equal labels")


def measure_speed(folder: Path, sizes: list[int]) -> None:
    print("nodes   secondary  verify both  merge        ratio (processor/clock seconds)")
    for size in sizes:
        for label, seed in ("other", 2), ("same", 1):
            pair = [folder / "main", folder / "secondary"]
            for bundle, its_seed in zip(pair, (1, seed), strict=True):
                shutil.rmtree(bundle, ignore_errors=True)
                run(SHARED / "tools/make_bundle.py", bundle, "--nodes", size, "--seed", its_seed)
            cold = [run("-m", "biookf", "verify", bundle) for bundle in pair]
            for bundle in pair:
                shutil.rmtree(bundle / ".bokf")
            verify = [sum(times) for times in zip(*cold, strict=True)]
            merge = run("-m", "biookf", "merge", *pair)
            ratio = [spent / base for spent, base in zip(merge, verify, strict=True)]
            cells = (f"{a:.1f}/{b:.1f}".ljust(11) for a, b in (verify, merge, ratio))
            print(f"{size:<6}  {label:9}", *cells, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("matching", "look-alikes", "speed"))
    parser.add_argument("numbers", nargs="*", type=int, help="seeds, or numbers of nodes")
    arguments = parser.parse_args()
    if not SHARED.is_dir():
        sys.exit("Skipped: ../shared is not here.")
    with tempfile.TemporaryDirectory() as folder:
        if arguments.what == "matching":
            measure_matching(Path(folder), arguments.numbers or list(range(6)))
        elif arguments.what == "speed":
            measure_speed(Path(folder), arguments.numbers or [2500, 10000])
        else:
            measure_look_alikes()


if __name__ == "__main__":
    main()
