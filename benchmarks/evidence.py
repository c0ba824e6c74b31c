"""How often the evidence gate is right, in both directions, and how fast.

python benchmarks/evidence.py [cases papers polarity speed] [--show]
"""

import argparse
import gzip
import json
import random
import re
import sys
import time
import xml.etree.ElementTree as ET
from collections import Counter
from functools import cache
from pathlib import Path

import raw_converters
from biookf.evidence.check import check
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SHOW = False


def show(*words):
    if SHOW:
        print("   ", *words)


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def json_lines(path):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def cases():
    listed, right = json_lines(DATA / "quote-cases.jsonl"), 0
    for case in listed:
        claim = Assertion((), "associated_with", (), (case["quote"],))
        objections = check(claim, [SourceText(case["source"], "source.md")]).objections
        if [o.rule for o in objections] == [case["expect"]] * bool(case["expect"]):
            right += 1
        else:
            show(case["case"], objections)
    print("Listed cases right:", share(right, len(listed)))


@cache
def converted():
    pdfs = sorted((DATA / "papers").glob("*.pdf"))
    return {pdf: raw_converters.convert(pdf.read_bytes(), pdf.name).markdown for pdf in pdfs}


FLOATS = {"fig", "fig-group", "table-wrap", "supplementary-material", "ref-list"}
BLOCKS = FLOATS | {"p", "list", "def-list", "disp-quote", "boxed-text"}
FORMULA = "\ufffc"


def written(element):
    """An element's own words, as someone would copy them: superscripts stay superscripts."""
    text = element.text or ""
    for child in element:
        if child.tag in BLOCKS:
            text += "\n"
        elif child.tag.endswith(("formula", "math", "graphic")):
            text += FORMULA
        else:
            text += f"<sup>{written(child)}</sup>" if child.tag == "sup" else written(child)
        text += (child.tail or "").replace("\n", " ")
    return text


def paragraphs(element):
    for child in element:
        if child.tag == "p":
            child.text = (child.text or "").replace("\n", " ")
            yield written(child)
        if child.tag not in FLOATS:
            yield from paragraphs(child)


def publishers_sentences(xml):
    """The abstract's and the body's sentences of six words or more, without formulas."""
    root = ET.parse(xml).getroot()
    abstracts = root.findall("front/article-meta/abstract")
    printed = [a for a in abstracts if a.get("abstract-type") not in ("graphical", "teaser", "toc")]
    for part in printed + root.findall("body"):
        for paragraph in paragraphs(part):
            for sentence in re.split(r"\n|(?<=[.!?])\s+(?=[A-Z])", paragraph):
                if len(sentence.split()) >= 6 and FORMULA not in sentence:
                    yield sentence.strip()


def swaps(*pairs):
    table = dict(pair.split("/") for pair in pairs)
    table |= {new: old for old, new in table.items()}
    return rf"(?<![^\W\d])(?:{'|'.join(table)})(?![^\W\d])", lambda match: table[match[0]]


CHANGES = {
    "digit": [(r"\d", lambda match: str((int(match[0]) + 1) % 10)), (r"(?<=\d)[.·](?=\d)", "")],
    "sign": [(r"(?<=[ (=>])[−–-](?=\d)", ""), (r"(?<=[a-z=] )(?=\d)", "-"), (r"\+", "-")],
    "comparator": [swaps("</>", "≤/≥"), (r"(?<= )[<>≤≥]", "="), (r"(?<=[ (])[<>≤≥] ?(?=\d)", "")],
    "unit": [
        swaps("mg/μg", "mM/mm", "mL/μL", "ml/μl", "nM/nm", "μM/μm", "h/min", "days/weeks", "kg/g"),
        (r"(?<=\d)%", ""),
    ],
    "negation": [
        (r"(?<=\w )(?:not|no|never) (?=\w)", ""),
        (r"(?<=\w )(?:not|no|never|without) (?=\w)", "... "),
        (r"\bnon-?(?=[a-z]{4})", ""),
        (r"\b(?:is|are|was|were) ", lambda match: match[0] + "not "),
    ],
    "direction": [
        swaps("increased/decreased", "increase/decrease", "higher/lower", "more/less"),
        swaps("positive/negative", "high/low", "before/after", "reduced/raised"),
    ],
}


