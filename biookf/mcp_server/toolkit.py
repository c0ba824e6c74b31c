"""What all tools share: their marks, common parameters, paging and narration."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

from mcp.server import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from biookf.mcp_server.replies import Pager, Reply
from biookf.studio import control

Function = Callable[..., Reply | dict[str, Any]]
F = TypeVar("F", bound=Function)

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
FETCHES = ADDS.model_copy(update={"open_world_hint": True})
REPLACES = ADDS.model_copy(update={"destructive_hint": True})

Where = Annotated[str | None, Field(description="Folder or registered id; else the active bundle.")]
Limit = Annotated[int, Field(ge=0, le=10**9)]
Words = str | list[str] | None

_CURSOR = inspect.Parameter(
    "cursor",
    inspect.Parameter.KEYWORD_ONLY,
    default=None,
    annotation=Annotated[str | None, Field(description="From a truncated result: its next part.")],
)
_pager = Pager()


class Declared(NamedTuple):
    function: Function
    marks: ToolAnnotations
    doing: str


DECLARED: list[Declared] = []


def tool(marks: ToolAnnotations, doing: str) -> Callable[[F], F]:
    """Declare a function as a tool of the server; see `add`."""

    def declare(function: F) -> F:
        DECLARED.append(Declared(function, marks, doing))
        return function

    return declare


def add(server: MCPServer, function: Function, marks: ToolAnnotations, doing: str = "") -> None:
    """Serve a function as the tool `bokf_<its name>`, described by its docstring.

    It returns a `Reply` or a JSON object, and raises `BokfError`. `doing` is what a running Studio
    shows meanwhile; it may name parameters, as in `searching for {query}`.
    """

    def answer(arguments: dict[str, Any]) -> CallToolResult:
        value = function(**arguments)
        return _pager.first(value if isinstance(value, Reply) else Reply(value))

    def call(cursor: str | None = None, **arguments: Any) -> CallToolResult:
        if doing:
            spoken = {name: "" if value is None else value for name, value in arguments.items()}
            base = arguments.get("bundle") or arguments.get("mkb")
            control.narrate(doing.format_map(spoken).strip()[:200], base)
        if not cursor:
            return answer(arguments)
        if marks.read_only_hint and not _pager.knows(cursor):
            answer(arguments)  # the same result has the same cursors
        return _pager.at(cursor)

    parameters = [*inspect.signature(function).parameters.values(), _CURSOR]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    paragraphs = inspect.cleandoc(function.__doc__ or "").split("\n\n")
    description = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    name = f"bokf_{function.__name__}"
    server.add_tool(call, name, None, description, marks, structured_output=False)
