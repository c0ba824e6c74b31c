import pytest

from biookf.operations.add import add
from biookf.operations.convert import Request
from biookf.operations.ingest import ingest
from tests.sources.stand_ins import DOI, JATS, PMID, RECORD, claim, folder
from tests.support import bokf, edge, files_of, git, shared, write_node

PAPER = "Velomab in Tarn fever"
HEADER = "RetractionDate,OriginalPaperDOI,OriginalPaperPubMedID,RetractionNature,RetractionDOI\n"


@pytest.fixture
def base(kb, tmp_path):
    """Two claims from the paper; another source also makes the second, from its other end."""
    paper = folder(tmp_path, {"paper.xml": JATS}) / "paper.xml"
    assert ingest(kb, Request([paper]), [claim(), claim(predicate="associated_with")]).ok
    write_node(kb, "Publication", "Review")
    other = [claim("", predicate="associated_with", primary_source="Review")]
    other[0] |= {"subject": "Tarn fever", "subject_type": "Disease"}
    other[0] |= {"object": "Velomab", "object_type": "Molecule"}
    assert add(kb, other).ok
    return kb


def check(kb, *options, source=PAPER):
    done = bokf("check-sources", kb, "--json", *options)
    return done.code, next(found for found in done.json["sources"] if found["source"] == source)


def rules(kb):
    return {finding["rule"] for finding in bokf("lint", kb, "--json").json["findings"]}


@pytest.mark.parametrize(
    ("updates", "status"),
    [
        ([], "clear"),
        ([("erratum", 2020), ("new_edition", 2021)], "corrected"),
        ([("expression_of_concern", 2020), ("correction", 2021)], "concern"),
        ([("retraction", 2021), ("correction", 2022)], "retracted"),
        ([("reinstatement", 2022), ("retraction", 2021)], "reinstated"),
        ([("reinstatement", 2022), ("withdrawal", 2023)], "retracted"),
    ],
)
def test_kinds_of_notice_are_told_apart(base, server, updates, status):
    server.crossref(DOI, *updates)
    code, found = check(base)
    assert (found["status"], len(found["notices"])) == (status, len(updates))
    assert bool(code) == ("source.retracted" in rules(base)) == (status == "retracted")
    assert f"status: {status}\n  checked:" in next(base.root.glob("raw/*/meta.yaml")).read_text()
    assert not git(base.root, "status", "--porcelain")


def test_a_retraction_notice_is_not_itself_retracted(base, server):
    updates = {"update-to": [{"type": "retraction", "DOI": "10.5555/other"}]}
    server.crossref(DOI, title=["RETRACTED: Another paper"], **updates)
    assert check(base)[1]["status"] == "clear"


def test_claims_with_no_other_source_are_listed_until_withdrawn(base, server):
    server.crossref(DOI, ("retraction", 2021))
    before = files_of(base)
    assert [c["predicate"] for c in check(base, "--dry-run")[1]["unsupported"]] == ["treats"]
    assert files_of(base) == before
    assert "Velomab treats Tarn fever" in bokf("check-sources", base).out
    bokf("withdraw", base, DOI)
    assert check(base)[0] == 0


def test_a_failing_service_is_not_a_clean_record(base, server):
    assert check(base)[1]["status"] == "unchecked"
    server.serve(f"/crossref/works/{DOI}", status=500)
    code, found = check(base)
    assert (code, found["status"]) == (1, "unchecked")


def test_a_node_without_a_text_is_marked_itself(kb, server):
    pointers = {"commentCorrection": [{"type": "Retraction in"}]}
    server.papers = [RECORD | {"commentCorrectionList": pointers}]
    file = write_node(kb, "Publication", "Cited", xref=[f"PMID:{PMID}"])
    assert check(kb, source="Cited")[1]["status"] == "retracted"
    assert "retracted: true" in file.read_text() and "source.retracted" in rules(kb)


def test_offline_only_a_later_reinstatement_lifts_a_retraction(base, server, tmp_path):
    def status(*rows):
        file = folder(tmp_path, {"rw.csv": HEADER + "\n".join(rows)}) / "rw.csv"
        return check(base, "--retractions", file)[1]["status"]

    assert status(f"1/2/2020 0:00,10.5555/other,0,Retraction,{DOI}") == "clear"
    assert status(f"12/1/2021 0:00,{DOI.upper()},0,RETRACTION,unavailable") == "retracted"
    assert status("1/2/2020 0:00,10.5555/other,0,Retraction,") == "retracted"
    assert status(f"2/1/2022 0:00,{DOI},0,Reinstatement,") == "reinstated"
    assert "source.retracted" not in rules(base) and not server.asked


@pytest.mark.parametrize("date", ["7/25/2023 0:00", "25/07/2023", "25.7.23", "2023-07-25"])
def test_the_database_may_have_been_through_a_spreadsheet(kb, tmp_path, date):
    write_node(kb, "Publication", "Cited", xref=[f"PMID:{PMID}"])
    rows = f"Export\n\n{HEADER.upper()}{date},,{PMID}.0,Expression of Concern,\n".replace(",", ";")
    file = folder(tmp_path, {"rw.csv": rows.encode("utf-16")}) / "rw.csv"
    found = check(kb, "--retractions", file, source="Cited")[1]
    assert (found["status"], found["notices"][0]["date"]) == ("concern", "2023-07-25")


def test_another_table_is_not_taken_for_the_database(kb, tmp_path):
    file = folder(tmp_path, {"rw.csv": "doi,title\n1,2\n"}) / "rw.csv"
    done = bokf("check-sources", kb, "--retractions", file)
    assert done.code == 2 and "OriginalPaperDOI" in done.err


@pytest.mark.parametrize("name", ["retracted", "corrected", "normal"])
def test_recorded_crossref_replies(kb, server, name):
    reply = shared(f"data/services/crossref-work-{name}.json").read_bytes()
    server.serve(f"/crossref/works/{DOI}", reply)
    write_node(kb, "Publication", PAPER, xref=[f"DOI:{DOI}"])
    assert check(kb)[1]["status"] == name.replace("normal", "clear")


def test_withdrawing_is_one_commit_that_can_be_restored(base):
    before, head = files_of(base), git(base.root, "rev-parse", "HEAD")
    assert len(bokf("withdraw", base, "paper.xml", "--dry-run", "--json").json["claims"]) == 2
    assert files_of(base) == before
    bokf("withdraw", base, PAPER, "--reason", "made up")
    with base.graph() as graph:
        assert [claim.source for claim in graph.edges() if claim.is_claim] == ["Review"]
    assert git(base.root, "rev-parse", "HEAD~1") == head and bokf("verify", base).code == 0
    assert "-2 claims; made up" in (base.root / "log.md").read_text()
    assert bokf("withdraw", base, PAPER, "--json").json["commit"] is None
    assert bokf("restore", base, "HEAD~1").code == 0
    assert files_of(base) | {"log.md": b""} == before | {"log.md": b""}


def test_withdrawing_finds_old_spellings_and_names_the_nodes_left_bare(kb):
    write_node(kb, "Dataset", "Tarn DB", xref=["infores:tarn"])
    write_node(kb, "Disease", "B", edge("treated_by", "A", "infores:tarn"))
    write_node(kb, "Molecule", "A")
    done = bokf("withdraw", kb, "Tarn DB", "--json").json
    assert len(done["claims"]) == 1 and done["bare_nodes"] == ["A", "B"]
