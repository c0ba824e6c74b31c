"""Text typed in the Symbol or Wingdings font, where the key `m` draws µ."""

import re

_SYMBOL = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-@\\^\"$'"
        "\xa1\xa2\xa3\xa4\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc"
        "\xc6\xc7\xc8\xce\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xdb\xdc\xdd\xde\xdf\xe0\xe2\xe3\xe4\xe5\xf2",
        "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≅∴⊥∀∃∋"
        "ϒ′≤⁄∞↔←↑→↓°±″≥×∝∂•÷≠≡≈…"
        "∅∩∪∈∇®©™∏√⋅⇔⇐⇑⇒⇓◊®©™∑∫",
        strict=True,
    )
)
_WINGDINGS = dict(
    zip(
        "ln\x9f\xa7\xa8\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xfb\xfc\xfd\xfe",
        "●■•▪☐←→↑↓←→↑↓✗✓☒☑",
        strict=True,
    )
)
# Office stores a key of such a font at this offset, in Unicode's private area.
_OFFSET = 0xF000
_PRIVATE = re.compile("[\uf020-\uf0ff]")


def symbols(text: str, font: str) -> str:
    """The characters that `text` shows in `font`. A picture with no known meaning becomes `�`."""
    if font.lower() == "symbol":
        return "".join(_draw(character, font) for character in text)
    return private_symbols(text, font)


def private_symbols(text: str, font: str) -> str:
    """The same for the inserted symbols alone, where the letters are in another font."""
    return _PRIVATE.sub(lambda found: _draw(found[0], font), text)


def _draw(character: str, font: str) -> str:
    key = chr(ord(character) - _OFFSET) if _PRIVATE.match(character) else character
    if "dings" in font.lower():
        return _WINGDINGS.get(key, "�") if font.lower() == "wingdings" else "�"
    return _SYMBOL.get(key, "�" if "\xa0" < key <= "\xff" else key)
