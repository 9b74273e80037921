"""Readers of dependency lists."""

from formats.dependencies import conda, cyclonedx, pip, pyproject
from formats.dependencies.listing import Dependencies

__all__ = ["READERS", "Dependencies"]

READERS = (cyclonedx.READER, pyproject.READER, conda.READER, pip.READER)
