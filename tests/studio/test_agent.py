"""An MCP client drives the open page."""

import base64
import os
import sys

import pymupdf
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client

from biookf.mcp_server.server import build
from biookf.studio import control
from tests.studio.running import expect, require_page
from tests.support import write_node


@pytest.fixture
def agent():
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(build())) as client,
    ):
        yield lambda tool, **arguments: portal.call(client.call_tool, f"bokf_{tool}", arguments)


def test_an_agent_reads_and_steers_the_page(page, agent, kb):
    def data(tool, **arguments):
        result = agent(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    assert data("studio_open")["ready"]
    assert data("studio_status")["info"]["pages"] == 1
    state = data("studio_select", node="JAK1")
    assert state["selectedNode"] == {"id": "JAK1", "type": "Molecule", "label": "JAK1"}
    assert (state["counts"]["nodes"], state["lint"]["warnings"]) == (36, 2)
    expect(page.locator(".panel h2")).to_have_text("JAK1")
    assert "Did you mean `JAK1`" in agent("studio_select", node="jak-1").content[0].text
    assert agent("studio_select").is_error

    assert data("studio_search", query="goblet")["query"] == "goblet"
    expect(page.get_by_role("option").first).to_contain_text("Goblet cells")
    assert sum(edge["synthesized"] for edge in data("studio_graph")["edges"]) > 0
    assert data("studio_narrate", action="weighing it up") == {"narrated": "weighing it up"}
    expect(page.locator(".banner")).to_have_text("weighing it up")
    data("search", query="butyrate")
    expect(page.locator(".banner")).to_contain_text("butyrate")

    picture = agent("studio_screenshot").content[0]
    pixels = pymupdf.Pixmap(base64.b64decode(picture.data))
    assert (picture.mime_type, pixels.width, pixels.height) == ("image/jpeg", 1280, 760)
    assert pixels.color_count() > 1000

    assert data("studio_select", base=str(kb.root))["baseName"] == "Test base"
    write_node(kb, "Gene", "TNF")
    assert data("studio_reload")["counts"]["nodes"] == 1
    assert data("studio_state")["aiFocusKb"] == "my-kb"


@pytest.mark.skipif(os.name != "posix", reason="its stand-in for a browser is a script")
def test_an_agent_starts_and_stops_the_studio(agent, tmp_path, monkeypatch):
    require_page()
    browser = tmp_path / "browser"
    browser.write_text(
        f"#!{sys.executable}\nimport sys, httpx\nfrom websockets.sync.client import connect\n"
        "url = httpx.get(sys.argv[1], follow_redirects=True, trust_env=False, timeout=30).url\n"
        "with connect(str(url.copy_with(scheme='ws', path='/events')), proxy=None) as line:\n"
        "    while True: line.recv()\n"
    )
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    assert "bokf_studio_open" in agent("studio_state").content[0].text
    try:
        opened = agent("studio_open").structured_content
        assert (opened["running"], opened["ready"]) == (True, True)
        assert "token" not in str(opened)
    finally:
        assert agent("studio_close").structured_content["closed"]
    assert control.status() is None
