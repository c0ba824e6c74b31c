"""One writer at a time. The operating system frees the lock when its holders die."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class _Held(threading.local):
    def __init__(self) -> None:
        self.descriptors: dict[Path, int] = {}


_held = _Held()


@contextmanager
def locked(file: Path) -> Iterator[bool]:
    """Hold the lock on `file`, waiting for it. Yields False if this thread had it already."""
    if is_held(file):
        yield False
        return
    from filelock import lock_descriptor

    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        lock_descriptor(descriptor, poll_interval=0.01)
        _held.descriptors[file] = descriptor
        yield True
    finally:
        _held.descriptors.pop(file, None)
        os.close(descriptor)


def is_held(file: Path) -> bool:
    return file in _held.descriptors


def inherited() -> tuple[int, ...]:
    """What a child must inherit, so that a git that outlives us still keeps other writers out."""
    return () if os.name == "nt" else tuple(_held.descriptors.values())
