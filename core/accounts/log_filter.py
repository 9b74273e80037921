"""Django logs the address of each refused request, and some addresses are credentials."""

import logging
import re

_SECRET = re.compile(r"(?<!/api/v1)(/bid/|/accounts/password/set/[^/\s]+/)[^/\s]+")


class HideLinks(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        # The arguments stay apart from the message, since the formatter withholds some of them.
        if not record.args:
            record.msg = _hidden(record.msg)
        elif isinstance(record.args, tuple):
            record.args = tuple(map(_hidden, record.args))
        return True


def _hidden(value: object) -> object:
    return _SECRET.sub(r"\1…", value) if isinstance(value, str) else value
