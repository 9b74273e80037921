"""Keeps the web app and its workers running, and stops them together."""

import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass

import click

STOP_TIMEOUT_S = 8
SHORTEST_HEALTHY_LIFE_S = 20


@dataclass
class Child:
    name: str
    module_and_arguments: Sequence[str]
    inherited_files: Sequence[int] = ()

    def start(self) -> None:
        # -P keeps the current folder off the import path: it may well hold a `reports` or a `catalog`.
        command = [sys.executable, "-P", "-m", *self.module_and_arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=self.inherited_files)
        self.started_s = time.monotonic()


def supervise(children: Sequence[Child]) -> None:
    """Returns on Ctrl-C, SIGTERM or a closed terminal, once every child has gone."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    started = []
    try:
        for child in children:
            child.start()
            started.append(child)
        while not signals:
            for child in children:
                if child.process.poll() is not None and not signals:
                    _restart(child)
            time.sleep(0.1)
    finally:
        _stop([child.process for child in started])


def _restart(child: Child) -> None:
    """A killed child comes back. One that fails soon after starting would only fail again."""
    status = child.process.returncode
    if status > 0 and time.monotonic() - child.started_s < SHORTEST_HEALTHY_LIFE_S:
        raise click.ClickException(f"The {child.name} exited with status {status}; its messages are above.")
    click.echo(f"The {child.name} stopped with status {status}. Starting it again.", err=True)
    child.start()


def _stop(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_TIMEOUT_S
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
