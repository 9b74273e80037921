"""What a notice or a mail is about, as in the audit trail: "rfp:12". It shows only to who may see that."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet

from core.models import User

_scopes_of: list[Callable[[User], QuerySet[Any, Any]]] = []


def restrict(scopes_of: Callable[[User], QuerySet[Any, Any]]) -> None:
    """Registers a query for the scopes that a user may see now. A scope that none gives stays hidden."""
    _scopes_of.append(scopes_of)


def open_to(user: User) -> Q:
    return Q(Q(scope=""), *(Q(scope__in=scopes_of(user)) for scopes_of in _scopes_of), _connector=Q.OR)
