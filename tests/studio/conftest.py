import shutil

import pytest

from biookf.operations.bundle import Bundle
from tests.studio import running, showcase


@pytest.fixture(scope="session")
def showcase_folder(tmp_path_factory):
    return showcase.build(tmp_path_factory.mktemp("showcase")).root


@pytest.fixture
def trials(showcase_folder, tmp_path):
    return Bundle(shutil.copytree(showcase_folder, tmp_path / "trials"))


@pytest.fixture
def studio(trials):
    with running.studio_of(trials) as started:
        yield started


# Not for the session: while Playwright runs, no other event loop can start in this thread.
@pytest.fixture(scope="module")
def browser():
    with running.chromium() as started:
        yield started


@pytest.fixture
def tab(browser):
    """An empty page. The test fails on an uncaught error, or a request to any other host."""
    page = browser.new_page(viewport={"width": 1280, "height": 760}, reduced_motion="reduce")
    trouble, own = [], ("http://127.0.0.1:", "file:", "blob:", "data:")
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda r: r.url.startswith(own) or trouble.append(r.url))
    page.on("console", lambda m: "Content Security Policy" in m.text and trouble.append(m.text))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def page(tab, studio):
    running.visit(tab, studio.address.url)
    running.until(lambda: studio.pages.open)
    return tab
