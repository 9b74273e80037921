"""RFC 3161 timestamps. The server gets a hash of the signature, and nothing of the report."""

import asyncio
import hashlib
from urllib.parse import urlsplit

from asn1crypto import cms
from pyhanko.sign.timestamps import HTTPTimeStamper

from reports.seal.checking import in_own_thread
from tco.problems import BadInput
from tco.words import say

TIMEOUT_S = 15


class Stamper(HTTPTimeStamper):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise BadInput("timestamp server", "Give an address that starts with http:// or https://.")
        super().__init__(url, timeout=TIMEOUT_S)
        self.host = parts.hostname  # The address itself may hold a password.

    async def async_timestamp(self, message_digest: bytes, md_algorithm: str) -> cms.ContentInfo:
        try:
            token: cms.ContentInfo = await super().async_timestamp(message_digest, md_algorithm)
        except (OSError, ValueError, TypeError, KeyError):
            message = say(
                "The server gave no timestamp. Try again, or run `quotient signing timestamp --off`."
            )
            raise BadInput(self.host, message) from None
        return token

    def try_once(self) -> None:
        in_own_thread(lambda: asyncio.run(self.async_timestamp(hashlib.sha256().digest(), "sha256")))
