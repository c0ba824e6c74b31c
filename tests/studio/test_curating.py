"""Changing a bundle from a real browser."""

import os

import pytest

from biookf.operations.bundle import Bundle
from biookf.operations.reading import get
from biookf.operations.review import unreviewed
from biookf.store.registry import Registry
from tests.studio.running import expect, find, studio_of, until
from tests.support import EXAMPLE, git, replace_in, write_node

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "paper.pdf"));
    dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


def save(page, text):
    page.locator("dialog textarea").fill(text)
    page.get_by_role("button", name="Save").click()


def test_an_edit_is_checked_committed_and_refused_when_stale(page, trials):
    file = trials.root / "knowledge/molecule/butyrate.md"
    text = file.read_text()
    find(page, "Butyrate")
    page.get_by_label("Edit the document").click()
    save(page, text.replace("is made by", "is never made by"))
    expect(page.get_by_role("alert")).to_contain_text("evidence.not_found")
    save(page, text + "A **short-chain** fatty acid.\n")
    expect(page.locator(".prose strong")).to_have_text("short-chain")
    assert "edit knowledge/molecule/butyrate.md" in (trials.root / "log.md").read_text()
    until(lambda: not git(trials.root, "status", "--porcelain"))

    page.get_by_role("button", name="Add a note").click()
    page.wait_for_selector("dialog textarea")
    replace_in(file, "fatty acid", "acid")
    save(page, "Mine")
    expect(page.get_by_role("alert")).to_contain_text("changed")
    assert get(trials, "Butyrate").note is None

    for _ in range(2):  # the first only warns of the unsaved text
        page.get_by_role("button", name="Cancel").click()
    page.locator(".panel .row", has_text="MUC2").click()
    page.locator(".card").get_by_role("button", name="Add a note").click()
    save(page, "Only in mice")
    expect(page.locator(".card .note")).to_contain_text("Only in mice")
    assert "Only in mice" in [edge.data.get("note") for edge in get(trials, "Butyrate").edges]


def test_the_review_queue_is_worked_by_keyboard(page, trials):
    page.keyboard.press("4")
    expect(page.locator("mark")).to_contain_text("Butyrate is made by")
    page.keyboard.press("a")
    expect(page.locator("mark")).to_contain_text("expression of MUC2")
    page.keyboard.press("r")
    page.get_by_label("Reason").fill("a cell line only")
    page.keyboard.press("Enter")
    expect(page.locator(".review")).to_contain_text("1 of 41 reviewed")
    assert unreviewed(trials).total == 40
    edges = {edge.object: edge for edge in get(trials, "Butyrate").edges}
    assert edges["Roseburia velox"].reviewed
    assert "MUC2" not in edges
    assert "a cell line only" in (trials.root / "log.md").read_text()


def test_a_newcomer_starts_a_bundle_and_drops_a_paper_on_it(tab, tmp_path):
    with studio_of() as studio:
        tab.goto(studio.address.url)
        tab.get_by_role("button", name="Start a bundle").click()
        tab.get_by_label("Folder", exact=True).fill(str(tmp_path / "first"))
        tab.keyboard.press("Enter")
        expect(tab.locator("main")).to_contain_text("Drop a PDF")
        tab.evaluate(DROP, list((EXAMPLE / "paper.pdf").read_bytes()))
        tab.get_by_role("button", name="Read the text").click()
        expect(tab.get_by_label("Source", exact=True)).to_contain_text("Velmarimab binds IL-6")
    assert "[ingest]" in git(Bundle("first").root, "log", "-1", "--format=%s")


def test_a_doubtful_match_is_decided_before_the_merge(page, trials, kb):
    write_node(kb, "BiomedicalMeasure", "Faecal calprotectine", description="A stool test.")
    Registry().enrol(kb.root)
    expect(page.locator(".base")).to_have_count(2)
    page.get_by_label("Merge another bundle").click()
    page.get_by_label("Bundle to bring in").select_option("my-kb")
    expect(page.locator("dialog section")).to_contain_text("Doubtful matches")
    expect(page.locator(".pair")).to_contain_text("A stool test.")
    page.get_by_role("button", name="Join").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator(".toast")).to_contain_text("1 node joined")
    assert "Faecal calprotectine" in get(trials, "Faecal calprotectin").synonyms


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and a shell")
def test_the_terminal_has_tabs_and_a_file_is_revealed(page, trials, tmp_path, monkeypatch):
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/shown"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("SHELL", "/bin/sh")
    find(page, "MUC2")
    page.get_by_label("Reveal in the file manager").click()
    shown = tmp_path / "shown"
    until(lambda: shown.exists() and f"{trials.root}/knowledge/gene" in shown.read_text())

    page.keyboard.press("Control+`")
    page.locator(".shell textarea").press_sequentially("echo $((6*7))th\n")
    expect(page.locator(".shell")).to_contain_text("42th")
    page.get_by_label("New terminal").click()
    expect(page.locator(".shell:visible")).not_to_contain_text("42th")
    page.locator(".shell:visible textarea").press_sequentially("exit\n")
    expect(page.locator(".shell:visible")).to_contain_text("42th")
