import pytest

from raw_converters import ConversionError
from raw_converters.decoding import decode
from raw_converters.names import slug


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  IL-6: a Review! ", "il-6-a-review"),
        ("TNF-α", "tnf-alpha"),
        ("NF-κB and Λ", "nf-kappa-b-and-lambda"),
        ("Ménière, Sjøgren, Straße", "meniere-sjogren-strasse"),
        ("CD4+ cells", "cd4-plus-cells"),
        ("CD4- cells", "cd4-minus-cells"),
        ("Apoe<sup>+/-</sup>", "apoe-plus-minus"),
        ("pre- and post-operative - a trial", "pre-and-post-operative-a-trial"),
        ("NUL", "nul-file"),
        ("肺炎", ""),
        ("a" * 50, "a" * 40),
        ("a" * 39 + " bc", "a" * 39 + "-b"),
    ],
)
def test_slugs_are_readable_distinct_and_safe(text, expected):
    assert slug(text) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text",
    ["", "µ", "5 µg", "café", "Åsa,ÖÄ,©®,½", "±;±;°;×\n" * 400, "a,b\n" * 5000 + "Sjögren’s"],
    ids=lambda text: text[:12],
)
def test_short_and_symbol_rich_text_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["α,β,γ,≥,≤\n" * 50, "✓|✗|†|‡", "肺炎 Привет", "↑↓"], ids=len)
def test_utf8_is_never_taken_for_a_code_page(text):
    assert decode(text.encode()) == text


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(ConversionError, match="Save it as UTF-8"):
        decode(bytes(range(256)))
