"""Keep a library from taking over Ctrl-C and SIGTERM."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def signal_handlers_kept() -> Iterator[None]:
    """Afterwards, put back any handler of SIGINT or SIGTERM that was replaced."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)
