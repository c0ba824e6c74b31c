"""The SDK's client, to be called from plain tests."""

import json
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client

from biookf.operations.bundle import Bundle

CLAIM = {
    "subject": "Velmarimab",
    "subject_type": "Molecule",
    "predicate": "binds",
    "object": "IL-6",
    "object_type": "Molecule",
    "supporting_text": "Velmarimab binds IL-6 with high affinity",
}


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client, self.calls = portal, client, 0

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def result(self, tool, /, **arguments):
        self.calls += 1
        given = {k: str(v.root) if isinstance(v, Bundle) else v for k, v in arguments.items()}
        return self.portal.call(partial(self.client.call_tool, f"bokf_{tool}", given))

    def __call__(self, tool, /, **arguments):
        """The structured result of a call that succeeds."""
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def text(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error and len(result.content) == 1, result.content
        return result.content[0].text

    def parsed(self, tool, /, **arguments):
        return json.loads(self.text(tool, **arguments))

    def error(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as c:
        yield Agent(portal, c)
