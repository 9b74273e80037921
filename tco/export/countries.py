"""Which countries exist, and which groups one is in on a day."""

import datetime
from functools import cache

from babel import Locale

from tco.case.export_rules import RulePack, words
from tco.words import country_name

_NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}


@cache
def country_names() -> dict[str, str]:

    codes = map(str, Locale("en").territories)
    return {code: country_name(code) for code in codes if code.isalpha() and code not in _NOT_COUNTRIES}


def memberships(pack: RulePack, country: str, day: datetime.date) -> set[str]:
    """With its own code. A group named after a country makes its members count as that country."""
    groups = [(group.group, words(group.countries)) for group in pack.groups if group.in_force(day)]
    found = {country}
    while more := {name for name, members in groups if members & found} - found:
        found |= more
    return found
