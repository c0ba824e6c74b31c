"""A progress bar on stderr, for work that takes long enough to need one."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from biookf.model import progress

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.4


class _Bar:
    def __init__(self) -> None:
        self.started: dict[str, float] = {}
        self.shown: tuple[str, Progress] | None = None

    def __call__(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self.started.pop(label, None)
            if self.shown and self.shown[0] == label:
                self.close()
            return
        waited = time.monotonic() - self.started.setdefault(label, time.monotonic())
        # With few steps, each may be long, and the next report would come too late.
        if self.shown is None and (waited > _PATIENCE or (total < 50 and label.endswith("…"))):
            self.shown = label, _open(label, total)
        if self.shown and self.shown[0] == label:
            bar = self.shown[1]
            bar.update(bar.task_ids[0], completed=done, total=total)

    def close(self) -> None:
        if self.shown:
            self.shown[1].stop()
        self.shown = None


def _open(label: str, total: int) -> "Progress":
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(escape(label), total=total)
    bar.start()
    return bar


@contextmanager
def show_progress() -> Iterator[None]:
    bar = _Bar()
    token = progress.listener.set(bar if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        bar.close()
        progress.listener.reset(token)
