"""One attempt of an agent at a scenario, in a folder of its own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from biookf.memory.documents import read_text
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.yaml_in import YamlError

PROBLEM, CHECK = "problem.md", "test_verify.py"
_SHIPPED = Path(__file__).parent / "scenarios"
_NO_TESTS_FOUND = 5
# Both stages get the same words, so that they differ only in the experiences.
_MEMORY = """
## Memory

Before you start, look for advice from earlier work: `bokf experience list-categories`, then
`get-frontmatter` and `read-experience`. When you are done, record anything new that you learned
with `bokf experience create-experience`.
"""


@dataclass
class Attempt:
    """`steps` is what the agent reported, if it did. `problem` says why the attempt failed."""

    success: bool
    steps: int | None
    seconds: float
    problem: str | None


def find_scenario(name: str | os.PathLike[str]) -> Path:
    shipped = {folder.name: folder for folder in _SHIPPED.iterdir()}
    folder = Path(name) if Path(name).is_dir() else shipped.get(str(name))
    if folder is None:
        raise NotFound(f"{name} is no folder. The shipped scenarios are: {', '.join(shipped)}.")
    for file in (PROBLEM, CHECK):
        if not (folder / file).is_file():
            raise NotFound(f"{folder} has no {file}. A scenario needs {PROBLEM} and {CHECK}.")
    return folder.resolve()


def prompt(scenario: Path) -> str:
    try:
        return read_text(scenario / PROBLEM).rstrip() + "\n" + _MEMORY
    except YamlError as error:
        raise InvalidInput(f"{scenario / PROBLEM}: {error}.") from None


def attempt(scenario: Path, agent: list[str], stage: Path, timeout: float) -> Attempt:
    """The agent works in `stage/work`, which may hold experiences. It never sees the check."""
    work, text = stage / "work", prompt(scenario)
    hidden = shutil.ignore_patterns(CHECK, "experiences", "__pycache__")
    shutil.copytree(scenario, work, ignore=hidden, dirs_exist_ok=True, copy_function=shutil.copy)
    started = time.monotonic()
    command = [word.replace("{prompt}", text) for word in agent]
    code, said = _run(command, stage, "agent", timeout, text)
    seconds = round(time.monotonic() - started, 1)
    if code is None:
        return Attempt(False, _steps(said), seconds, f"the agent was stopped after {timeout} s")
    problem = _failure(scenario, stage, timeout)
    if problem and code:
        problem = f"the agent exited with {code}; {problem}"
    return Attempt(problem is None, _steps(said), seconds, problem)


def _failure(scenario: Path, stage: Path, timeout: float) -> str | None:
    shutil.copyfile(scenario / CHECK, stage / "work" / CHECK)
    # Settings and plugins that lie in or around the workspace have no say in the check.
    alone = ["-c", os.devnull, "--rootdir=.", "--noconftest", "-p", "no:cacheprovider"]
    pytest = [sys.executable, "-P", "-m", "pytest", "-q", "--tb=short", *alone, CHECK]
    code, said = _run(pytest, stage, "check", timeout)
    if code == _NO_TESTS_FOUND or "SystemExit" in said:  # a plain script
        code, said = _run([sys.executable, CHECK], stage, "check", timeout)
    failed = [line for line in said.splitlines() if line.startswith(("FAILED", "ERROR"))]
    return None if code == 0 else "the check failed" + (f": {failed[0]}" if failed else "")


def _run(
    command: list[str], stage: Path, name: str, timeout: float, stdin: str = ""
) -> tuple[int | None, str]:
    """The exit code, which is None after a timeout, and the output, which `NAME.log` keeps."""
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(sys.executable).parent)])
    env = os.environ | {"PATH": path, "BIOOKF_CONFIG_DIR": str(stage / "config")}
    env.pop("PYTEST_ADDOPTS", None)
    log = stage / f"{name}.log"
    with log.open("wb") as out:
        process = subprocess.Popen(
            command,
            cwd=stage / "work",
            env=env,
            stdin=subprocess.PIPE,
            stdout=out,
            stderr=out,
            start_new_session=True,
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(stdin.encode(), timeout)
            code = process.returncode
        finally:
            _end(process)
    return code, log.read_text("utf-8", "replace")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """End it and whatever it started, which would otherwise work on during the next stage."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _steps(output: str) -> int | None:
    for line in (output, *reversed(output.splitlines())):
        with suppress(ValueError, AttributeError, RecursionError):
            said = json.loads(line)
            if type(steps := said.get("steps", said.get("num_turns"))) is int:
                return steps
    return None
