"""Progress of long work. Operations report it here; a front end may listen."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

#: Called with the name of the work, the steps done and the steps in all.
listener: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("listener", default=None)


def track(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items, and tell the listener after each.

    A label that ends in `…` marks work whose single steps are slow, to be shown from the start.
    """
    tell = listener.get() or (lambda *_: None)
    try:
        for done, item in enumerate(items):
            tell(label, done, total)
            yield item
    finally:
        tell(label, total, total)
