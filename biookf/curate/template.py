"""A blank claims sheet, with the vocabulary in drop-down lists."""

import io

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from biookf.model import vocabulary as vocab

_ROWS = 5000
_NOTES = {
    "subject": "What the claim is about. A node that the bundle has is reused.",
    "subject_type": "Needed once for each new name.",
    "predicate": "A finding that was tested and refuted takes a not_ predicate.",
    "object": "",
    "object_type": "",
    "supporting_text": "The source's own words, copied exactly. They must state the statistics.",
    "primary_source": "Its identifier, DOI or file name. Leave empty if there is only one.",
    "knowledge_level": "",
    "agent_type": "Who made the claim into a row: manual_agent for a person.",
    "direction": "For regulates and expressed_in.",
    "effect_metric": "Other metrics may be typed.",
    **dict.fromkeys(("effect_size", "ci_lower", "ci_upper"), ""),
    "p_value": "A number, or text such as <0.001.",
    **dict.fromkeys(("sample_size", "population", "subject_subtype", "object_subtype"), ""),
    **dict.fromkeys(("subject_xref", "object_xref"), "Ids such as HGNC:6018, with | between."),
    **dict.fromkeys(("subject_synonyms", "object_synonyms"), "Other names, with | between."),
    "note": "",
}
_CHOICES = {
    "subject_type": [*vocab.TYPES],
    "predicate": [*vocab.PREDICATES],
    "object_type": [*vocab.TYPES],
    "effect_metric": [*vocab.METRICS],
    **vocab.ENUMS,
}


def workbook() -> bytes:
    book = Workbook()
    claims, lists = book.worksheets[0], book.create_sheet("Vocabulary")
    claims.title, claims.freeze_panes, lists.sheet_state = "Claims", "B2", "hidden"
    for number, (name, note) in enumerate(_NOTES.items(), 1):
        letter = get_column_letter(number)
        heading = claims[f"{letter}1"]
        heading.value, heading.font = name, Font(bold=True)
        heading.fill = PatternFill("solid", fgColor="DCE6F1" if number <= 6 else "F2F2F2")
        heading.comment = Comment(note, "bokf") if note else None
        claims.column_dimensions[letter].width = 60 if name == "supporting_text" else 20
        # As text, SEPT2 does not become a date, nor 0.80 lose its zero.
        claims.column_dimensions[letter].number_format = "@"
        if choices := _CHOICES.get(name):
            for row, choice in enumerate(choices, 1):
                lists.cell(row, number, choice)
            source = f"Vocabulary!${letter}$1:${letter}${len(choices)}"
            closed = name != "effect_metric"
            menu = DataValidation(
                "list", formula1=source, allow_blank=True, showErrorMessage=closed
            )
            menu.add(f"{letter}2:{letter}{_ROWS}")
            claims.add_data_validation(menu)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
