from biookf import verify
from tests.exchange.reading import claims_of, left_out, nodes_of
from tests.support import bokf, files_of

# The science is made up.
TITLE = "A trial of velmarin (VM)."
TEXT = (
    "VM did not cause rash at first. Later, rash followed velmarin. Renal and liver failure arose."
)


def mention(words, kind, ids, nth=0):
    whole, at = f"{TITLE} {TEXT}", -1
    for _ in range(nth + 1):
        at = whole.index(words, at + 1)
    return f"7\t{at}\t{at + len(words)}\t{words}\t{kind}\t{ids}"


LINES = [
    f"7|t|{TITLE}",
    f"7|a|{TEXT}",
    *(mention(name, "Chemical", "MESH:C1", n) for name in ("VM", "velmarin") for n in (0, 1)),
    *(mention("rash", "Disease", "D1", n) for n in (0, 1)),
    mention("Renal and liver failure", "Disease", "D2|D3\tRenal failure|liver failure"),
    mention("trial", "Disease", "-1"),
    "7\tCID\tC1\tD1",
    "7\ttreat\tD3\tC1",
    "7\tComparison\tC1\tD2\tNovel",
    "7\tCID\tC1\tD9",
    "",
    "8|t|An abstract without annotations.",
    "8|a|",
]


def imported(kb, tmp_path, lines=LINES, *options):
    (file := tmp_path / "set.txt").write_text("\n".join(lines))
    return bokf("import", kb, file, "--format", "pubtator", "--json", *options)


def test_abstracts_land_in_raw_and_relations_become_checked_claims(kb, tmp_path):
    run = imported(kb, tmp_path, LINES, "--agent-type", "manual_agent")
    claims = {name: data for (name, _), data in claims_of(kb).items()}
    assert {name: data["supporting_text"] for name, data in claims.items()} == {
        "velmarin causes rash": ["Later, rash followed velmarin."],
        "velmarin treats liver failure": [],
    }
    assert claims["velmarin causes rash"]["agent_type"] == "manual_agent"
    nodes = nodes_of(kb)
    assert (nodes["velmarin"]["xref"], nodes["velmarin"]["synonyms"]) == (["MESH:C1"], ["VM"])
    assert nodes[claims["velmarin causes rash"]["primary_source"]]["xref"] == ["PMID:7"]
    assert any(TEXT in file.read_text() for file in kb.root.glob("raw/*/source.md"))
    assert run.json["sources"] == 2 and len(left_out(run)) == 4 and verify(kb).ok


def test_a_dry_run_and_a_second_import_change_nothing(kb, tmp_path):
    empty = files_of(kb)
    assert imported(kb, tmp_path, LINES, "--dry-run").json["added"] == 2
    assert files_of(kb) == empty
    imported(kb, tmp_path)
    full = files_of(kb)
    assert imported(kb, tmp_path).json["present"] == 2
    assert files_of(kb) == full


def test_a_line_of_another_format_is_named(kb, tmp_path):
    run = imported(kb, tmp_path, [*LINES[:2], "7,0,5,trial"])
    assert run.code == 2 and "set.txt:3" in run.err
