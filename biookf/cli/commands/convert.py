"""`bokf convert`."""

from typing import Any

from biookf.cli import app, conversion
from biookf.cli.output import confirm, print_json, say


@app.command(
    "build",
    "bokf convert paper.pdf --into kb",
    "bokf convert papers/ refs.ris pmid:30922926 --into kb",
    "bokf convert table-s1.xlsx --supplement-of paper.pdf --into kb",
)
@conversion.request_options
@app.json_option
def convert(into: str | None, as_json: bool, **options: Any) -> None:
    """Convert documents to Markdown under raw/, without committing.

    SOURCE is a file, a folder, a zip, a link, `doi:…`, `pmid:…`, `PMC…`, or a RIS, BibTeX or nbib
    export. What the bundle has already is skipped. A source that fails does not stop the others.
    """
    from biookf.operations.bases import open_or_scaffold
    from biookf.operations.convert import convert

    request = conversion.request(**options)
    request.check()
    done = convert(open_or_scaffold(into), request)
    if as_json:
        print_json([vars(record) for record in done.sources])
    for record in done.sources:
        notes = [(record.content or "").replace("_", " "), "reused" if record.reused else ""]
        said = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
        if not as_json:
            say(f"{record.source_md_path}  {record.title}{said}")
        for warning in record.warnings:
            confirm(f"warning: {record.source_id}: {warning}")
    for error in done.errors:
        confirm(f"error: {error}")
    app.finish(not done.errors)
