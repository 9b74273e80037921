"""Writes a file whole or not at all, whatever happens to the process or the disk. Works without Django."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def written(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """What the block writes replaces `path` when the block ends well."""
    draft = path.with_name(f".quotient-{secrets.token_hex(8)}.part")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            # A row that names the file may be about to be committed, and must not outlive it in a power cut.
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: bytes, mode: int = 0o666) -> None:
    with written(path, mode) as file:
        file.write(content)
