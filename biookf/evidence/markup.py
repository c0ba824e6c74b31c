"""The words of a Markdown text without its markup, and the way back to the original offsets."""

import html
import re
from bisect import bisect_right

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰ"  # footnote marks
BULLETS = "•■▪●‣►"
DASHES = "\\-‐‑‒–—―−﹣－"  # for use in a character class

_SHOWN = 500  # characters
_RAISE = str.maketrans(
    "0123456789+-‐‑‒–−abcdefgh", RAISED_DIGITS + "⁺⁻⁻⁻⁻⁻⁻" + RAISED_LETTERS, "{}*_\\"
)
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_INLINE_TAGS = "i|b|u|em|strong|span|a|small|sc|mark|code|ins|font|italic|bold|sup|sub"
_BREAKING_TAGS = "br|p|div|li|ul|ol|td|th|tr|table|thead|tbody"
_ATTRIBUTES = r"""(?:\s[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s?/?"""
_TARGET = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
# "[95% CI](0.7-0.9)" is no link, so the target has to look like an address.
_ADDRESS = r"(?=\(<?(?:[a-z]{3,6}:\S|\#|\.{0,2}/|www\.|[\w./%-]{1,200}\.[a-z]{2,4}[)\#]))"

_MARKUP = re.compile(
    rf"""(?=[\\<!\[&*_`~^\n])(?:
      \\(?P<escaped>[!-/:-@\[-`{{-~])
    | (?P<comment><!--(?s:.*?)(?:-->|\Z))(?:(?<=-->)[ \t]*\r?\n(?=[^\r\n]))?
    | (?P<figure>!\[(?:(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+|(?:(?!!\[|\n\n)(?s:.))*?)\]{_TARGET}
        | <img\s[^<>]*+> | ~~(?=\S)[^~\n]++~~)
    | \[(?P<link>(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]*+\])*+)\]{_ADDRESS}{_TARGET}
    | <sup>(?P<raised>(?:[^<]|</?[ib]>){{1,80}}+)</sup>
    | (?<!\[)\^(?P<caret>\{{[-+−]?\d+\}}|[-+−]?\d++(?!\.\d))\^?
    | <sub>(?P<lowered>\d+)</sub>
    | (?P<space></?(?:{_BREAKING_TAGS}){_ATTRIBUTES}>)
    | </?(?:{_INLINE_TAGS}){_ATTRIBUTES}>
    | (?P<entity>&(?:[a-zA-Z]{{2,8}}|\#\d{{1,6}}|\#x[0-9a-fA-F]{{1,5}});)
    | (?P<emphasis>\*++|_++) | `++ | ~~
    | (?P<quoted>\n>(?![ ]?[\d.=]))
    | \n(?=[^\n]*?--)[ \t]*+[|:=-][ \t|:=-]*+(?=\r?\n|\Z)
    )""",
    re.VERBOSE,
)


class Plain:
    """A text as a reader sees it. Superscripts are Unicode's; comments and figures are gone."""

    def __init__(self, markdown: str) -> None:
        self.locators: list[tuple[int, str]] = []  # by offset into the Markdown
        self.hides_words = False  # a figure's description, struck-out text, or a comment
        self._plain, self._marked = [0], [0]
        self._replaced: dict[int, tuple[int, int]] = {}
        parts: list[str] = []
        done = length = 0
        for match in _MARKUP.finditer(markdown):
            shown = self._shown(match)
            parts += (markdown[done : match.start()], shown)
            length += match.start() - done
            if shown:
                self._replaced[len(self._plain)] = match.span()
                self._plain.append(length)
                self._marked.append(match.start())
            length, done = length + len(shown), match.end()
            self._plain.append(length)
            self._marked.append(done)
        self.text = "".join(parts) + markdown[done:]

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]`, which is not empty, stands in the Markdown."""
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, at: int) -> tuple[int, int]:
        piece = bisect_right(self._plain, at) - 1
        start = self._marked[piece] + at - self._plain[piece]
        return self._replaced.get(piece, (start, start + 1))

    def _shown(self, match: re.Match[str]) -> str:
        kind = match.lastgroup
        content = match[kind] if kind else ""
        before = match.string[match.start() - 1 : match.start()]
        after = match.string[match.end() : match.end() + 1]
        match kind:
            case "escaped":
                return content
            case "comment" | "figure":
                self._note(match.start(), content)
                # A line that held only the comment goes with it, and splits no paragraph.
                return "\n" if match[0].endswith("\n") and before not in "\n" else ""
            case "link":
                words = Plain(content)
                self.hides_words |= words.hides_words
                return f"[{content}]" if content.isdecimal() and before != "[" else words.text
            case "raised" | "caret":
                return _raised(Plain(content).text)
            case "lowered":
                return content.translate(_LOWER) if before.isdigit() or after.isdigit() else content
            case "quoted":
                return "\n"
            case "space":
                return " "
            case "entity":
                return html.unescape(content)
            case "emphasis":
                return content if _is_literal(match) else ""
        return ""

    def _note(self, at: int, hidden: str) -> None:
        if locator := re.fullmatch(
            r"<!--\s*((?:page|slide|sheet|file|cell|article|comment)\s[^\n]*)-->", hidden
        ):
            self.locators.append((at, locator[1].strip()))
        else:
            self.hides_words = True


def _is_literal(match: re.Match[str]) -> bool:
    """Whether stars or underscores are no emphasis: CYP2D6*4, gene_id, a bullet, 2 * 3."""
    stars, lead = match[0], match.string[max(0, match.start() - 12) : match.start()]
    before, after = lead[-1:], match.string[match.end() : match.end() + 1]
    if before.isalnum() and after.isalnum():
        return stars == "_" or after.isdigit()
    is_stop_codon = re.search(r"\bp\.\(?[A-Za-z]{1,3}\d+\Z", lead) is not None
    return stars == "*" and (is_stop_codon or (not before.strip() and after == " "))


def _raised(content: str) -> str:
    if re.fullmatch(r"[-‐‑‒–−+0-9,/ {}]+|[a-h](?:, ?[a-h])*", content):
        return content.translate(_RAISE)
    # The caret keeps an exponent or an allele off its base: 10^5.5, Kras^G12D, but 1st.
    return "^" + content if re.search(r"[-−+/\d]", content) else content


def readable(plain: str) -> str:
    """Plain text on one line."""
    return " ".join(plain.split())


def excerpt(plain: str) -> str:
    """Plain text in quotation marks, short enough for a message."""
    words = readable(plain)
    return f'"{words}"' if len(words) <= _SHOWN else f'"{words[:_SHOWN]}…"'
