"""What a backup says about itself."""

from datetime import datetime
from typing import Literal

from django.utils.crypto import salted_hmac
from pydantic import BaseModel

NAME = "manifest.json"


def fingerprint(secret_key: str) -> str:
    """Tells whether two deployments have the same secret, and nothing else about it."""
    return salted_hmac("quotient.backups", "fingerprint", secret_key, algorithm="sha256").hexdigest()


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None


class Manifest(BaseModel):
    format: Literal[1] = 1
    release: str
    created_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    files: list[str]
    damaged_files: list[str]
    keys: list[str]
    secret_fingerprint: str

    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows, {len(self.files):,} files and {len(self.keys)} key files"
