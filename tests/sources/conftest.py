"""A loopback server stands in for every service and web site."""

import os

import pytest

from biookf.sources.network import client
from tests.sources.stand_ins import Server


@pytest.fixture(autouse=True)
def server(monkeypatch):
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    with Server() as running:
        for service in ("CROSSREF", "EUROPEPMC", "OPENALEX", "PUBMED"):
            monkeypatch.setenv(f"BIOOKF_{service}_URL", f"{running.url}/{service.lower()}")
        monkeypatch.setattr(client, "INTERVAL", 0.001)
        monkeypatch.setattr(client, "BACKOFF", (0.01, 0.01, 0.01))
        yield running
