"""Serves plotly.js from the Python package, and nothing else that the package holds."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

PREFIX = "plotly"
SCRIPT = "plotly.min.js"


class _PlotlyStorage(FileSystemStorage):
    prefix = PREFIX


class PlotlyFinder(BaseFinder):
    def __init__(self) -> None:
        self.storage = _PlotlyStorage(str(files("plotly") / "package_data"))

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path != f"{PREFIX}/{SCRIPT}":
            return []
        location = self.storage.path(SCRIPT)
        return [location] if find_all else location

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, FileSystemStorage]]:
        yield SCRIPT, self.storage
