"""A paper's record as JATS, so that it converts, and converts again, like any article."""

import html
import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from biookf.sources.network.works import Work

# Abstracts come as loose HTML or JATS in which `p<0.05` stands bare, so only these are tags.
_BLOCK = re.compile(r"(?i)</?(?:jats:)?(?:p|sec|br|div|list|list-item|li|ul)(?: [^<>]*=[^<>]*)?/?>")
_HEADING = re.compile(r"(?is)<(h\d|(?:jats:)?title)>(.*?)</\1>")
_SCRIPT = re.compile(r"(?i)&lt;(?:jats:)?(su[bp])&gt;(.*?)&lt;/(?:jats:)?\1&gt;")
_INLINE = re.compile(
    r"(?i)</?(?:(?:jats|mml):(?!su[bp]>)[\w-]+|i|b|u|a|em|strong|span|italic|bold|scp?)"
    r"(?: [^<>]*=[\"'][^<>]*)?/?>"
)
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_jats(work: Work) -> bytes:
    ids = (f'<article-id pub-id-type="{k}">{_line(v)}</article-id>' for k, v in work.ids.items())
    names = (f"<contrib><string-name>{_line(a)}</string-name></contrib>" for a in work.authors)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<article><front>
<journal-meta><journal-title>{_line(work.venue)}</journal-title></journal-meta>
<article-meta>{"".join(ids)}
<title-group><article-title>{_line(html.unescape(work.title))}</article-title></title-group>
<contrib-group>{"".join(names)}</contrib-group>
<pub-date><year>{_line(work.year)}</year></pub-date>
<abstract>{"".join(_sections(work.abstract))}</abstract>
</article-meta></front></article>
""".encode()


def _sections(abstract: str) -> Iterator[str]:
    parts = _HEADING.split(abstract)
    for title, text in zip(["", *parts[2::3]], parts[::3], strict=True):
        body = "".join(f"<p>{line}</p>" for line in map(_line, _BLOCK.split(text)) if line)
        titled = title.strip().lower() not in ("", "abstract")
        yield f"<sec><title>{_line(title)}</title>{body}</sec>" if titled else body


def _line(markup: str) -> str:
    words = _NOT_XML.sub("", " ".join(html.unescape(_INLINE.sub("", markup)).split()))
    return _SCRIPT.sub(lambda m: f"<{m[1].lower()}>{m[2]}</{m[1].lower()}>", escape(words))
