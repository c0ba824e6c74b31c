"""The options and the report that `distill` and `ingest --model` share."""

from typing import TYPE_CHECKING

import click

from biookf.cli import claims, lexicons
from biookf.cli.app import F
from biookf.cli.output import confirm
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.operations.distill import Distilled, Model

_OPTIONS = (
    click.option(
        "--model",
        metavar="NAME",
        help="Send the text to this model: Anthropic's, or one on an OpenAI-compatible server.",
    ),
    click.option("--base-url", metavar="URL", help="The model's server, ending in /v1 as a rule."),
    click.option(
        "--max-tokens", type=click.IntRange(1), metavar="N", help="The most in one reply; 8000."
    ),
    lexicons.option(),
)


def options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def model(name: str | None, base_url: str | None, max_tokens: int | None) -> "Model | None":
    if not name:
        if base_url or max_tokens:
            raise click.UsageError("--base-url and --max-tokens need --model.")
        return None
    from biookf.operations.distill import Model

    return Model(name, base_url, max_tokens or Model.max_tokens)


def report(done: "Distilled") -> None:
    """All but the claims that were added goes to stderr, since a sheet may be on stdout."""
    if done.added:
        claims.print_added(done.added, "proposals")
    for each in done.rejected:
        triple = (each.claim.get(key, "?") for key in ("subject", "predicate", "object"))
        confirm(f"rejected: {' '.join(triple)}")
        for reason in each.reasons:
            confirm(f"  → {reason}")
    for message in done.unread:
        confirm(f"warning: {message}")
    proposed = counted(len(done.claims), "claim")
    confirm(f"{proposed} proposed from `{done.source}`, {len(done.rejected):,} rejected.")
    if usage := done.usage:
        confirm(
            f"{done.model}: {counted(usage.requests, 'request')}, {usage.input_tokens:,} tokens in "
            f"and {usage.output_tokens:,} out; {counted(usage.cached, 'reply', 'replies')} cached."
        )
    elif done.claims:
        confirm(done.notice)
    else:
        confirm("Cue phrases found nothing. Give more names with --lexicon, or use --model.")
