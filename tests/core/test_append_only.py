import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction

from core import audit
from core.append_only import AppendOnly
from core.models import AuditEvent, User


def assert_unchangeable(event):
    rows = AuditEvent.objects.filter(pk=event.pk)
    for change in (event.save, lambda: rows.update(action="forged"), rows.delete):
        with pytest.raises(IntegrityError, match="core_auditevent is append-only"), transaction.atomic():
            change()
    assert rows.get().action == "made"


def test_the_database_refuses_to_change_or_delete_a_row(db):
    assert_unchangeable(audit.record(None, "made", "test", "offer"))


def test_every_append_only_model_has_its_triggers(db):
    query = {
        "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'",
        "postgresql": "SELECT tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        guarded = {table for (table,) in cursor.fetchall()}
    assert guarded == {model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)}


def test_a_table_cannot_be_emptied(db):
    audit.record(None, "made", "test", "offer")
    connection.check_constraints()
    verb = "TRUNCATE" if connection.vendor == "postgresql" else "DELETE FROM"
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"{verb} core_auditevent")


def test_triggers_outlive_a_migration_that_remakes_the_table(transactional_db):
    event = audit.record(None, "made", "test", "offer")
    narrow = AuditEvent._meta.get_field("action")
    wide = models.CharField(max_length=200)
    wide.set_attributes_from_name("action")
    with connection.schema_editor() as editor:
        editor.alter_field(AuditEvent, narrow, wide)
        editor.alter_field(AuditEvent, wide, narrow)
    call_command("migrate", verbosity=0, skip_checks=True)
    assert_unchangeable(event)


def test_an_event_keeps_the_name_its_actor_had(db):
    user = User.objects.create(username="finance")
    audit.record(user, "signed", "test", "evaluation 3", before={"signed": False}, after={"signed": True})
    User.objects.update(username="renamed")
    event = AuditEvent.objects.get(scope="test")
    assert (event.actor_name, event.before, event.after) == ("finance", {"signed": False}, {"signed": True})
