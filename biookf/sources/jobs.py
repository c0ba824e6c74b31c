"""Run conversions: on this machine's cores, or on a Dask cluster."""

import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import raw_converters
from biookf.model import workers
from biookf.model.errors import BokfError
from raw_converters import ConversionError, Document, archives
from raw_converters.combine import attach_images, combine, is_image

#: Seconds for one source, unless the user says otherwise.
TIMEOUT = 600.0
_CONNECT_SECONDS = 15
_on_cluster = threading.local()


@dataclass
class Job:
    """All that decides a source's text. With `combined`, the original is a zip of the parts."""

    name: str
    original: bytes | Path
    images: Sequence[tuple[str, bytes | Path]] = ()
    combined: bool = False


@dataclass
class Outcome:
    """`document` is None if nothing could be converted. A combined one may still have `errors`."""

    document: Document | None = None
    errors: list[str] = field(default_factory=list)
    #: How many of the last figures are loose images.
    attached: int = 0


def convert(job: Job) -> Outcome:
    errors: list[str] = []
    try:
        data = _read(job.original)
        if job.combined:
            document = _combined(job.name, data, errors)
        else:
            document = raw_converters.convert(data, job.name)
    except ConversionError as error:
        return Outcome(None, [*errors, str(error)])
    whole = attach_images(document, [(name, _read(image)) for name, image in job.images])
    return Outcome(whole, errors, len(whole.figures) - len(document.figures))


def convert_all(
    jobs: Iterable[Job], timeout: float | None = None, scheduler: str | None = None
) -> Iterator[Outcome]:
    """An outcome for each job, in order. Only a few jobs are drawn ahead of the caller."""
    names: deque[str] = deque()

    def noted() -> Iterator[Job]:
        for job in jobs:
            names.append(job.name)
            yield job

    timeout = timeout or TIMEOUT
    if scheduler:
        answers = _cluster(noted(), timeout, scheduler)
    else:
        answers = (future.result for future in workers.futures(convert, noted(), timeout))
    for answer in answers:
        name = names.popleft()
        try:
            yield answer()
        except workers.WorkerLost as error:
            remedy = "Check the file, split it, or allow more time with --timeout."
            yield Outcome(None, [f"{name}: {error}. {remedy}"])


def _read(content: bytes | Path) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _combined(name: str, data: bytes, errors: list[str]) -> Document:
    parts, images = [], []
    try:
        for path, content in archives.members(data, name):
            try:
                if is_image(path):
                    images.append((path, content))
                else:
                    parts.append((path, raw_converters.convert(content, path)))
            except ConversionError as error:
                errors.append(str(error))
    except ConversionError as error:
        errors.append(str(error))
    if not parts and not images:
        raise ConversionError(f"{name}: it holds nothing to combine. Check its files.")
    whole = attach_images(combine(parts, PurePath(name).stem), images)
    whole.needs_conversion |= not parts
    whole.warnings += [f"Left out: {error}" for error in errors]
    return whole


def _cluster(jobs: Iterator[Job], timeout: float, address: str) -> Iterator[Callable[[], Outcome]]:
    """The files travel with their jobs, so the machines need share no disk."""
    with _connect(address) as client:
        ahead: deque[Any] = deque()
        for job in jobs:
            images = [(name, _read(image)) for name, image in job.images]
            sent = replace(job, original=_read(job.original), images=images)
            arguments = client.scatter([sent], hash=False)[0], timeout, raw_converters.VERSION
            ahead.append(client.submit(_convert_remotely, *arguments, pure=False))
            if len(ahead) > 2 * sum(client.nthreads().values()):
                yield partial(_gather, ahead.popleft())
        while ahead:
            yield partial(_gather, ahead.popleft())


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise BokfError(
            "--scheduler needs Dask. Install bokf again with its `cluster` extra."
        ) from None
    try:
        # A Client that fails to start takes long to say so, and longer to close.
        socket.create_connection(get_address_host_port(address), _CONNECT_SECONDS).close()
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, NotImplementedError) as error:
        raise BokfError(f"No Dask scheduler answers at {address}: {error}. Check it.") from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise BokfError(f"{address} has no workers. Start one with `dask worker`.") from None
    return client


def _gather(future: Any) -> Outcome:
    try:
        outcome: Outcome = future.result()
    except BokfError:
        raise
    except Exception as error:  # Dask reports a lost worker or scheduler with many types.
        raise workers.WorkerLost(f"the cluster lost the work ({error})") from None
    return outcome


def _convert_remotely(job: Job, timeout: float, version: str) -> Outcome:
    """In a child process, since a Dask thread can be neither timed out nor crash alone."""
    if version != raw_converters.VERSION:
        raise BokfError("The cluster has another version of biookf. Install the same on each side.")
    if not hasattr(_on_cluster, "worker"):
        _on_cluster.worker = workers.Worker()
    outcome: Outcome = _on_cluster.worker.call(convert, job, timeout)
    return outcome
