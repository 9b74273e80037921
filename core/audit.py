"""Who changed what, and when."""

from core.models import AuditEvent, User


def record(
    actor: User | str | None,
    action: str,
    scope: str,
    subject: object,
    before: object = None,
    after: object = None,
) -> AuditEvent:
    """Call inside the transaction that makes the change. `scope` groups events: "rfp:12".

    The actor's name and the subject are kept as text, so that renaming either leaves history as it was.
    With no actor, the change is the system's own. Text names someone who has no account, such as a vendor.
    """
    return AuditEvent.objects.create(
        actor=None if isinstance(actor, str) else actor,
        actor_name=f"{actor}" if actor else "system",
        action=action,
        scope=scope,
        subject=f"{subject}",
        before=before,
        after=after,
    )
