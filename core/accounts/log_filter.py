"""Django logs the address of each refused request, and some addresses are credentials."""

import logging
import re
from contextlib import suppress

_SECRET = re.compile(r"(?<!/api/v1)(/bid/|/accounts/password/set/[^/\s]+/)[^/\s]+")


class HideLinks(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        with suppress(TypeError, ValueError):  # a malformed message is for the handler to report
            record.msg, record.args = _SECRET.sub(r"\1…", record.getMessage()), None
        return True
