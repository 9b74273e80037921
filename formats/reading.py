"""Recognise a file by its content and read it."""

from pathlib import Path

from formats import inference
from formats.base import Reader, Reading
from formats.source import MAX_FILE_BYTES, Source, check_size
from tco.problems import BadInput

__all__ = ["Reading", "read_file", "read_path"]

# The first reader that recognises a file reads it, so families that take loose tables go last.
READERS: tuple[Reader, ...] = (
    *inference.READERS,
)  # fmt: skip


def read_file(name: str, content: bytes) -> Reading:
    source = Source(name, content)
    for reader in READERS:
        if reader.recognises(source):
            return reader.read(source)
    known = ", ".join(reader.title for reader in READERS)
    raise source.json_problem or BadInput(name, f"Is not in a format that Quotient reads: {known}.")


def read_path(path: Path) -> Reading:
    try:
        check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(str(path), f"{error.strerror}.") from None
    return read_file(path.name, content)
