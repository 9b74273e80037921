"""Files kept by the hash of their content, and responses that hand files to a browser."""

import hashlib
import mimetypes
import re

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from core.models import StoredFile
from tco.words import say

MAX_NAME_LENGTH = 255


class DamagedFile(OSError):
    """Storage no longer holds the bytes that were stored."""


def store(name: str, content: bytes) -> StoredFile:
    """Storing the same name and content again returns the same row, and repairs a damaged copy."""
    file, _ = StoredFile.objects.get_or_create(
        sha256=keep(content), name=_plain_name(name), defaults={"size_bytes": len(content)}
    )
    return file


def keep(content: bytes) -> str:
    """Puts the bytes in storage, unless they are there, and returns their hash."""
    sha256 = hashlib.sha256(content).hexdigest()
    if intact_content(sha256) is None:
        default_storage.save(_key(sha256), ContentFile(content))
    return sha256


def read(file: StoredFile) -> bytes:
    content = intact_content(file.sha256)
    if content is None:
        raise DamagedFile(
            say("{0} is missing or altered. Restore {1} from a backup.", file.name, _key(file.sha256))
        )
    return content


def download(file: StoredFile) -> HttpResponse:
    content_type, compression = mimetypes.guess_type(file.name)
    # An upload may be a page or a script, which no browser should be told that it can run.
    if compression or not content_type or re.search(r"html|script|xml$", content_type):
        content_type = "application/octet-stream"
    return attachment(read(file), file.name, content_type)


def attachment(content: bytes | str, filename: str, content_type: str) -> HttpResponse:
    """A response that a browser saves and never displays, and that no shared cache keeps."""
    headers = {
        "Content-Disposition": content_disposition_header(True, _plain_name(filename)),
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(content, content_type=content_type, headers=headers)


def _key(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}"


def intact_content(sha256: str) -> bytes | None:
    try:
        with default_storage.open(_key(sha256)) as stream:
            content: bytes = stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return content if hashlib.sha256(content).hexdigest() == sha256 else None


def _plain_name(name: str) -> str:
    """Without separators or control characters. A long name keeps its end, where the extension is."""
    return re.sub(r"[/\\\x00-\x1f\x7f\ud800-\udfff]", "_", name).strip()[-MAX_NAME_LENGTH:] or "file"
