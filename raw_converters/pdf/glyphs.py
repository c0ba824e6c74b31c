"""What the glyphs of symbol fonts stand for, by keyboard layout and by glyph name."""

import re
import unicodedata
from string import ascii_letters

from raw_converters.symbol_fonts import symbols

Layout = dict[str, str]


def _keys(typed: str, shown: str) -> Layout:
    return dict(zip(typed, shown, strict=True))


def _from(first: int, shown: str) -> Layout:
    return {chr(first + offset): sign for offset, sign in enumerate(shown)}


_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
#: Greek by sound, as in Adobe's Symbol: m is μ.
GREEK_BY_SOUND = _keys(ascii_letters, symbols(ascii_letters, "Symbol"))
#: Greek in the order of its alphabet: l is μ.
GREEK_BY_ORDER = _from(ord("a"), _GREEK) | _from(ord("A"), _GREEK.upper()) | {"/": "ϕ"}
#: TeX's mathematical symbols, by their place in the font.
TEX_SYMBOLS = (
    _from(0, "−·×*÷⋄±∓⊕⊖⊗⊘⊙○°•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔")
    | _keys("/0123", "∝′∞∈∋")
    | _keys("89;?\\^_fghijkpr", "∀∃∅⊥∩∧∨{}⟨⟩|‖√∇")
    | _keys("xyz{", "§†‡¶")
)
#: Typesetters' copies of that font hold some ordinary signs as well.
TEX_EXTRAS = _keys("¼½ðÞþ\x8a", "=[()+]")
#: Glyph names that betray such a copy.
TEX_NAMES = {"onequarter", "thorn", "eth", "C0"}
TEX_ITALIC = _from(0, "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ") | _keys(":;=@", ".,/∂")
TEX_LARGE = _keys("PQRXYZpqrs", "∑∏∫∑∏∫√√√√") | _from(0, "()[]") | _from(16, "()()[]")
TEX_LARGE |= dict.fromkeys("fiﬃ", "")  # the bar of a root sign, which is laid out of ligatures
MATH_PI = _keys("123456789,.#$;", "+−×÷=±∓°′<>≤≥∼")
TIMES_SIGNS = _keys("9?BC\\[*&", "×+≤≥<>∼≈") | {"-": "−"}

#: Fonts that are known to be mapped wrongly, and their layouts.
FONTS = [
    (r"TeX_CM_Maths_Symbols|AdvP4C4E74|MacMthSy|^CMB?SY\d", TEX_SYMBOLS | TEX_EXTRAS),
    (r"TeX_CM_Maths_Italic|AdvP4C4E51|MacMthIt", TEX_ITALIC),
    (r"TeX_CM_Maths_Extension|AdvP4C4E46", TEX_LARGE),
    (r"AdvPSMP1[0-3]$", GREEK_BY_ORDER),
    (r"AdvPS?(3F4C13|4721B4)|AdvGreek|PI_chars_2", GREEK_BY_SOUND),
    (r"Math(ematical)?Pi.?(One|1)|GreekwithMathP|AdvP7DED", GREEK_BY_SOUND | MATH_PI),
    (r"AdvTir_symb", TIMES_SIGNS),
    (r"AdvPSMP4$", _keys("\\[", "<>")),
    (r"AdvPS44A44B", _keys("ed", "–—")),
    (r"^(Symbol(MT)?|AdvPSSym)$", GREEK_BY_SOUND),
]

# Linotype's Mathematical Pi fonts number their glyphs.
_NUMBERED = (
    {9001 + offset: letter for offset, letter in enumerate(_GREEK.upper())}
    | {9251 + offset: letter for offset, letter in enumerate("αβγδεζηθικλμνξοπρσςτυφχψω")}
    | {11001 + offset: sign for offset, sign in enumerate("+−×÷=±∓")}
    | {9278: "φ", 9280: "ε", 11009: "∞", 11011: "∼", 11015: "≈", 11021: "<", 11022: ">"}
    | {11032: "′", 11033: "″", 11034: "°", 11349: "≤", 11350: "≥", 11554: "·", 11569: "*"}
    | {20849: "(", 20850: ")", 20851: "[", 20852: "]", 20858: "∑", 33355: "≤", 33356: "≥"}
)
_NAMED = {
    "parenleft": "(",
    "parenright": ")",
    "bracketleft": "[",
    "bracketright": "]",
    "braceleft": "{",
    "braceright": "}",
    "summation": "∑",
    "product": "∏",
    "integral": "∫",
    "radical": "√",
    "lessorequalslant": "≤",
    "greaterorequalslant": "≥",
    "prime": "′",
    "afii9797": "Δ",
    "afii9825": "α",
    "afii9826": "β",
    "afii9838": "λ",
    "afii9839": "μ",
}
_SIZE_SUFFIX = re.compile(r"([bB]igg?|text|display|tp|bt|mid|vertex|\d)$")


def layout_of(font: str) -> Layout:
    return next((layout for pattern, layout in FONTS if re.search(pattern, font)), {})


def by_name(name: str, layout: Layout) -> str | None:
    """The sign for a glyph name that the PDF standard does not list."""
    if numbered := re.fullmatch(r"H(\d{4,5})", name):
        return _NUMBERED.get(int(numbered[1]))
    if place := re.fullmatch(r"C(\d{1,3})", name):
        key = chr(int(place[1]))
        return symbols(key, "Symbol") if layout is GREEK_BY_SOUND else layout.get(key)
    stem = _SIZE_SUFFIX.sub("", name)
    try:
        case = "CAPITAL" if stem.istitle() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {stem.upper().replace('MBD', 'MD')}")
    except KeyError:
        return _NAMED.get(name) or _NAMED.get(stem)
