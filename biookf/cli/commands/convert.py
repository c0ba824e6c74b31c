"""`bokf convert`."""

from typing import Any

from biookf.cli import app, conversion
from biookf.cli.output import confirm, print_json, say


@app.command("build", "bokf convert paper.pdf --into kb")
@conversion.request_options
@app.json_option
def convert(into: str | None, as_json: bool, **options: Any) -> None:
    """Convert documents to Markdown under raw/, without committing."""
    from biookf.operations.bases import open_or_scaffold
    from biookf.operations.convert import convert

    request = conversion.request(**options)
    request.check()
    done = convert(open_or_scaffold(into), request)
    if as_json:
        print_json([vars(record) for record in done.sources])
    for record in [] if as_json else done.sources:
        say(f"{record.source_md_path}  {record.title}{' (reused)' if record.reused else ''}")
    for error in done.errors:
        confirm(f"error: {error}")
    app.finish(not done.errors)
