"""Email to a user, in their language. Only jobs send it, so that no request waits for the server."""

from django.core.mail import EmailMessage

from core.languages import speaking
from core.languages.translator import translated
from core.models import User


def send(user: User, subject: str, *paragraphs: str, link: str) -> None:
    with speaking(user.language):
        subject, *texts = ("\n".join(map(translated, text.splitlines())) for text in (subject, *paragraphs))
    EmailMessage(f"[Quotient] {subject}", "\n\n".join(filter(None, [*texts, link])), to=[user.email]).send()