def altered(sentence, chance):
    """The sentence with one thing changed, once for each way that applies."""
    masked = re.sub(r"</?sup>", lambda tag: "\0" * (len(tag[0]) - 1) + "\1", sentence)
    for kind, changes in CHANGES.items():
        for pattern, new in changes:
            if places := list(re.finditer(pattern, masked)):
                place = chance.choice(places)
                words = new if isinstance(new, str) else new(place)
                yield kind, sentence[: place.start()] + words + sentence[place.end() :]


def papers():
    counts, chance = Counter(), random.Random(0)
    for pdf, markdown in converted().items():
        source = SourceText(markdown, pdf.name)
        sentences = list(publishers_sentences(pdf.with_suffix(".xml")))
        found = [sentence for sentence in sentences if source.find(sentence)]
        show(pdf.stem, share(len(found), len(sentences)))
        for sentence in (s for s in sentences if SHOW and s not in found):
            show(
                "MISSED",
                check(Assertion((), "is_a", (), (sentence,)), [source]).objections[0].message,
            )
        counts.update(xml=len(sentences), xml_found=len(found))
        for passage in source.sentences():
            if len(re.findall(r"[^\W\d_]{2,}\S*", passage.text)) >= 3:
                copied = markdown[passage.location.start : passage.location.end]
                is_found = bool(source.find(copied) and source.find(passage.text))
                counts.update(own=1, own_found=is_found)
                if not is_found:
                    show("OWN", repr(copied))
        true = " ".join(sentences)
        for kind, quote in (change for sentence in found for change in altered(sentence, chance)):
            if quote not in true:  # the paper may well say the other thing too
                counts[kind] += 1
                if source.find(quote):
                    counts[kind, "accepted"] += 1
                    show("ACCEPTED", kind, quote)
    print("Publishers' sentences found in the PDFs:", share(counts["xml_found"], counts["xml"]))
    print("Sentences copied from source.md found:", share(counts["own_found"], counts["own"]))
    for kind in CHANGES:
        print(f"Accepted with one {kind} changed: {counts[kind, 'accepted']} of {counts[kind]:,}")


# How a claim in words becomes an edge: its first verb of these gives predicate and direction.
VERBS = {
    ("regulates", "increased"): "increase|raise|enhance|promote|activate|upregulate|up-regulate"
    "|elevate|stimulate|accelerate|boost",
    ("regulates", "decreased"): "decrease|reduce|lower|inhibit|suppress|downregulate|down-regulate"
    "|impair|attenuate|diminish|repress|block|slow|limit",
    ("prevents", None): "prevent|protect",
    ("causes", None): "cause|induce|lead|result|trigger|drive",
    ("associated_with", None): "associate|correlate|relate|unrelate|link|affect|effect|impact"
    "|influence|regulate|alter|improve|require|bind|interact|express|contribute|mediate|depend"
    "|effective|ineffective|predict|involve|treat",
}
DENIED = re.compile(r"\b(?:not|no|cannot|never|fails?|unrelated|ineffective|unable)\b|n't")
FILLER = re.compile(r"(?:with|that|than|from|have|does|their|more|less|into|when|patients|cells?)$")


def edge_of(claim, quotes):
    """The claim as an edge. Each longer word before its verb names the subject, each after it
    the object, much as a curator's synonyms would."""
    verbs = (
        (verb.start(), verb.end(), meaning)
        for meaning, words in VERBS.items()
        if (verb := re.search(rf"(?<= )(?:{words})(?:e?[sd])?\b", claim))
        and claim[: verb.start()].lower() not in ("a ", "an ", "the ")
    )
    if not (first := min(verbs, default=None, key=lambda verb: verb[0])):
        return None
    start, end, (predicate, direction) = first
    subject, target = (
        tuple(w for w in re.findall(r"[\w-]{4,}|[A-Z\d]{2,}", side) if not FILLER.match(w))
        for side in (claim[:start], claim[end:])
    )
    if DENIED.search(claim[: end + 1]) or re.search(r"\bdo(?:es)? not\b", claim):
        predicate, direction = "not_" + predicate, None
    return Assertion(subject, predicate, target, quotes, (), direction)


