"""Files in the data folder."""

from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from core.storage import StorageUnavailable
from core.whole_files import written


class FolderStorage(FileSystemStorage):
    def __init__(self) -> None:
        super().__init__(allow_overwrite=True)

    def _save(self, name: str, content: "File[bytes]") -> str:
        path = Path(self.path(name))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with written(path, 0o600) as file:
                file.writelines(content.chunks())
        except OSError as error:
            raise StorageUnavailable(error.strerror or type(error).__name__) from error
        return name
