import os
import tracemalloc

import pytest

from biookf.operations.add import add
from biookf.operations.convert import Request, convert, prepare
from biookf.sources.jobs import Job, convert_all
from tests.sources.stand_ins import JATS, SENTENCE, Server, claim, folder, meta, png, text, zipped
from tests.support import bokf, files_of, git

FILES = {
    "big.md": f"# The big one\n\n{SENTENCE}\n",
    "small.md": "# Small\n",
    "figs/blot.png": png("blot"),
    ".DS_Store": "litter",
}


def run(kb, *words):
    return bokf("convert", *words, "--into", kb, "--json")


@pytest.mark.parametrize("packed", [False, True])
def test_each_member_is_a_source_and_images_join_the_largest(kb, tmp_path, packed):
    place = folder(tmp_path / "in", {"all.zip": zipped(FILES)} if packed else FILES)
    big, small = run(kb, place / "all.zip" if packed else place).json
    assert (big["title"], small["title"]) == ("The big one", "Small")
    assert "(figures/blot.png)" in text(kb, big)
    assert (kb.root / "raw" / big["source_id"] / "figures/blot.png").read_bytes() == png("blot")
    assert meta(kb, big)["original_filename"] == "big.md"
    assert not list(kb.root.glob(".bokf/scratch/*"))


def test_an_image_stays_with_the_paper_in_its_own_folder(kb, tmp_path):
    files = {"a/big.md": FILES["big.md"], "b/small.md": "# Small\n", "b/figs/x.png": png("x")}
    big, small = run(kb, folder(tmp_path / "in", files)).json
    assert "figures" not in meta(kb, big) and "figures/x.png" in text(kb, small)


def test_a_rerun_changes_nothing_and_loses_no_new_image(kb, tmp_path):
    place = folder(tmp_path / "in", FILES)
    run(kb, place)
    before = files_of(kb)
    assert [record["reused"] for record in run(kb, place).json] == [True, True]
    assert files_of(kb) == before
    folder(place, {"late.png": png("late")})
    assert [r["title"] for r in run(kb, place).json if not r["reused"]] == ["late"]


def test_bad_files_are_named_and_do_not_stop_the_others(kb, tmp_path):
    files = {"a/broken.docx": b"PK\x03\x04no", "bad.zip": b"no zip", "empty.txt": "", **FILES}
    place = folder(tmp_path / "in", files)
    os.mkfifo(place / "pipe.txt")
    (place / "gone.md").symlink_to("nowhere")
    (place / "a/loop").symlink_to(place)
    done = run(kb, place)
    assert done.code == 1 and len(done.json) == 2
    for name in ("a/broken.docx", "bad.zip", "empty.txt", "pipe.txt", "gone.md"):
        assert done.err.count(f"error: {place}/{name}: ") == 1


def test_an_endless_file_is_given_up_alone(tmp_path):
    os.mkfifo(endless := tmp_path / "endless.txt")
    lost, quick = convert_all([Job("endless.txt", endless), Job("b.md", b"# Quick")], timeout=5)
    assert lost.errors[0].startswith("endless.txt: the work took more than 5 seconds")
    assert quick.document.title == "Quick"


def test_a_bundle_inside_the_folder_is_not_converted_into_itself(kb):
    folder(kb.root.parent, {"note.md": "# Only this\n"})
    assert [record["title"] for record in run(kb, kb.root.parent).json] == ["Only this"]


def test_combined_makes_one_source_that_locates_each_file(kb, tmp_path):
    place = folder(tmp_path / "study", FILES | {"broken.docx": b"PK\x03\x04no"})
    done = run(kb, place, "--combined", "--title", "The study")
    (record,) = done.json
    assert done.code == 1 and "broken.docx" in done.err and record["title"] == "The study"
    for part in ("<!-- file big.md -->", SENTENCE, "# Small", "figures/blot.png"):
        assert part in text(kb, record)
    os.utime(place / "big.md", (0, 0))
    assert run(kb, place, "--combined").json[0]["reused"]


