"""Each rule has a case that breaks it, in a bundle that is otherwise clean."""

import pytest

from biookf.operations.bundle import Bundle
from biookf.operations.fix import fix
from biookf.operations.verify import lint, rules
from tests.support import EXAMPLE, edge, write_node

TEXT = "Drug lowered Ache (odds ratio 0.5). Drug did not prevent Ache.\n\nThe sky was blue.\n"
CITED = edge("reported_in", "Paper")
META = "raw/s/meta.yaml"


def drug(*edges, **keys):
    return {"node": ("Molecule", "Drug", [*edges, CITED], keys)}


def treats(**keys):
    return drug(edge("treats", "Ache", **{"source": "Database", **keys}))


def quoted(quote, **keys):
    return treats(source="Paper", supporting_text=quote, **keys)


def node(kind, name, *edges, **keys):
    return {"node": (kind, name, edges, keys)}


def page(yaml, path="knowledge/x.md"):
    return {path: f"---\ntype: Study\nidentifier: Database 2\n{yaml}\n---\n"}


def source(meta, text="Some words."):
    return {META: meta, "raw/s/source.md": text}


CASES = {
    "parse": {"knowledge/x.md": "no frontmatter"},
    "identifier.duplicate": {"knowledge/x.md": "---\ntype: Disease\nidentifier: Ache\n---\n"},
    "type.invalid": node("Protein", "P", CITED),
    "predicate.invalid": drug(edge("cures", "Ache", "Database")),
    "edge.not_negatable": drug(edge("is_a", "Drug", "Database", negated=True)),
    "edge.missing_knowledge_level": treats(knowledge_level=None),
    "edge.invalid_knowledge_level": treats(knowledge_level="hunch"),
    "edge.missing_agent_type": treats(agent_type=None),
    "edge.invalid_agent_type": treats(agent_type="llm"),
    "edge.missing_primary_source": treats(source=None),
    "edge.primary_source_unresolved": treats(source="Nowhere"),
    "edge.primary_source_not_source": treats(source="Ache"),
    "edge.primary_source_not_provided": treats(source="not_provided"),
    "edge.malformed": drug({"object": "Ache"}),
    "raw.modified": source("text_sha256: abc"),
    "evidence.not_found": quoted("Drug abolished Ache"),
    "evidence.number_not_found": quoted("Drug lowered Ache (odds ratio 0.5)", effect_size=0.4),
    "evidence.number_not_in_source": treats(source="Paper", effect_size=0.4),
    "evidence.polarity": quoted("Drug did not prevent Ache"),
    "evidence.entity_not_mentioned": quoted("The sky was blue"),
    "evidence.unchecked": treats(supporting_text="Drug lowered Ache"),
    "evidence.missing": treats(source="Paper"),
    "identifier.opaque": node("Disease", "MONDO:0005015", CITED),
    "value.as_identifier": node("Phenotype", "183 cm", CITED),
    "type.path_mismatch": page("", "knowledge/gene/x.md"),
    "other.missing_note": node("Other", "Thing", CITED),
    "node.no_reported_in": node("Gene", "G", edge("associated_with", "Ache", "Database")),
    "node.orphan": node("Study", "Alone", xref=["X:1"]),
    "node.possible_duplicate": node("Disease", "Pain", CITED, xref=["mondo:0000001"]),
    "index.stale": {"index.md": "# Empty"},
    "edge.duplicate": drug(CITED),
    "edge.object_unresolved": drug(edge("binds", "Nothing", "Database")),
    "edge.range": drug(edge("treats", "Database", "Database")),
    "edge.atypical": drug(edge("binds", "Ache", "Database")),
    "edge.stat_ci": treats(ci_lower=2, ci_upper=1),
    "edge.stat_pvalue": treats(p_value=5),
    "edge.stat_inconsistent": treats(odds_ratio=3, ci_lower=1.1, ci_upper=2),
    "edge.invalid_value": treats(direction="up"),
    "edge.contradiction": drug(
        edge("treats", "Ache", "Database"), edge("not_treats", "Ache", "Database")
    ),
    "edge.missing_direction": drug(edge("regulates", "Drug", "Database")),
    "source.unanchored": node("Study", "Trial", CITED),
    "source.raw_missing_file": node("Study", "Trial", raw_source=["raw/gone.md"]),
    "source.needs_conversion": source("id: s", "<!-- bokf:needs-conversion -->\n"),
    "source.figure_unnamed": source("figures: [{file: figures/fig-001.png, provisional: true}]"),
    "source.figure_undescribed": source("figures: [{file: figures/a.png, described: false}]"),
    "source.low_coverage": source("id: s") | {"raw/s/original.pdf": "PDF"},
    "source.not_scholarly": source("credibility: {tier: web}"),
    "source.retracted": source("credibility: {tier: peer_reviewed, retracted: true}"),
    "subtype.missing": drug(subtype=None),
    "subtype.similar": node("Disease", "Pain", CITED, subtype="Kinds"),
    "predicate.inverse": node("Disease", "Pain", CITED, edge("treated_by", "Drug", "Database")),
    "xref.invalid": drug(xref=["CHEBI 15377"]),
    "xref.type_mismatch": drug(xref=["MONDO:0000002"]),
    "key.misspelled": treats(p_valeu=0.1),
    "yaml.unquoted": page("description: Trial: phase 3"),
    "spelling.old": page("study_kind: rct"),
}


