"""Work through a stream of tasks, in order and in bounded memory, here or on a Dask cluster."""

import gc
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from linkwise import __version__
from linkwise.errors import LinkwiseError

CONNECT_SECONDS = 10

Item = TypeVar("Item")
Result = TypeVar("Result")


class Pool(NamedTuple):
    executor: Executor
    size: int

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Unlike an executor's own `map`, this reads only a little ahead of its results."""
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self.executor.submit(function, item))
            if len(pending) > 2 * self.size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def stream(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        receive: Callable[[Result], None],
    ) -> None:
        """Like `map`, but a thread hands on each result, even while the next item is awaited."""
        has_failed = False

        def hand_on(task: Future[Result]) -> None:
            nonlocal has_failed
            if not has_failed:  # or the results would have a gap
                has_failed = True
                receive(task.result())
                has_failed = False

        thread = ThreadPoolExecutor(1)
        try:
            tasks = (self.executor.submit(function, item) for item in items)
            deque(Pool(thread, self.size).map(hand_on, tasks), maxlen=0)
        finally:
            thread.shutdown(wait=False, cancel_futures=True)


@contextmanager
def open_pool(workers: int, scheduler: str | None = None) -> Iterator[Pool]:
    """So many processes of this machine, or else the workers of a Dask scheduler."""
    with _cluster(scheduler) if scheduler else _processes(workers) as pool:
        yield pool


@contextmanager
def one_thread() -> Iterator[Pool]:
    """For less work than it is to start a process."""
    with ThreadPoolExecutor(1) as executor:
        yield Pool(executor, 1)


@contextmanager
def _processes(count: int) -> Iterator[Pool]:
    executor = _Processes(count, get_context("spawn"), _start_worker)
    try:
        yield Pool(executor, count)
    except BrokenExecutor as error:
        raise LinkwiseError(
            "A worker was killed, perhaps for lack of memory. Try fewer --workers."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


class _Processes(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """A worker starts here and inherits the mask, so an early Ctrl-C prints no traceback."""
        with ExitStack() as afterwards:
            if sys.platform != "win32":
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            return super().submit(function, *arguments, **options)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to handle
    if sys.platform != "win32":
        os.setpgrp()  # and so is a kill of its group: dying amid a reply would hang the pool
    gc.set_threshold(100_000)  # tasks make millions of objects, and no cycles
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's workers would otherwise outlive a killed parent for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ModuleNotFoundError as error:
        raise LinkwiseError(
            '--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LinkwiseError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, CONNECT_SECONDS)
        except TimeoutError as error:
            raise LinkwiseError(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield Pool(_ClusterExecutor(client), sum(client.nthreads().values()))
        except KilledWorker as error:
            raise LinkwiseError(
                "One task killed several of the cluster's workers, perhaps for lack of memory."
            ) from error
        except (CancelledError, CommClosedError) as error:
            raise LinkwiseError(f"Lost the Dask scheduler at {address}.") from error


class _ClusterExecutor(Executor):
    """Not Dask's own executor, which fails a task whose worker dies just after finishing it."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        return self._client.submit(_Sealed(partial(function, *arguments, **options)), pure=False)


class _Sealed:
    """Dask logs a failed task's arguments and exception. This keeps any text out of both."""

    def __init__(self, task: Callable[[], object]) -> None:
        self._task, self._version = task, __version__

    def __call__(self) -> object:
        if self._version != __version__:
            raise LinkwiseError(f"A worker has Linkwise {__version__}, not {self._version}.")
        try:
            return self._task()
        except LinkwiseError:
            raise
        except Exception as error:
            frames = "".join(traceback.format_tb(error.__traceback__))
            failure = f"{type(error).__name__} in a worker:\n{frames}"
        raise LinkwiseError(failure)  # out here, so that it does not carry the original
