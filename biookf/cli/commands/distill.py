"""`bokf distill`."""

from pathlib import Path

import click

from biookf.cli import app, distillation, lexicons
from biookf.cli.output import confirm, plain, print_json


@app.command(
    "build",
    "bokf distill kb paper.pdf --lexicon doid.obo --out claims.csv",
    "bokf distill kb paper.pdf --model llama3.3 --base-url http://localhost:11434/v1 --apply",
    cls=lexicons.Command,
)
@app.kb_and("SOURCE")
@distillation.options
@click.option("--out", "-o", metavar="FILE.csv", help="Write the sheet here, not to stdout.")
@click.option("--apply", is_flag=True, help="Add the claims, and commit.")
@app.json_option
def distill(
    words: tuple[str, ...],
    model: str | None,
    base_url: str | None,
    max_tokens: int | None,
    lexicon: tuple[str, ...],
    out: str | None,
    apply: bool,
    as_json: bool,
) -> None:
    """Propose a source's claims, as a sheet for `bokf add`.

    SOURCE is the identifier, DOI or file name of a converted source. Each proposal has passed the
    evidence check. Without --model it works offline, from cue phrases and the names of the bundle
    and the lexicons, and a person should look the result over. Exits with 1 if a model left part of
    the source unread.
    """
    from biookf.operations.distill import distill
    from biookf.store.files import write_atomically

    if out and not out.lower().endswith(".csv"):
        raise click.UsageError(f"The sheet is CSV, so `{out}` should end in .csv.")
    chosen = distillation.model(model, base_url, max_tokens)
    bundle, (source,) = app.split_kb(words, 1)
    done = distill(bundle, source, model=chosen, lexicons=lexicon, apply=apply)
    if out:
        # Without the byte order mark, Excel garbles the quotes' Greek letters and signs.
        write_atomically(Path(out), done.as_csv().encode("utf-8-sig"))
    if as_json:
        print_json(done.as_json())
    else:
        if not (apply or out):
            click.echo(plain(done.as_csv().replace("\r\n", "\n")), nl=False)
        distillation.report(done)
        if done.added and done.added.commit:
            confirm(f"Committed {done.added.commit[:8]}.")
    app.finish(done.ok)
