"""What tests share. All science in the fixtures is made up."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from biookf import cli
from biookf.cli import app
from biookf.model import frontmatter
from biookf.operations.bundle import Bundle
from raw_converters.names import slug

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "fixtures" / "example"
BOKF = [sys.executable, "-m", "biookf"]


def shared(path):
    """A file or folder of public data, which is not part of the repository."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"../shared/{path} is not here")
    return found


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def bokf(*arguments):
    """Run a command in this process. A bundle may stand for its folder."""
    words = [str(word.root if isinstance(word, Bundle) else word) for word in arguments]
    out, err = (io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = app.run(cli.load(), words)
    return Run(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", "-C", str(folder), *identity, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def edge(predicate, target, source="Paper", **keys):
    origin = {"knowledge_level": "knowledge_assertion", "agent_type": "manual_agent"}
    return {"predicate": predicate, "object": target, **origin, "primary_source": source, **keys}


def write_node(bundle, kind, identifier, *edges, body="", **keys):
    """Write a concept as a person would, with no commit. Returns its file."""
    file = bundle.root / "knowledge" / kind.lower() / f"{slug(identifier)}.md"
    file.parent.mkdir(parents=True, exist_ok=True)
    data = {
        "type": kind,
        "identifier": identifier,
        **keys,
        **({"edges": [*edges]} if edges else {}),
    }
    file.write_text(frontmatter.compose(data, body), "utf-8")
    return file


def replace_in(file, old, new):
    text = file.read_bytes().decode()
    assert old in text
    file.write_bytes(text.replace(old, new).encode())


def files_of(bundle):
    """The bytes of each file that is the user's."""
    files = (file for file in bundle.root.rglob("*") if file.is_file())
    paths = {file.relative_to(bundle.root): file for file in files}
    return {
        p.as_posix(): f.read_bytes()
        for p, f in paths.items()
        if p.parts[0] not in (".git", ".bokf")
    }
