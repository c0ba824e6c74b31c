import gzip

import pytest

from biookf.sources import citations
from biookf.sources.network import addresses, client, credibility
from biookf.sources.network.works import Work
from tests.sources.stand_ins import (
    DOI,
    JATS,
    PMCID,
    PMID,
    RECORD,
    SENTENCE,
    Server,
    folder,
    meta,
    text,
    zipped,
)
from tests.support import bokf, shared

PAGE = f"<html><title>A page</title><body><p>{SENTENCE}</p></body></html>"
FULL_TEXT = f"/europepmc/{PMCID}/fullTextXML"


def run(kb, *words):
    return bokf("convert", *words, "--into", kb, "--json")


def download(kb, url):
    return run(kb, "--url", url, "--allow-private")


def test_a_page_is_kept_with_its_addresses_and_fetched_once(kb, server):
    final = server.serve("/news/story", PAGE, content_type="text/html; charset=utf-8")
    url = server.serve("/short", status=302, location="/news/story")
    (record,) = download(kb, url.replace("//", "//me:secret@")).json
    kept = meta(kb, record)
    assert (kept["url"], kept["final_url"], kept["format"]) == (url, final, "html")
    assert (kept["source_type"], kept["credibility"]["tier"]) == ("web_page", "web")
    assert SENTENCE in text(kb, record) and "secret" not in str(kept)
    assert download(kb, final).json[0]["reused"] and len(server.asked) == 2


def test_a_download_is_named_by_what_the_server_says(kb, server):
    table = server.serve(
        "/get", "a;b\n1;2\n", content_disposition='attachment; filename="../t.csv"'
    )
    assert meta(kb, download(kb, table).json[0])["original_filename"] == "t.csv"
    archive = zipped({"a.md": "# One\n", "b.md": "# Two\n"})
    url = server.serve("/files", archive, content_type="application/zip")
    assert [record["title"] for record in download(kb, url).json] == ["One", "Two"]


def test_a_private_address_is_refused_before_it_is_asked(kb, server):
    done = run(kb, "--url", server.serve("/page", PAGE))
    assert done.code == 1 and "--allow-private" in done.err and not server.asked


def test_a_redirect_to_a_private_address_is_refused(kb, server, monkeypatch):
    with Server() as inner:
        verdicts = iter([True, True])  # the first server, when resolved and when connected
        monkeypatch.setattr(addresses, "is_public", lambda _: next(verdicts, False))
        done = run(kb, "--url", server.serve("/go", status=301, location=inner.serve("/x", PAGE)))
    assert "private address" in done.err and server.asked and not inner.asked


def test_a_name_that_resolves_differently_when_connecting_is_refused(kb, server, monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda _: [])
    assert "private address" in run(kb, "--url", server.serve("/page", PAGE)).err
    assert not server.asked


def test_which_addresses_are_public():
    private = "127.0.0.1 10.1.2.3 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1"
    wrapped = "fe80::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert not any(map(addresses.is_public, f"{private} {wrapped}".split()))
    assert all(map(addresses.is_public, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))


def test_failed_links_are_named_and_the_others_go_on(kb, server, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "MAX_BYTES", 1000)
    lines = [
        "# a comment\r\n",
        f"{server.url}/absent",
        server.serve("/loop", status=302, location="/loop"),
        server.serve("/huge", "x" * 2000),
        server.serve("/bomb", gzip.compress(bytes(5000)), content_encoding="gzip"),
        server.serve("/packed", content_encoding="gzip, gzip"),
        server.serve("/closed", status=403),
        "ftp://127.0.0.1/file",
        "no link",
        server.serve("/good.html", PAGE),
    ]
    listing = folder(tmp_path, {"urls.txt": "\n".join(lines).encode("utf-16")}) / "urls.txt"
    done = run(kb, "--urls", listing, "--allow-private")
    assert done.code == 1 and len(done.json) == 1
    for cause in ("404", "redirects more", "larger than", "403", "no web address", "txt:10"):
        assert cause in done.err
    assert "/bomb: it is larger" in done.err and "/packed: it is packed" in done.err
    assert server.asked.count("/absent") == server.asked.count("/closed") == 1


