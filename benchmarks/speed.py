"""Whole commands on large bundles, against one pass of PyYAML's C loader in the same run.

python benchmarks/speed.py [--nodes 5000 50000] [--papers 1000]
"""

import argparse
import compileall
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml

import biookf
import raw_converters
from biookf.evidence.text import SourceText
from biookf.model import frontmatter
from biookf.model.concept import provenance
from biookf.store import journal
from biookf.store.changes import Changes

SHARED = Path(__file__).parents[2] / "shared"
BOKF = Path(sys.executable).with_name("bokf")


def timed(*command):
    """Wall seconds, and the peak megabytes of the process and its workers together."""
    start, peaks, ended = time.perf_counter(), [0], threading.Event()
    process = psutil.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def watch():
        while not ended.wait(0.05):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))

    threading.Thread(target=watch).start()
    complaint = process.stderr.read()
    seconds = time.perf_counter() - start
    ended.set()
    if process.wait():
        sys.exit(f"{command} failed: {complaint.decode()}")
    return seconds, max(peaks) / 1e6


def median_of(times, *command, before=lambda run: None):
    results = [before(run) or timed(*command) for run in range(times)]
    return statistics.median(seconds for seconds, _ in results), max(peak for _, peak in results)


def yardstick(files):
    texts = [file.read_text("utf-8").split("\n---\n")[0] for file in files]
    start = time.perf_counter()
    for text in texts:
        yaml.load(text, Loader=yaml.CSafeLoader)
    return time.perf_counter() - start


def edit(files):
    for file in random.sample(files, 10):
        with file.open("a") as out:
            out.write("An edit.\n")


def nodes(root, size):
    maker = [sys.executable, SHARED / "tools/make_bundle.py", root, "--nodes", str(size)]
    subprocess.run(maker, check=True)
    files = sorted(root.glob("knowledge/*/*.md"))
    y = yardstick(files)
    print(f"\n{size:,} nodes, Y = {y:.2f} s")

    def report(name, share, result):
        seconds, peak = result
        target = f"target {share * y:6.2f} s" if share else ""
        print(f"  {name:28}{seconds:7.2f} s  {seconds / y:6.3f} Y  {peak:4.0f} MB  {target}")

    def forget(run):
        shutil.rmtree(root / ".bokf", ignore_errors=True)

    report("verify, no cache", 0.38, median_of(3, BOKF, "verify", root, before=forget))
    report(
        "verify after 10 edits",
        1 / 25,
        median_of(5, BOKF, "verify", root, before=lambda _: edit(files)),
    )
    drug, source = (
        frontmatter.parse(next(root.glob(f"knowledge/{kind}/*")).read_text()).data["identifier"]
        for kind in ("molecule", "publication")
    )
    words = drug.rpartition(" ")[0]
    report("first search", None, timed(BOKF, "search", root, words))
    report("first search --claims", None, timed(BOKF, "search", root, words, "--claims"))
    for name, *arguments in (
        ("search", words),
        ("get", drug),
        ("query", f"{drug} treats ?x"),
        ("stats",),
    ):
        report(f"{name}, warm", 1 / 60, median_of(5, BOKF, name, root, *arguments))
    report("search --claims, warm", 1 / 60, median_of(5, BOKF, "search", root, words, "--claims"))
    timed(BOKF, "commit", root, "--summary", "start")
    sheet = root.parent / "claims.csv"

    def write_sheet(run):
        rows = (f"{drug},treats,Illness {run} {n},Disease,{source}\n" for n in range(10))
        sheet.write_text("subject,predicate,object,object_type,primary_source\n" + "".join(rows))

    report("add of 10 claims", 1 / 10, median_of(3, BOKF, "add", root, sheet, before=write_sheet))


def papers(root, count):
    """The real papers, converted once and entered many times, each copy with 20 quotes."""
    pdfs = sorted(SHARED.glob("data/papers/*.pdf"))
    documents = [raw_converters.convert(pdf.read_bytes(), pdf.name) for pdf in pdfs]
    # Without locators, and without the DOIs that would make one source of all copies of a paper.
    plain = [re.sub(r" ?<!--.*?-->|\b10\.\d{4,}/\S+", "", d.markdown) for d in documents]
    sentences = [
        [s.text for s in SourceText(text, "").sentences() if len(re.findall(r"\w+ ", s.text)) > 8]
        for text in plain
    ]
    texts, edges = root.with_name("texts"), [[] for _ in range(count)]
    texts.mkdir()
    for number in range(count):
        text = plain[number % len(pdfs)]
        (texts / f"{number}.md").write_text(f"# Paper {number}\n\n{text}", "utf-8")
    changes = Changes(biookf.ingest(root, texts).bundle.root)
    for number in range(count):
        name = f"Paper {number}"
        for quote in random.sample(sentences[number % len(pdfs)], 20):
            claim = {"predicate": "interacts_with", "object": f"Gene {random.randrange(count)}"}
            claim |= provenance(name, "observation", "manual_agent") | {"supporting_text": quote}
            random.choice(edges).append(claim)
    for number, stated in enumerate(edges):
        node = {"type": "Gene", "identifier": f"Gene {number}", "edges": stated}
        changes.write(f"knowledge/gene/{number}.md", frontmatter.compose(node, ""))
    journal.apply(changes)
    files = sorted(root.glob("knowledge/gene/*.md"))
    print(f"\n{count:,} papers, {20 * count:,} quotes")
    for name, (seconds, peak) in {
        "verify, no cache": timed(BOKF, "verify", root),
        "verify after 10 edits": median_of(3, BOKF, "verify", root, before=lambda _: edit(files)),
    }.items():
        print(f"  {name:28}{seconds:7.2f} s  {peak:4.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, nargs="*", default=[5000, 50000])
    parser.add_argument("--papers", type=int, default=1000)
    options = parser.parse_args()
    random.seed(0)
    for package in (biookf, raw_converters):  # as an installer does
        compileall.compile_dir(Path(package.__file__).parent, quiet=2)
    empty, listing = (median_of(15, *c)[0] for c in ((sys.executable, "-c", ""), (BOKF, "--help")))
    print(f"bokf --help takes {listing - empty:.3f} s more than an empty Python")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BIOOKF_CONFIG_DIR"] = folder
        for size in options.nodes:
            nodes(Path(folder, str(size)), size)
        if options.papers:
            papers(Path(folder, "papers"), options.papers)


if __name__ == "__main__":
    main()
