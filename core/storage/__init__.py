"""Where files' bytes are kept: a folder, or a bucket that several machines share.

In both, saving replaces a file whole or not at all, so a killed worker or a full disk damages nothing.
"""

from tco.words import say


class StorageUnavailable(OSError):
    """The store is full or out of reach. The message quotes no file and no credential."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            say("The file store can't be used ({0}). Tell your administrator, then try again.", cause)
        )
