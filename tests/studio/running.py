"""A Studio in a thread, and a browser to look at it with."""

import shutil
import threading
import time
from contextlib import contextmanager

import pytest

from biookf.exchange import html
from biookf.store.registry import Registry
from biookf.studio import control
from biookf.studio.server import Studio


def require_page():
    if not (html.BUILT / "live.js").exists():
        pytest.skip("the Studio's page is not built; see docs/studio.md")


@contextmanager
def studio_of(*bundles):
    """The bundles are registered, and the first is the active one."""
    require_page()
    registry = Registry()
    for bundle in reversed(bundles):
        registry.activate(registry.enrol(bundle.root))
    studio = Studio(registry)
    thread = threading.Thread(target=studio.run, args=[False], daemon=True)
    thread.start()
    until(control.status)
    try:
        yield studio
    finally:
        studio.host.stop()
        thread.join(20)


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on the PATH")
    require_page()
    with api.sync_playwright() as playwright:
        api.expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)
    return value


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("canvas[data-drawn]")


def find(page, name):
    """Select a node as a user would."""
    page.keyboard.press("Control+k")
    page.keyboard.insert_text(name)
    expect(page.get_by_role("option").first).to_contain_text(name)
    page.keyboard.press("Enter")
    expect(page.locator(".panel h2").first).to_have_text(name)


def drawn():
    """The open page's nodes, by identifier."""
    return {node["id"]: node for node in control.send("graph")["nodes"]}
