import pytest

from biookf.model import concept
from biookf.model import vocabulary as vocab
from biookf.model.names import name_key
from biookf.model.yaml_in import YamlError


def read(yaml, body=""):
    return concept.read(f"---\n{yaml}\n---\n{body}")


def edge(keys):
    return read(f"type: Gene\nidentifier: A\nedges:\n  - {{object: B, {keys}}}").node.edges[0]


def test_the_vocabulary_is_whole():
    assert (len(vocab.TYPES), len(vocab.PREDICATES)) == (28, 35)
    assert {t for p in vocab.PREDICATES.values() for t in p.subjects + p.objects} <= {*vocab.TYPES}


@pytest.mark.parametrize("name", ["007", "1e5", "2310009E13", "NO", "true", "1.10", "2020-01-02"])
def test_a_name_is_the_text_that_was_typed(name):
    node = read(f"type: Gene\nidentifier: {name}\nsynonyms: [{name}]").node
    assert node.names == [name, name]


def test_statistics_are_numbers_unless_that_would_change_them():
    assert edge("predicate: binds, p_value: 5e-8").data["p_value"] == 5e-8
    assert edge("predicate: binds, p_value: 1e-400").data["p_value"] == "1e-400"


@pytest.mark.parametrize("value", ["true", "yes", '"true"', "TRUE"])
def test_every_spelling_of_negated_negates(value):
    assert edge(f"predicate: treats, negated: {value}").predicate == "not_treats"


def test_inverses_turn_round_and_produces_does_not():
    assert str(edge("predicate: treated_by")) == "B treats A"
    assert str(edge("predicate: produces")) == "A catalyzes B"


def test_old_node_spellings_are_read():
    node = read("type: GenomicFeature\ntitle: E\nid: SO:1\nx_kind: enhancer\nprovided_by: P").node
    assert (node.type, node.identifier, node.xref) == ("SequenceFeature", "E", ["SO:1"])
    assert (node.subtype, node.extra, str(node.edges[0])) == ("enhancer", {}, "E reported_in P")


def test_bom_crlf_and_an_unquoted_colon_are_read():
    text = "\ufeff---\r\ntype: Study\r\nidentifier: T\r\ndescription: Trial: phase 3\r\n...\r\nHi"
    node = concept.read(text).node
    assert (node.description, node.body) == ("Trial: phase 3", "Hi")


def test_inline_edges_span_lines_and_skip_code():
    body = "`[[is_a:: X]]`\n[[Also]] [[treats:: Disease\nB | note=a; b; p_value=1e-3]]"
    (found,) = read("type: Gene\nidentifier: A", body).node.edges
    assert (found.object, found.line) == ("Disease B", 6)
    assert found.data == {"note": "a; b", "p_value": 0.001}


def test_malformed_edges_are_kept_with_their_lines():
    found = read("type: Gene\nidentifier: A\nedges:\n  - object: B\n  - just words")
    assert [line for line, _ in found.malformed] == [5, 6]


@pytest.mark.parametrize(
    ("yaml", "line"), [("type: Gene\nidentifier: A\ntype: Food", 4), ("a: b\nc: [", 3), ("a: b", 2)]
)
def test_unreadable_frontmatter_is_located(yaml, line):
    with pytest.raises(YamlError) as error:
        read(yaml)
    assert error.value.line == line


def test_name_keys_ignore_spelling_but_not_meaning():
    same = [("IL6", "il 6"), ("IL-6", "IL6"), ("TNF-α", "TNF alpha"), ("Sjögren", "sjogren")]
    apart = [("CD4+", "CD4-"), ("CD4-", "CD4"), ("1,2-diol", "12-diol"), ("TNF-α", "TNF-β")]
    assert all(name_key(a) == name_key(b) for a, b in same)
    assert all(name_key(a) != name_key(b) for a, b in apart)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    ["note: |-\n  Results: A: B", "note: 'See\n  Results: A: B'", "note:\n- >-\n  Results: A: B"],
)
def test_quoting_a_colon_leaves_the_lines_of_other_values(text, newline):
    yaml = f"type: Gene\nidentifier: A\n{text}\ndescription: Trial: phase 3"
    node = read(yaml.replace("\n", newline)).node
    assert node.note.removeprefix("See ") == "Results: A: B"
    assert node.description == "Trial: phase 3"


@pytest.mark.parametrize("mark", "\x85\u2028\u2029")
def test_only_yaml_1_1_ends_a_line_at_a_unicode_separator(mark):
    found = read(f"type: Gene\nidentifier: A\nnote: a{mark}b\nlot: 7")
    assert (found.node.note, found.document.line_of(["lot"])) == (f"a{mark}b", 5)


@pytest.mark.parametrize(
    "text",
    [
        "[[treats:: B | primary_source=C]",
        "[[treats:: B | p_value=0.9; p_value=0.1]]",
        "[[treats:: B | object=C]]",
    ],
)
def test_a_garbled_inline_edge_is_reported_and_hides_no_other(text):
    found = read("type: Gene\nidentifier: A", f"{text}\n\n[[binds:: D]]")
    assert [line for line, _ in found.malformed] == [5]
    assert [edge.object for edge in found.node.edges] == ["D"]


@pytest.mark.parametrize(
    "code", ["```x``` is no fence", "````\n```\n[[treats:: B]]\n```\n````", "~~~\n[[a:: B\n~~~"]
)
def test_code_ends_where_markdown_ends_it(code):
    found = read("type: Gene\nidentifier: A", f"{code}\n\n[[associated with:: D]]")
    assert ([edge.object for edge in found.node.edges], found.malformed) == (["D"], [])


def test_long_runs_of_spaces_are_read_in_one_pass():
    gap = " " * 300_000
    node = read(f"type: Gene\nidentifier: A\nnote: a: b{gap}c", f"::[[{gap}").node
    assert node.note == f"a: b{gap}c"
