"""`bokf review` and `diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from biookf.cli import app
from biookf.cli.output import confirm, plain, print_json, say, styled
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.model.records import Edge
    from biookf.operations.review import Queue


def _ids(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    ids = [one for text in given for one in text.replace(",", " ").split()]
    if given and not ids:
        raise click.BadParameter("the id is empty; `bokf review` lists the ids")
    return ids


def _pairs(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    if bare := [text for text in given if "=" not in text]:
        raise click.BadParameter(f"write `{bare[0]}` as KEY=VALUE")
    return {key: value for key, _, value in (text.partition("=") for text in given)}


@app.command(
    "curate",
    "bokf review kb",
    "bokf review kb --accept 3fa94c01be77d2",
    'bokf review kb --reject 3fa94c01be77d2 --reason "only in mice"',
    "bokf review kb --claim 3fa94c01be77d2 --set predicate=prevents",
)
@app.kb_argument
@click.option("--accept", multiple=True, callback=_ids, metavar="ID", help="Accept this claim.")
@click.option("--reject", multiple=True, callback=_ids, metavar="ID", help="Remove this claim.")
@click.option("--reason", default="", help="Why it is rejected, for the log.")
@click.option("--claim", metavar="ID", help="The claim that --set corrects.")
@click.option(
    "--set", "values", multiple=True, callback=_pairs, metavar="KEY=VALUE",
    help="Correct the one claim of --claim or --accept; no VALUE removes the key.",
)  # fmt: skip
@click.option("--by", metavar="NAME", help="The reviewer; by default git's user.name.")
@click.option("--source", metavar="NAME", help="List only this source's claims.")
@click.option("--limit", type=click.IntRange(0), help="List at most so many; 50 unless --json.")
@app.json_option
def review(
    kb: str | None,
    accept: list[str],
    reject: list[str],
    reason: str,
    claim: str | None,
    values: dict[str, str],
    by: str | None,
    source: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """List unchecked claims; accept, reject or correct them."""
    from biookf.operations import review

    if accept and reject:
        raise click.UsageError("Accept and reject in two commands; each is one commit.")
    if bool(values) != bool(claim) and not (values and len(accept) == 1):
        raise click.UsageError("--set goes with one claim, named by --claim or --accept.")
    bundle, receipts = app.open_bundle(kb), []
    if values:
        old = claim or accept[0]
        receipt, claim = review.correct(bundle, old, values)
        accept = [claim if one == old else one for one in accept]
        receipts.append(receipt)
    if accept:
        receipts.append(review.accept(bundle, accept, by))
    if reject:
        receipts.append(review.reject(bundle, reject, reason, by))
    if not receipts:
        queue = review.unreviewed(bundle, source, 50 if limit is None and not as_json else limit)
        print_json(vars(queue)) if as_json else _print_queue(queue)
    elif as_json:
        print_json({"steps": [vars(receipt) for receipt in receipts], "id": claim})
    else:
        for step in receipts:
            confirm(f"committed {step.commit[:8]} {step.summary}" if step.commit else "no change")
        if claim:
            confirm(f"The claim's id is now {claim}.")


def _print_queue(queue: "Queue") -> None:
    from biookf.model import vocabulary as vocab

    for claim in queue.claims:
        triple = f"{claim['subject']} {claim['predicate']} {claim['object']}"
        lapsed = "  (edited since it was accepted)" if claim["lapsed"] else ""
        click.echo(f"{styled(claim['id'], fg='cyan')}  {styled(triple, bold=True)}{lapsed}")
        keys = ("direction", *vocab.DESCRIPTORS, *vocab.STATISTICS)
        details = {key: claim[key] for key in keys if key in claim}
        if details := details | (q if isinstance(q := claim.get("qualifiers"), dict) else {}):
            say("    " + ", ".join(f"{key} {value}" for key, value in details.items()))
        for quote in claim["supporting_text"]:
            say(f"    “{quote}”")
        origin = [f"{o} text"] if (o := claim["text_origin"]) not in (None, "extracted") else []
        place = [str(claim.get("primary_source")), *claim["locators"], *origin]
        click.echo(styled("    " + ", ".join(place), dim=True))
        for objection in claim["objections"]:
            click.echo(styled(f"    {objection['rule']}: {objection['message']}", fg="yellow"))
        say()
    shown = f"; {len(queue.claims):,} shown" if len(queue.claims) < queue.total else ""
    say(f"{counted(queue.total, 'claim')} to review{shown}")


@app.command("history", "bokf diff kb HEAD~1", "bokf diff kb 4f2a91c0 HEAD")
@app.kb_and("[REV [REV]]")
@app.json_option
def diff(words: tuple[str, ...], as_json: bool) -> None:
    """Show the claims added, removed and changed.

    Without a REV, from the last commit to the files as they are.
    """
    from biookf.operations.diff import diff
    from biookf.store.registry import Registry

    named = bool(words) and (Path(words[0]).exists() or words[0] in Registry().bases())
    bundle, revisions = app.split_kb(words, min(len(words) - named, 2))
    found = diff(bundle, *revisions)
    if as_json:
        print_json(found.as_json())
        return
    for mark, names in ("+", found.added_nodes), ("-", found.removed_nodes):
        for name in names:
            _print_line(mark, f"node {name}")
    for mark, edges in ("+", found.added), ("-", found.removed):
        for edge in edges:
            _print_line(mark, _cited(edge))
    for pair in found.changed:
        _print_line("~", _cited(pair.after))
        for key, (old, new) in pair.keys.items():
            say(f"    {key}: {_shown(old)} → {_shown(new)}")
    for path in found.unreadable:
        confirm(f"warning: {path} cannot be read, so its claims are not compared")
    numbers = f"{len(found.added):,} added, {len(found.removed):,} removed"
    advice = "" if revisions else " since the last commit; `bokf diff HEAD~1` includes that step"
    say(f"Claims: {numbers}, {len(found.changed):,} changed{advice}")


def _print_line(mark: str, text: str) -> None:
    click.secho(plain(f"{mark} {text}"), fg={"+": "green", "-": "red", "~": "yellow"}[mark])


def _cited(edge: "Edge") -> str:
    return f"{edge}  [{edge.source}]"


def _shown(value: Any) -> str:
    from biookf.model.records import as_text

    return as_text(value) or "(none)"
