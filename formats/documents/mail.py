"""A mail saved as `.eml` or as Outlook's `.msg`: its own words, and the files attached to it."""

import email
import email.policy
import re
from dataclasses import dataclass, field
from email.message import EmailMessage
from typing import cast

from formats.compound import is_outlook_mail
from formats.documents.outlook import Item
from formats.documents.pages import DAMAGED
from formats.fields import printable
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

MAX_MAIL_BYTES = 50 * 2**20
MAX_PARTS = 100
MAX_DEPTH = 8
_TOO_DEEP = say("Holds too many mails or parts inside one another. Upload the quote itself.")
MAX_ATTACHMENTS = 10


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
    if is_outlook_mail(source.content):
        return True
    head = source.text[:100_000].partition("\n\n")[0]
    return all(re.search(rf"(?im)^{name}:", head) for name in ("from", "(mime-version|message-id|received)"))


def read_mail(source: Source) -> Mail:
    if len(source.content) > MAX_MAIL_BYTES:
        limit = MAX_MAIL_BYTES // 2**20
        raise BadInput(source.name, say("Is larger than the limit of {0} MiB. Split the file.", limit))
    parts = _Parts(source)
    sender, date = parts.add_mail(source.content, 0)
    return Mail(sender, date, parts.texts, parts.pages, parts.attachments)


@dataclass
class _Parts:
    """Of a mail and of every mail inside it, in either format. They share the limits."""

    source: Source
    texts: list[str] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)
    attachments: list[Source] = field(default_factory=list)
    count: int = 0

    def add_mail(self, content: bytes, depth: int) -> tuple[str, str]:
        """Gives its sender and date."""
        if not is_outlook_mail(content):
            # The parser calls itself for each level, so they are counted first.
            self._check(depth, len(re.findall(rb"(?im)^content-type:", content)) or 1)
            message = email.message_from_bytes(content, policy=email.policy.default)
            self._add_part(message, depth)
            return str(message.get("From", "")), str(message.get("Date", ""))
        try:
            item = Item.of(content)
            self._add_outlook(item, depth)
            return item.sender(), item.date()
        except BadInput:
            raise
        except Exception:  # The library has no one error for a damaged file.
            raise BadInput(self.source.name, DAMAGED) from None

    def _check(self, depth: int, more_parts: int = 0) -> None:
        self.count += more_parts
        if depth > MAX_DEPTH or self.count > MAX_PARTS:
            raise BadInput(self.source.name, _TOO_DEEP)

    def _add_part(self, part: EmailMessage, depth: int) -> None:
        self._check(depth)
        if part.is_multipart():
            for child in cast(list[EmailMessage], part.get_payload()):
                self._add_part(child, depth + 1)
            return
        content = cast(bytes, part.get_payload(decode=True) or b"")
        if name := part.get_filename():
            # A logo in a signature is no quote.
            if not (part.get_content_maintype() == "image" and part["Content-ID"]):
                self._attach(name, content, depth)
        elif part.get_content_maintype() == "text":
            try:
                text = content.decode(part.get_content_charset("utf-8"), "windows-1252")
            except LookupError:
                raise BadInput(self.source.name, DAMAGED) from None
            (self.pages if part.get_content_subtype() == "html" else self.texts).append(text)

    def _add_outlook(self, item: Item, depth: int) -> None:
        attachments = item.attachments()
        self._check(depth, 1 + len(attachments))
        self.texts += filter(None, [item.body()])
        self.pages += filter(None, [item.html()])
        for number, attached in enumerate(attachments, 1):
            if forwarded := attached.forwarded():
                self._add_outlook(forwarded, depth + 1)
            elif not attached.is_inline_picture() and (content := attached.content()):
                self._attach(attached.file_name() or str(number), content, depth)

    def _attach(self, name: str, content: bytes, depth: int) -> None:
        attachment = Source(self.source.at(printable(name)), content)
        if is_mail(attachment):
            self.add_mail(content, depth + 1)
        else:
            self.attachments.append(attachment)
