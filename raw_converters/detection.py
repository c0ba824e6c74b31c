"""Which converter a file needs. Unmistakable contents overrule the extension."""

import io
import re
import zipfile
from pathlib import PurePath

from raw_converters import limits
from raw_converters.document import ConversionError
from raw_converters.failures import ENCRYPTED

IMAGE_EXTENSIONS = {"png", "jpg", "jpeg", "gif", "tif", "tiff", "bmp", "webp", "svg", "heic"}

_BY_EXTENSION = {
    extension: kind
    for kind, extensions in {
        "text": "md markdown txt text xml nxml yaml yml rst log tex org",
        "delimited": "csv tsv tab",
        "html": "html htm xhtml",
        "json": "json",
        "notebook": "ipynb",
        "pdf": "pdf",
        "docx": "docx docm dotx",
        "pptx": "pptx pptm ppsx",
        "xlsx": "xlsx xlsm xltx",
        "xls": "xls",
        "ods": "ods",
        "binary": "rtf ps eps",  # text in name only
        "image": " ".join(IMAGE_EXTENSIONS),
    }.items()
    for extension in extensions.split()
}
_IMAGE_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "tif": rb"II\*\0|MM\0\*",
    "webp": rb"(?s)RIFF....WEBP",
}
_PACKAGE_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_HEAD = 4096
_PROLOG = r"(?:\s|<\?[^>]*>|<!--.*?-->)*+"
_HTML = re.compile(rf"(?is){_PROLOG}<(?:!doctype\s+html|html|head|body)[\s>]")
_XML_ROOT = re.compile(rf"(?s){_PROLOG}<(?:!DOCTYPE\s+)?([\w-]+)")
_XML_KINDS = {"pmc-articleset": "jats", "PubmedArticleSet": "pubmed", "PubmedArticle": "pubmed"}


def extension(name: str) -> str:
    return PurePath(name).suffix.lower().removeprefix(".")


def is_document(name: str) -> bool:
    """Whether a file of this name is expected to convert to text."""
    kind = _BY_EXTENSION.get(extension(name.removesuffix(".gz")))
    return kind not in (None, "image", "binary")


def unwrap(data: bytes, name: str) -> tuple[bytes, str]:
    """The contents and the name of a file without its layers of gzip."""
    limits.check_size(len(data))
    depth = 0
    while data.startswith(b"\x1f\x8b"):
        depth += 1
        limits.check_nesting(depth)
        data = limits.gunzip(data)
    # Browsers often unpack a download and keep its name.
    return data, re.sub(r"(?i)(\.gz)+$", "", name)


def image_type(data: bytes) -> str:
    """The extension for a picture with a known signature, else nothing."""
    return next((kind for kind, start in _IMAGE_SIGNATURES.items() if re.match(start, data)), "")


def detect(data: bytes, name: str) -> str:
    """The kind of a file, which is also the name of the module that reads it."""
    claimed = _BY_EXTENSION.get(extension(name), "")
    if data[:_HEAD].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        return _package_kind(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _compound_kind(data)
    if image_type(data):
        return "image"
    wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    head = data[:_HEAD].decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if kind := _markup_kind(head, claimed):
        return kind
    binary = not wide and "\0" in head
    if claimed == "xls" and not binary:
        return "delimited"  # Instruments and pipelines name their tab-separated output so.
    return claimed or ("binary" if binary else "text")


def _markup_kind(head: str, claimed: str) -> str:
    if _HTML.match(head):
        return "html"
    root = found[1] if (found := _XML_ROOT.match(head)) else ""
    if root == "article" and re.search(r"<front[\s>]|<!DOCTYPE article", head):
        return "jats"
    # Markdown may well begin with such a tag; a download called `.pdf` or `.xls` may not.
    if claimed != "text" and root.lower() in ("meta", "title", "script", "div", "table", "p", "h1"):
        return "html"
    return _XML_KINDS.get(root, "")


def _package_kind(data: bytes, name: str) -> str:
    parts = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    kind = ""
    if "[Content_Types].xml" in parts and "xl/workbook.bin" not in parts:
        folders = {part.partition("/")[0] for part in parts}
        kind = next((kind for top, kind in _PACKAGE_FOLDERS.items() if top in folders), "")
    elif "content.xml" in parts and (extension(name) == "ods" or b"spreadsheet" in data[:100]):
        kind = "ods"
    if kind:
        limits.check_package(data)
    return kind or "binary"


def _compound_kind(data: bytes) -> str:
    """Tell the older Office formats apart by the names of their streams."""

    def has(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in data

    if has("EncryptedPackage"):
        raise ConversionError(ENCRYPTED)
    # A Word or PowerPoint file may have a workbook embedded.
    if has("WordDocument") or has("PowerPoint Document"):
        return "binary"
    return "xls" if has("Workbook") or has("Book") else "binary"
