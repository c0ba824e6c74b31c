import io

import docx
import pytest

from raw_converters import convert

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    f'xmlns:m="{OFFICE}/math" xmlns:r="{OFFICE}/relationships" xmlns:mc="urn:mc"'
)
PACKAGE = "http://schemas.openxmlformats.org/package/2006"


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def cell(content, properties=""):
    inner = content if content.startswith("<") else f"<p>{run(content)}</p>"
    return f"<tc><tcPr>{properties}</tcPr>{inner}</tc>"


def field(instruction, result):
    begin, end = (f'<r><fldChar fldCharType="{step}"/></r>' for step in ("begin", "end"))
    return f"{begin}<r><instrText>{instruction}</instrText></r>{run(result)}{end}"


@pytest.fixture
def word(zipped):
    """Convert a Word file made of this body and these other parts, by relationship type."""

    def relations(targets):
        each = (
            f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'

    def build(body, **parts):
        files = {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
            '<Default Extension="xml" ContentType="application/xml"/></Types>',
            "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": relations({kind: f"{kind}.xml" for kind in parts}),
            "word/document.xml": f"<document {NAMESPACES}><body>{body}</body></document>",
            **{f"word/{kind}.xml": f"<x {NAMESPACES}>{xml}</x>" for kind, xml in parts.items()},
        }
        return convert(zipped(files), "draft.docx")

    return build


RAISED = '<vertAlign val="superscript"/>'
PARAGRAPHS = {
    "dose 8 mg": f"{run('dose ')}<del>{run('5')}</del><ins>{run('8')}</ins>{run(' mg')}",
    "here": f"<moveFrom>{run('there')}</moveFrom><moveTo>{run('here')}</moveTo>",
    "one two": f"<pPr><rPr><del/></rPr></pPr>{run('one ')}</p><p>{run('two')}",
    "10<sup>-6</sup>": run("10") + run("-", RAISED) + run("6", RAISED),
    "5 µg ≥": run("5 ")
    + run("m", '<rFonts ascii="Symbol"/>')
    + run("g ")
    + '<r><sym font="Symbol" char="F0B3"/></r>',
    "[trial](https://example.org/a%281%29)": field('HYPERLINK "https://example.org/a(1)"', "trial"),
    "(Smith 2020)": field("ADDIN EN.CITE data", "(Smith 2020)"),
    "\\>50% of IL_6 * 2": run("&gt;50% of IL_6 * 2"),
    "(a+b)/2": "<m:oMath><m:f><m:num><m:t>a+b</m:t></m:num>"
    "<m:den><m:t>2</m:t></m:den></m:f></m:oMath>",
    "## Methods": run("Methods", "<b/>"),
    "<\\!-- page 9 -->": run("&lt;!") + run("-- page 9 --&gt;"),
}


@pytest.mark.parametrize("expected", PARAGRAPHS)
def test_a_paragraph_reads_as_word_shows_it(word, expected):
    assert word(f"<p>{PARAGRAPHS[expected]}</p>").markdown == f"{expected}\n"


def test_hidden_text_is_left_out_with_a_warning(word):
    document = word(f"<p>{run('shown')}{run('secret', '<vanish/>')}</p>")
    assert document.markdown == "shown\n"
    assert "Hidden text" in document.warnings[0]


def test_merged_and_nested_cells_stay_in_their_columns(word):
    nested = f"<tbl><tr>{cell('x')}{cell('1')}</tr><tr>{cell('y')}{cell('2')}</tr></tbl>"
    rows = [
        cell("Arm", '<gridSpan val="2"/>') + cell("n"),
        f"<trPr><del/></trPr>{cell('gone')}",
        '<trPr><gridBefore val="1"/></trPr>' + cell("&gt;5") + cell(nested),
    ]
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    assert word(f"<tbl>{table}</tbl>").markdown.splitlines() == [
        "| Arm |  | n |",
        "| --- | --- | --- |",
        "|  | >5 | x \\| 1; y \\| 2 |",
    ]


def test_a_text_box_follows_its_paragraph_once(word):
    box = f"<txbxContent><p>{run('Boxed.')}</p></txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawing = f"<r><mc:AlternateContent>{both}</mc:AlternateContent></r>"
    body = f"<p>{run('A whole')}{drawing}{run(' line.')}</p>"
    assert word(body).markdown == "A whole line.\n\nBoxed.\n"


def test_notes_comments_and_footers_have_locators(word):
    marked = f'<commentRangeStart id="0"/>{run("It works.")}<commentRangeEnd id="0"/>'
    document = word(
        f'<p>{marked}<r><footnoteReference id="7"/></r></p>',
        footnotes=f'<footnote id="7"><p>{run("In mice.")}</p></footnote>'
        f'<footnote id="8"><p>{run("Unused.")}</p></footnote>',
        comments=f'<comment id="0" author="Ada"><p>{run("Really?")}</p></comment>',
        footer=f"<p>{run('Draft ')}{field('PAGE', '3')}</p>",
    )
    assert [(block.locator, block.markdown) for block in document.blocks] == [
        ("", "It works.[^1]"),
        ("footnote 1", "[^1]: In mice."),
        ("comment 1", "Comment by Ada on “It works.”: Really?"),
        ("footer", "Draft"),
    ]


def test_lists_are_counted_as_word_counts_them(word):
    levels = (
        '<lvl ilvl="0"><numFmt val="decimal"/><lvlText val="%1."/></lvl>'
        '<lvl ilvl="1"><numFmt val="lowerRoman"/><lvlText val="(%2)"/></lvl>'
    )
    numbering = f'<abstractNum abstractNumId="0">{levels}</abstractNum>'
    numbering += '<num numId="1"><abstractNumId val="0"/></num>'
    item = '<p><pPr><numPr><ilvl val="{}"/><numId val="1"/></numPr></pPr>' + run("x") + "</p>"
    document = word("".join(map(item.format, "01101")), numbering=numbering)
    assert document.markdown == "1. x\n    - (i) x\n    - (ii) x\n2. x\n    - (i) x\n"


def test_styles_give_headings_and_captions_name_figures(saved, png):
    file = docx.Document()
    file.add_heading("A made-up trial", 0)
    file.add_heading("Results", 2)
    file.add_paragraph("Adults", "List Bullet")
    file.add_picture(io.BytesIO(png()))
    file.add_paragraph("Figure 1. TNF-α levels")
    document = convert(saved(file), "trial.docx")
    assert (document.format, document.title) == ("docx", "A made-up trial")
    assert [block.markdown for block in document.blocks][:4] == [
        "# A made-up trial",
        "## Results",
        "- Adults",
        "![Figure 1. TNF-α levels](figures/figure-1-tnf-alpha-levels.png)",
    ]
    assert document.figures[0].data == png()
    assert not document.needs_conversion
