"""Web pages, JATS and PubMed XML. The science in them is made up."""

import pytest

from raw_converters import convert

PROSE = (
    "<p>Examplomab lowered the count of made-up cells in group {} over twelve weeks of care.</p>"
)
PAGE = f"""<!DOCTYPE html><html><head><title>Journal | Examplomab</title>
<meta name="citation_doi" content="doi:10.1234/made.1">
<meta name="citation_author" content="A Curator">
<meta name="citation_date" content="2021/03/04"><script>var hidden = 1</script></head><body>
<nav><a href="/">Home</a></nav><div class="cookie-banner">We use cookies</div>
<article><h1>Examplomab</h1>{"".join(map(PROSE.format, "ABCDE"))}
<h2><button>Dose</button></h2><p>10<sup>6</sup> cells, 5 µg CO<sub>2</sub></p>
<ol start="3"><li>Mix<ul><li>gently</li></ul></li></ol>
<table><caption>Table 1</caption><tr><th rowspan="2">Arm</th><th colspan="2">Week</th></tr>
<tr><th>1</th><th>2</th></tr><tr><td>A</td><td>3</td><td>4</td></tr></table>
<p><a href="javascript:go()">See</a> the <a href="https://example.org/p">protocol</a> for it.</p>
</article><footer><a href="/p">Privacy policy</a> All rights reserved</footer></body></html>"""

JATS = """<?xml version="1.0"?><!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "absent.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML"><front><article-meta>
<article-id pub-id-type="pmc">123</article-id>
<article-id pub-id-type="doi">10.1234/made.1</article-id>
<title-group><article-title>TNF-&alpha; in <italic>mice</italic></article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Curator</surname>
<given-names>A</given-names></name></contrib>
<contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
<pub-date><year>2021</year></pub-date><abstract><p>It rose.</p></abstract></article-meta></front>
<body><sec><label>1.</label><title>Results</title>
<p>It rose <fig><label>Figure 1</label><caption><p>Levels.</p></caption></fig>in 2019<xref
ref-type="bibr">4</xref> by <inline-formula><alternatives><tex-math>10^6</tex-math><mml:math>
<mml:msup><mml:mn>10</mml:mn><mml:mn>6</mml:mn></mml:msup></mml:math></alternatives></inline-formula>.</p>
<sec><title>Doses</title><table-wrap><table><tr><th>Arm</th><th>n</th></tr>
<tr><td>A</td><td>5<xref ref-type="table-fn">a</xref></td></tr></table></table-wrap>
</sec></sec></body>
<back><ref-list><ref><label>4.</label><element-citation><person-group><name><surname>Ng</surname>
<given-names>B</given-names></name></person-group><source>J Made Up</source><year>2019</year>
</element-citation></ref></ref-list></back></article>"""

RECORD = """<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><Journal><JournalIssue><PubDate>
<MedlineDate>2020 Jan-Feb</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>A trial.</ArticleTitle><Abstract><AbstractText Label="RESULTS">p &lt; 10<sup>-3</sup>
</AbstractText></Abstract><AuthorList><Author><CollectiveName>The Group</CollectiveName></Author>
</AuthorList></Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle>"""


def test_a_page_keeps_its_article_and_loses_its_furniture():
    document = convert(PAGE.encode(), "page.html")
    assert (document.title, document.authors, document.year) == ("Examplomab", ["A Curator"], 2021)
    assert document.ids == {"doi": "10.1234/made.1"}
    blocks = [block.markdown for block in document.blocks]
    assert blocks[0] == "# Examplomab"
    assert blocks[6:] == [
        "## Dose",
        "10<sup>6</sup> cells, 5 µg CO<sub>2</sub>",
        "3. Mix\n    - gently",
        "Table 1",
        "| Arm | Week |  |\n| --- | --- | --- |\n|  | 1 | 2 |\n| A | 3 | 4 |",
        "See the [protocol](https://example.org/p) for it.",
    ]


@pytest.mark.parametrize("name", ["download", "paper.pdf", "page.php", "table.xls"])
def test_a_page_is_known_under_any_name(name):
    assert convert(PAGE.encode("cp1252"), name) == convert(PAGE.encode(), "page.html")


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = (
        '<html><meta charset="shift_jis"><body><p>肺炎の治療について説明します。</p></body></html>'
    )
    assert (
        convert(page.encode("shift_jis"), "ja.html").markdown == "肺炎の治療について説明します。\n"
    )


def test_a_page_that_a_script_fills_comes_with_a_warning():
    page = b"<html><body><p>Loading</p><script src='app.js'></script></body></html>"
    assert "JavaScript" in convert(page, "app.html").warnings[0]


def test_jats_keeps_structure_and_whole_sentences():
    document = convert(JATS.encode(), "article.xml")
    assert (document.title, document.authors, document.year) == (
        "TNF-α in mice",
        ["A Curator"],
        2021,
    )
    assert document.ids == {"pmcid": "PMC123", "doi": "10.1234/made.1"}
    assert [block.markdown for block in document.blocks][3:] == [
        "## Abstract",
        "It rose.",
        "## 1. Results",
        "It rose in 2019<sup>4</sup> by 10<sup>6</sup>.",
        "Figure 1 Levels.",
        "### Doses",
        "| Arm | n |\n| --- | --- |\n| A | 5<sup>a</sup> |",
        "## References",
        "4. Ng B. J Made Up 2019",
    ]


def test_xml_cannot_pull_in_a_local_file(tmp_path):
    (tmp_path / "note").write_text("private words")
    doctype = f'<!DOCTYPE article [<!ENTITY x SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    xml = f"{doctype}<article><front/><body><p>See &x;</p></body></article>"
    assert convert(xml.encode(), "a.xml").markdown == "See &x;\n"


def test_a_pubmed_record_has_its_own_ids_only():
    document = convert(f"<PubmedArticleSet>{RECORD.format(7)}</PubmedArticleSet>".encode(), "r.xml")
    assert (document.title, document.authors, document.year) == ("A trial", ["The Group"], 2020)
    assert document.ids == {"pmid": "7"}
    assert "### RESULTS\n\np < 10<sup>-3</sup>" in document.markdown


def test_several_records_are_located_and_claim_no_id():
    xml = f"<PubmedArticleSet>{RECORD.format(7)}{RECORD.format(8)}</PubmedArticleSet>"
    document = convert(xml.encode(), "search.xml")
    assert (document.title, document.ids) == ("search", {})
    assert {block.locator for block in document.blocks} == {"article 1", "article 2"}


def test_a_publisher_s_page_gives_its_citation_and_no_words_of_other_papers():
    body = "Velomab lowered the relapse rate in adults who had Tarn fever for more than a year"
    page = f"""<html><head><meta name="citation_title" content="Velomab in &lt;i&gt;Tarn&lt;/i&gt;">
    <meta name="citation_authors" content="Ash B;Cole D;">
    <meta property="citation_doi" content="doi:10.5555/velo.1">
    <meta name="citation_online_date" content="2020/03/01"></head>
    <body><article><h1>Velomab</h1>
    <p>{body}<sup>1</sup><span hidden>Ash 2019, a pop-up</span>, we found.</p>
    <section><h3>Related articles</h3><h4><a href="/z">Zedamab cures it</a></h4></section>
    </article></body></html>"""
    document = convert(page.encode(), "page.html")
    assert (document.title, document.authors) == ("Velomab in Tarn", ["Ash B", "Cole D"])
    assert (document.year, document.ids) == (2020, {"doi": "10.5555/velo.1"})
    assert f"{body}<sup>1</sup>, we found." in document.markdown
    assert "Zedamab" not in document.markdown
