"""Rows that are written once and never changed, enforced by the database itself."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

_POSTGRESQL_FUNCTION = """
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
END $$
"""
_REFUSED = {"postgresql": ("UPDATE", "DELETE", "TRUNCATE"), "sqlite": ("UPDATE", "DELETE")}


class AppendOnly(models.Model):
    """Updating or deleting a row raises `IntegrityError`, so its foreign keys should use `PROTECT`."""

    class Meta:
        abstract = True


class Logged(AppendOnly):
    """With the time at which it was written. Oldest first."""

    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["id"]


def install_triggers(using: str = DEFAULT_DB_ALIAS, **signal_arguments: Any) -> None:
    """Runs after every `migrate`, not in a migration: SQLite drops a table's triggers when it alters it."""
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_FUNCTION)
        for name, table, event in _triggers(connection):
            if connection.vendor == "postgresql":
                each = "STATEMENT" if event == "TRUNCATE" else "ROW"
                cursor.execute(
                    f'CREATE OR REPLACE TRIGGER "{name}" BEFORE {event} ON "{table}" '
                    f"FOR EACH {each} EXECUTE FUNCTION refuse_change()"
                )
            else:
                cursor.execute(
                    f'CREATE TRIGGER IF NOT EXISTS "{name}" BEFORE {event} ON "{table}" '
                    f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
                )


def remove_triggers(using: str = DEFAULT_DB_ALIAS) -> None:
    """For a data migration that must rewrite rows, and for emptying a test database."""
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        for name, table, _ in _triggers(connection):
            on_table = f' ON "{table}"' if connection.vendor == "postgresql" else ""
            cursor.execute(f'DROP TRIGGER IF EXISTS "{name}"{on_table}')


def _triggers(connection: BaseDatabaseWrapper) -> Iterator[tuple[str, str, str]]:
    existing = set(connection.introspection.table_names())
    tables = {model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)}
    for table in sorted(tables & existing):
        for event in _REFUSED[connection.vendor]:
            yield f"no_{event.lower()}_{table}", table, event
