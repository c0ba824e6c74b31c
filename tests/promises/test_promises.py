"""What a release promised, later ones keep."""

import shutil

import pytest

import biookf
from tests.promises import interface
from tests.support import EXAMPLE, bokf, files_of


def test_the_interface_only_grows(tmp_path):
    current, promised = interface.current(tmp_path), interface.promised()
    assert sorted(promised - current) == [], "a released interface is broken"
    assert sorted(current - promised) == [], "run `python -m tests.promises.interface`"


@pytest.fixture
def old(tmp_path):
    return biookf.Bundle(shutil.copytree(interface.PROMISES / "bundle-0.1", tmp_path / "kb"))


def test_a_bundle_of_release_0_1_opens_whole(old):
    before = files_of(old)
    done = biookf.verify(old, require_evidence=True)
    assert done.ok
    totals = done.report.evidence
    assert (totals.claims, totals.found, totals.reviewed, totals.not_extracted) == (9, 9, 1, 1)
    assert biookf.get(old, "Velmarimab").edges[0].id == "177b7018826cc7"
    assert files_of(old) == before


def test_a_bundle_of_release_0_1_takes_new_work_and_knows_its_old_work(old):
    again = biookf.ingest(old, EXAMPLE / "paper.pdf", EXAMPLE / "claims.csv")
    assert (again.claims.counts["present"], again.commit) == (7, None)
    assert bokf("rename", old, "Fatigue", "Tiredness").code == 0
    assert biookf.verify(old, "ingest").ok


def test_the_converters_version_is_raised_whenever_their_text_changes(old):
    (folder,) = old.root.glob("raw/velmarimab-*")
    shutil.copy(EXAMPLE / "paper.pdf", folder / "original.pdf")
    assert biookf.verify(old, deep=True).ok
