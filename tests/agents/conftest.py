import shutil

import pytest

from biookf.mcp_server.server import build
from biookf.operations.bases import scaffold
from biookf.operations.bundle import Bundle
from biookf.operations.convert import Request
from biookf.operations.ingest import ingest
from tests.agents.client import connected
from tests.support import EXAMPLE


@pytest.fixture(scope="session")
def agent():
    """A client of a server in this process; test_process.py starts the real one."""
    with connected(build()) as client:
        yield client


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    bundle = scaffold(tmp_path_factory.mktemp("pristine") / "kb", "Test base", register=False)
    assert ingest(bundle, Request([EXAMPLE / "paper.pdf"]), EXAMPLE / "claims.csv").ok
    return bundle


@pytest.fixture
def example(pristine, tmp_path):
    """A copy, which is quicker than converting the paper for each test."""
    return Bundle(shutil.copytree(pristine.root, tmp_path / "my kb"))
