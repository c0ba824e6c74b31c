"""The arguments that `convert` and `ingest` share."""

from typing import TYPE_CHECKING, Any

import click

from biookf.cli.app import F

if TYPE_CHECKING:
    from biookf.operations.convert import Request

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 10**6, min_open=True),
    metavar="SECONDS",
    help="Give up on a file after this long.  [default: 600]",
)
_OPTIONS = (
    click.argument("inputs", nargs=-1, metavar="[SOURCE]..."),
    click.option("--into", metavar="KB", help="The bundle; it is made if it does not exist."),
    click.option("--text", help="Convert this text, in place of a file."),
    click.option("--title", help="The source's title, in place of the one it states."),
    click.option("--url", "urls", multiple=True, metavar="URL", help="Download and convert this."),
    click.option("--urls", "url_file", metavar="FILE", help="A link or a paper's id on each line."),
    click.option("--allow-private", is_flag=True, help="Let links lead to private addresses."),
    click.option("--combined", is_flag=True, help="Make one source of all the files."),
    click.option("--supplement-of", metavar="SOURCE", help="The paper that the files belong to."),
    timeout_option,
    click.option("--scheduler", metavar="ADDRESS", help="Convert on this Dask cluster."),
)


def request_options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def request(**options: Any) -> "Request":
    from biookf.operations.convert import Request

    return Request(**options)
