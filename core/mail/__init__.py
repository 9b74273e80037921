"""Email. Only jobs send it, so that no request waits for the server, and an outage loses none."""

from core.mail.outbox import enqueue, is_configured, queue
from core.mail.sending import send

__all__ = ["enqueue", "is_configured", "queue", "send"]
