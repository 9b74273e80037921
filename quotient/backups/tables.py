"""Any model's rows as lines of JSON, and back.

Django's `dumpdata` would cut times to milliseconds, turn JSON's null into SQL's, and reuse deleted rows' ids.
"""

import base64
import json
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO, Any

from django.db import DataError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from core.languages.fields import WordsField
from quotient.backups.manifest import Table
from tco.problems import BadInput

BATCH_ROWS = 100  # one result's trace can take megabytes
_AS_HELD = (JSONField, WordsField)
"""They stay the text that the database holds, so that no number or message is read and written again."""


def models_after(migrations: Sequence[tuple[str, str]]) -> dict[str, type[Model]]:
    """By table, as these migrations left them, which may be older than the code."""
    state = MigrationLoader(None).project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if each._meta.managed and not each._meta.proxy}


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.local_fields
    return {field.column: field for field in fields if field.column and not field.generated}


def dump(model: type[Model], lines: IO[bytes]) -> Table:

    values = [
        Cast(field.name, TextField()) if isinstance(field, _AS_HELD) else field.attname
        for field in columns(model).values()
    ]
    count = 0
    for row in model._base_manager.order_by("pk").values_list(*values).iterator(BATCH_ROWS):
        lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
        count += 1
    return Table(columns=list(columns(model)), rows=count, last_id=_last_id(model))


def load(model: type[Model], table: Table, lines: Iterable[bytes]) -> None:
    """Replaces the table's rows. Call inside a transaction, with foreign keys checked at its end."""
    quoted, name = connection.ops.quote_name, model._meta.db_table
    fields = [columns(model)[column] for column in table.columns]
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(name)} ({', '.join(map(quoted, table.columns))}) VALUES ({marks})"
    rows = ([_for_database(*pair) for pair in zip(fields, json.loads(line), strict=True)] for line in lines)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quoted(name)}")  # a migration may have added some
    while batch := list(islice(rows, BATCH_ROWS)):
        _insert(name, insert, batch)
    if model._base_manager.count() != table.rows:
        raise BadInput(name, f"The backup is damaged: this table should have {table.rows} rows.")
    if table.last_id:
        _set_last_id(model, table.last_id)


def _insert(table: str, statement: str, rows: list[list[Any]]) -> None:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, rows)
    except DataError as error:  # SQLite takes a NUL or an overlong name, and PostgreSQL doesn't
        if len(rows) == 1:
            cause = str(error).splitlines()[0]
            raise BadInput(f"{table}, row {rows[0][0]}", f"This database refuses it: {cause}") from None
        for row in rows:
            _insert(table, statement, [row])


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _for_database(field: "Field[Any, Any]", value: object) -> object:
    if value is None or isinstance(field, _AS_HELD):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


def _last_id(model: type[Model]) -> int | None:
    """The audit trail names rows by id, so a deleted row's must never be given to another."""
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _sequence(model))
        last_id: int | None = cursor.fetchone()[0]
    return last_id


def _set_last_id(model: type[Model], last_id: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last_id])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_sequence(model), last_id])


def _sequence(model: type[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]
