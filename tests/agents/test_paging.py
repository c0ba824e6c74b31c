import json

from hypothesis import given, settings
from hypothesis import strategies as st

from biookf.mcp_server import paging
from tests.agents.client import CLAIM
from tests.support import git, write_node

texts = st.builds(str.__mul__, st.text('aβ "\n\\\x01', max_size=8), st.integers(0, 900))
rows = st.builds(
    lambda n, size: [{"n": i, "x": "y" * size} for i in range(n)], *[st.integers(0, 200)] * 2
)


@settings(max_examples=40)
@given(texts, rows, rows)
def test_the_parts_fit_keep_their_keys_and_add_up_to_the_whole(text, nodes, edges):
    whole = {"ok": True, "text": text, "nodes": nodes, "inner": {"edges": edges}}
    parts = paging.parts(whole, 4000)
    assert all(len(paging.as_text(part)) <= 4000 and part.keys() == whole.keys() for part in parts)
    assert text in ("".join(part["text"] for part in parts), parts[-1]["text"])
    assert [node for part in parts for node in part["nodes"]] == nodes
    seen = {edge["n"] for part in parts for edge in part["inner"].get("edges", ())}
    assert len(seen) == len(edges)


def test_a_mapping_with_many_keys_is_dealt_out():
    id_map = {f"old-{n}": f"new-{n}" for n in range(5000)}
    parts = paging.parts({"id_map": id_map})
    assert len(parts) > 1 and max(len(paging.as_text(part)) for part in parts) <= paging.MOST
    assert {key: value for part in parts for key, value in part["id_map"].items()} == id_map


def follow(agent, tool, **arguments):
    results = [agent.result(tool, **arguments)]
    while results[-1].structured_content["truncated"]:
        cursor = results[-1].structured_content["cursor"]
        results.append(agent.result(tool, **arguments, cursor=cursor))
    assert len(results) > 1
    assert all(len(result.content[0].text) < paging.MOST + 100 for result in results)
    return results


def test_a_long_page_comes_in_parts_that_say_how_to_go_on(agent, kb):
    file = write_node(kb, "Gene", "QRX1", body="A made-up line.\n" * 6000)
    results = follow(agent, "read_page", bundle=kb, page="knowledge/gene/qrx1.md")
    assert "".join(result.content[0].text for result in results) == file.read_text("utf-8")
    assert results[0].structured_content["cursor"] in results[0].content[1].text


def test_a_long_list_stays_a_list_in_the_text_block(agent, kb):
    for number in range(200):
        write_node(kb, "Gene", f"QRX{number}", description="A made-up kinase. " * 9)
    results = follow(agent, "search", bundle=kb, query="kinase", limit=500)
    hits = [hit for result in results for hit in json.loads(result.content[0].text)]
    assert len({hit["identifier"] for hit in hits}) == len(hits) == 200


def test_following_a_cursor_does_not_write_again(agent, example):
    claims = [CLAIM | {"predicate": "interacts_with"}] + [CLAIM | {"predicate": "cures"}] * 400
    results = follow(agent, "add_claims", bundle=example, claims=claims, keep_going=True)
    assert sum(len(result.structured_content["rows"]) for result in results) == 400
    assert results[-1].structured_content["commit"] == git(example.root, "rev-parse", "HEAD")
