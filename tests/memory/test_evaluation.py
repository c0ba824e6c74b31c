import shlex
import sys
from pathlib import Path

import pytest

from tests.support import bokf

PYTHON = shlex.quote(sys.executable)


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "problem.md").write_text("Make the file `done`.")
    (tmp_path / "test_verify.py").write_text("import os\nassert os.path.exists('done')\n")
    return tmp_path


def test_the_shipped_scenario_tells_a_warned_agent_from_a_cold_one(monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)
    agent = f"{PYTHON} scripted_agent.py"
    run = bokf("experience", "eval", "negative-finding", "--agent", agent, "--json")
    assert run.json["cold"] == {"attempts": 1, "passed": 0, "pass_rate": 0, "steps": 5}
    assert run.json["warm"] == {"attempts": 1, "passed": 1, "pass_rate": 1, "steps": 2}
    assert "negative_finding" in run.json["runs"][0]["cold"]["problem"] and run.code == 0


def test_without_an_experience_there_is_no_warm_run_and_no_steps_are_invented(scenario):
    run = bokf("experience", "eval", scenario, "--agent", f"{PYTHON} -c \"open('done', 'w')\"")
    assert "| cold | 1 of 1 | not reported |" in run.out and "| warm | not run |" in run.out
    assert run.code == 1 and not (scenario / "done").exists()


def test_an_agent_that_hangs_is_stopped(scenario):
    agent = f"{PYTHON} -c 'import time; time.sleep(60)'"
    assert (
        "stopped after 1 s"
        in bokf("experience", "eval", scenario, "--agent", agent, "--timeout", 1).out
    )


def test_a_dry_run_starts_nothing_and_bad_arguments_are_named(scenario):
    run = bokf("experience", "eval", scenario, "--agent", "no-such-agent", "--dry-run")
    assert run.code == 0 and "> Make the file" in run.out
    assert (
        "starts no program" in bokf("experience", "eval", scenario, "--agent", "no-such-agent").err
    )
    assert "negative-finding" in bokf("experience", "eval", "unknown", "--dry-run").err
