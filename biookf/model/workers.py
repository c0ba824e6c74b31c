"""Run a function over many jobs on all cores.

Workers are fresh interpreters that talk over pipes. Unlike `multiprocessing`, that needs no main
guard in the caller's script, inherits no lock, ends with a killed parent, and lets one job that
hangs or crashes be lost alone.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from biookf.model.errors import BokfError

J = TypeVar("J")
R = TypeVar("R")


class WorkerLost(BokfError):
    """A job crashed its process or ran out of time."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run(function: Callable[[J], R], jobs: Iterable[J], timeout: float | None = None) -> Iterator[R]:
    """Like `map`, in order. `function`, the jobs and the results must be picklable."""
    return (future.result() for future in futures(function, jobs, timeout))


def futures(
    function: Callable[[J], R], jobs: Iterable[J], timeout: float | None = None
) -> Iterator[Future[R]]:
    """A future for each job, in order. Only a few run ahead of the caller, to bound memory."""
    workers = [Worker() for _ in range(cores())]
    idle: queue.LifoQueue[Worker] = queue.LifoQueue()
    for worker in workers:
        idle.put(worker)

    def call(job: J) -> R:
        worker = idle.get()
        try:
            result: R = worker.call(function, job, timeout)
            return result
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(workers))
    ahead: deque[Future[R]] = deque()
    try:
        for job in jobs:
            ahead.append(threads.submit(call, job))
            if len(ahead) > 3 * len(workers):
                yield ahead.popleft()
        while ahead:
            ahead[0].exception()  # wait, so that the workers outlive the last job
            yield ahead.popleft()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()


class Worker:
    """One interpreter, started at its first job and again after a job that it did not survive."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[[Any], Any], job: Any, timeout: float | None) -> Any:
        if self.process is None:
            command = [sys.executable, "-P", "-c", f"import {__name__} as w; w.serve()"]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self.process
        assert process.stdin and process.stdout
        alarm = threading.Timer(timeout or threading.TIMEOUT_MAX, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump((function, job), process.stdin)
            process.stdin.flush()
            failed, result = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            late = alarm.finished.wait(0.1)
            self.stop()
            cause = (
                f"took more than {timeout:g} seconds" if late else "crashed or ran out of memory"
            )
            raise WorkerLost(f"the work {cause}") from None
        finally:
            alarm.cancel()
        if failed:
            raise result
        return result

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass


def serve() -> None:
    """A worker's life: answer jobs until the parent goes away."""
    import gc
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not land among the answers
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, job = pickle.load(sys.stdin.buffer)
            try:
                answer = (False, function(job))
            except Exception as error:
                answer = (True, error)
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)
