"""`bokf verify`, `lint` and `validate`."""

import click

from biookf.cli import app, findings
from biookf.cli.output import print_json, say

all_option = click.option("--all", "everything", is_flag=True, help="List every finding.")


@app.command("check", "bokf verify kb --require-evidence")
@app.kb_argument
@click.option("--workflow", default="any", help="Also check what this workflow must leave behind.")
@click.option("--require-evidence", is_flag=True, help="A claim without a quote is an error.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@all_option
@app.json_option
def verify(
    kb: str | None,
    workflow: str,
    require_evidence: bool,
    strict: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """The gate: check every claim against its source, and all the rules."""
    from biookf.operations.verify import verify

    done = verify(app.open_bundle(kb), workflow, strict=strict, require_evidence=require_evidence)
    if as_json:
        print_json(done.as_json())
    else:
        findings.print_findings(done.report.findings, everything)
        findings.print_verdict(done.ok, done.report)
    app.finish(done.ok)


@app.command("check", "bokf lint kb")
@app.kb_argument
@all_option
@app.json_option
def lint(kb: str | None, everything: bool, as_json: bool) -> None:
    """List the findings of every rule."""
    from biookf.operations.verify import lint

    report = lint(app.open_bundle(kb))
    if as_json:
        print_json(report.as_json())
    else:
        findings.print_findings(report.findings, everything)
        say(findings.tally(report))
    app.finish(not report.errors)


@app.command("check", "bokf validate kb/knowledge/gene/il6.md")
@click.argument("file")
@app.json_option
def validate(file: str, as_json: bool) -> None:
    """Check one concept document by itself."""
    from biookf.operations.verify import validate

    done = validate(file)
    if as_json:
        print_json(done.as_json())
    else:
        what = f"{done.node.type} `{done.node.identifier}`" if done.node else file
        say(f"{'VALID' if done.valid else 'INVALID'}: {what}")
        findings.print_findings(done.report.findings, everything=True)
    app.finish(done.valid)
