"""A bundle to look at: five short papers and their claims. All of its science is made up.

`python -m tests.studio.showcase FOLDER` builds it.
"""

import sys
import tempfile
from html import escape
from pathlib import Path

import pymupdf

from biookf.operations.bases import scaffold
from biookf.operations.convert import Request
from biookf.operations.ingest import ingest

NODES = {
    "Molecule": "Velmarimab, Tovacitinib, Interleukin-6, STAT3, JAK1, Butyrate, Claudin-2, "
    "Mesalazine",
    "MolecularClass": "JAK inhibitors",
    "Gene": "IL6R, MUC2, NOD2",
    "Variant": "IL6R D358A, NOD2 R702W",
    "Disease": "Ulcerative colitis, Colorectal cancer",
    "Phenotype": "Fatigue, Rectal bleeding, Neutropenia, Anaemia",
    "BiologicalPathway": "Th17 differentiation, Mucosal healing, Barrier function",
    "CellType": "Goblet cells, Macrophages",
    "Anatomy": "Colonic mucosa",
    "Organism": "Roseburia velox",
    "BiomedicalMeasure": "Faecal calprotectin",
    "MethodOrProcedure": "Colonoscopy",
    "Food": "Dietary fibre",
    "Exposure": "Smoking",
}
TYPES = {name: kind for kind, names in NODES.items() for name in names.split(", ")}
TRIAL = "VELVET-1: velmarimab for relapse in ulcerative colitis"

# Subject, predicate, object, the verb of the paper's sentence, and perhaps a ratio with its
# interval and the sample size.
PAPERS = {
    TRIAL: """
        Velmarimab|treats|Ulcerative colitis|reduced the risk of relapse in|0.62 0.48 0.81 612
        Velmarimab|binds|Interleukin-6|binds with high affinity to
        Velmarimab|not_treats|Fatigue|did not improve
        Velmarimab|treats|Rectal bleeding|shortened episodes of
        Velmarimab|causes|Neutropenia|caused transient
        Faecal calprotectin|measures|Ulcerative colitis|tracked the activity of
        Colonoscopy|measures|Mucosal healing|was used to grade
        Ulcerative colitis|has_phenotype|Rectal bleeding|most often presented with
        Ulcerative colitis|has_phenotype|Fatigue|was accompanied by""",
    "VELVET-2: two years of maintenance therapy": """
        Velmarimab|treats|Ulcerative colitis|lowered the rate of relapse in|0.71 0.59 0.86 1140
        Mesalazine|treats|Ulcerative colitis|maintained remission of
        Velmarimab|regulates|Mucosal healing|increased
        Tovacitinib|treats|Ulcerative colitis|induced remission of
        Tovacitinib|member_of|JAK inhibitors|is one of the
        Tovacitinib|binds|JAK1|binds selectively to
        Ulcerative colitis|has_phenotype|Anaemia|was complicated by""",
    "Relapse in the Northmere registry": """
        Velmarimab|not_treats|Ulcerative colitis|did not delay relapse in|0.94 0.72 1.23 388
        Smoking|associated_with|Ulcerative colitis|was associated with the course of
        Ulcerative colitis|predisposes_to|Colorectal cancer|raised the risk of|1.71 1.24 2.36 388
        Mesalazine|prevents|Colorectal cancer|protected against
        IL6R D358A|affects_response_to|Velmarimab|weakened the response to
        IL6R D358A|located_in|IL6R|lies in the ninth exon of
        NOD2 R702W|not_associated_with|Ulcerative colitis|was not associated with
        NOD2 R702W|located_in|NOD2|lies in""",
    "Interleukin-6 signalling in the inflamed colon": """
        Velmarimab|treats|Ulcerative colitis|prolonged remission of|0.55 0.33 0.92 146
        Interleukin-6|regulates|JAK1|increased the activity of
        JAK1|regulates|STAT3|increased the phosphorylation of
        STAT3|participates_in|Th17 differentiation|drives
        Th17 differentiation|causes|Ulcerative colitis|sustains
        Interleukin-6|expressed_in|Macrophages|was increased in
        Interleukin-6|interacts_with|IL6R|interacts with the product of
        Interleukin-6|regulates|Claudin-2|increased the abundance of
        NOD2|expressed_in|Macrophages|was increased in
        Claudin-2|participates_in|Barrier function|takes part in""",
    "Fibre, butyrate and the mucus layer": """
        Dietary fibre|associated_with|Roseburia velox|was associated with the abundance of
        Butyrate|derives_from|Roseburia velox|is made by
        Butyrate|regulates|MUC2|increased the expression of
        Butyrate|regulates|Barrier function|increased
        MUC2|expressed_in|Goblet cells|was increased in
        Goblet cells|located_in|Colonic mucosa|line the
        Ulcerative colitis|located_in|Colonic mucosa|is confined to the
        Dietary fibre|prevents|Colorectal cancer|protected against""",
}
BEFORE = (
    "Participants were enrolled at twelve centres and followed under one protocol. Outcomes were "
    "read centrally by assessors who were unaware of the assignment, and the analysis plan was "
    "fixed before the data were unlocked. "
)
AFTER = " The result held in each of the planned sensitivity analyses."


def build(folder, papers=PAPERS):
    bundle = scaffold(folder, "Velmarimab in ulcerative colitis", register=False)
    with tempfile.TemporaryDirectory() as scratch:
        for title, lines in papers.items():
            claims = [claim(*line.strip().split("|")) for line in lines.strip().splitlines()]
            file = Path(scratch, "paper.pdf")
            file.write_bytes(paper(title, [row["supporting_text"] for row in claims]))
            done = ingest(bundle, Request([file]), claims, agent_type="text_mining_agent")
            assert done.ok, done.as_json()["claims"]
    return bundle


def claim(subject, predicate, target, verb, numbers=""):
    named = target if any(map(str.isupper, target[1:])) or " velox" in target else target.lower()
    row = {"subject": subject, "predicate": predicate, "object": target}
    row |= {"subject_type": TYPES[subject], "object_type": TYPES[target]}
    row |= {"knowledge_level": "observation", "supporting_text": f"{subject} {verb} {named}"}
    if "increased" in verb:
        row["direction"] = "increased"
    if numbers:
        ratio, lower, upper, size = numbers.split()
        row["supporting_text"] += f" (hazard ratio {ratio}, 95% CI {lower} to {upper}; n = {size})"
        row |= {"knowledge_level": "statistical_association", "effect_metric": "hazard_ratio"}
        row |= {"effect_size": ratio, "ci_lower": lower, "ci_upper": upper, "sample_size": size}
    return row


def paper(title, findings):
    others = " ".join(f"{sentence}." for sentence in findings[1:])
    pages = (
        f"<h1>{escape(title)}</h1><p><i>An invented paper, for showing software.</i></p>"
        f"<h2>Background</h2><p>{BEFORE}</p>",
        f"<h2>Methods</h2><p>{BEFORE}</p><h2>Results</h2><p>Follow-up was complete for nearly all "
        f"participants, and the groups were alike at baseline. {findings[0]}.{AFTER}</p>"
        f"<p>{others}</p><h2>Discussion</h2><p>Longer studies in wider populations should show "
        "whether these findings last, and for whom they matter most.</p>",
    )
    with pymupdf.open() as pdf:
        for text in pages:
            page = pdf.new_page(width=420, height=595)
            page.insert_htmlbox(page.rect + (40, 40, -40, -40), text, css="p {font-size: 10px}")  # noqa: RUF005
        pdf.set_metadata({"title": title})
        return pdf.tobytes()


if __name__ == "__main__":
    build(sys.argv[1])
