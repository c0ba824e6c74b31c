"""The manual's commands run, and its generated parts are current."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import raw_converters
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "SCHEMA.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures/example", tmp_path / "fixtures/example")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


def shell(script):
    run = subprocess.run(["sh", "-ec", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_readmes_commands_run(checkout):
    lines = "\n".join(blocks("README.md", "sh")).splitlines()
    commands = [line for line in lines if line.startswith("bokf ") and " studio " not in line]
    assert "Velmarimab" in shell("\n".join(commands))


def test_the_tutorial_runs(checkout):
    out = shell("\n".join(blocks("docs/tutorial.md", "sh")))
    assert "refused" in out
    assert "A trial in children" in out
    assert (checkout / "build/colitis.html").stat().st_size


def test_the_python_examples_run(checkout, capsys):
    for block in blocks("docs/python.md", "python"):
        exec(block, {})
    assert "Velmarimab treats" in capsys.readouterr().out
    assert doctest.testmod(raw_converters).failed == 0


def test_the_generated_pages_are_current():
    generator = runpy.run_path(ROOT / "docs/generate.py")
    for page in generator["PAGES"]:
        text = (ROOT / page).read_text("utf-8")
        assert generator["filled"](text) == text, f"run `make docs` to update {page}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", prose)
    ):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
