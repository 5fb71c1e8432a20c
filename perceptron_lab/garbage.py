"""Python's search for garbage, which would look through the libraries again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_libraries() -> Iterator[None]:
    """What an import makes is here to stay, so it need not be searched."""
    was_searching = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # it all counts as old now, and the frequent searches pass it by
        if was_searching:
            gc.enable()


def stop_searching_libraries() -> None:
    """Leave out all that exists so far. Only once, or rerunning a cell would pile things up."""
    if not gc.get_freeze_count():
        gc.freeze()
