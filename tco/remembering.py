"""Options that an earlier evaluation worked out from the same inputs."""

import hashlib
from collections.abc import Callable, Hashable, MutableMapping
from typing import Any, TypeVar, cast

from tco.case import Case, Offer
from tco.records import canonical_json

T = TypeVar("T")
Store = MutableMapping[Hashable, Any]


class Remembered:
    """An option never looks at another offer, so it stands while its own and the rest of the case do."""

    def __init__(self, case: Case, store: Store | None) -> None:
        self._store = store
        if store is not None:
            rest = case.model_dump(mode="json", exclude_unset=True, exclude={"offers", "history", "panel"})
            digest = hashlib.sha256(canonical_json(rest).encode()).digest()
            self._keys = {
                offer.id: (digest, offer.model_dump_json(exclude_unset=True)) for offer in case.offers
            }

    def of(self, offer: Offer, name: Hashable, make: Callable[[], T]) -> T:
        if self._store is None:
            return make()
        if (found := self._store.get(key := (self._keys[offer.id], name))) is None:
            found = self._store[key] = make()
        return cast(T, found)
