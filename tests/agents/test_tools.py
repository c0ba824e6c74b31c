"""The tools that the reference lacks."""

import base64
import io

import pymupdf
import pytest
from pptx import Presentation

from biookf.studio import control
from tests.agents.client import CLAIM
from tests.support import write_node

NOTES = """\
# Made-up notes

<!-- page 1 -->
## Methods
We fed the mice.
### Dosing
Twice a day, <!-- page 2 --> with water.
## Results
QRX1 rose in every mouse.
<!-- page 3 -->
## Discussion of results
Nobody knows why.
"""


@pytest.fixture
def notes(kb):
    (kb.root / "raw/notes.md").write_text(NOTES, "utf-8")
    write_node(kb, "Publication", "Lab notes", raw_source=["raw/notes.md"])
    return kb


@pytest.mark.parametrize(
    ("asked", "starts", "ends"),
    [
        ({"section": "methods"}, "<!-- page 1 -->\n## Methods", "with water."),
        ({"section": "Results"}, "<!-- page 2 -->\n## Results", "<!-- page 3 -->"),
        ({"section": ["discussion", "dosing"]}, "<!-- page 1 -->\n### Dosing", "knows why."),
        ({"page": 2}, "<!-- page 2 --> with water.", "every mouse."),
        ({"page": "2-3"}, "<!-- page 2 -->", "knows why."),
    ],
)
def test_a_source_is_read_by_page_or_section(agent, notes, asked, starts, ends):
    text = agent("read_source", bundle=notes, source="Lab notes", **asked)["text"]
    assert text.startswith(starts) and text.endswith(ends)


def test_a_wrong_page_or_section_gets_the_right_ones(agent, notes):
    assert "page 1; page 2; page 3" in agent.error("read_source", bundle=notes, page=9)
    assert "Methods; Dosing" in agent.error("read_source", bundle=notes, section="Abstract")


def test_slides_are_read_by_number(agent, kb, tmp_path):
    deck = Presentation()
    for title in ("First made-up slide", "Second made-up slide"):
        deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = title
    deck.save(tmp_path / "talk.pptx")
    agent("ingest", bundle=kb, sources=str(tmp_path / "talk.pptx"))
    reading = agent("read_source", bundle=kb, source="talk.pptx", page=2)
    assert reading["pages"] == 2 and "Second" in reading["text"] and "First" not in reading["text"]
    assert "is no PDF" in agent.error("view_page", bundle=kb, page=1)


@pytest.mark.parametrize("source", ["", "paper.pdf"])
def test_a_quote_is_located_or_answered_with_a_quotable_sentence(agent, example, source):
    ask = {"bundle": example, "source": source}
    found = agent("find_quote", quote=CLAIM["supporting_text"], **ask)
    assert found["found"] and found["places"][0]["locator"].startswith("page ")
    missed = agent("find_quote", quote="Velmarimab binds IL-6 with low affinity", **ask)
    assert not missed["found"] and CLAIM["supporting_text"] in missed["nearest"][0]["text"]
    assert agent("find_quote", quote=missed["nearest"][0]["text"], **ask)["found"]


def pixels(result):
    assert not result.is_error, result.content
    return pymupdf.Pixmap(io.BytesIO(base64.b64decode(result.content[0].data)))


def test_a_page_is_shown_if_the_pdf_is_at_hand(agent, example):
    page = pixels(agent.result("view_page", bundle=example, page=1))
    assert page.height > page.width > 800 and not page.is_unicolor
    next(example.root.glob("raw/*/original.pdf")).unlink()
    assert "Read the text" in agent.error("view_page", bundle=example, page=1)


