"""A loopback server that speaks both model protocols. The science in these tests is made up."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from biookf.operations.convert import Request
from biookf.operations.ingest import ingest


class Server(ThreadingHTTPServer):
    """`script` has the next replies: a list of claims, a text, "cut", "refuse", an HTTP status, or
    bytes for the whole body. Once it is used up, the model finds nothing."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests = [], []
        self.url = f"http://127.0.0.1:{self.server_port}"

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(
            json.loads(self.rfile.read(int(self.headers["content-length"])))
        )
        step = self.server.script.pop(0) if self.server.script else []
        if isinstance(step, int):
            body = {"type": "error", "error": {"type": "api_error", "message": f"status {step}"}}
        elif not isinstance(step, bytes):
            text = json.dumps({"claims": step}) if isinstance(step, list) else step
            body = (anthropic if self.path.endswith("/messages") else openai)(text)
        content = step if isinstance(step, bytes) else json.dumps(body).encode()
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def anthropic(text):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "claude-test",
        "content": [{"type": "text", "text": text}],
        "stop_reason": {"cut": "max_tokens", "refuse": "refusal"}.get(text, "end_turn"),
        "usage": {"input_tokens": 100, "output_tokens": 20},
    }


def openai(text):
    message = {"role": "assistant", "content": text, "refusal": "No." if text == "refuse" else None}
    choice = {"index": 0, "message": message, "finish_reason": {"cut": "length"}.get(text, "stop")}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "local",
        "choices": [choice],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }


@pytest.fixture
def server(monkeypatch):
    """Both SDKs are pointed at it, so that no test can reach a real service."""
    with Server() as running:
        for variable in list(os.environ):
            if variable.startswith(("ANTHROPIC_", "OPENAI_")):
                monkeypatch.delenv(variable)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", running.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{running.url}/v1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def paper(kb, tmp_path):
    """Ingests Markdown as paper.md."""

    def add(text):
        (file := tmp_path / "paper.md").write_text(text, "utf-8")
        assert ingest(kb, Request([file])).ok
        return "paper.md"

    return add
