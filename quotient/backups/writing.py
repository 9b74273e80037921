"""Writes a backup while the deployment keeps running."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core import files
from core.models import StoredFile
from quotient.backups import manifest, tables
from reports.seal.keys import Identity
from tco.problems import BadInput


def write(output: IO[bytes]) -> manifest.Manifest:
    created_at = timezone.now()
    with ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        with _snapshot():
            migrations = _applied_migrations()
            dumped = {}
            for name, model in tables.models_after(migrations).items():
                with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as lines:
                    dumped[name] = tables.dump(model, lines)
            names = dict(StoredFile.objects.values_list("sha256", "name"))
        # Files are never removed and keys are kept when replaced, so reading them later misses none.
        damaged = {sha256: name for sha256, name in names.items() if not _add_file(archive, sha256)}
        written = manifest.Manifest(
            release=version("quotient-tco"),
            created_at=created_at,
            migrations=migrations,
            tables=dumped,
            files=sorted(names.keys() - damaged),
            damaged_files=[f"{name} ({sha256})" for sha256, name in damaged.items()],
            keys=list(_add_keys(archive)),
            secret_fingerprint=manifest.fingerprint(settings.SECRET_KEY),
        )
        archive.writestr(manifest.NAME, written.model_dump_json(indent=1))
    return written


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one instant, without holding up those who write."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if is_sqlite:
            cursor.execute("BEGIN DEFERRED")  # Django's own transactions take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BadInput("", "This database is empty. Check QUOTIENT_DATA_DIR and DATABASE_URL.")
    replaced = {old for each in loader.disk_migrations.values() for old in each.replaces}
    if set(applied) - loader.disk_migrations.keys() - replaced:
        raise BadInput("", "A later release has migrated this database. Back it up with that release.")
    return [each for each in applied if each in loader.graph.nodes]


def _add_file(archive: ZipFile, sha256: str) -> bool:
    content = files.intact_content(sha256)
    if content is not None:
        archive.writestr(f"files/{sha256}", content)
    return content is not None


def _add_keys(archive: ZipFile) -> Iterator[str]:
    folder = settings.DATA_DIR
    for path in [folder / "secret-key", *sorted(Identity(folder).folder.rglob("*"))]:
        if path.is_file():
            name = path.relative_to(folder).as_posix()
            archive.write(path, f"keys/{name}")
            yield name
