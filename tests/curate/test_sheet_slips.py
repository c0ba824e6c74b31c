"""Sheets in which a value could be lost, misread or left unchecked."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biookf.curate.rows import BadRow, read_row
from biookf.curate.sheet import read_sheet
from biookf.model import concept, frontmatter
from biookf.model.errors import InvalidInput

TRIPLE = {"subject": "A", "predicate": "treats", "object": "B"}
ORIGIN = concept.provenance("Paper", "observation", "manual_agent")


def keys(**cells):
    data = read_row(TRIPLE | cells, ORIGIN).edge.data
    return {key: value for key, value in data.items() if key not in ORIGIN}


def rows(tmp_path, text):
    (tmp_path / "claims.json").write_text(text)
    return [row.values for row in read_sheet(tmp_path / "claims.json")]


def test_the_headings_of_a_results_table_become_statistics():
    cells = {"HR": "０．８５", "95% CI": "(0·76–0·94)", "N": "4,116", "SE": "#N/A"}
    bounds = {"ci_lower": 0.76, "ci_upper": 0.94}
    assert keys(**cells) == {"hazard_ratio": 0.85, "sample_size": 4116, **bounds}


@pytest.mark.parametrize("cell", ["-0.5 to -0.1", "-0.5--0.1", "[−0.5, −0.1]", "-0,5; -0,1"])
def test_an_interval_in_one_cell_keeps_its_signs(cell):
    assert keys(CI=cell) == {"ci_lower": -0.5, "ci_upper": -0.1}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"quote": "one", "supporting_text": "another"}, "twice"),
        ({"object": ["B", "C"]}, "several objects"),
        ({"object": "N/A"}, "no object"),
        ({"object": "B\0"}, "control character"),
        ({"p_value": "#DIV/0!"}, "spreadsheet error"),
        ({"CI": "wide"}, "interval"),
        ({"CI": "1-2", "ci_lower": "3"}, "interval"),
    ],
)
def test_a_row_that_would_be_misread_is_refused(cells, cause):
    with pytest.raises(BadRow, match=cause):
        keys(**cells)


def test_a_key_twice_in_json_is_refused(tmp_path):
    with pytest.raises(InvalidInput, match="'object' twice"):
        rows(tmp_path, '[{"object": "B", "object": "C"}]')


def test_json_numbers_stay_numbers_unless_that_would_alter_them(tmp_path):
    text = '[{"dose": 1.5, "object": 2310009E13, "p_value": 1e-400}]'
    assert rows(tmp_path, text) == [{"dose": 1.5, "object": "2310009E13", "p_value": "1e-400"}]


def test_a_column_beside_the_list_holds_for_claims_without_their_own(tmp_path):
    text = json.dumps({"source": "X", "total": 2, "claims": [TRIPLE, {"primary_source": "Y"}]})
    assert rows(tmp_path, text) == [TRIPLE | {"source": "X"}, {"primary_source": "Y"}]


pieces = st.sampled_from([*"10,.e-−< %²[]{}:;", "000", "9" * 30, "e999", "×10"])
cells = st.lists(pieces, min_size=1, max_size=5).map("".join) | st.just(10**400)


@given(st.sampled_from(["p_value", "sample_size", "CI", "confidence_score"]), cells)
def test_any_number_is_refused_or_is_the_same_claim_once_written(key, cell):
    try:
        edge = read_row(TRIPLE | {key: cell}, ORIGIN).edge
    except BadRow:
        return
    text = frontmatter.compose(
        {"type": "Gene", "identifier": "A", "edges": [edge.as_mapping()]}, ""
    )
    assert concept.read(text).node.edges[0].id == edge.id
