"""Run a command, and measure the time and memory that it and its children take."""

import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

POLL_SECONDS = 1


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_memory: int  # of all its processes together, without mapped files, in bytes


def measure(
    command: Sequence[object], folder: Path, watch: Callable[[], None] = lambda: None
) -> Cost:
    """`watch` is called whenever the memory is read."""
    start, before = time.perf_counter(), _processor_seconds()
    memory = 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        while True:
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                status = process.wait(POLL_SECONDS)
                break
            with suppress(psutil.Error, OSError):  # a worker or a file may go as we look
                family = [each.memory_info() for each in (process, *process.children(True))]
                memory = max(memory, sum(each.rss - getattr(each, "shared", 0) for each in family))
                watch()
        if status:
            log.seek(0)
            raise RuntimeError(log.read().decode()[-2000:])
    return Cost(time.perf_counter() - start, _processor_seconds() - before, memory)


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
