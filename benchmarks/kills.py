"""Kill the writing commands at random moments, and check that each step is whole or absent.

python benchmarks/kills.py [--kills 200]

Half of the kills take only the process, and half its git children too.
"""

import argparse
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import biookf
from biookf.operations.review import unreviewed

EXAMPLE = Path(__file__).parents[1] / "fixtures" / "example"
BOKF = [sys.executable, "-m", "biookf"]


def git(root, *arguments):
    return subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True).stdout


def state(root):
    """The files, the number of commits and what is uncommitted, once a next command has run."""
    if not biookf.verify(biookf.Bundle(root)).ok:
        return "fails the gate"
    git(root, "fsck", "--no-dangling")
    files = {
        file.relative_to(root): re.sub(rb"\d\d:\d\d:\d\d", b"", file.read_bytes())
        for file in root.rglob("*")
        if file.is_file() and file.relative_to(root).parts[0] not in (".git", ".bokf")
    }
    return files, git(root, "rev-list", "--count", "HEAD"), git(root, "status", "--porcelain")


def prepare(folder):
    """A bundle, and the commands that change it, with KB for its folder."""
    bundle = biookf.ingest(folder / "base", EXAMPLE / "paper.pdf", EXAMPLE / "claims.csv").bundle
    note = biookf.Request(text="Velmarimab caused a rash in some.", title="Note")
    row = {"subject": "velmarimab", "subject_type": "Molecule", "predicate": "causes"}
    biookf.ingest(folder / "other", note, [row | {"object": "Rash", "object_type": "Phenotype"}])
    (folder / "rows.csv").write_text("subject,predicate,object\nVelmarimab,binds,CRP\n")
    (folder / "names.tsv").write_text("name\ttype\txref\nFatigue\tPhenotype\tHP:0012378\n")
    page = "---\ntype: Study\ntitle: Old\nxref: [X:1]\n---\n"
    (bundle.root / "knowledge/old.md").write_text(page)
    subprocess.run([*BOKF, "commit", bundle.root, "--summary", "old"], check=True)
    claim = unreviewed(bundle).claims[0]["id"]
    return bundle.root, [
        ["ingest", "--text", "A memo of some words.", "--into", "KB"],
        ["convert", "--text", "A memo of some words.", "--into", "KB"],
        ["add", "KB", folder / "rows.csv"],
        ["merge", "KB", folder / "other"],
        ["merge-raw", "KB", folder / "other"],
        ["merge-nodes", "KB", "Fatigue", "Neutropenia"],
        ["rename", "KB", "Ulcerative colitis", "Colitis ulcerosa"],
        ["review", "KB", "--accept", claim],
        ["withdraw", "KB", "paper.pdf"],
        ["ground", "KB", "--lexicon", folder / "names.tsv"],
        ["lint", "KB", "--fix"],
        ["index", "KB"],
        ["log-sync", "KB", "--summary", "an entry"],
        ["restore", "KB", "HEAD~2"],
    ]


def start(base, command):
    """Run a command on a fresh copy, and return once it has taken the bundle's lock."""
    copy = base.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(base, copy, ignore=shutil.ignore_patterns(".bokf"))
    words = [copy if word == "KB" else word for word in command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*BOKF, *words], start_new_session=True, **quiet)
    while process.poll() is None and not (copy / ".bokf/lock").exists():
        time.sleep(0.002)
    return copy, process


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, dice, outcomes = parser.parse_args().kills, random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as name:
        os.environ["BIOOKF_CONFIG_DIR"] = name
        base, commands = prepare(Path(name))
        before, trials = state(base), []
        for command in commands:
            copy, process = start(base, command)
            began = time.perf_counter()
            process.wait()
            trials.append((command, time.perf_counter() - began, state(copy)))
            assert trials[-1][2] != before, command
        while outcomes.total() < kills:
            command, seconds, after = trials[outcomes.total() % len(trials)]
            copy, process = start(base, command)
            time.sleep(seconds * dice.random() ** 0.5)  # the writing comes late
            with suppress(ProcessLookupError):
                dice.choice((os.kill, os.killpg))(process.pid, signal.SIGKILL)
            if process.wait() == -signal.SIGKILL:
                found = state(copy)
                outcome = "absent" if found == before else "whole" if found == after else "BROKEN"
                outcomes[outcome] += 1
                if outcome == "BROKEN":
                    print("broken:", *command, found[1:], file=sys.stderr)
    print(f"{kills} kills of {len(commands)} commands: {dict(outcomes)}")
    sys.exit(bool(outcomes["BROKEN"]))


if __name__ == "__main__":
    main()
