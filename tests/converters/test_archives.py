import pytest

from raw_converters import Block, ConversionError, Document, Figure, convert, limits
from raw_converters.archives import members
from raw_converters.combine import attach_images, combine, is_image


def test_members_come_in_order_without_litter_or_escaping_paths(zipped):
    data = zipped(
        {
            "b.zip": zipped({"c.txt": "c"}),
            "a/": "",
            "a/1.txt": "1",
            "../up.txt": "up",
            **dict.fromkeys(["__MACOSX/a/._1.txt", "a/.DS_Store", "Thumbs.db", "~$d.docx"], "x"),
        }
    )
    assert list(members(data, "all.zip")) == [
        ("up.txt", b"up"),
        ("a/1.txt", b"1"),
        ("b.zip/c.txt", b"c"),
    ]


def test_a_damaged_member_does_not_stop_the_others(zipped):
    found = members(zipped({"a.zip": "not a zip", "b.txt": "b"}), "all.zip")
    assert next(found) == ("b.txt", b"b")
    with pytest.raises(ConversionError, match=r"all\.zip: a\.zip: .*damaged"):
        next(found)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_MEMBERS", 3, "members"),
        ("MAX_UNPACKED_BYTES", 15_000, "unpacks to more"),
        ("MAX_NESTING", 1, "nested deeper"),
    ],
)
def test_zips_inside_count_towards_the_limits(zipped, monkeypatch, limit, value, cause):
    inner = zipped({"x.txt": "x" * 10_000})
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ConversionError, match=cause):
        list(members(zipped({"a.zip": inner, "b.zip": inner}), "all.zip"))


def test_combined_parts_keep_their_places_and_figures():
    def part(data):
        blocks = [Block("One <!-- page 2 --> two", "page 1"), Block("![](figures/f.png)", "page 2")]
        return Document("pdf", blocks, figures=[Figure("figures/f.png", data)], warnings=["Odd."])

    whole = combine([("a.pdf", part(b"a")), ("b.pdf", part(b"b"))], "Both")
    assert {f.file: f.data for f in whole.figures} == {
        "figures/f.png": b"a",
        "figures/f-2.png": b"b",
    }
    assert whole.warnings == ["a.pdf: Odd.", "b.pdf: Odd."]
    assert whole.markdown.split("\n\n")[-6:] == [
        "<!-- file b.pdf -->",
        "## b.pdf",
        "<!-- file b.pdf, page 1 -->",
        "One <!-- file b.pdf, page 2 --> two",
        "<!-- file b.pdf, page 2 -->",
        "![](figures/f-2.png)\n",
    ]


def test_loose_images_attach_under_distinct_names(png):
    assert is_image("x/Gel.PNG") and not is_image("gel.pdf")
    document = convert(b"Some words.", "a.txt")
    attached = attach_images(document, [("x/gel.png", png()), ("y/Gel.PNG", png("blue"))])
    assert [figure.file for figure in attached.figures] == ["figures/gel.png", "figures/gel-2.png"]
    assert attached.markdown.endswith("<!-- file y/Gel.PNG -->\n\n![](figures/gel-2.png)\n")
    assert not document.figures
