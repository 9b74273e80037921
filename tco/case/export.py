"""What export rules ask about an offer, and what legal has decided."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.rfp import Day
from tco.case.sourced import Country, NonNegative, Positive, Sourced
from tco.records import About, Entered, Record, Text, refuse


def _eccn(text: str) -> str:
    found = re.fullmatch(
        r"(EAR99|\d[A-E]\d{3})\.?((?:[A-Z]|\d{1,2})(?:\.(?:[A-Z]|\d{1,2})){0,4})?\.?", text.upper()
    )
    if not found:
        raise refuse(f"{text[:40]} is not an ECCN. Write one such as 4A090.a, 5A002.z.1.a or EAR99.")
    return f"{found[1]}.{found[2].lower()}" if found[2] else found[1]


Eccn = Annotated[str, AfterValidator(_eccn)]
EndUse = Literal["commercial", "research", "government", "military", "weapons", "supercomputer"]
PartyRole = Literal["vendor", "reseller", "consignee", "end_user", "parent", "forwarder", "other"]


class Party(Entered):
    role: Annotated[PartyRole, About("Role", help="List the vendor only to give its country or parent.")]
    name: Annotated[Text, About("Legal name")]
    country: Annotated[Country | None, About("Headquarters country")] = None
    parent: Annotated[Text | None, About("Ultimate parent")] = None
    parent_country: Annotated[
        Country | None, About("Country of the ultimate parent", help="Its own, if it has no parent.")
    ] = None


class ExportTerms(Sourced):
    part_number: Annotated[
        Text | None, About("Part number", help="The catalog may hold its ECCN and TPP.")
    ] = None
    eccn: Annotated[
        Eccn | None, About("ECCN", help="The vendor's export classification, such as 4A090.a.")
    ] = None
    tpp: Annotated[
        Positive | None,
        About("TPP of one accelerator", help="Total processing performance, as the vendor files it."),
    ] = None
    performance_density: Annotated[Positive | None, About("Performance density", "TPP/mm²")] = None
    datacentre: Annotated[bool, About("Designed or marketed for data centres?")] = True
    parties: Annotated[
        tuple[Party, ...],
        Field(max_length=30),
        About("Parties", help="Besides the buyer: resellers, the consignee, end users and their parents."),
    ] = ()
    end_use: Annotated[EndUse | None, About("End use")] = None
    ship_date: Annotated[Day | None, About("Ship date", help="The delivery date, unless given.")] = None
    remote_access_countries: Annotated[
        tuple[Country, ...],
        Field(max_length=250),
        About("Remote access", help="Where anyone who will use it from afar is located or headquartered."),
    ] = ()
    d5_customer_aggregate_tpp: Annotated[
        NonNegative | None,
        About(
            "Capacity given to customers from Country Group D:5 or Macau",
            "TPP",
            "At the data centre and its linked sites, added together. 0 if there are none.",
        ),
    ] = None
    customer_checks_shown: Annotated[
        bool | None, About("Has the data centre shown how it checks its customers?")
    ] = None
    files_743_10_reports: Annotated[
        bool | None,
        About("Will the shipper file monthly reports?", help="Under 15 CFR 743.10, for a US-parented buyer."),
    ] = None
    shipped_from_us: Annotated[bool | None, About("Shipped from the United States?")] = None
    certifications_made: Annotated[
        bool | None,
        About("Certifications made?", help="Those of 15 CFR 742.6(b)(10)(iii), for China or Macau."),
    ] = None
    approved_entity: Annotated[
        bool | None, About("Is the recipient an approved entity?", help="For the United Arab Emirates.")
    ] = None


class ExportFacts(Record):
    pass


class Legal(Record):
    pass
