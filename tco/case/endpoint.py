"""The terms of an offer that sells tokens, not machines."""

from typing import Annotated

from tco.case.sourced import Currency, NonNegative, Positive, Sourced
from tco.records import About, Share, optional, refuse, rule
from tco.words import say


class Endpoint(Sourced):
    input_price: Annotated[NonNegative, About("Price of input", "{currency}/M tokens", roles=("price",))]
    output_price: Annotated[NonNegative, About("Price of output", "{currency}/M tokens", roles=("price",))]
    cached_input_price: NonNegative | None = optional(
        "Price of cached input", "{currency}/M tokens", roles=("price",)
    )
    cached_share: Share | None = optional("Input served from the cache", "share")
    currency: Currency | None = optional("Currency", help="The RFP's, unless given.")
    quota_tokens_per_minute: Positive | None = optional(
        "Rate limit", "tokens/minute", "Input and output together."
    )

    @rule
    def _cache_is_priced(self) -> None:
        if self.cached_share and self.cached_input_price is None:
            raise refuse(say("Needed, since some input is served from the cache."), "cached_input_price")
