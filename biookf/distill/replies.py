"""A model's replies, each paid for once."""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from biookf.distill import prompt
from biookf.distill.services import Service
from biookf.store.files import write_atomically

# A server that ignores the schema lets a model think aloud, and fence its JSON.
_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>)?\s*(?:```\w*)?|```\s*\Z", re.DOTALL)


class NoAnswer(Exception):
    """A model gave nothing that can be used."""


class CutOff(NoAnswer):
    def __init__(self) -> None:
        super().__init__("the reply was cut off. Raise --max-tokens, or the server's context size")


@dataclass
class Usage:
    """The tokens are those of this run's requests; `cached` replies cost none."""

    requests: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Replies:
    """`folder` keeps them; with None, as for a read-only bundle, nothing is kept."""

    def __init__(self, service: Service, folder: Path | None) -> None:
        self.service, self.folder, self.usage = service, folder, Usage()

    def claims(self, question: str, preface: str = "") -> list[Any]:
        """The claims of a reply, unchecked.

        `preface` is no part of what a reply is kept under. It lists nodes, which come and go.
        """
        asked = json.dumps([self.service.name, prompt.INSTRUCTIONS, prompt.SCHEMA, question])
        file = self.folder and self.folder / f"{sha256(asked.encode()).hexdigest()[:32]}.json"
        kept = _parse(file.read_text("utf-8", "replace")) if file and file.is_file() else None
        if kept and kept.get("cut_at", self.service.max_tokens) >= self.service.max_tokens:
            self.usage.cached += 1
        else:
            kept = self._ask(preface + question)
            if file and kept.get("cut_at", self.service.max_tokens) >= self.service.max_tokens:
                write_atomically(file, json.dumps(kept))
        if "cut_at" in kept:
            raise CutOff
        return list(kept["claims"])

    def _ask(self, question: str) -> dict[str, Any]:
        for asked in (question, question + prompt.AGAIN):
            answer = self.service.ask(asked)
            self.usage.requests += 1
            self.usage.input_tokens += answer.input_tokens
            self.usage.output_tokens += answer.output_tokens
            if answer.ending == "refused":
                raise NoAnswer("the model refused to answer. Try another model")
            if answer.ending == "cut":
                # Short of our limit, it was the server's context that ended it, which may grow.
                return {"claims": [], "cut_at": answer.output_tokens}
            if reply := _parse(_WRAPPING.sub("", answer.text)):
                return {"claims": reply["claims"]}
        raise NoAnswer(
            "the reply was twice not the JSON asked for. Run again, or try another model"
        )


def _parse(text: str) -> dict[str, Any] | None:
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return reply if isinstance(reply, dict) and isinstance(reply.get("claims"), list) else None
