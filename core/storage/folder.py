"""Files in the data folder."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from core.storage import StorageUnavailable


class FolderStorage(FileSystemStorage):
    def __init__(self) -> None:
        super().__init__(allow_overwrite=True)

    def _save(self, name: str, content: "File[bytes]") -> str:
        try:
            _write(Path(self.path(name)), content)
        except OSError as error:
            raise StorageUnavailable(error.strerror or type(error).__name__) from error
        return name


def _write(path: Path, content: "File[bytes]") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(prefix=".", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(content.chunks())
            file.flush()
            # The row that names this file is about to be committed, and must not outlive it in a power cut.
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        with suppress(FileNotFoundError):
            Path(draft).unlink()
