"""A saved mail: its own words, and the files attached to it."""

import email
import email.policy
import re
from dataclasses import dataclass
from email.message import EmailMessage
from typing import cast

from formats.fields import printable
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

MAX_MAIL_BYTES = 50 * 2**20
MAX_PARTS = 100
MAX_DEPTH = 8


@dataclass(frozen=True)
class Mail:
    sender: str
    date: str
    texts: list[str]
    """As plain text, with any forwarded mail after the one that holds it."""
    pages: list[str]
    """The same as HTML."""
    attachments: list[Source]


def is_mail(source: Source) -> bool:
    head = source.text[:100_000].partition("\n\n")[0]
    return all(re.search(rf"(?im)^{name}:", head) for name in ("from", "(mime-version|message-id|received)"))


def read_mail(source: Source) -> Mail:
    if len(source.content) > MAX_MAIL_BYTES:
        limit = MAX_MAIL_BYTES // 2**20
        raise BadInput(source.name, say("Is larger than the limit of {0} MiB. Split the file.", limit))
    too_deep = say("Holds too many mails or parts inside one another. Upload the quote itself.")
    # The parser calls itself for each level, so they are counted first.
    if len(re.findall(rb"(?im)^content-type:", source.content)) > MAX_PARTS:
        raise BadInput(source.name, too_deep)
    message = email.message_from_bytes(source.content, policy=email.policy.default)
    mail = Mail(str(message.get("From", "")), str(message.get("Date", "")), [], [], [])

    def collect(part: EmailMessage, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise BadInput(source.name, too_deep)
        if part.is_multipart():
            for child in cast(list[EmailMessage], part.get_payload()):
                collect(child, depth + 1)
            return
        content = cast(bytes, part.get_payload(decode=True) or b"")
        if name := part.get_filename():
            # A logo in a signature is no quote.
            if not (part.get_content_maintype() == "image" and part["Content-ID"]):
                mail.attachments.append(Source(source.at(printable(name)), content))
        elif part.get_content_maintype() == "text":
            try:
                text = content.decode(part.get_content_charset("utf-8"), "windows-1252")
            except LookupError:
                raise BadInput(source.name, say("Is damaged or cut off. Ask for the file again.")) from None
            (mail.pages if part.get_content_subtype() == "html" else mail.texts).append(text)

    collect(message, 0)
    return mail
