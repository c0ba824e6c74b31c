"""The steps from an open PDF to a document."""

import re

import pymupdf

from raw_converters.document import Block, Document


def convert_pdf(pdf: pymupdf.Document) -> Document:
    document = Document("pdf")
    largest = 0.0
    for page in pdf.pages():
        for block in page.get_text("dict", flags=0, sort=False)["blocks"]:
            lines = ["".join(span["text"] for span in line["spans"]) for line in block["lines"]]
            text = " ".join(" ".join(lines).split()).replace("<!--", "<\\!--")
            size = block["lines"][0]["spans"][0]["size"]
            if page.number == 0 and size > largest:
                largest, document.title = size, text
            if doi := re.search(r"10\.\d{4,9}/\S*\w", text):
                document.ids.setdefault("doi", doi[0])
            document.blocks.append(Block(text, f"page {page.number + 1}"))
    return document