@pytest.fixture
def clean(tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/paper.md").write_text(TEXT)
    bundle = Bundle(tmp_path)
    write_node(bundle, "Publication", "Paper", subtype="kind", raw_source=["raw/paper.md"])
    write_node(bundle, "Dataset", "Database", CITED, subtype="kind", xref=["infores:db"])
    write_node(bundle, "Disease", "Ache", CITED, subtype="kind", xref=["MONDO:0000001"])
    write_node(bundle, "Molecule", "Drug", CITED, subtype="kind")
    return bundle


def found(bundle, case):
    for path, content in case.items():
        if path == "node":
            kind, name, edges, keys = content
            write_node(bundle, kind, name, *edges, **{"subtype": "kind", **keys})
        else:
            (bundle.root / path).parent.mkdir(exist_ok=True)
            pdf = content == "PDF" and (EXAMPLE / "paper.pdf").read_bytes()
            (bundle.root / path).write_bytes(pdf or content.encode())
    return lint(bundle).findings


def test_every_rule_has_a_case():
    assert {rule.name for rule in rules() if not rule.name.startswith("workflow.")} == set(CASES)


@pytest.mark.parametrize("rule", CASES)
def test_a_rule_fires_with_a_remedy(clean, rule):
    (finding, *_) = [finding for finding in found(clean, CASES[rule]) if finding.rule == rule]
    assert finding.hint


@pytest.mark.parametrize(
    "case",
    [
        {},
        quoted("Drug lowered Ache (odds ratio 0.5)", odds_ratio=0.5),
        node("Variant", "HLA-B*57:01", CITED),
        node("Molecule", "5-HT", CITED),
        treats(source="infores:db"),
        treats(source="infores:implied"),
        treats(p_value="<0.001", frequency="common", mechanism="unknown"),
        drug(
            edge("treats", "Ache", "Database", qualifiers={"age_group": "adults"}),
            edge("not_treats", "Ache", "Database", qualifiers={"age_group": "children"}),
        ),
    ],
)
def test_what_is_right_draws_no_finding(clean, case):
    assert found(clean, case) == []


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {"negated": True}),
        ({"direction": "increased"}, {"direction": "decreased"}),
        (
            {"odds_ratio": 2, "ci_lower": 1.5, "ci_upper": 3},
            {"odds_ratio": 0.5, "ci_lower": 0.3, "ci_upper": 0.8},
        ),
    ],
)
def test_a_contradiction_is_seen_from_either_end(clean, ours, theirs):
    found(clean, drug(edge("associated_with", "Ache", "Database", **ours)))
    other = node("Disease", "Ache", CITED, edge("associated_with", "Drug", "Database", **theirs))
    assert [finding.rule for finding in found(clean, other)][:1] == ["edge.contradiction"]


def test_a_name_cut_by_a_hash_is_pointed_out(clean):
    findings = found(clean, {"knowledge/x.md": "---\ntype: Study\nidentifier: Clone #3\n---\n"})
    assert [(f.line, "#3" in f.message) for f in findings if f.rule == "yaml.unquoted"] == [
        (3, True)
    ]


@pytest.mark.parametrize(
    ("case", "rule"),
    [
        (quoted("Drug lowered Ache", mean_difference=7), "evidence.number_not_found"),
        (quoted("Drug lowered Ache", effect_size="x2"), "evidence.number_not_found"),
        (quoted("Drug lowered Ache", sample_size="[40]"), "evidence.number_not_found"),
        (quoted("Drug lowered Ache", HR=0.2), "key.misspelled"),
        (quoted("Drug lowered Ache", ci=[0.1, 0.3]), "key.misspelled"),
        (quoted("Drug lowered Ache", stats={"p_value": 0.2}), "key.misspelled"),
        (treats(quote="Drug abolished Ache"), "key.misspelled"),
        (drug(supporting_text="Drug abolished Ache"), "key.misspelled"),
        (drug(relations=[edge("treats", "Ache")]), "key.misspelled"),
        (treats(source="Paper", figure="raw/paper.md"), "evidence.missing"),
    ],
)
def test_evidence_under_another_key_does_not_pass_unseen(clean, case, rule):
    assert [finding.rule for finding in found(clean, case)] == [rule]


def test_a_synonym_cut_by_a_hash_is_pointed_out(clean):
    findings = found(clean, page("synonyms:\n  - Clone #3\n  - Clone 4 #checked"))
    assert [f.line for f in findings if f.rule == "yaml.unquoted"] == [5]


def test_fixing_two_copies_of_an_inverse_edge_moves_one(clean):
    inverse = edge("treated_by", "Drug", "Database")
    found(clean, node("Disease", "Pain", CITED, inverse, inverse))
    fix(clean)
    assert lint(clean).findings == []
