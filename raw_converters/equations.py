"""Equations, from Office's markup or MathML, written like the text around them.

`10<sup>-6</sup>` and `(a+b)/2` can be quoted and compared with a statistic, where LaTeX could not.
"""

import re

from raw_converters.elements import Element, attribute, find, find_all, tag, text, value
from raw_converters.markup import styled

_SIMPLE = re.compile(r"(?:[\w.]|</?su[bp]>)*|\([^()]*\)")


def from_office(element: Element | None) -> str:
    """An `m:oMath`, or a part of one."""
    if element is None or tag(element) in ("del", "moveFrom") or tag(element).endswith("Pr"):
        return ""

    def part(name: str) -> str:
        return from_office(find(element, name))

    def sign(name: str, default: str) -> str:
        stated = find(element, f"{tag(element)}Pr/{name}")
        return default if stated is None else attribute(stated, "val")

    match tag(element):
        case "t":
            return element.text or ""
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _scripts(part("sub"), part("sup"))
        case "sPre":
            return _scripts(part("sub"), part("sup")) + part("e")
        case "limLow":
            return part("e") + _scripts(part("lim"), "")
        case "limUpp":
            return part("e") + _scripts("", part("lim"))
        case "nary":
            return f"{sign('chr', '∫')}{_scripts(part('sub'), part('sup'))} {part('e')}"
        case "f" if value(element, "fPr/type") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            inside = sign("sepChr", "|").join(map(from_office, find_all(element, "e")))
            return sign("begChr", "(") + inside + sign("endChr", ")")
        case "func":
            return f"{part('fName')} {part('e')}".replace(" (", "(", 1)
        case "acc":
            return part("e") + sign("chr", "\u0302")
        case "bar":
            return part("e") + "\u0305"
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(filter(None, map(from_office, element)))
        case "mr":
            return ", ".join(map(from_office, element))
    return "".join(map(from_office, element))


def from_mathml(element: Element) -> str:
    if tag(element) in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if tag(element) in ("mi", "mn", "mo", "mtext", "ms"):
        return text(element)
    parts = [from_mathml(child) for child in element]
    match tag(element), parts:
        case "msup", [base, above]:
            return base + _scripts("", above)
        case "mover", [base, above]:
            accent = {"¯": "\u0305", "‾": "\u0305", "^": "\u0302", "~": "\u0303"}.get(above)
            return base + (accent or _scripts("", above))
        case "msub" | "munder", [base, below]:
            return base + _scripts(below, "")
        case "msubsup" | "munderover", [base, below, above]:
            return base + _scripts(below, above)
        case "mfrac", [top, bottom]:
            return _fraction(top, bottom)
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "msqrt", _:
            return _root("".join(parts), "")
        case "mfenced", _:
            # Publishers leave the default comma on whole expressions, too.
            usual = "," if find(element, "mo") is None else ""
            inside = element.get("separators", usual)[:1].join(parts)
            return element.get("open", "(") + inside + element.get("close", ")")
        case "mtable", _:
            return "; ".join(parts)
        case "mtr" | "mspace", _:
            return " ".join(parts) or " "
    return "".join(parts)


def _scripts(below: str, above: str) -> str:
    return styled("sub", below) + styled("sup", above)


def _grouped(term: str) -> str:
    return term.strip() if _SIMPLE.fullmatch(term.strip()) else f"({term.strip()})"


def _fraction(top: str, bottom: str) -> str:
    # The spaces keep 2 and 1/2 from reading as 21/2.
    return f" {_grouped(top)}/{_grouped(bottom)} "


def _root(base: str, degree: str) -> str:
    return f"{styled('sup', degree)}√({base})"
