from core.api.shapes import Page, describe, shape, told
from procurement.front.search.finding import find
from procurement.web.api import Endpoint

Hit = shape(
    "Found",
    name=str,
    kind=str,
    detail=str,
    url=told(str, "The path of its page."),
    rfp=told(str, "Its RFP's title. Empty for the catalog."),
)


class Search(Endpoint, at="search/", name="search"):
    query = ("find",)

    @describe(Page(Hit))
    def get(self) -> object:
        """What holds every word, in your RFPs and the catalog."""
        return find(self.actor, self.request.query_params.get("find", ""))
