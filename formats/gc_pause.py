"""Python's search for garbage, which only wastes time while a large result is being built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Each pass would visit every object made so far, so the time would grow faster than the input."""
    if not gc.isenabled():  # Whoever turned it off, perhaps another thread, turns it on again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
