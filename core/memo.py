"""What one process keeps between requests. Nothing here expires by time, so nothing is ever out of date."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection

T = TypeVar("T")
Query = tuple[str, Any]


class Memo(Generic[T]):
    """The key must hold all that the value depends on. The least recently used values go first."""

    def __init__(self, limit: int, size: Callable[[T], int] = lambda value: 1) -> None:
        self._limit, self._size, self._used = limit, size, 0
        self._values: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = threading.Lock()
        self._makers: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def get(self, key: Hashable, make: Callable[[], T], holds: Callable[[T], bool] = lambda value: True) -> T:
        kept = self._kept(key)
        if kept is not None and holds(kept):
            return kept
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        # A team opens a new result together, and threads that each made it would only slow one another.
        with maker:
            fresh = self._kept(key)
            if fresh is not None and fresh is not kept and holds(fresh):
                return fresh
            return self._keep(key, make())

    def _kept(self, key: Hashable) -> T | None:
        with self._lock:
            # While developing, an edited template must show at once.
            if settings.DEBUG or key not in self._values:
                return None
            self._values.move_to_end(key)
            return self._values[key]

    def _keep(self, key: Hashable, value: T) -> T:
        with self._lock:
            if key in self._values:
                self._used -= self._size(self._values.pop(key))
            self._values[key] = value
            self._used += self._size(value)
            while self._used > self._limit:
                self._used -= self._size(self._values.popitem(last=False)[1])
        return value


class RowsMemo(Generic[T]):
    """Keeps a value while every query that was made for it gives the same rows.

    The queries run again on each use, so no writer has to announce a change. The key must hold whatever
    else the value depends on, such as the date.
    """

    def __init__(self, limit: int) -> None:
        self._memo = Memo[tuple[T, list[tuple[Query, bytes]]]](limit)

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        def unchanged(kept: tuple[T, list[tuple[Query, bytes]]]) -> bool:
            return all(_rows_digest(query) == digest for query, digest in kept[1])

        return self._memo.get(key, lambda: _watched(make), unchanged)[0]


def _watched(make: Callable[[], T]) -> tuple[T, list[tuple[Query, bytes]]]:
    read: list[tuple[Query, bytes]] = []

    def note(execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: Any) -> Any:
        # Read before `make` reads, so that a write in between shows as a change next time.
        read.append(((sql, parameters), _rows_digest((sql, parameters))))
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(note):
        return make(), read


def _rows_digest(query: Query) -> bytes:
    if not query[0].startswith("SELECT"):
        raise ValueError("Only what merely reads can be kept")
    # The driver's own cursor, which the wrapper above doesn't see.
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.cursor.execute(*query)
        return hashlib.sha256(repr(cursor.cursor.fetchall()).encode()).digest()
