import yaml
from hypothesis import given
from hypothesis import strategies as st

from biookf.model import concept, inline, yaml_in, yaml_out
from biookf.model.page import Page
from biookf.model.yaml_edit import rewrite

TEXT = """\
---
# curated by hand
type: Molecule   # not a class
identifier: 'Drüg 𝛼'
lot: 007
synonyms: [DRA-101,   "A"]
edges:
- predicate: treats   # firm
  object: Disease B
  supporting_text: |
    two
    lines

# an afterthought
- {predicate: binds, object: C}
tags:
  - x
---
It [[causes:: Rash |
  primary_source=Trial; p_value=0.01]] at times.
"""


def edited(text, change):
    page = Page(text, "a.md")
    change(page, page.node.edges)
    return page.text()


def test_an_untouched_page_keeps_every_byte():
    assert edited(TEXT, lambda *_: None) == TEXT


def test_adding_an_edge_only_adds_lines_in_the_files_own_style():
    text = "\ufeff" + TEXT.replace("\n", "\r\n")
    new = edited(text, lambda page, _: page.add_edge({"predicate": "is_a", "object": "NO"}))
    assert new == text.replace("tags:", '- predicate: is_a\r\n  object: "NO"\r\ntags:')


def test_a_changed_value_keeps_the_comment_beside_it():
    new = edited(TEXT, lambda page, edges: page.update_edge(edges[0], {"predicate": "prevents"}))
    assert new == TEXT.replace("predicate: treats", "predicate: prevents")


def test_lists_grow_in_place():
    def change(page, edges):
        page.extend("synonyms", ["A", "b, c"])
        page.extend("tags", ["z"])
        page.update_edge(edges[1], {"p_value": 5e-8})

    expected = TEXT.replace('"A"]', '"A", "b, c"]').replace("- x\n", "- x\n  - z\n")
    assert edited(TEXT, change) == expected.replace("C}", "C, p_value: 5.0e-08}")


def test_removing_an_edge_leaves_its_neighbours():
    new = edited(TEXT, lambda page, edges: page.remove_edge(edges[0]))
    assert new == TEXT[: TEXT.index("- predicate")] + TEXT[TEXT.index("\n# an after") :]


def test_inline_edges_are_edited_where_they_stand():
    new = edited(TEXT, lambda page, edges: page.update_edge(edges[2], {"object": "Hives"}))
    assert new.endswith("It [[causes:: Hives | primary_source=Trial; p_value=0.01]] at times.\n")
    assert edited(TEXT, lambda page, e: page.remove_edge(e[2])).endswith("It Rash at times.\n")


def test_an_inline_edge_that_cannot_stay_inline_moves_to_the_frontmatter():
    new = edited(TEXT, lambda page, edges: page.update_edge(edges[2], {"object": "a|b"}))
    assert [(e.object, e.section) for e in concept.read(new).node.edges][2:] == [("a|b", "edges")]


def test_editing_one_use_of_an_anchor_leaves_the_other():
    new = rewrite("# why\na: &x {k: v}\nb: *x\n", {"a": {"k": "w"}, "b": {"k": "v"}})
    assert yaml_in.load(new) == {"a": {"k": "w"}, "b": {"k": "v"}}
    assert "# why" in new


texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=8) | st.sampled_from(
    ["no", "007", "1e5", "a: b", "a #b", "- a", "", "~", "a:", "2020-01-01", "nan", "inf"]
)
scalars = texts | st.integers(-999, 999) | st.floats(-1e17, 1e17) | st.booleans() | st.none()
keys = st.sampled_from(["a", "b", "c", "d"])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner), max_leaves=12
)
mappings = st.dictionaries(keys, values, min_size=1)


@given(mappings)
def test_what_is_written_reads_back_the_same_in_both_yaml_versions(data):
    text = yaml_out.dump(data)
    assert yaml_in.load(text) == data == yaml.safe_load(text)


@given(mappings, mappings, st.sampled_from([False, True, None]), st.sampled_from(["\n", "\r\n"]))
def test_any_edit_of_any_style_gives_the_new_data(old, new, flow, newline):
    text = yaml.safe_dump(old, default_flow_style=flow, line_break=newline)
    assert yaml_in.load(rewrite(text, new, newline)) == new


@given(st.text('[]:|;= "\\`ab\n', max_size=30))
def test_any_inline_text_is_read_or_reported(noise):
    for match in inline.find(f"[[treats:: B | {noise}]]"):
        entry = inline.read(match)
        assert entry == match[0] or "object" in entry


def test_an_unclosed_inline_edge_does_not_shift_the_edit_of_the_next():
    text = "---\ntype: Gene\nidentifier: A\n---\n[[binds:: B\n\n[[binds:: C]]\n"
    changed = edited(text, lambda page, edges: page.update_edge(edges[0], {"object": "D"}))
    assert changed == text.replace("C]]", "D]]")


def test_a_unicode_line_separator_costs_no_comment():
    text = "---\ntype: Gene  # sure\nidentifier: A\nnote: a\u2028b\n---\n"
    changed = edited(text, lambda page, _: page.set("subtype", "x"))
    assert changed == text.replace("b\n", "b\nsubtype: x\n")


def test_a_block_that_keeps_its_blank_lines_keeps_them_through_an_edit():
    text = "---\ntype: Gene  # sure\nidentifier: A\nnote: |+\n  a\n\n---\n"
    changed = edited(text, lambda page, _: page.set("subtype", "x"))
    assert changed == text.replace("\n\n", "\n\nsubtype: x\n")


def test_a_renamed_key_keeps_its_value_and_comment_as_typed():
    changed = edited(TEXT, lambda page, _: page.rename_key("type", "kind"))
    assert changed == TEXT.replace("type:", "kind:")
