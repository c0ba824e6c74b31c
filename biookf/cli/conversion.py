"""The arguments that `convert` and `ingest` share."""

from typing import TYPE_CHECKING, Any

import click

from biookf.cli.app import F

if TYPE_CHECKING:
    from biookf.operations.convert import Request

_OPTIONS = (
    click.argument("inputs", nargs=-1, metavar="[SOURCE]..."),
    click.option("--into", metavar="KB", help="The bundle; it is made if it does not exist."),
    click.option("--text", help="Convert this text, in place of a file."),
    click.option("--title", help="The source's title, in place of the one it states."),
)


def request_options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def request(**options: Any) -> "Request":
    from biookf.operations.convert import Request

    return Request(**options)
