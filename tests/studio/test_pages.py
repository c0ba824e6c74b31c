"""The exported page and the OKF viewer, and hostile text in every page."""

import subprocess

import pytest

from biookf.operations.export_html import export_html, export_okf_html
from tests.studio.running import expect, find, studio_of, visit
from tests.support import BOKF, edge, write_node

HOSTILE = "</script><img src=x onerror=window.hit=1><!--<script>"
BODY = f"""{HOSTILE}

[click](javascript:window.hit=1) [too](JaVaScRiPt&#58;alert(1)) <a href="javascript:1">raw</a>
![far](https://example.org/pixel.png) [safe](https://example.org/) and [[Velmarimab]]
"""


def test_the_export_works_alone_and_holds_quotes_but_no_papers(tab, trials, tmp_path):
    export_html(trials, out := tmp_path / "out.html", "Shared")
    assert "Participants were enrolled" not in out.read_text("utf-8")
    assert str(tmp_path) not in out.read_text("utf-8")
    visit(tab, out.as_uri())
    expect(tab.locator("h1")).to_have_text("Shared")
    tab.keyboard.press("/")
    tab.keyboard.insert_text("delay relapse")
    tab.get_by_role("option").click()
    expect(tab.locator(".card.full blockquote")).to_contain_text("did not delay relapse")
    expect(tab.locator(".forest button")).to_have_count(4)
    expect(tab.get_by_role("button", name="Accept")).to_have_count(0)
    find(tab, "Butyrate")
    tab.keyboard.press("f")
    expect(tab.locator(".scope")).to_contain_text("5 of 36 nodes")


@pytest.mark.parametrize("live", [True, False])
def test_text_from_a_bundle_stays_text(tab, trials, tmp_path, live):
    claim = edge("binds", "JAK1", supporting_text=HOSTILE, effect_size=float("nan"))
    keys = {"description": HOSTILE, "xref": ["javascript://%0Awindow.hit=1"]}
    write_node(trials, "Molecule", HOSTILE, claim, body=BODY, **keys)
    export_html(trials, out := tmp_path / "out.html", f"</title>{HOSTILE}")
    with studio_of(trials) as studio:
        visit(tab, studio.address.url if live else out.as_uri())
        find(tab, HOSTILE)
        expect(tab.locator(".prose")).to_contain_text(HOSTILE)
        links = tab.locator("#app a").evaluate_all("links => links.map(link => link.href)")
        assert links == ["https://example.org/"]
        expect(tab.locator("#app img")).to_have_count(0)
        tab.locator(".prose").get_by_role("button", name="Velmarimab").click()
        expect(tab.locator(".panel h2")).to_have_text("Velmarimab")
        assert tab.evaluate("window.hit") is None
        policy = tab.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "notes"
    (folder / "people").mkdir(parents=True)
    (folder / "people/ada.md").write_text("---\ntype: Person\ntitle: Ada\n---\nLikes looms.\n")
    (folder / "plan.md").write_text(
        "---\ntype: Project\ntitle: Plan\nstatus: draft\nstale_after: 2001-01-01T00:00:00Z\n"
        f"budget: .inf\n---\nAsk [Ada](people/ada.md). {HOSTILE}\n"
    )
    (folder / "broken.md").write_text("---\ntype: [\n---\n")
    return folder


def test_the_okf_viewer_shows_badges_links_and_broken_files(tab, notes, tmp_path):
    export_okf_html(notes, out := tmp_path / "out.html")
    visit(tab, out.as_uri())
    expect(tab.locator("details.notice")).to_contain_text("broken.md")
    rows = tab.locator(".tree .row")
    rows.get_by_text("Plan").click()
    expect(tab.locator(".panel .badge")).to_have_text(["draft", "unverified", "stale"])
    expect(tab.locator(".prose")).to_contain_text(HOSTILE)
    tab.locator(".prose").get_by_role("button", name="Ada").click()
    expect(tab.locator("section", has_text="Backlinks")).to_contain_text("Plan")
    tab.get_by_label("Search").fill("LOOMS")
    expect(rows).to_have_text(["Ada"])
    tab.get_by_label("Search").fill("")
    tab.get_by_role("button", name="Project").click()
    expect(rows).to_have_text(["Plan"])


def test_the_live_okf_viewer_follows_its_files(tab, notes):
    command = [*BOKF, "okf", "view", notes, "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            visit(tab, process.stdout.readline().strip())
            (notes / "broken.md").write_text("---\ntype: Note\ntitle: Mended\n---\n")
            expect(tab.locator(".tree")).to_contain_text("Mended")
            expect(tab.locator("details.notice")).to_have_count(0)
        finally:
            process.terminate()
