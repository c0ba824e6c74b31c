import pytest


@pytest.mark.parametrize(
    ("font", "before", "sign", "after", "expected"),
    [
        ("ABCDEF+AdvP4C4E74", "p ", "¼", " 0.01", "p = 0.01"),
        ("TeX_CM_Maths_Symbols", "CD4", "þ", " cells", "CD4+ cells"),
        ("AdvPSMP13", "TNF-", "a", " rose", "TNF-α rose"),
        ("AdvPS3F4C13", "5 ", "m", "g", "5 µg"),
        ("MathematicalPi-One", "age ", "$", " 65", "age ≥ 65"),
        # Fonts that only their use gives away
        ("AdvP0001", "5 ", "l", "g", "5 μg"),
        ("AdvP0002", "2 ", "9", " 10", "2 × 10"),
        ("AdvP0003", "n ", "5", " 12", "n = 12"),
        ("AdvP0004", "p ", "¼", " 0.01", "p = 0.01"),
        # Fonts that are right
        ("AdvP4C4E74", "CD4", "+", " cells", "CD4+ cells"),
        ("AdvP0005", "the ", "l", " isomer", "the l isomer"),
        ("Minion-It", "5 ", "m", "M", "5 mM"),
    ],
)
def test_a_sign_in_a_wrongly_mapped_font_is_repaired(sheets, font, before, sign, after, expected):
    sheets.runs(60, 200, (f"We found that {before}",), (sign, "cour"), (f"{after} in all.",))
    sheets.rename_font(font)
    assert " ".join(sheets.blocks) == f"We found that {expected} in all."


@pytest.mark.parametrize(
    ("font", "glyph", "sign"),
    [("AdvP4C4E74", "C21", "≥"), ("AdvP4C4E74", "C0", "−"), ("Pi", "H11349", "≤")],
)
def test_a_control_character_is_read_from_its_glyph_name(sheets, font, glyph, sign):
    sheets.runs(60, 200, ("The score was ",), ("\x02", "cour"), ("3 in all patients.",))
    sheets.rename_font(font, f"2/{glyph}")
    document = sheets.convert()
    assert f"was {sign}3 in" in document.markdown
    assert document.warnings == []


def test_an_unknown_sign_is_marked_and_warned_of(sheets):
    sheets.runs(60, 200, ("The score was ",), ("\x02", "cour"), ("3 in all patients.",))
    sheets.rename_font("Odd", "2/squiggle")
    document = sheets.convert()
    assert "was \ufffd" in document.markdown
    assert "1 of the signs on page 1" in document.warnings[0]


def test_an_accent_printed_over_a_letter_joins_it(sheets):
    sheets.text(60, 200, "Barre")
    sheets.text(77.6, 200, "´")
    sheets.text(84.2, 200, "syndrome was not seen.")
    assert sheets.blocks == ["Barré syndrome was not seen."]
