"""Measure whether recorded experiences help: a cold run, their validation, and a warm run."""

import os
import shlex
import shutil
import tempfile
from dataclasses import asdict, dataclass, field
from importlib.util import find_spec
from pathlib import Path
from statistics import mean
from typing import Any

from biookf.memory.experiences import trial
from biookf.memory.experiences.library import FOLDER, Library
from biookf.memory.experiences.trial import Attempt
from biookf.model import progress
from biookf.model.errors import Conflict, InvalidInput, NotFound
from biookf.model.words import counted

_STAGES = {
    "cold": "The agent tries the task with no experiences, and the scenario's check is run.",
    "validate": "The experiences that it recorded are validated.",
    "warm": "It tries again in a fresh folder that holds only the task and those experiences.",
}


@dataclass
class Run:
    """There is no `warm` attempt unless the cold one left experiences, all of them valid."""

    cold: Attempt
    experiences: int
    problems: list[str]
    warm: Attempt | None = None


@dataclass
class Evaluation:
    """A dry run has no `runs`."""

    scenario: str
    agent: list[str]
    prompt: str
    runs: list[Run] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return all(run.warm and run.warm.success for run in self.runs)

    def summary(self, stage: str) -> dict[str, Any]:
        attempts = [attempt for run in self.runs if (attempt := getattr(run, stage))]
        steps = [attempt.steps for attempt in attempts if attempt.steps is not None]
        passed = sum(attempt.success for attempt in attempts)
        rate = passed / len(attempts) if attempts else None
        totals = {"attempts": len(attempts), "passed": passed, "pass_rate": rate}
        return totals | {"steps": round(mean(steps), 1) if steps else None}

    def as_json(self) -> dict[str, Any]:
        if not self.runs:
            return {"dry_run": True, **asdict(self), "stages": _STAGES}
        return {"ok": self.ok, **asdict(self), **{s: self.summary(s) for s in ("cold", "warm")}}

    def as_markdown(self) -> str:
        lines = [f"# Evaluation of {self.scenario}", ""]
        lines += [f"    {shlex.join(self.agent)}", ""] if self.agent else []
        if not self.runs:
            lines += ["A dry run: nothing was run. The stages are:", ""]
            lines += [f"{n}. **{s}**: {_STAGES[s]}" for n, s in enumerate(_STAGES, 1)]
            quoted = (f"> {line}".rstrip() for line in self.prompt.splitlines())
            return "\n".join([*lines, "", "The prompt of both attempts:", "", *quoted])
        lines += ["| Stage | Passed | Mean steps |", "| --- | --- | --- |"]
        for stage in ("cold", "warm"):
            its = self.summary(stage)
            passed = f"{its['passed']} of {its['attempts']}" if its["attempts"] else "not run"
            steps = "not reported" if its["steps"] is None else its["steps"]
            lines.append(f"| {stage} | {passed} | {steps} |")
        lines.append("")
        for number, run in enumerate(self.runs, 1):
            recorded = "; ".join(run.problems) or f"{counted(run.experiences, 'experience')}, valid"
            warm = (run.warm.problem or "passed") if run.warm else "not run"
            lines += [f"* Run {number}", f"  * cold: {run.cold.problem or 'passed'}"]
            lines += [f"  * validate: {recorded}", f"  * warm: {warm}"]
        return "\n".join(lines)


def evaluate(
    scenario: str | os.PathLike[str],
    agent: str,
    *,
    runs: int = 1,
    timeout: float = 900,
    keep: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
) -> Evaluation:
    """`agent` is a command line, which no shell reads. `keep` is a folder for the workspaces."""
    folder = trial.find_scenario(scenario)
    done = Evaluation(folder.name, _command(agent), trial.prompt(folder))
    if dry_run:
        return done
    if not done.agent or not shutil.which(done.agent[0]):
        raise NotFound(f"`{agent}` starts no program. Check its name, and that it may be run.")
    if not find_spec("pytest"):
        raise NotFound("A scenario's check needs pytest. Run `pip install pytest`.")
    if keep and Path(keep).exists() and any(Path(keep).iterdir()):
        raise Conflict(f"{keep} is not empty. Keep the workspaces in a new folder.")
    with tempfile.TemporaryDirectory(prefix="bokf-eval-") as scratch:
        for number in progress.track(range(1, runs + 1), "Evaluating…", runs):
            place = Path(keep or scratch).resolve() / f"run-{number}"
            done.runs.append(_run(folder, done.agent, place, timeout))
    return done


def _run(scenario: Path, agent: list[str], place: Path, timeout: float) -> Run:
    cold = trial.attempt(scenario, agent, place / "cold", timeout)
    recorded = Library(place / "cold" / "work").check()
    if not recorded.files:
        return Run(cold, 0, ["no experience was recorded"])
    if not recorded.ok:
        return Run(cold, recorded.files, list(map(str, recorded.findings)))
    shutil.copytree(place / "cold" / "work" / FOLDER, place / "warm" / "work" / FOLDER)
    return Run(cold, recorded.files, [], trial.attempt(scenario, agent, place / "warm", timeout))


def _command(line: str) -> list[str]:
    """The agent starts in another folder, so a word that names a file here gets its whole path."""
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InvalidInput(f"The agent's command cannot be read: {error}.") from None
    return [os.path.abspath(word) if os.path.isfile(word) else word for word in words]
