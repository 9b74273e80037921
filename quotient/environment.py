"""Reads the deployment's choices from the environment, naming the variable when one is wrong."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url

from tco.problems import BadInput


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since Compose passes on those that nobody filled in."""
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise BadInput(name, f"{value!r} is not a whole number above zero.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise BadInput(name, f"{value!r} is not one of {', '.join(choices)}.")
    return value


def public_url() -> SplitResult:
    url = urlsplit(text("QUOTIENT_URL", f"http://127.0.0.1:{text('PORT', '8000')}"))
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise BadInput("QUOTIENT_URL", "give a scheme and a host with no path: https://quotient.example.com")
    return url


def time_zone() -> str:
    name = text("QUOTIENT_TIME_ZONE", "UTC")
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise BadInput("QUOTIENT_TIME_ZONE", f"{name!r} is not a zone such as America/Mexico_City.") from None
    return name


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise BadInput("REDIS_URL", "expected redis://HOST:PORT/NUMBER, or rediss:// for TLS.")
    return url


def database(data_dir: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        # IMMEDIATE takes the write lock at BEGIN, where SQLite waits for it; later it would fail at once.
        options = {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL;"}
        name = str(data_dir / "quotient.sqlite3")
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options}
    with suppress(ValueError):
        if url.startswith(("postgres://", "postgresql://")):
            config = dict(dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True))
            return config | {"OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {})}}  # type: ignore[dict-item]
    raise BadInput(
        "DATABASE_URL",
        "expected postgresql://USER:PASSWORD@HOST:PORT/NAME with special characters percent-encoded. "
        "Leave it unset to use SQLite.",
    )


def is_production() -> bool:
    return choice("QUOTIENT_PRODUCTION", "0", "1") == "1" or public_url().scheme == "https"


def debug() -> bool:
    wanted = choice("QUOTIENT_DEBUG", "0", "1") == "1"
    if wanted and is_production():
        raise BadInput("QUOTIENT_DEBUG", "tracebacks would show prices, so production refuses it. Unset it.")
    return wanted


def proxies() -> int:
    """Quotient doesn't speak TLS, so an https address means at least one."""
    if text("QUOTIENT_PROXIES") == "0":
        return 0
    if text("QUOTIENT_PROXIES") or public_url().scheme == "https":
        return whole_number("QUOTIENT_PROXIES", 1)
    return 0


def oidc() -> tuple[str, str, str]:
    """The issuer, the client's id and its secret: all three, or none."""
    names = ("OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET")
    issuer, client_id, secret = map(text, names)
    missing = [name for name in names if not text(name)]
    if 0 < len(missing) < len(names):
        raise BadInput(missing[0], f"single sign-on needs all of {', '.join(names)}.")
    url = urlsplit(issuer)
    is_local = url.scheme == "http" and url.hostname in ("localhost", "127.0.0.1", "::1")
    if issuer and not (is_local or (url.scheme == "https" and url.hostname)):
        raise BadInput("OIDC_ISSUER", "give the provider's https address: https://login.example.com")
    return issuer, client_id, secret


def secret_key(data_dir: Path) -> str:
    given, path = text("QUOTIENT_SECRET_KEY"), data_dir / "secret-key"
    key = given or _stored_key(path)
    placeholder = re.search("insecure|change.?(me|this)|secret.?key|example|default", key, re.IGNORECASE)
    if is_production() and (len(key) < 50 or len(set(key)) < 10 or placeholder):
        raise BadInput(
            "QUOTIENT_SECRET_KEY" if given else str(path),
            "production needs a random secret of 50 characters or more. Try `openssl rand -hex 32`.",
        )
    return key


def _stored_key(path: Path) -> str:
    if not path.exists():
        # A link appears whole and never replaces a file, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


_S3_OPTIONS = {
    "endpoint_url": "QUOTIENT_S3_ENDPOINT",
    "bucket_name": "QUOTIENT_S3_BUCKET",
    "access_key": "QUOTIENT_S3_ACCESS_KEY",
    "secret_key": "QUOTIENT_S3_SECRET_KEY",
}


def uses_bucket() -> bool:
    return any(map(text, _S3_OPTIONS.values()))


def file_storage() -> dict[str, Any]:
    if not uses_bucket():
        return {"BACKEND": "core.storage.folder.FolderStorage"}
    for name in _S3_OPTIONS.values():
        if not text(name):
            raise BadInput(name, f"S3 storage needs all of {', '.join(_S3_OPTIONS.values())}.")
    options = {option: text(name) for option, name in _S3_OPTIONS.items()}
    endpoint = urlsplit(options["endpoint_url"])
    if endpoint.scheme not in ("http", "https") or not endpoint.hostname:
        raise BadInput("QUOTIENT_S3_ENDPOINT", "give a scheme and a host: https://s3.example.com")
    options["region_name"] = text("QUOTIENT_S3_REGION", "us-east-1")
    return {"BACKEND": "core.storage.bucket.BucketStorage", "OPTIONS": options}


def logging(*, production: bool, debug: bool) -> dict[str, Any]:
    style = choice("QUOTIENT_LOG_FORMAT", *(("json", "text") if production else ("text", "json")))
    level = choice("QUOTIENT_LOG_LEVEL", *(("info", "warning") if production else ("warning", "info")))
    formatter = {"()": f"core.monitoring.logs.{style.title()}Formatter"}
    if debug:  # with exceptions' messages, which a developer needs
        formatter = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": formatter},
        "filters": {"links": {"()": "core.monitoring.logs.HideLinks"}},
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": "chosen", "filters": ["links"]}
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "core": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},  # each refusal already has a line, with its route
            "gunicorn.error": {"handlers": [], "propagate": True},
        },
    }
