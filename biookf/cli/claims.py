"""What became of the rows of a claims sheet."""

from typing import TYPE_CHECKING

import click

from biookf.cli.findings import COLORS
from biookf.cli.output import plain, say, styled
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.curate.claims import Outcome
    from biookf.operations.add import Added

_LISTED = 60
_MARKS = {"added": "+", "updated": "~", "present": "="}

knowledge_level_option = click.option(
    "--knowledge-level", metavar="LEVEL", help="For rows that give none; else not_provided."
)
agent_type_option = click.option(
    "--agent-type", metavar="TYPE", help="For rows that give none; else not_provided."
)
keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Add the good rows even if others are bad."
)


def print_added(added: "Added", file: str, dry_run: bool = False) -> None:
    good = [row for row in added.rows if not row.failed]
    if added.written or dry_run:
        width = min(max((len(str(row.claim)) for row in good[:_LISTED]), default=0), 70)
        for row in good[:_LISTED]:
            say(f"  {_MARKS[row.status]} {row.claim!s:<{width}}  {_where(row)}")
        if len(good) > _LISTED:
            say(f"  … and {len(good) - _LISTED:,} more; --json lists them")
    for severity in ("warn", "error"):
        remarks = [(row, r) for row in added.rows for r in row.remarks if r.severity == severity]
        for row, remark in remarks[:_LISTED]:
            place = f"{file}, {f'sheet {row.sheet}, ' if row.sheet else ''}row {row.row}"
            label = styled(f"{severity} {remark.rule}", fg=COLORS[severity])
            click.echo(f"{styled(place, bold=True)}: {label}: {plain(remark.message)}")
            click.echo(styled(f"  → {remark.hint}", dim=True))
        if len(remarks) > _LISTED:
            say(f"  … and {len(remarks) - _LISTED:,} more of that severity; --json lists them")
    say(_summary(added, dry_run))


def _where(row: "Outcome") -> str:
    if not row.locators:
        return "not checked" if row.claim and row.claim.quotes else "no quote"
    origin = "" if row.text_origin == "extracted" else f" ({row.text_origin} text)"
    return ", ".join(dict.fromkeys(row.locators)) + origin


def _summary(added: "Added", dry_run: bool) -> str:
    counts = added.counts
    bad = counted(counts["rejected"], "bad row")
    if not added.written and not dry_run:
        way_on = (
            ", or add the rest with --keep-going" if counts["rejected"] < len(added.rows) else ""
        )
        return f"No claims were added: {bad} of {len(added.rows):,}. Mend the sheet{way_on}."
    parts = [f"{counted(counts['added'], 'claim')} and {counted(len(added.new_nodes), 'node')} new"]
    parts += [f"{counts['updated']:,} updated"] if counts["updated"] else []
    parts += [f"{counts['present']:,} already there"] if counts["present"] else []
    parts += [f"{bad} left out"] if counts["rejected"] else []
    return ("Dry run: " if dry_run else "") + ", ".join(parts) + "."
