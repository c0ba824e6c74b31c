"""Ranking on SciFact beside rank-bm25; and, on a large bundle, the indexes' cost and latency.

python benchmarks/search.py scifact [--split train]
python benchmarks/search.py speed [--nodes 50000]

SciFact: Wadden et al., EMNLP 2020; claims CC BY 4.0, abstracts ODC-By 1.0. Its dev queries are
BEIR's test set. Weights are chosen on the train queries alone.
"""

import argparse
import csv
import gzip
import json
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from biookf.model import frontmatter
from biookf.operations.bundle import Bundle
from biookf.operations.query import path, query
from biookf.operations.search import search, search_claims

SHARED = Path(__file__).resolve().parents[2] / "shared"
SCIFACT = SHARED / "data" / "scifact"


def abstracts():
    with gzip.open(SCIFACT / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        papers = map(json.loads, lines)
        return {str(p["doc_id"]): (p["title"], " ".join(p["abstract"])) for p in papers}


def judged_queries(split):
    relevant = {}
    with (SCIFACT / f"qrels_{split}.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            relevant.setdefault(row["query-id"], set()).add(row["corpus-id"])
    claims = map(json.loads, (SCIFACT / f"claims_{split}.jsonl").read_text("utf-8").splitlines())
    return [(claim["claim"], relevant[str(claim["id"])]) for claim in claims]


def ndcg(ranked, relevant):
    gains = [1 / math.log2(place + 2) for place in range(10)]
    earned = sum(gain for gain, found in zip(gains, ranked, strict=False) if found in relevant)
    return earned / sum(gains[: len(relevant)])


def our_ranker(folder, papers, titled):
    """Each abstract is a Publication, called by its title or else by its number."""
    (folder / "knowledge").mkdir(parents=True)
    for number, (title, text) in papers.items():
        name, body = (title, text) if titled else (f"Paper {number}", f"{title}\n\n{text}")
        page = frontmatter.compose({"type": "Publication", "identifier": name}, body)
        (folder / "knowledge" / f"{number}.md").write_text(page, "utf-8")
    bundle = Bundle(folder)

    def rank(questions):
        with bundle.graph():
            return [[Path(hit.path).stem for hit in search(bundle, text)] for text in questions]

    return rank


def baseline_ranker(papers, stemmed):
    from rank_bm25 import BM25Okapi
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.lowercase())
    if stemmed:
        builder = builder.filter(Filter.stopword("english")).filter(Filter.stemmer("english"))
    words = builder.build().analyze
    index = BM25Okapi([words(" ".join(paper)) for paper in papers.values()])
    return lambda questions: [index.get_top_n(words(q), list(papers), 10) for q in questions]


def scifact(scratch, split):
    papers, judged = abstracts(), judged_queries(split)
    questions = [text for text, _ in judged]
    print(f"{len(papers):,} abstracts, {len(judged)} {split} queries")
    for label, rank in {
        "bokf, title as identifier": our_ranker(scratch / "titled", papers, True),
        "bokf, title in the body": our_ranker(scratch / "numbered", papers, False),
        "rank-bm25": baseline_ranker(papers, False),
        "rank-bm25, stemmed": baseline_ranker(papers, True),
    }.items():
        rank(questions[:1])  # builds the index
        started = time.process_time()
        found = rank(questions)
        each = 1000 * (time.process_time() - started) / len(judged)
        score = statistics.mean(ndcg(f, r) for f, (_, r) in zip(found, judged, strict=True))
        print(f"{label:28} nDCG@10 {score:.3f}  {each:5.1f} CPU ms a query")


def resident_megabytes(pid):
    """Of a process and its workers together."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        tasks = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    own = re.search(r"VmRSS:\s*(\d+)", status)
    return (int(own[1]) / 1000 if own else 0) + sum(
        map(resident_megabytes, " ".join(tasks).split())
    )


def children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def run_command(label, *arguments):
    started, peak, done = children_cpu(), 0, threading.Event()
    command = [sys.executable, "-m", "biookf", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    threading.Thread(target=lambda: (process.wait(), done.set())).start()
    while not done.wait(0.05):
        peak = max(peak, resident_megabytes(process.pid))
    assert process.returncode == 0, command
    print(f"{label:44} {children_cpu() - started:6.2f} CPU s  {peak:4.0f} MB")


def latency(label, call, questions):
    call(questions[0])
    times = []
    for question in questions:
        started = time.process_time()
        call(question)
        times.append(1000 * (time.process_time() - started))
    median, high = statistics.median(times), sorted(times)[len(times) * 95 // 100]
    print(f"{label:44} median {median:6.1f}, 95% {high:6.1f} CPU ms")


def in_process(bundle):
    chance = random.Random(1)
    with bundle.graph() as graph:
        nodes = [graph.node(head.identifier) for head in chance.sample(graph.heads(), 100)]
        most_treated = """SELECT object FROM edges WHERE predicate = 'treats'
            GROUP BY object ORDER BY count(*) DESC LIMIT 20"""
        hubs = [name for (name,) in graph.sql.execute(most_treated)]
        kinds = {
            "a name": [chance.choice(node.names) for node in nodes],
            "three words of a body": [" ".join(chance.sample(n.body.split(), 3)) for n in nodes],
            "what treats a hub?": [f"what treats {name}?" for name in hubs],
        }
        for kind, questions in kinds.items():
            latency(f"search: {kind}", lambda text: search(bundle, text), questions)
            latency(f"search --claims: {kind}", lambda text: search_claims(bundle, text), questions)
        joins = [["?drug treats ?disease", f'?disease associated_with "{name}"'] for name in hubs]
        latency("query: two patterns, at a hub", lambda its: query(bundle, its, 20), joins)
        pairs = [(a.identifier, b.identifier) for a, b in zip(nodes[:20], nodes[20:], strict=False)]
        latency("path: two nodes at random", lambda ends: path(bundle, *ends), pairs)


def speed(folder, nodes):
    maker = SHARED / "tools" / "make_bundle.py"
    subprocess.run([sys.executable, maker, folder, "--nodes", str(nodes)], check=True)
    run_command("fill the cache (stats)", "stats", folder)
    run_command("first search", "search", folder, "treats")
    run_command("first search --claims", "search", folder, "treats", "--claims")
    for file in sorted(folder.glob("knowledge/*/*.md"))[:: nodes // 10]:
        file.write_bytes(file.read_bytes() + b"\nAn edit.\n")
    run_command("search after editing 10 files", "search", folder, "edit")
    run_command("then search --claims", "search", folder, "treats", "--claims")
    in_process(Bundle(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("scifact", "speed"))
    parser.add_argument("--split", choices=("dev", "train"), default="dev")
    parser.add_argument("--nodes", type=int, default=50_000)
    options = parser.parse_args()
    if not SHARED.is_dir():
        sys.exit("Skipped: ../shared, with SciFact and the bundle generator, is not here.")
    with tempfile.TemporaryDirectory() as scratch:
        if options.what == "scifact":
            scifact(Path(scratch), options.split)
        else:
            speed(Path(scratch) / "kb", options.nodes)


if __name__ == "__main__":
    main()
