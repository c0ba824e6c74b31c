import pytest

from biookf.operations.bundle import Bundle
from tests.support import write_node


def _bundle(folder):
    """Not scaffolded, which spares the tests that only plan a git repository."""
    (folder / "knowledge").mkdir(parents=True)
    bundle = Bundle(folder)
    write_node(bundle, "Publication", "Paper", xref=["PMID:1"])
    return bundle


@pytest.fixture
def main(tmp_path):
    return _bundle(tmp_path / "main kb")


@pytest.fixture
def other(tmp_path):
    return _bundle(tmp_path / "other")
