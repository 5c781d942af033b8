"""Nobody touches the laptop during a game, so it would go to sleep."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def staying_awake(after: float = 5.0) -> Iterator[None]:
    """It begins `after` some seconds, to keep out of the way of the host's first words."""
    over = threading.Event()

    def hold() -> None:
        from wakepy import keep

        # The screen stays on too: it shows the captions, and many laptops sleep as soon as it is off.
        with keep.presenting(on_fail="pass"):  # a machine with no desktop has no such switch
            over.wait()

    holder = threading.Timer(after, hold)
    holder.start()
    try:
        yield
    finally:
        holder.cancel()
        over.set()
