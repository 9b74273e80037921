"""Job handlers for the tests, importable by a worker in another process."""

import os
import signal
import time
from pathlib import Path

from core import audit, jobs
from tco.problems import BadInput


def double(number, progress):
    progress(0.5, "Doubling")

    def save():
        audit.record(None, "doubled", "test", number)
        return 2 * number

    return save


def count_down(number, progress):
    def save():
        if number:
            jobs.enqueue(f"{__name__}.count_down", number - 1, subject="test", actor=None)

    return save


def refuse(payload, progress):
    raise BadInput("sites.0.pue", "must be at least 1, not \0.")


def crash_while_saving(payload, progress):
    def save():
        audit.record(None, "half", "test", "saved")
        raise RuntimeError("private detail")

    return save


def wait_for_file(path, progress):
    while not Path(path).exists():
        time.sleep(0.05)
    return double(1, progress)


def die_once(path, progress):
    if not Path(path).exists():
        Path(path).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return double(1, progress)
