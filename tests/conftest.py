import os

import pytest
from hypothesis import HealthCheck, settings

from biookf.operations.bases import scaffold
from biookf.operations.convert import Request
from biookf.operations.ingest import ingest
from tests.support import EXAMPLE

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_git_identity():
    """As on a new machine: git knows no name, and none of the developer's settings apply."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in [name for name in os.environ if name.startswith("GIT_")]:
            patch.delenv(variable)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture(autouse=True)
def own_registry(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BIOOKF_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))


@pytest.fixture
def kb(tmp_path):
    """An empty, committed bundle, under a path with a space."""
    return scaffold(tmp_path / "my kb", "Test base", register=False)


@pytest.fixture
def example(kb):
    """The example paper with its claims, committed."""
    done = ingest(kb, Request([EXAMPLE / "paper.pdf"]), EXAMPLE / "claims.csv")
    assert done.ok
    return kb