def test_combined_keeps_two_files_of_one_name(kb, tmp_path):
    place = folder(tmp_path / "in", {"a/n.md": "First words.", "b/n.md": "Second words."})
    (record,) = run(kb, place / "a/n.md", place / "b/n.md", "--combined").json
    assert "First words." in text(kb, record) and "Second words." in text(kb, record)


def test_a_title_is_for_one_source(kb, tmp_path):
    place = folder(tmp_path / "in", FILES)
    done = run(kb, place, "--title", "Mine")
    assert "--title was not used" in done.err and done.json[0]["title"] == "The big one"
    (record,) = run(kb, place / "small.md", "--title", "Mine").json
    assert meta(kb, record)["title"] == "Mine"


@pytest.mark.parametrize("there_already", [False, True])
def test_a_supplement_can_be_quoted_for_its_paper(kb, tmp_path, there_already):
    place = folder(tmp_path / "in", {"paper.md": "# The paper\n", "s1.txt": SENTENCE})
    bokf("ingest", place / "paper.md", "--into", kb)
    assert not add(kb, [claim()], source="The paper").ok
    if there_already:
        run(kb, place / "s1.txt")
    assert run(kb, place, "--supplement-of", "The paper").code == 0
    assert add(kb, [claim()], source="The paper").ok
    assert run(kb, place / "s1.txt", "--supplement-of", "No such paper").code == 2


def test_a_second_format_of_a_paper_is_noticed_and_shares_its_node(kb, tmp_path):
    page = '<html><head><meta name="citation_doi" content="10.5555/VELO.1"></head><p>Words.</p>'
    place = folder(tmp_path / "in", {"a.xml": JATS, "b.html": page})
    first, second = bokf("ingest", place, "--into", kb, "--json").json["sources"]
    assert meta(kb, second)["same_paper_as"] == first["source_id"]
    assert "same paper" in second["warnings"][0] and first["identifier"] == second["identifier"]


def test_a_raw_id_gives_a_converted_source_its_node(kb):
    (record,) = run(kb, "--text", SENTENCE).json
    for name in (record["source_id"], kb.root / "raw" / record["source_id"]):
        (again,) = bokf("ingest", name, "--into", kb, "--json").json["sources"]
        assert again["reused"] and again["identifier"] == SENTENCE.rstrip(".")
    assert not git(kb.root, "status", "--porcelain")
    assert run(kb, "absent-0123ab").code == run(kb, "absent.pdf").code == 2


def test_prepared_documents_wait_on_disk(kb, tmp_path):
    place = folder(tmp_path / "in", {f"{n}.txt": f"Number {n} here.\n" * 9000 for n in range(60)})
    tracemalloc.start()
    prepared = list(prepare(kb, Request([place])))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(prepared) == 60 and held < sum(f.stat().st_size for f in place.iterdir()) / 4


def test_what_a_killed_run_left_is_removed_but_not_what_another_still_needs(kb):
    waiting = list(prepare(kb, Request(text="Still wanted.")))
    folder(kb.root / ".bokf/scratch/killed", {"0": "left behind"})
    run(kb, "--text", SENTENCE)
    assert not (kb.root / ".bokf/scratch/killed").exists()
    assert waiting[0].files["source.md"].read_text() == "Still wanted.\n"


def test_a_scheduler_that_is_gone_is_an_error(kb):
    pytest.importorskip("distributed")
    with Server() as gone:
        address = gone.url.replace("http", "tcp")
    done = run(kb, "--text", SENTENCE, "--scheduler", address)
    assert done.code == 2 and f"No Dask scheduler answers at {address}" in done.err


def test_a_cluster_gives_the_same_sources(kb, tmp_path):
    distributed = pytest.importorskip("distributed")
    place = folder(tmp_path / "in", FILES | {"empty.txt": ""})
    settings = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **settings) as cluster:
        done = convert(kb, Request([place], scheduler=cluster.scheduler_address))
        assert any(
            cluster.get_client().run(lambda dask_worker: dask_worker.state.executed_count).values()
        )
    assert [record.title for record in done.sources] == ["The big one", "Small"]
    assert "empty.txt" in done.errors[0]
    assert bokf("verify", kb, "--deep").code == 0
