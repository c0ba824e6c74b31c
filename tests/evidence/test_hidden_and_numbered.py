import pytest

from biookf.evidence.check import check
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Assertion


def test_struck_out_words_are_not_the_sources_own():
    text = SourceText("The dose was ~~5 mg daily~~ 8 mg daily.", "source.md")
    assert text.find("dose was 5 mg daily") is None
    assert text.find("dose was 8 mg daily")


@pytest.mark.parametrize("name", ["NKX2-1", "2,4-D"])
def test_a_name_with_two_numbers_in_a_row_is_seen(name):
    claim = Assertion((name,), "binds", ("DNA",), (f"{name} binds DNA well",))
    assert check(claim, [SourceText(f"So {name} binds DNA well.", "source.md")]).objections == []