def polarity():
    corpus = {str(d["doc_id"]): d for d in json_lines(DATA / "scifact" / "corpus.jsonl.gz")}
    for split in ("train", "dev"):
        total, warned = Counter(), Counter()
        for claim in json_lines(DATA / "scifact" / f"claims_{split}.jsonl"):
            for doc, rationales in claim["evidence"].items():
                abstract = [sentence.strip() for sentence in corpus[doc]["abstract"]]
                source = SourceText(" ".join(abstract), doc, corpus[doc]["title"])
                for rationale in rationales:
                    quotes = tuple(abstract[index] for index in rationale["sentences"])
                    if edge := edge_of(claim["claim"], quotes):
                        objections = check(edge, [source]).objections
                        doubts = [o for o in objections if o.rule == "evidence.polarity"]
                        total[rationale["label"]] += 1
                        warned[rationale["label"]] += bool(doubts)
                        if doubts and rationale["label"] == "SUPPORT" and split == "train":
                            show("FALSE ALARM", claim["claim"], "|", doubts[0].message)
        right = warned["CONTRADICT"]
        print(
            f"Polarity, SciFact {split}: precision {share(right, warned.total())},",
            f"recall {share(right, total['CONTRADICT'])},",
            f"false alarms {share(warned['SUPPORT'], total['SUPPORT'])}",
        )


def timed(work, items):
    """The results, and the CPU milliseconds for each."""
    start = time.process_time()
    results = [work(item) for item in items]
    return results, 1000 * (time.process_time() - start) / len(results)


def speed():
    chance, texts = random.Random(0), list(converted().values())
    quotes = [
        chance.sample([p.text for p in SourceText(text, "").sentences() if len(p.text) > 80], 20)
        for text in texts
    ]
    sources, each = timed(lambda text: SourceText(text, ""), texts)
    print(f"Build a paper's SourceText: {each:.1f} ms")
    pairs = [
        (source, quote) for source, some in zip(sources, quotes, strict=True) for quote in some
    ]
    print(f"Find, cold, 20 to a paper: {timed(lambda p: p[0].find(p[1]), pairs)[1]:.2f} ms")
    pairs = [
        (Assertion((words[1],), "causes", (words[-2],), (quote,), (("p_value", "0.05"),)), [source])
        for source, some in zip((SourceText(text, "") for text in texts), quotes, strict=True)
        for quote in some
        if len(words := quote.split()) > 2
    ]
    print(f"Check, cold, 20 to a paper: {timed(lambda pair: check(*pair), pairs)[1]:.2f} ms")
    table_speed()


def table_speed():
    packed = DATA / "tables" / "disease-disease-cooccurrence.tsv.gz"
    data = gzip.decompress(packed.read_bytes())
    markdown = raw_converters.convert(data, packed.stem).markdown
    rows = [line.split("\t") for line in data.decode().splitlines()[1:]]
    for label, suffix, step in (("true", "", 1), ("altered", "1", 10)):
        claims = [
            Assertion(
                (row[1],),
                "associated_with",
                (row[3],),
                (" | ".join([*row[:4], row[4] + suffix, *row[5:]]),),
                (("effect_size", row[7]), ("p_value", row[8])),
            )
            for row in rows[::step]
        ]
        start, source = time.process_time(), [SourceText(markdown, "")]
        passed = sum(not check(claim, source).objections for claim in claims)
        print(
            f"{len(claims):,} {label} rows against a {len(markdown) / 1e6:.1f} MB table:",
            f"{time.process_time() - start:.1f} s, {passed:,} pass",
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cases, papers, polarity, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--show", action="store_true", help="list each mistake")
    arguments = parser.parse_args()
    SHOW = arguments.show
    if not DATA.is_dir():
        sys.exit(f"Skipped: the papers and corpora are not at {DATA}.")
    for name in arguments.parts or parts:
        parts[name]()
