"""Looking at a bundle in a real browser."""

import shutil
from itertools import combinations

from biookf.operations import drawing
from biookf.store.registry import Registry
from biookf.studio import control
from tests.studio.running import drawn, expect, find, studio_of, until, visit
from tests.support import edge, write_node


def place(page, node):
    box = page.locator("canvas").bounding_box()
    return box["x"] + node["screen"]["x"], box["y"] + node["screen"]["y"]


def overlap(a, b):
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def test_the_graph_answers_the_pointer_and_keeps_the_selection_in_view(page):
    nodes = drawn()
    labels = [node["screen"]["label"] for node in nodes.values() if node["screen"]["label"]]
    assert len(labels) > 30
    assert not any(overlap(a, b) for a, b in combinations(labels, 2))
    assert nodes["Ulcerative colitis"]["hub"]

    last = max(nodes.values(), key=lambda node: node["screen"]["x"])
    x, y = place(page, last)
    page.mouse.move(x, y)
    expect(page.get_by_role("tooltip")).to_contain_text(last["id"])
    page.mouse.down()
    page.mouse.move(x + 30, y + 20, steps=2)
    page.mouse.up()
    moved = place(page, drawn()[last["id"]])
    assert abs(moved[0] - x - 30) < 2

    page.mouse.click(*moved)
    expect(page.locator(".panel h2")).to_have_text(last["id"])
    assert place(page, drawn()[last["id"]])[0] < page.locator(".panel").bounding_box()["x"] - 20
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".panel h2")).not_to_have_text(last["id"])


def test_a_claim_shows_its_quote_in_the_text_and_on_the_page(page):
    find(page, "Velmarimab")
    page.locator(".panel .row", has_text="×3").click()
    expect(page.locator("mark")).to_contain_text("Velmarimab reduced the risk of relapse")
    expect(page.locator("mark")).to_be_in_viewport()
    expect(page.locator(".forest button")).to_have_count(4)
    page.locator(".forest button", has_text="0.94").click()
    expect(page.locator("mark")).to_contain_text("did not delay relapse")
    page.get_by_role("button", name="PDF").click()
    picture = page.get_by_alt_text("Page 2 of the PDF")
    until(lambda: picture.evaluate("image => image.naturalWidth"))
    assert "did+not+delay" in picture.get_attribute("src")


def test_claims_are_sorted_filtered_and_set_against_each_other(page):
    page.keyboard.press("p")
    assert not [node for node in drawn().values() if node["type"] == "Publication"]
    page.get_by_role("tab", name="Claims").click()
    page.get_by_role("button", name="Effect").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text("HR 0.55")
    page.get_by_role("button", name="Effect").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text("HR 1.71")

    page.locator(".filters").get_by_role("button", name="Predicate").click()
    page.get_by_label("Only binds").click()
    expect(page.get_by_role("row")).to_have_count(3)
    assert set(drawn()) == {"Velmarimab", "Interleukin-6", "Tovacitinib", "JAK1"}
    page.get_by_role("button", name="Clear").click()
    page.locator(".filters").get_by_role("button", name="Evidence").click()
    page.get_by_role("checkbox", name="Quote found").uncheck()
    page.get_by_role("button", name="Show everything").click()

    page.get_by_role("tab", name="Contradictions").click()
    expect(page.locator(".sides > div")).to_contain_text(["reduced the risk", "did not delay"])
    page.get_by_role("button", name="2 warnings").click()
    expect(page.locator("summary").first).to_contain_text("edge.contradiction")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".entry")).to_have_count(6)


def test_a_change_on_disk_appears_and_the_layout_stays_put(page, trials):
    page.focus("canvas")
    page.keyboard.press("+")
    before = {name: place(page, node) for name, node in drawn().items()}
    write_node(trials, "Gene", "TNF", edge("interacts_with", "JAK1"))
    expect(page.locator(".counts")).to_contain_text("37 nodes")
    after = drawn()
    assert after["Paper"]["external"]
    assert {name: place(page, after[name]) for name in before} == before


def test_the_sidebar_follows_the_registry_and_leaves_the_view_alone(page, kb):
    registry = Registry()
    registry.activate(registry.enrol(kb.root))
    other = page.locator(".base", has_text="Test base")
    expect(other).to_contain_text("Agent")
    assert control.send("state")["base"] == "trials"
    page.locator(".base", has_text="Velmarimab").click()
    until(lambda: registry.active() == "trials")
    other.click()
    expect(page.locator("main")).to_contain_text("no nodes yet")
    shutil.move(kb.root, kb.root.with_name("moved"))
    expect(page.locator(".base")).to_have_count(1)
    expect(page.locator("h1")).to_contain_text("Velmarimab")


def test_a_large_bundle_opens_on_a_neighbourhood_that_search_moves(tab, trials, monkeypatch):
    monkeypatch.setattr(drawing, "MAX_NODES", 10)
    monkeypatch.setattr(drawing, "NEIGHBOURHOOD", 6)
    with studio_of(trials) as studio:
        visit(tab, studio.address.url)
        expect(tab.locator(".scope")).to_contain_text("around Velmarimab")
        find(tab, "MUC2")
        expect(tab.locator(".scope")).to_contain_text("around MUC2")
        assert "Goblet cells" in drawn()
