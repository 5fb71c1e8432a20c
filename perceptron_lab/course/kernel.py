"""In a notebook, follow a beginner's commonest errors with a line of advice."""

import sys
from typing import Any


def advise_on_errors() -> None:
    """Outside IPython this does nothing. A second call adds nothing."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.events.register("post_run_cell", _advise)


def _advise(result: Any) -> None:
    if result is None or result.success:
        return
    from IPython.display import display

    from ..exercises.advice import advice
    from ..exercises.feedback import Advice

    if words := advice(result.error_before_exec or result.error_in_exec, result.info.raw_cell):
        display(Advice(words))