def test_a_figure_is_shown_scaled_down_and_can_be_named(agent, kb, tmp_path):
    blot = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 3136, 400))
    blot.clear_with(90)
    blot.save(tmp_path / "blot.png")
    (source,) = agent("ingest", bundle=kb, sources=str(tmp_path / "blot.png"))["sources"]
    (figure,) = agent("read_source", bundle=kb)["figures"]
    shown = pixels(agent.result("view_figure", bundle=kb, figure=figure))
    assert (shown.width, shown.height) == (1568, 200)
    named = agent(
        "name_figure", bundle=kb, source=source["source_id"], figure=figure, caption="TNF-α"
    )
    assert named["figure"] == "figures/tnf-alpha.png"
    assert named["figure"] in agent.error("view_figure", bundle=kb, figure="../../../index.md")
    (kb.root / "raw" / named["source"] / named["figure"]).write_bytes(b"no picture")
    assert "damaged" in agent.error("view_figure", bundle=kb, figure="tnf-alpha")


def test_keep_going_adds_the_good_claims_and_a_dry_run_nothing(agent, example):
    good = CLAIM | {"predicate": "interacts_with"}
    claims = [good, good | {"predicate": "cures"}]
    assert not agent("add_claims", bundle=example, claims=claims, dry_run=True)["written"]
    done = agent("add_claims", bundle=example, claims=claims, keep_going=True)
    assert (done["added"], [row["row"] for row in done["rows"] if row["rejected"]]) == (1, [2])
    (added,) = agent("diff", bundle=example, old="HEAD~1")["added"]
    assert added["predicate"] == "interacts_with"


def test_a_claim_without_a_quote_is_pointed_out(agent, example):
    bare = CLAIM | {"predicate": "interacts_with", "supporting_text": None}
    done = agent("add_claims", bundle=example, claims=[CLAIM, bare])
    assert done["unquoted"] == [2] and "supporting_text" in done["next"]


def test_answers_come_with_their_quotes(agent, example):
    (answer,) = agent("query", bundle=example, patterns="?drug binds IL-6")["answers"]
    assert answer["bindings"] == {"drug": "Velmarimab"}
    hit = agent("search_claims", bundle=example, query="fatigue", negated=True)["claims"][0]
    assert hit["predicate"] == "not_treats" and hit["quotes"][0]["locator"]
    assert agent("search_sources", bundle=example, query="relapse")["passages"]
    assert agent("path", bundle=example, start="IL-6", end="Ulcerative colitis")["answers"]
    assert agent("contradictions", bundle=example)["total"] == 0


def test_bundles_and_nodes_are_merged_and_renamed(agent, example, tmp_path):
    agent("scaffold", bundle=str(tmp_path / "main"))
    assert not agent("merge", secondary=example, dry_run=True)["written"]
    assert agent("merge", secondary=example)["commit"]
    agent("rename", identifier="Fatigue", to="Tiredness")
    agent(
        "write_page",
        page="knowledge/x.md",
        content="---\ntype: Phenotype\nidentifier: fatigue\n---\n",
    )
    (pair,) = agent("duplicates")["pairs"]
    assert {pair["keep"], pair["drop"]} == {"Tiredness", "fatigue"}
    agent("merge_nodes", keep="Tiredness", drop="fatigue")
    assert "Tiredness" in [e["object"] for e in agent("get_node", identifier="Velmarimab")["edges"]]
    assert agent("fix")["fixed"] == {} and agent("verify")["ok"]


def test_a_lesson_is_recorded_and_found_again(agent, kb):
    story = dict.fromkeys(("objective", "trap", "insight", "validated_path"), "Quote one row.")
    about = {"title": "Quote tables by row", "description": "For tables.", "keywords": ["table"]}
    made = agent("experience_create", bundle=kb, domain="quoting", **about, **story)
    assert agent("experience_list_categories", bundle=kb)["categories"][0]["id"] == "quoting"
    (entry,) = agent("experience_get_frontmatter", bundle=kb, category="quoting")["experiences"]
    assert entry["id"] == made["id"]
    assert "## 2. The Trap" in agent.text("experience_read", bundle=kb, id=made["id"])
    assert agent("experience_validate", bundle=kb)["ok"] and agent("verify", bundle=kb)["ok"]


def test_the_studio_is_told_of_each_call(agent, kb, monkeypatch):
    told = []
    monkeypatch.setattr(control, "narrate", lambda *words: told.append(words))
    agent("search", bundle=kb, query="{IL-6}")
    assert told == [("searching for {IL-6}", str(kb.root))]