def test_passing_failures_are_retried_after_the_wait_that_is_asked_for(kb, server):
    server.serve("/p.html", status=503)
    server.serve("/p.html", status=429, retry_after=1)
    assert download(kb, server.serve("/p.html", PAGE)).code == 0
    assert server.times[2] - server.times[1] >= 1


def test_services_are_told_the_contact_address(kb, server, monkeypatch):
    monkeypatch.setenv("BIOOKF_EMAIL", "curator@example.org")
    run(kb, DOI)
    assert "mailto:curator@example.org" in server.agent


def test_a_stated_rate_limit_is_kept(kb, server):
    limit = {"x_rate_limit_limit": 5, "x_rate_limit_interval": "1s"}
    urls = [server.serve(f"/{n}.txt", f"Text {n}", **limit) for n in range(3)]
    run(kb, *urls, "--allow-private")
    assert server.times[2] - server.times[0] > 0.3


def test_an_open_paper_comes_in_full_and_once_under_all_its_ids(kb, server):
    server.papers = [RECORD | {"pmid": "7", "pmcid": "PMC7", "doi": "10.5555/other"}, RECORD]
    server.serve(FULL_TEXT, JATS)
    server.crossref(DOI, publisher="Elsevier BV")
    first, second = run(kb, f"pmid:{PMID}", f"doi:{DOI}").json
    assert first["content"] == "full_text" and SENTENCE in text(kb, first)
    assert second["reused"] and server.asked.count(FULL_TEXT) == 1
    assert meta(kb, first)["ids"] == {"doi": DOI, "pmid": PMID, "pmcid": PMCID}
    assert meta(kb, first)["credibility"]["confidence"] == 0.95
    server.asked.clear()
    again = run(kb, PMCID, f"https://doi.org/{DOI.upper()}").json
    assert [record["reused"] for record in again] == [True, True] and not server.asked


@pytest.mark.parametrize("is_open", ["Y", "N"])
def test_without_full_text_the_abstract_is_taken_and_called_that(kb, server, is_open):
    types = {"pubType": ["Retracted Publication"]}
    server.papers = [RECORD | {"isOpenAccess": is_open, "pubTypeList": types}]
    done = bokf("convert", PMCID, "--into", kb)
    assert "(abstract)" in done.out and "has been retracted" in done.err
    (record,) = run(kb, PMCID).json
    assert "Counts of 10<sup>6</sup> fell (p<0.05; n>9)." in text(kb, record)
    assert meta(kb, record)["credibility"]["retracted"] is True
    assert (FULL_TEXT in server.asked) == (is_open == "Y")


def test_a_service_that_is_down_is_no_reason_to_settle_for_the_abstract(kb, server):
    server.papers = [RECORD]
    server.serve(FULL_TEXT, status=503)
    done = run(kb, PMCID)
    assert (done.code, done.json) == (1, []) and "Try again later" in done.err


def test_crossref_and_pubmed_have_abstracts_that_europe_pmc_lacks(kb, server):
    abstract = f"<jats:title>Abstract</jats:title><jats:p>{SENTENCE}</jats:p>"
    server.crossref(DOI, title=["A &amp; B"], abstract=abstract)
    server.serve(
        "/pubmed/efetch.fcgi",
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>5</PMID><Article><ArticleTitle>New"
        f"</ArticleTitle><Abstract><AbstractText>{SENTENCE}</AbstractText></Abstract></Article>"
        "</MedlineCitation></PubmedArticle></PubmedArticleSet>",
    )
    done = run(kb, DOI, "PMID: 5", "doi:10.5555/unknown")
    assert [(r["title"], meta(kb, r)["origin"]) for r in done.json] == [
        ("A & B", "Crossref"),
        ("New", "PubMed"),
    ]
    assert all(SENTENCE in text(kb, record) for record in done.json)
    assert done.code == 1 and "doi:10.5555/unknown: no such paper" in done.err


