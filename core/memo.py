"""What one process keeps between requests. Nothing here expires by time, so nothing is ever out of date."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from django.conf import settings

F = TypeVar("F", bound=Callable[..., Any])


def kept(
    limit: int, key: Callable[..., Hashable], size: Callable[[Any], int] | None = None
) -> Callable[[F], F]:
    """`key` takes the function's arguments, and must hold all that its value depends on."""
    # While developing, an edited template must show at once.
    values = LRUCache[Hashable, Any](0 if settings.DEBUG else limit, size)
    # A team opens a new result together, and threads that each made it would only slow one another.
    return cast(Callable[[F], F], cached(values, key, condition=threading.Condition()))
