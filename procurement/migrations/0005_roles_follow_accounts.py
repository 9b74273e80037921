from typing import Any

from django.db import migrations, models


def keep_lent_roles(apps: Any, schema_editor: Any) -> None:
    """Another account may run an RFP on purpose. One that was taken out of procurement may not."""
    changes = apps.get_model("core", "AuditEvent").objects.filter(action="user.changed")
    demoted = {each.subject for each in changes if (each.before or {}).get("role") == "procurement"}
    for membership in apps.get_model("procurement", "Membership").objects.select_related("user"):
        if membership.user.username not in demoted:
            membership.given_to = membership.user.role
            membership.save(update_fields=["given_to"])


class Migration(migrations.Migration):
    dependencies = [
        ("procurement", "0004_quote_as_imported"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="given_to",
            field=models.CharField(
                choices=[
                    ("procurement", "Procurement"),
                    ("finance", "Finance"),
                    ("legal", "Legal"),
                    ("viewer", "Viewer"),
                ],
                default="procurement",
                help_text="The account's role when it was made a member. A role lent to it lapses if that changes.",
                max_length=20,
            ),
        ),
        migrations.RunPython(keep_lent_roles, migrations.RunPython.noop),
    ]
