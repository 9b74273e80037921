"""The settings for stored files and logs, from the environment."""

from typing import Any
from urllib.parse import urlsplit

from quotient.environment import choice, text
from tco.problems import BadInput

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