EXPORTS = {
    "a.ris": f"\ufeffTY  - JOUR\r\nTI  - Velomab\r\nDO  - https://doi.org/{DOI}\r\nER  - \r\n",
    "b.NBIB": f"PMID- {PMID}\nTI  - Velomab in\n      Tarn fever\n",
    "c.bib": f'@comment{{x}}\n@Article{{k,\n title = {{{{V}}elomab}},\n DOI = "{DOI}"\n}}\n',
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_brings_its_papers_unless_it_only_lies_in_a_folder(kb, server, tmp_path, name):
    server.papers = [RECORD]
    place = folder(tmp_path / "in", {name: EXPORTS[name]})
    assert run(kb, place).code == 0 and not server.asked
    assert run(kb, place / name).json[0]["title"] == "Velomab in Tarn fever"


def test_an_entry_without_an_id_gives_its_own_abstract_or_is_named(kb, tmp_path):
    export = f"TY  - JOUR\nTI  - Own\nAB  - {SENTENCE}\nER  -\nTY  - BOOK\nTI  - Bare\nER  -\n"
    done = run(kb, folder(tmp_path, {"r.ris": export}) / "r.ris")
    assert SENTENCE in text(kb, done.json[0]) and "entry 2 (Bare): it has no DOI" in done.err


def test_real_exports_give_every_id():
    def ids(name):
        return [entry.ids for entry in citations.read_export(shared(f"data/services/{name}"))]

    assert ids("export-embase.ris")[0] == {"doi": "10.1038/s41467-024-48400-3", "pmid": "38773066"}
    assert ids("export-endnote.ris")[0] == {"doi": "10.1002/ar.25520"}
    assert ids("export-pubmed.nbib")[0]["pmcid"] == "PMC7026692"
    assert len([found["doi"] for found in ids("crossref-export.bib")]) == 5


def test_a_page_that_only_cites_a_paper_does_not_become_that_paper(kb, server):
    server.serve(f"/openalex/works/doi:{DOI}", {"type": "article", "title": "Another title"})
    (record,) = download(kb, server.serve("/blog.txt", f"A blog post (see doi:{DOI}).")).json
    assert "OpenAlex" in meta(kb, record)["credibility"]["reasoning"]
    assert "ids" not in meta(kb, record) and "may only cite" in record["warnings"][0]


def test_a_doi_in_the_address_is_the_document_s_own(kb, server):
    server.crossref(DOI, ("retraction", 2021), type="posted-content")
    (record,) = download(kb, server.serve(f"/content/{DOI}v2.full", SENTENCE)).json
    kept = meta(kb, record)
    assert kept["ids"] == {"doi": DOI} and kept["source_type"] == "preprint"
    assert kept["credibility"]["retracted"] is True


@pytest.mark.parametrize(
    ("host", "words", "work", "expected"),
    [
        ("a.example", "", Work("Crossref", {}, kind="dataset"), ("archive", 0.85)),
        ("www.biorxiv.org", "", None, ("preprint", 0.9)),
        ("notarxiv.org", "", None, ("web", 0.6)),
        ("www.cdc.gov", "", None, ("gray_lit", 0.8)),
        ("a.gov.example", "", None, ("web", 0.6)),
        ("a.example", "On medRxiv. Abstract", None, ("preprint", 0.7)),
        ("a.example", f"Abstract. Ash et al. {DOI}", None, ("peer_reviewed", 0.72)),
    ],
)
def test_credibility_follows_the_first_evidence(host, words, work, expected):
    rating = credibility.classify(f"https://{host}/x", words, work)["credibility"]
    assert (rating["tier"], rating["confidence"]) == expected
