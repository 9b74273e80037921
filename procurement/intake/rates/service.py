"""Taking a catalog rate on request, in place of the RFP's own."""

from collections.abc import Sequence

from catalog.rates.lookup import Rates
from core.models import User
from procurement.models import Rfp
from procurement.records import access, rfps
from procurement.records.editing import locked
from procurement.records.rates import as_rate
from tco.problems import BadInput
from tco.words import say


def take_rates(actor: User, rfp: Rfp, currencies: Sequence[str]) -> Rfp:
    """The latest up to the RFP's date, however old. All or none."""
    with locked(actor, rfp, *access.EVALUATORS):
        day, fx = rfp.record().as_of, dict(rfp.spec.get("fx", {}))
        rates = Rates.on(day)
        for currency in map(str.upper, currencies):
            if not (quote := rates.quote(currency, rfp.currency)):
                message = say(
                    "The catalog has no rate from {0} to {1} up to {2}.", currency[:20], rfp.currency, day
                )
                raise BadInput("currencies", message)
            fx[currency] = as_rate(quote)
        return rfps.update_rfp(actor, rfp, rfp.terms | {"rfp": rfp.spec | {"fx": fx}}, typed=False)
