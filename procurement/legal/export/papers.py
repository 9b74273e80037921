"""Reading the licences and attestations of offers, and whether those that legal relied on still hold."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef

from procurement.models.export import Draw, Paper, Reliance
from procurement.models.signoff import Award
from tco.case.export import Attestation, HeldLicence, Licence
from tco.numbers import exact
from tco.words import say


@dataclass
class Papers:
    """One offer's."""

    rows: list[Paper] = field(default_factory=list)
    licences: dict[int, HeldLicence] = field(default_factory=dict)
    """By the id of the licence's record."""
    awarded: Counter[int] = field(default_factory=Counter)
    """What this RFP's own award draws from each."""

    @property
    def attestations(self) -> list[Attestation]:
        return [Attestation.load(row.spec) for row in self.rows if row.kind == Paper.Kind.ATTESTATION]

    def lapses(self, relied: Sequence[Reliance], today: datetime.date, ships: datetime.date) -> Iterator[str]:
        """A change for the better, such as a larger quantity or a renewed attestation, is none."""
        for each in relied:
            if each.paper.licence_id:
                name, now = str(each.paper.licence), self.licences.get(each.paper.licence_id)
                yield from _licence_lapses(name, Licence.load(each.spec), now, today, ships)
            else:
                yield from self._attestation_lapses(Attestation.load(each.spec).end_user, today)

    def _attestation_lapses(self, end_user: str, today: datetime.date) -> Iterator[str]:
        own = [each for each in self.attestations if each.end_user.casefold() == end_user.casefold()]
        if not own:
            yield say("The attestation of {0} was removed.", end_user)
        elif (last_day := max(each.valid_until or datetime.date.max for each in own)) < today:
            yield say("The attestation of {0} expired on {1}.", end_user, last_day)


def _licence_lapses(
    name: str, seen: Licence, now: Licence | None, today: datetime.date, ships: datetime.date
) -> Iterator[str]:
    if now is None:
        yield say("Licence {0} was removed.", name)
    elif now.country != seen.country:
        yield say("The destination of licence {0} changed from {1} to {2}.", name, seen.country, now.country)
    elif now.status == "refused":
        yield say("Licence {0} was refused.", name)
    elif now.status == "applied" and seen.status == "granted":
        yield say("Licence {0} is no longer granted.", name)
    elif now.stage_on(today) == "expired":
        yield say("Licence {0} expired on {1}.", name, now.expires)
    elif now.stage_on(ships) == "expired":
        yield say("Licence {0} ends on {1}, before the ship date, {2}.", name, now.expires, ships)
    else:
        if seen.quantity and now.quantity and now.quantity < seen.quantity:
            before, after = exact(seen.quantity), exact(now.quantity)
            yield say("Licence {0} was cut from {1} accelerators to {2}.", name, before, after)
        if now.conditions and now.conditions.casefold().split() != (seen.conditions or "").casefold().split():
            yield say("The conditions of licence {0} have changed.", name)


def papers_in(rfps: Collection[int]) -> defaultdict[int, Papers]:
    """By offer. Of another RFP's award they hold only the quantity drawn."""
    rows = Paper.objects.filter(offer__rfp__in=rfps)
    replaced = Exists(Award.objects.filter(rfp=OuterRef("award__rfp"), pk__gt=OuterRef("award")))
    draws = Draw.objects.filter(~replaced, licence__in=rows.values("licence")).order_by("pk")
    drawn = defaultdict[int, Counter[int]](Counter)
    for licence, rfp, accelerators in draws.values_list("licence", "award__rfp", "accelerators"):
        drawn[licence][rfp] += accelerators
    found = defaultdict[int, Papers](Papers)
    for row in rows.select_related("offer"):
        held = found[row.offer_id]
        held.rows.append(row)
        if row.licence_id:
            held.awarded[row.licence_id] = own = drawn[row.licence_id][row.offer.rfp_id]
            others = drawn[row.licence_id].total() - own
            held.licences[row.licence_id] = HeldLicence.load(row.data | ({"drawn": others} if others else {}))
    return found
