"""What happens to a source after it is in: named figures, the deep check, reconversion."""

import pytest

from biookf.operations.add import add
from biookf.sources.deep import compare_with_originals
from biookf.store.changes import sha256
from tests.sources.stand_ins import SENTENCE, claim, folder, meta, png, text
from tests.support import bokf, edge, files_of, git, replace_in, write_node

FILES = {"paper.md": f"# The paper\n\n{SENTENCE}\n", "1.png": png("1"), "2.png": png("2")}


@pytest.fixture
def record(kb, tmp_path):
    return bokf("ingest", folder(tmp_path / "in", FILES), "--into", kb, "--json").json["sources"][0]


def name(kb, record, figure, called, *options):
    words = ("--source", record["source_id"], "--figure", figure, "--as", called, *options)
    return bokf("name-figure", kb, *words, "--json")


def deep(kb):
    with kb.graph() as graph:
        return compare_with_originals(graph)


def edit_with_seal(kb, record, old, new):
    """Also what an older converter would have left."""
    file, seal = kb.root / record["source_md_path"], meta(kb, record)["text_sha256"]
    replace_in(file, old, new)
    replace_in(kb.root / record["meta_path"], seal, sha256(file))


def test_figures_get_distinct_names_and_the_seal_holds(kb, record):
    assert name(kb, record, "1.png", "TNF-α").json == {
        "source": record["source_id"],
        "figure": "figures/tnf-alpha.png",
    }
    assert name(kb, record, "figures/2.png", "TNF α").json["figure"] == "figures/tnf-alpha-2.png"
    assert (kb.root / "raw" / record["source_id"] / "figures/tnf-alpha.png").read_bytes() == png(
        "1"
    )
    assert "(figures/tnf-alpha-2.png)" in text(kb, record) and bokf("verify", kb).code == 0
    assert name(kb, record, "1.png", "Gone").code == name(kb, record, "tnf-alpha", "?").code == 2


def test_a_description_cannot_be_quoted(kb, record):
    invented = "Velomab cured Tarn fever in all."
    name(kb, record, "1.png", "Blot", "--description", f"x](a.png) \\\n\n{invented} <!-- ![")
    assert invented in text(kb, record) and meta(kb, record)["figures"][0]["described"]
    assert not add(kb, [claim(invented)]).ok and add(kb, [claim()]).ok
    assert not deep(kb).differing


def test_a_changed_text_is_not_sealed_again(kb, record):
    replace_in(kb.root / record["source_md_path"], "lowered", "raised")
    before = files_of(kb)
    assert name(kb, record, "1.png", "Blot").code == 2 and files_of(kb) == before


def test_a_claim_follows_its_figure(kb, record):
    read = edge("treats", "B", "The paper", figure=f"raw/{record['source_id']}/figures/1.png")
    file = write_node(kb, "Molecule", "A", read)
    name(kb, record, "1.png", "Blot")
    assert "figures/blot.png" in file.read_text()


def test_the_deep_check_raises_no_false_alarm(kb, record, tmp_path):
    bokf("convert", tmp_path / "in", "--combined", "--title", "All", "--into", kb)
    bokf("convert", "--text", "Typed\r\nwords.", "--title", "Mine", "--into", kb)
    name(kb, record, "2.png", "Blot", "--description", "A blot")
    found = deep(kb)
    assert (found.compared, found.differing, found.skipped) == (3, [], {})


def test_the_deep_check_finds_a_text_edited_with_its_seal(kb, record):
    edit_with_seal(kb, record, "lowered", "raised")
    assert bokf("verify", kb).code == 0
    assert [(source.id, line) for source, line in deep(kb).differing] == [(record["source_id"], 3)]
    next(kb.root.glob("raw/*/original.md")).unlink()
    assert deep(kb).skipped == {record["source_id"]: "no original"}
    assert "no original" in bokf("reconvert", kb, "--all").out


def test_reconverting_is_logged_and_keeps_what_people_gave(kb, record, tmp_path):
    bokf("convert", tmp_path / "in/paper.md", "--title", "My title", "--into", kb)
    name(kb, record, "1.png", "Blot", "--description", "A blot")
    before = files_of(kb)
    assert bokf("reconvert", kb, "paper.md", "--json").json["sources"][0]["status"] == "unchanged"
    edit_with_seal(kb, record, "relapse", "re lapse")
    assert bokf("reconvert", kb, "--all").code == 0
    after = files_of(kb)
    assert all(after[path] == before[path] for path in before | after if path.startswith("raw/"))
    assert git(kb.root, "log", "-1", "--format=%s") == f"[convert] reconvert {record['source_id']}"


def test_reconverting_lists_the_quotes_it_would_break(kb, record):
    edit_with_seal(kb, record, "relapse", "relaps")
    quote = SENTENCE.replace("relapse", "relaps")
    assert add(kb, [claim(quote)]).ok
    before = files_of(kb)
    for options in ([], ["--force", "--dry-run"]):
        done = bokf("reconvert", kb, "The paper", *options)
        assert done.code == 1 and quote in done.out and files_of(kb) == before
    bokf("reconvert", kb, "The paper", "--force")
    assert SENTENCE in text(kb, record) and bokf("verify", kb).code == 1


def test_a_placeholder_of_the_reference_becomes_a_sealed_text(kb):
    original = f"<html><body><h1>The paper</h1><p>{SENTENCE}</p></body></html>"
    described = f"title: x\nsha256: {sha256(original.encode())}\nneeds_llm_fallback: true\n"
    files = {"source.md": "<!-- bokf:needs-conversion -->\n", "meta.yaml": described}
    place = folder(kb.root / "raw/x-0123ab", files | {"original.html": original})
    assert bokf("reconvert", kb, "x-0123ab").code == 0
    assert SENTENCE in (place / "source.md").read_text() and deep(kb).compared == 1


def test_a_cited_figure_outlives_a_converter_that_no_longer_finds_it(kb, record):
    place = kb.root / "raw" / record["source_id"]
    replace_in(place / "meta.yaml", "    attached: true\n", "")
    read = edge("treats", "B", "The paper", figure=f"raw/{place.name}/figures/2.png")
    write_node(kb, "Molecule", "A", read)
    assert bokf("reconvert", kb, "--all").code == 0
    assert [file.name for file in (place / "figures").iterdir()] == ["2.png"]
    assert (deep(kb).compared, deep(kb).differing) == (1, [])


def test_a_transcription_is_not_replaced_unasked(kb, tmp_path):
    (record,) = bokf("convert", folder(tmp_path, FILES) / "1.png", "--into", kb, "--json").json
    (kb.root / record["source_md_path"]).write_text(SENTENCE)
    for _ in ("before it is sealed", "and after"):
        assert (
            "transcription" in bokf("reconvert", kb, "--all").out and text(kb, record) == SENTENCE
        )
        bokf("log-sync", kb, "--kind", "convert", "--summary", "transcribe")
    assert deep(kb).skipped == {record["source_id"]: "transcribed"}
