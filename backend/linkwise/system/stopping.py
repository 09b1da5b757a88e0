"""Stop on a signal by unwinding, so that what is half-written gets deleted."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_UNCLAIMED = (signal.SIG_DFL, signal.default_int_handler)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Meanwhile, `kill` and a closed terminal act as Ctrl-C does. A program's own handlers stay."""
    stops: list[BaseException] = []

    def stop(number: int, _: object) -> None:
        stops.append(KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number))
        raise stops[-1]

    is_main = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, stop)
        for number in _SIGNALS
        if is_main and signal.getsignal(number) in _UNCLAIMED
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if stops:  # DuckDB and numba turn an interruption into an error of their own
            raise stops[0] from None
