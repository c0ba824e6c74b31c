"""The repository around a bundle, which may be the bundle's own or a larger one."""

import os
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from biookf.model.errors import BokfError, Conflict, NotFound
from biookf.store import layout, lock

_FALLBACK_IDENTITY = {"name": "BioOKF Curation", "email": "curation@biookf.local"}
_STAGE = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class GitError(BokfError):
    """git refused, or is not installed."""


class Repository:
    """Paths in and out are relative to the bundle."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def wrapper(self) -> Any:
        try:
            from git.cmd import Git
        except ImportError:
            raise GitError("git was not found. Install it and put it on the PATH.") from None
        return Git(self.root)

    def run(self, *arguments: str, stdin: str = "", env: dict[str, str] | None = None) -> str:
        status, out, error = self._execute(arguments, stdin, env)
        if status:
            raise GitError(f"git {arguments[0]} failed in {self.root}: {error.strip()}")
        return out

    def ask(self, *arguments: str) -> str | None:
        """The output of a question whose answer may be no."""
        status, out, _ = self._execute(arguments, "", None)
        return None if status else out

    def blob(self, name: str) -> bytes | None:
        """The bytes of `COMMIT:./PATH`, if there is such a file."""
        options = {"stdout_as_string": False, "strip_newline_in_stdout": False}
        command = ["git", "cat-file", "blob", name]
        status, content, _ = self.wrapper.execute(
            command, with_extended_output=True, with_exceptions=False, **options
        )
        return None if status else bytes(content)

    def exists(self) -> bool:
        """Whether a repository holds the bundle. One that ignores it does not."""
        if not any((folder / ".git").exists() for folder in (self.root, *self.root.parents)):
            return False
        return (self.root / ".git").exists() or self.ask("check-ignore", "-q", ".") is None

    def head(self) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "HEAD") if self.exists() else None

    def resolve(self, revision: str) -> str:
        """The full id of a commit."""
        question = ("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if self.exists() and (commit := self.ask(*question)):
            return commit
        raise NotFound(f"{self.root} has no commit `{revision}`. `bokf log` lists its commits.")

    def prepare(self) -> None:
        """Make sure that a commit can follow, creating the repository if there is none."""
        if not self.exists():
            self._create()
        for marker, operation in _UNFINISHED.items():
            if (self._git_dir / marker).exists():
                raise Conflict(
                    f"git is in the middle of a {operation} in {self.root}. Finish it, or run "
                    f"`git {operation} --abort`, and try again."
                )
        if self.ask("symbolic-ref", "-q", "HEAD") is None:
            raise Conflict(
                f"{self.root} is on no branch (detached HEAD), where a commit is easily lost. "
                "Run `git switch BRANCH` or `git switch -c NEW-BRANCH`, and try again."
            )
        if held := self._wait_for_locks():
            raise Conflict(f"{held[0]} exists. Wait for the git that made it, or delete it.")

    def dirty(self) -> list[str]:
        """The bundle's files that differ from the last commit, leaving out ignored ones."""
        options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
        entries = self.run("status", *options, "--", ".").split("\0")
        return [e[3 + len(self.prefix) :] for e in entries if e and not e.endswith("/")]

    def commit(self, paths: Collection[str], message: str) -> str | None:
        """Commit these files as they are on disk, and nothing else that may be staged.

        Returns None if that changes nothing, so it is safe to do again after a crash.
        """
        if not paths:
            return None
        parent, made = self.head(), None
        listing = "".join(f"{path}\0" for path in paths)
        scratch = layout.private_folder(self.root) / "index"
        for leftover in (scratch, scratch.with_suffix(".lock")):
            leftover.unlink(missing_ok=True)
        env = {"GIT_INDEX_FILE": str(scratch)}
        self.run("read-tree", parent or "--empty", env=env)
        self.run(*_STAGE, stdin=listing, env=env)
        tree = self.run("write-tree", env=env)
        scratch.unlink()
        if not parent or tree != self.run("rev-parse", f"{parent}^{{tree}}"):
            options = ("--no-gpg-sign", *(("-p", parent) if parent else ()))
            made = self.run(
                "commit-tree", *options, tree, stdin=message + "\n", env=self._identity()
            )
        self._wait_for_locks()
        with self._taking_locks(listing):
            if made:
                reason = message.partition("\n")[0][:200]
                self.run(
                    "update-ref", "-m", reason, "HEAD", made, parent or "", env=self._identity()
                )
            self.run(*_STAGE, stdin=listing)
        return made

    def tidy_after_crash(self) -> None:
        """Remove the lock files of a git of ours that was killed, and no one else's."""
        marker = self.root / layout.PRIVATE / "git-running"
        if marker.exists() and self.exists():
            started = marker.stat().st_mtime
            for file in self._wait_for_locks(0.5):
                with suppress(FileNotFoundError):
                    if started <= file.stat().st_mtime <= started + 60:
                        file.unlink()
            # An index left behind its commit would have the user's next commit undo ours.
            with (
                suppress(GitError),
                self._taking_locks(listing := os.fsdecode(marker.read_bytes())),
            ):
                self.run(*_STAGE, stdin=listing)

    @cached_property
    def prefix(self) -> str:
        """The bundle's folder within the repository, with a final slash unless it is empty."""
        return self.run("rev-parse", "--show-prefix")

    @cached_property
    def _git_dir(self) -> Path:
        return Path(self.run("rev-parse", "--absolute-git-dir"))

    @cached_property
    def _lock_files(self) -> list[Path]:
        branch = self.ask("symbolic-ref", "-q", "HEAD") or "HEAD"
        ref = self.root / self.run("rev-parse", "--git-path", f"{branch}.lock")
        return [self._git_dir / "index.lock", self._git_dir / "HEAD.lock", ref]

    def _wait_for_locks(self, seconds: float = 5) -> list[Path]:
        """Editors run `git status` all the time, and hold its lock for a moment."""
        deadline = time.monotonic() + seconds
        while (held := [f for f in self._lock_files if f.exists()]) and time.monotonic() < deadline:
            time.sleep(0.02)
        return held

    @contextmanager
    def _taking_locks(self, listing: str) -> Iterator[None]:
        marker = layout.private_folder(self.root) / "git-running"
        marker.write_bytes(os.fsencode(listing))
        try:
            yield
        except GitError:
            marker.unlink()
            raise
        marker.unlink()

    def _create(self) -> None:
        """Made aside and moved into place, so that a crash leaves no half repository."""
        with tempfile.TemporaryDirectory(dir=layout.private_folder(self.root)) as aside:
            self.run("init", "-q", "--initial-branch=main", aside)
            Path(aside, ".git").rename(self.root / ".git")

    def _identity(self) -> dict[str, str]:
        missing = [key for key in _FALLBACK_IDENTITY if not self.ask("config", f"user.{key}")]
        return {
            variable: os.environ.get(variable) or _FALLBACK_IDENTITY[key]
            for key in missing
            for variable in (f"GIT_AUTHOR_{key.upper()}", f"GIT_COMMITTER_{key.upper()}")
        }

    def _execute(
        self, arguments: tuple[str, ...], stdin: str, env: dict[str, str] | None
    ) -> tuple[int, str, str]:
        with tempfile.TemporaryFile() as source:
            source.write(stdin.encode("utf-8", "surrogateescape"))
            source.seek(0)
            answer: tuple[int, str, str] = self.wrapper.execute(
                # A file monitor would be a lasting child, and would hold our lock for ever.
                ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", *arguments],
                istream=source,
                env=env,
                pass_fds=lock.inherited(),
                with_extended_output=True,
                with_exceptions=False,
            )
        return answer
