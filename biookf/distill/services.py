"""Ask Anthropic, or an OpenAI-compatible server, through its own SDK."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, NamedTuple

from biookf.distill.prompt import INSTRUCTIONS, SCHEMA
from biookf.model.errors import BokfError, InvalidInput

# The SDKs wait and try again after a rate limit, a server's error or a lost connection.
_RETRIES = 5
_TIMEOUT_SECONDS = 1800


class ModelError(BokfError):
    """A model could not be asked."""


@dataclass(frozen=True)
class Model:
    """A language model. A name that starts with `claude` is Anthropic's, and any other is asked in
    OpenAI's protocol; `anthropic:` or `openai:` before the name says which outright."""

    name: str
    base_url: str | None = None
    #: The most tokens in one reply.
    max_tokens: int = 8000


class Answer(NamedTuple):
    text: str
    ending: Literal["whole", "cut", "refused"]
    input_tokens: int
    output_tokens: int


class Service:
    """Making one checks the SDK and the key, and sends nothing."""

    key_variable = ""

    def __init__(self, model: Model, package: str) -> None:
        self.name, self.max_tokens = model.name.removeprefix(f"{package}:"), model.max_tokens
        try:
            self.sdk = import_module(package)
        except ImportError:
            remedy = 'Install it with `pip install ".[llm]"` in a checkout of BioOKF.'
            raise ModelError(f"`{self.name}` needs the package {package}. {remedy}") from None
        self.base_url = model.base_url or os.environ.get(f"{package.upper()}_BASE_URL") or None
        if self.base_url and not self.base_url.startswith(("http://", "https://")):
            raise InvalidInput(f"`{self.base_url}` is no URL. Start it with http:// or https://.")
        self.options = {
            "base_url": self.base_url,
            "max_retries": _RETRIES,
            "timeout": self.sdk.Timeout(_TIMEOUT_SECONDS, connect=10),
        }

    def ask(self, prompt: str) -> Answer:
        raise NotImplementedError

    @contextmanager
    def explained(self) -> Iterator[None]:
        place = f"`{self.name}` at {self.base_url}" if self.base_url else f"`{self.name}`"
        resume = "Replies so far are kept, so the same command resumes."
        try:
            yield
        except self.sdk.APIStatusError as error:
            remedy = {
                400: "Check that the server takes JSON schemas, or lower --max-tokens.",
                401: f"Check {self.key_variable}.",
                403: f"Check {self.key_variable}.",
                404: "Check the model's name and --base-url, which often ends in /v1.",
            }.get(error.status_code, "Try again later.")
            said = " ".join(error.message.split())[:300]
            raise ModelError(f"{place} failed. {said}. {remedy} {resume}") from None
        except self.sdk.APIConnectionError:
            remedy = "Check that the server runs, and --base-url."
            raise ModelError(f"{place} does not answer. {remedy} {resume}") from None
        # The SDKs hand over whatever came with status 200, a proxy's web page included.
        except (self.sdk.APIError, AttributeError, TypeError, IndexError, ValueError):
            raise ModelError(f"{place} sent no model's reply. Check --base-url.") from None


class _Anthropic(Service):
    key_variable = "ANTHROPIC_API_KEY"

    def __init__(self, model: Model) -> None:
        super().__init__(model, "anthropic")
        try:
            self.client = self.sdk.Anthropic(**self.options)
        except self.sdk.AnthropicError as error:
            raise ModelError(f"Anthropic's credentials cannot be read: {error}") from None
        if not (self.client.api_key or self.client.auth_token or self.client.credentials):
            raise ModelError(f"`{self.name}` needs a key. Set {self.key_variable}.")

    def ask(self, prompt: str) -> Answer:
        with self.explained():
            reply = self.client.messages.create(
                model=self.name,
                max_tokens=self.max_tokens,
                system=INSTRUCTIONS,
                messages=[{"role": "user", "content": prompt}],
                output_config={"format": {"type": "json_schema", "schema": SCHEMA}},
            )
            text = "".join(block.text for block in reply.content if block.type == "text")
            used = reply.usage.input_tokens, reply.usage.output_tokens
        if reply.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            return Answer("", "cut", *used)
        if reply.stop_reason == "refusal":
            return Answer("", "refused", *used)
        return Answer(
            "" if reply.stop_reason == "schema_enforcement_failed" else text, "whole", *used
        )


class _OpenAI(Service):
    key_variable = "OPENAI_API_KEY"

    def __init__(self, model: Model) -> None:
        super().__init__(model, "openai")
        key = os.environ.get(self.key_variable)
        if not key and not self.base_url:
            raise ModelError(
                f"Where does `{self.name}` run? Give --base-url, like http://localhost:11434/v1 "
                f"for Ollama, or set {self.key_variable} to use OpenAI."
            )
        self.client = self.sdk.OpenAI(api_key=key or "none", **self.options)

    def ask(self, prompt: str) -> Answer:
        # OpenAI's reasoning models refuse the two settings that other servers expect.
        settings: dict[str, Any] = (
            {"max_completion_tokens": self.max_tokens}
            if self.client.base_url.host.endswith((".openai.com", ".azure.com"))
            else {"max_tokens": self.max_tokens, "temperature": 0}
        )
        schema = {"name": "claims", "strict": True, "schema": SCHEMA}
        with self.explained():
            reply = self.client.chat.completions.create(
                model=self.name,
                messages=[
                    {"role": "system", "content": INSTRUCTIONS},
                    {"role": "user", "content": prompt},
                ],
                response_format={"type": "json_schema", "json_schema": schema},
                **settings,
            )
            choice, usage = reply.choices[0], reply.usage
            used = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
            if choice.finish_reason == "length":
                return Answer("", "cut", *used)
            if choice.message.refusal or choice.finish_reason == "content_filter":
                return Answer("", "refused", *used)
            return Answer(choice.message.content or "", "whole", *used)


def connect(model: Model) -> Service:
    is_anthropic = model.name.startswith(("claude", "anthropic:"))
    return _Anthropic(model) if is_anthropic else _OpenAI(model)
