"""Files in an S3-compatible bucket."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files.base import ContentFile
from storages.backends.s3 import S3Storage

from core.storage import StorageUnavailable
from tco.words import say


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        raise StorageUnavailable(say("S3: {0}", error.response.get("Error", {}).get("Code"))) from error
    except (BotoCoreError, Boto3Error) as error:
        raise StorageUnavailable(say("S3: {0}", type(error).__name__)) from error


class BucketStorage(S3Storage):  # type: ignore[misc]
    """Uses only the endpoint and the credentials that it is given, never those of the machine."""

    def __init__(self, *, endpoint_url: str, access_key: str, secret_key: str, **options: Any) -> None:
        if not (endpoint_url and access_key and secret_key):
            raise ValueError("Without all three, boto3 would go looking for its own.")
        config = Config(
            defaults_mode="standard",  # "auto" would ask the machine's metadata service for its region
            s3={"addressing_style": "path"},
            signature_version="s3v4",
            connect_timeout=3,
            read_timeout=20,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Many S3-compatible servers refuse the newer checksums, and every read checks a SHA-256 anyway.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        super().__init__(
            endpoint_url=endpoint_url,
            access_key=access_key,
            secret_key=secret_key,
            security_token=None,
            session_profile=None,
            client_config=config,
            transfer_config=TransferConfig(use_threads=False, preferred_transfer_client="classic"),
            file_overwrite=True,
            **options,
        )

    @_reachable()
    def _open(self, name: str, mode: str = "rb") -> "ContentFile[bytes]":
        with super()._open(name, mode) as file:
            return ContentFile(file.read(), name)

    _save = _reachable()(S3Storage._save)
    delete = _reachable()(S3Storage.delete)
    exists = _reachable()(S3Storage.exists)
    listdir = _reachable()(S3Storage.listdir)
