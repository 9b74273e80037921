"""One message to the mail server, in its reader's language."""

import smtplib

from django.core.mail import EmailMessage

from core import jobs
from core.languages import speaking
from tco.problems import BadInput
from tco.words import joined, say

_MOST_REPLY_LENGTH = _MOST_SUBJECT_LENGTH = 200


def worded(language: str, subject: str, *paragraphs: str, link: str = "") -> tuple[str, str]:
    with speaking(language):
        subject, *texts = map(str, (subject, *paragraphs))
    one_line = " ".join(subject.split())[:_MOST_SUBJECT_LENGTH]
    return f"[Quotient] {one_line}", joined([*texts, link], "\n\n")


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
        raise jobs.Outage(say("The mail server cannot be reached, or does not answer.")) from None


def _refusal(code: int, reply: bytes | str) -> Exception:
    return BadInput("", _answered(code, reply)) if code >= 500 else jobs.Outage(_answered(code, reply))


def _answered(code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return say("The mail server answered {0}: {1}", code, text[:_MOST_REPLY_LENGTH])
