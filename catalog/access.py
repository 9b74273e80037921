"""Who may change each part of the catalog. Everyone who is signed in may read it."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from core.models import Role, User
from tco.words import say


@dataclass(frozen=True)
class Editors:
    roles: tuple[Role, ...]
    refusal: str

    def include(self, user: object) -> bool:
        """A superuser stands in for anyone but legal, whose work is a check on the others'."""
        if not isinstance(user, User):
            return False
        return user.role in self.roles or (user.is_superuser and self.roles != (Role.LEGAL,))

    def require(self, user: object) -> User:
        if not isinstance(user, User) or not self.include(user):
            raise PermissionDenied(self.refusal)
        return user


PRICES = Editors((Role.PROCUREMENT,), say("Only procurement can change the catalog's price lists."))
AVAILABILITY = Editors(
    (Role.PROCUREMENT,), say("Only procurement can change the catalog's availability and regions.")
)
LIBRARIES = Editors((Role.PROCUREMENT,), say("Only procurement can change the catalog's library ratings."))
RATES = Editors(
    (Role.PROCUREMENT, Role.FINANCE),
    say("Only procurement or finance can change the catalog's exchange rates."),
)
TAXES = Editors(
    (Role.PROCUREMENT, Role.FINANCE, Role.LEGAL),
    say("Only finance, legal and procurement can change import taxes."),
)
EXPORT_RULES = Editors((Role.LEGAL,), say("Only legal can change the export rules."))
SCREENING = Editors((Role.LEGAL,), say("Only legal can load or search a screening list."))
