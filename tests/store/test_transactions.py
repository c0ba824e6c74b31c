"""Real kills and real parallel processes."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from biookf.model.errors import Conflict
from biookf.operations.bundle import Bundle
from biookf.store.log import Kind
from tests.support import BOKF, EXAMPLE, bokf, files_of, git, write_node

posix = pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")

# Runs bokf, and kills it at the nth thing that it does to the disk or to git.
KILLER = """
import os, signal, sys
from biookf import cli
from biookf.cli import app
left = int(sys.argv[1])
def hook(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "subprocess.Popen") and (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
group = cli.load()
sys.addaudithook(hook)
sys.exit(app.run(group, sys.argv[2:]))
"""


def assert_settled(bundle):
    assert bokf("verify", bundle).code == 0
    assert git(bundle.root, "status", "--porcelain") == ""
    git(bundle.root, "fsck", "--no-dangling")


@posix
def test_a_step_killed_at_any_point_is_whole_or_absent(example, tmp_path):
    assert bokf("restore", example, "HEAD~1").code == 0
    whole = shutil.copytree(example.root, tmp_path / "whole")
    bokf("restore", whole, "HEAD~1")
    states = [
        (files_of(b), git(b.root, "rev-list", "--count", "HEAD")) for b in (example, Bundle(whole))
    ]
    seen = set()
    for point in range(0, 200, 3):
        copy = Bundle(shutil.copytree(example.root, tmp_path / f"copy {point}"))
        command = [sys.executable, "-c", KILLER, str(point), "restore", copy.root, "HEAD~1"]
        code = subprocess.run(command, capture_output=True).returncode
        assert_settled(copy)
        seen.add(states.index((files_of(copy), git(copy.root, "rev-list", "--count", "HEAD"))))
        if code != -signal.SIGKILL:
            break
    assert (code, seen) == (0, {0, 1})


@posix
@pytest.mark.parametrize("lock", ["refs/heads/main.lock", "index.lock"])
def test_the_lock_of_a_git_killed_with_us_is_cleared(kb, tmp_path, lock):
    shim = tmp_path / "bin" / "git"
    shim.parent.mkdir()
    shim.write_text(
        f'#!/bin/sh\ncase "$*" in *update-ref*) : > .git/{lock}; kill -9 $PPID $$;; esac\n'
        f'exec {shutil.which("git")} "$@"\n'
    )
    shim.chmod(0o755)
    env = os.environ | {"PATH": f"{shim.parent}{os.pathsep}{os.environ['PATH']}"}
    killed = subprocess.run([*BOKF, "log-sync", kb.root, "--summary", "cut off"], env=env)
    assert killed.returncode == -signal.SIGKILL
    assert_settled(kb)
    assert bokf("log", kb, "--json").json[0]["summary"] == "cut off"


def test_writers_at_once_all_land(example, tmp_path):
    commands = [["log-sync", example.root, "--summary", f"entry {n}"] for n in range(3)]
    for n in range(3):
        sheet = tmp_path / f"{n}.csv"
        sheet.write_text(f"subject,predicate,object,object_type\nVelmarimab,binds,P{n},Molecule\n")
        commands.append(["add", example.root, sheet])
    writers = [
        subprocess.Popen([*BOKF, *command], stdout=subprocess.DEVNULL) for command in commands
    ]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert_settled(example)
    targets = {edge["object"] for edge in bokf("get", example, "Velmarimab").json["edges"]}
    assert targets >= {"P0", "P1", "P2"}
    assert (example.root / "log.md").read_text().count("\n## ") == 7
    assert len(bokf("log", example, "--json").json) == 8


def test_a_file_edited_during_a_step_is_not_overwritten(example):
    file = example.root / "knowledge/molecule/velmarimab.md"
    with pytest.raises(Conflict), example.transaction(Kind.LINK, "tag") as change:
        change.draft.page("Velmarimab").extend("tags", ["ours"])
        file.write_text(file.read_text() + "By hand.\n")
    assert "By hand." in file.read_text()
    assert "ours" not in file.read_text()


def test_a_bundle_in_a_larger_repository_commits_only_itself(tmp_path):
    git(tmp_path, "init", "-q")
    (tmp_path / "staged.txt").write_text("theirs")
    git(tmp_path, "add", "staged.txt")
    root = tmp_path / "the data" / "kb"
    assert bokf("ingest", EXAMPLE / "paper.pdf", "--into", root).code == 0
    assert bokf("restore", root, "HEAD~1").code == 0
    assert not (root / ".git").exists()
    assert git(tmp_path, "status", "--porcelain") == "A  staged.txt"
    assert (
        git(tmp_path, "log", "-1", "--format=%an <%ae>")
        == "BioOKF Curation <curation@biookf.local>"
    )


def test_restore_keeps_uncommitted_work_and_the_whole_log(example):
    log = (example.root / "log.md").read_text()
    note = write_node(example, "Study", "Unsaved", xref=["X:1"])
    assert bokf("restore", example, "HEAD~1").code == 0
    assert not note.exists()
    assert log.partition("\n")[2] in (example.root / "log.md").read_text()
    assert [c["kind"] for c in bokf("log", example, "--json").json[:2]] == ["restore", "manual"]
    bokf("restore", example, "HEAD~1")
    assert note.exists()


def test_a_log_with_a_bad_byte_is_kept(kb):
    (kb.root / "log.md").write_bytes(b"# Change log: x\n\n## 2020-01-01\n\ncaf\xe9\n")
    bokf(
        "log-sync", kb, "--kind", "nonsense", "--summary", "two\nlines", "--delta", "## 1999-01-01"
    )
    log = (kb.root / "log.md").read_bytes()
    assert log.endswith(b"manual | two lines\n\n\\## 1999-01-01\n\n## 2020-01-01\n\ncaf\xe9\n")


def test_commit_of_a_clean_tree_does_nothing(example):
    head = git(example.root, "rev-parse", "HEAD")
    assert bokf("commit", example, "--summary", "nothing").code == 0
    assert git(example.root, "rev-parse", "HEAD") == head


@pytest.mark.parametrize("trouble", ["detached", "merge", "read-only"])
def test_a_bundle_that_cannot_take_a_commit_is_left_alone(example, trouble):
    if trouble == "detached":
        git(example.root, "checkout", "-q", "--detach")
    elif trouble == "merge":
        (example.root / ".git/MERGE_HEAD").write_text(git(example.root, "rev-parse", "HEAD"))
    else:
        example.root.chmod(0o555)
    before = files_of(example)
    refused = bokf("log-sync", example, "--summary", "x")
    assert (refused.code, trouble in refused.err.replace(str(example.root), "")) == (2, True)
    assert files_of(example) == before
    assert bokf("verify", example).code == 0
    example.root.chmod(0o755)


@posix
def test_a_write_that_does_not_fit_changes_nothing(example, tmp_path):
    import resource

    (example.root / "log.md").write_text("# Log\n" + "old entry\n" * 100_000)
    bokf("commit", example, "--summary", "a long log")
    before = files_of(example)
    full = subprocess.run(
        [*BOKF, "log-sync", example.root, "--summary", "x"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, full.stderr[:6]) == (2, "error:")
    assert files_of(example) == before
    assert_settled(example)


def test_a_clone_verifies_and_stays_clean(example, tmp_path):
    git(
        tmp_path,
        "-c",
        "core.autocrlf=true",
        "clone",
        "-q",
        "-c",
        "core.autocrlf=true",
        example.root,
        "clone",
    )
    clone = Bundle(tmp_path / "clone")
    assert not list(clone.root.glob("raw/*/original.*"))
    assert bokf("verify", clone, "--strict", "--json").json["evidence"]["found"] == 7
    assert_settled(clone)
