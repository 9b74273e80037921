"""One message to the mail server, in its reader's language."""

import smtplib

from django.core.mail import EmailMessage

from core import jobs
from core.languages import speaking
from core.languages.translator import translated
from tco.problems import BadInput

_MOST_REPLY_LENGTH = 200


class Typed(str):
    """A paragraph that somebody typed, which is sent as it is."""


def worded(language: str, subject: str, *paragraphs: str, link: str = "") -> tuple[str, str]:
    with speaking(language):
        subject, *texts = (
            text if isinstance(text, Typed) else "\n".join(map(translated, text.splitlines()))
            for text in (subject, *paragraphs)
        )
    return f"[Quotient] {' '.join(subject.split())}", "\n\n".join(filter(None, [*texts, link]))


def send(address: str, language: str, subject: str, *paragraphs: str, link: str) -> None:
    deliver(address, *worded(language, subject, *paragraphs, link=link))


def deliver(address: str, subject: str, body: str) -> None:
    """Only a refusal of this message is final. An operator can mend the rest, such as a bad password."""
    try:
        EmailMessage(subject, body, to=[address]).send()
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from None
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, error.smtp_error) from None
    except smtplib.SMTPResponseException as error:
        raise jobs.Outage(_answered(error.smtp_code, error.smtp_error)) from None
    except OSError:
        raise jobs.Outage("The mail server cannot be reached, or does not answer.") from None


def _refusal(code: int, reply: bytes | str) -> Exception:
    return BadInput("", _answered(code, reply)) if code >= 500 else jobs.Outage(_answered(code, reply))


def _answered(code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"The mail server answered {code}: {text[:_MOST_REPLY_LENGTH]}"
