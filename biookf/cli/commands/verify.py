"""`bokf verify`, `lint`, `validate` and `explain`."""

from typing import TYPE_CHECKING, Any

import click

from biookf.cli import app, findings
from biookf.cli.output import confirm, print_json, print_table, say

if TYPE_CHECKING:
    from biookf.lint.run import Report
    from biookf.operations.bundle import Bundle


def _output_options(function: app.F) -> app.F:
    formats = click.Choice(["text", "json", "sarif", "github"], case_sensitive=False)
    function = app.json_option(function)
    function = click.option("--format", "form", type=formats, default="text")(function)
    return click.option("--all", "everything", is_flag=True, help="List every finding.")(function)


def _print(bundle: "Bundle", report: "Report", value: Any, form: str, everything: bool) -> None:
    if form == "text":
        findings.print_findings(report.findings, everything)
    elif form == "json":
        print_json(value)
    else:
        from biookf.lint import formats
        from biookf.operations.verify import folder_in_repository

        prefix = folder_in_repository(bundle)
        if form == "sarif":
            print_json(formats.sarif(report.findings, prefix))
        for line in formats.github(report.findings, prefix) if form == "github" else ():
            say(line)


@app.command("check", "bokf verify kb --require-evidence", "bokf verify kb --since origin/main")
@app.kb_argument
@click.option("--workflow", default="any", help="ingest or merge: also check that it is finished.")
@click.option("--require-evidence", is_flag=True, help="A claim without a quote is an error.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--deep", is_flag=True, help="Convert the originals again, and compare.")
@click.option("--since", metavar="REV", help="Only what is new since this commit.")
@_output_options
def verify(kb: str | None, everything: bool, form: str, as_json: bool, **options: Any) -> None:
    """The gate: check every claim against its source."""
    from biookf.operations.verify import verify

    bundle, form = app.open_bundle(kb), "json" if as_json else form
    done = verify(bundle, **options)
    _print(bundle, done.report, done.as_json() if form == "json" else None, form, everything)
    if form in ("text", "github"):
        findings.print_verdict(done.ok, done.report)
    app.finish(done.ok)


@app.command("check", "bokf lint kb --fix")
@app.kb_argument
@click.option("--fix", is_flag=True, help="First apply the safe fixes, as one commit.")
@_output_options
def lint(kb: str | None, fix: bool, everything: bool, form: str, as_json: bool) -> None:
    """List the findings of every rule."""
    from biookf.operations.verify import lint

    bundle, form, extra = app.open_bundle(kb), "json" if as_json else form, {}
    if fix:
        from biookf.operations import fix as fixing

        fixed = fixing.fix(bundle)
        extra = {"fixed": fixed.by_rule, "commit": fixed.receipt.commit}
        listed = "".join(f"\n  {count:,} {rule}" for rule, count in fixed.by_rule.items())
        made = fixed.receipt.commit
        confirm(
            f"committed {made[:8]} {fixed.receipt.summary}{listed}" if made else "nothing to fix"
        )
    report = lint(bundle)
    _print(bundle, report, report.as_json() | extra if form == "json" else None, form, everything)
    if form in ("text", "github"):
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


@app.command("check", "bokf explain evidence.polarity")
@click.argument("rule", required=False)
@app.json_option
def explain(rule: str | None, as_json: bool) -> None:
    """Explain a rule and its remedy, or list the rules."""
    from biookf.operations.verify import rules

    found = rules(rule)
    if as_json:
        print_json(found[0]._asdict() if rule else [each._asdict() for each in found])
    elif rule:
        name, severity, reason, remedy = found[0]
        say(
            f"{name} ({severity})\n\n{click.wrap_text(reason)}\n\n{click.wrap_text(remedy)}".strip()
        )
    else:
        print_table(("severity", "rule"), ((each.severity, each.name) for each in found))
