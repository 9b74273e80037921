"""Log lines that are safe to send elsewhere.

An exception's message may quote a price, and a library's may quote an address that holds a token. So a line
keeps what the code says (the message's template, the exception's type and frames), not what the data said.
"""

import json
import logging
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.db import OperationalError

from core.storage import StorageUnavailable

OUR_PACKAGES = ("quotient", "contracts", "reports", "procurement", "catalog", "core")
WITHHELD = "…"

context: ContextVar[Mapping[str, object]] = ContextVar("log_context")
"""What every line of this request or job carries."""
_SECRET = re.compile(r"(?<!/api/v1)(/bid/|/accounts/password/set/[^/\s]+/)[^/\s]+")


@contextmanager
def about(**fields: object) -> Iterator[None]:
    before = context.set(fields)
    try:
        yield
    finally:
        context.reset(before)


class HideLinks(logging.Filter):
    """Django logs the address of each refused request, and some addresses are credentials."""

    def filter(self, record: logging.LogRecord) -> bool:
        # The arguments stay apart from the message, since the formatter withholds some of them.
        if not record.args:
            record.msg = _hidden(record.msg)
        elif isinstance(record.args, tuple):
            record.args = tuple(map(_hidden, record.args))
        return True


def _hidden(value: object) -> object:
    return _SECRET.sub(r"\1…", value) if isinstance(value, str) else value


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(record), default=str)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        head = "{} {} {}: {}".format(*map(entry.pop, ("time", "level", "logger", "message")))
        frames = entry.pop("traceback", [])
        return "\n  ".join([" ".join([head, *(f"{key}={value}" for key, value in entry.items())]), *frames])


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": re.sub(r"(?<=://)\S*@", f"{WITHHELD}@", _message(record)),
        **context.get({}),
        **getattr(record, "fields", {}),
    }
    if record.exc_info and record.exc_info[1]:
        entry["traceback"] = list(_traceback(record.exc_info[1]))
    return entry


def _message(record: logging.LogRecord) -> str:
    ours = record.name.partition(".")[0] in OUR_PACKAGES

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return _described(value)
        return value if ours or isinstance(value, int) else WITHHELD

    template = record.msg if isinstance(record.msg, str) else str(shown(record.msg))
    if not record.args:
        return template
    try:
        if isinstance(record.args, Mapping):
            return template % {name: shown(value) for name, value in record.args.items()}
        return template % tuple(map(shown, record.args))
    except (TypeError, KeyError, ValueError):  # such as %f, for a number that is withheld
        return template


def _described(error: BaseException) -> str:
    """The message is kept only where it speaks of the machine, not of the data."""
    name = type(error).__name__
    if isinstance(error, StorageUnavailable | OperationalError | ImportError):
        return f"{name}: {str(error).strip()}".splitlines()[0]
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name


def _traceback(error: BaseException | None) -> Iterator[str]:
    """The last exception first, then those that led to it."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield _described(error)
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        error = error.__cause__ or error.__context__
