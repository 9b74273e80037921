"""Restores a backup into an empty database. A failure leaves it empty, so the command can be run again."""

import hashlib
import re
import zlib
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from pydantic import ValidationError

from core import audit, files
from core.whole_files import write
from quotient.backups import manifest, tables
from quotient.backups.manifest import Manifest
from reports.seal import keys
from tco.problems import BadInput

_KEY_NAME = re.compile(r"secret-key|signing(/(?!\.\.?(/|$))[^/\\\0]+)+")


def restore(source: IO[bytes], place: str) -> Manifest:
    if connection.introspection.table_names():
        raise BadInput(
            "",
            "The database isn't empty, and a restore never overwrites one. "
            "Point QUOTIENT_DATA_DIR at a new folder, or DATABASE_URL at a new database.",
        )
    try:
        with ZipFile(source) as archive:
            contents = _manifest(archive, place)
            key_files = _key_files(archive, contents, place)
            # SQLite can change tables inside a transaction only while it isn't checking foreign keys.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _restore_tables(archive, contents, place)
                _restore_files(archive, contents, place)
                _restore_keys(key_files)
    except (BadZipFile, zlib.error, EOFError, IntegrityError) as error:
        cause = str(error).partition("\n")[0]
        raise BadInput(place, f"Not a backup, or a damaged one ({cause}). Nothing was restored.") from None
    # Brings an older backup up to date, and installs the append-only triggers.
    call_command("migrate", interactive=False, verbosity=0)
    audit.record(
        None, "deployment.restored", "deployment", f"Backup of {contents.created_at:%Y-%m-%d %H:%M} UTC"
    )
    return contents


def _manifest(archive: ZipFile, place: str) -> Manifest:
    try:
        contents = Manifest.model_validate_json(archive.read(manifest.NAME))
    except (KeyError, ValidationError):
        raise BadInput(place, "Not a backup that this release of Quotient can read.") from None
    listed = {f"tables/{name}.jsonl" for name in contents.tables}
    listed |= {f"files/{name}" for name in contents.files} | {f"keys/{name}" for name in contents.keys}
    if missing := listed - set(archive.namelist()):
        raise BadInput(place, f"The backup is damaged: it lacks {min(missing)}.")
    return contents


def _key_files(archive: ZipFile, contents: Manifest, place: str) -> dict[str, bytes]:
    if not all(map(_KEY_NAME.fullmatch, contents.keys)):
        raise BadInput(place, "The backup is damaged: it lists a key outside the signing folder.")
    found = {name: archive.read(f"keys/{name}") for name in contents.keys}
    own = keys.Identity(settings.DATA_DIR)
    backed_up = found.get(own.key_path.relative_to(settings.DATA_DIR).as_posix())
    if own.key_path.exists() and own.key_path.read_bytes() != backed_up:
        raise BadInput(str(own.folder), "Holds another signing key, which would be lost. Move it away first.")
    return found


def _restore_tables(archive: ZipFile, contents: Manifest, place: str) -> None:
    executor = MigrationExecutor(connection)
    cause = f"This release doesn't know its tables. Restore it with Quotient {contents.release} or later."
    if not set(contents.migrations) <= executor.loader.graph.nodes.keys():
        raise BadInput(place, cause)
    models = tables.models_after(contents.migrations)
    expected = {name: set(tables.columns(model)) for name, model in models.items()}
    if expected != {name: set(table.columns) for name, table in contents.tables.items()}:
        raise BadInput(place, cause)
    executor.migrate(contents.migrations, _plan(executor, contents))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # the migrations made some immediate
    for name, table in contents.tables.items():
        with archive.open(f"tables/{name}.jsonl") as lines:
            try:
                tables.load(models[name], table, lines)
            except (ValueError, TypeError):
                raise BadInput(place, f"The backup is damaged: {name} can't be read.") from None
    connection.check_constraints()


def _plan(executor: MigrationExecutor, contents: Manifest) -> list[tuple[Migration, bool]]:
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [step for step in everything if (step[0].app_label, step[0].name) in contents.migrations]


def _restore_files(archive: ZipFile, contents: Manifest, place: str) -> None:
    for sha256 in contents.files:
        content = archive.read(f"files/{sha256}")
        if hashlib.sha256(content).hexdigest() != sha256:
            raise BadInput(place, f"The backup is damaged: files/{sha256} was altered.")
        files.keep(content)


def _restore_keys(key_files: dict[str, bytes]) -> None:
    for name, content in key_files.items():
        path = settings.DATA_DIR / name
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write(path, content, 0o600)
