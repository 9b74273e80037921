"""Export rules as dated data. Every entry says where it comes from and when it was last checked."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.rfp import Day
from tco.case.sourced import NonNegative, Positive
from tco.case.tariffs import Mark
from tco.records import (
    About,
    Entered,
    Key,
    LongText,
    LongWording,
    Text,
    Wording,
    advanced,
    optional,
    refuse,
    rule,
)
from tco.words import say


def _eccn(text: str) -> str:
    paragraph = r"(?:[A-Z]|\d{1,2})"
    found = re.fullmatch(rf"(EAR99|\d[A-E]\d{{3}})\.?({paragraph}(?:\.{paragraph}){{0,4}})?\.?", text.upper())
    if not found:
        raise refuse(say("{0} is not an ECCN. Write one such as 4A090.a, 5A002.z.1.a or EAR99.", text[:40]))
    return f"{found[1]}.{found[2].lower()}" if found[2] else found[1]


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


Eccn = Annotated[str, AfterValidator(_eccn)]
Codes = Annotated[LongText, AfterValidator(lambda text: " ".join(_split(text)))]
"""A list as lawyers write one: `D:1 D:4 MO`."""
Places = Annotated[Codes, AfterValidator(str.upper)]
Item = Literal["tier_a", "tier_b", "hbm", "other_chip"]
EndUse = Literal["commercial", "research", "government", "military", "weapons", "supercomputer"]
Policy = Literal["presumption_of_approval", "case_by_case", "presumption_of_denial"]
Effect = Literal[
    "licence",
    "embargo",
    "not_enforced",
    "refer",
    "exclusion",
    "exemption",
    "eased_policy",
    "exception",
    "notice",
]
Circumstance = Literal[
    "datacentre",
    "not_for_datacentres",
    "files_743_10_reports",
    "shipped_from_us",
    "certifications_made",
    "approved_entity",
    "vendor_notice",
    "customer_checks_refused",
]
RELIEFS: tuple[Effect, ...] = ("exclusion", "exemption", "eased_policy", "exception")
_PLACES = say("Country codes and groups, such as BR D:5 MO. Blank for anywhere.")


class Dated(Entered):
    id: Annotated[Key, About("Short name")]
    title: Annotated[Wording, About("What it says")]
    citation: Annotated[Text, About("Citation")]
    status: Annotated[
        Mark, About("How well it is sourced", help="Secondary rests on someone else's summary.")
    ]
    effective_from: Day | None = optional("First day in force")
    effective_until: Day | None = optional("Last day in force")
    last_checked: Annotated[Day, About("Last checked")]
    review_by: Annotated[Day, About("Review by")]
    note: LongWording | None = optional("Note")
    withdrawn: bool = optional("Entered by mistake?", help="It then applies on no date.", default=False)

    @rule
    def _dates_in_order(self) -> None:
        if self.effective_from and self.effective_until and self.effective_until < self.effective_from:
            raise refuse(say("Is before the first day in force. Check both dates."), "effective_until")
        if self.review_by < self.last_checked:
            raise refuse(say("Is before the last check. Check both dates."), "review_by")

    def in_force(self, day: datetime.date) -> bool:
        return not self.withdrawn and (self.effective_from or day) <= day <= (self.effective_until or day)


class Threshold(Dated):
    tier: Annotated[Literal["a", "b"], About("Paragraph of 3A090")]
    min_tpp: Annotated[Positive, About("TPP of at least")]
    tpp_below: Positive | None = optional("TPP under")
    min_density: Positive | None = optional("Density of at least", "TPP/mm²")
    density_below: Positive | None = optional("Density under", "TPP/mm²")
    min_io_gb_s: Positive | None = optional("Chip I/O of at least", "GB/s")
    datacentre_only: bool = optional("Only for chips meant for data centres?", default=False)


class Listing(Dated):
    eccns: Annotated[Codes, About("ECCNs", help="Each covers its subparagraphs. ? stands for one character.")]
    items: Annotated[tuple[Item, ...], Field(min_length=1), About("What they may be")]


class Group(Dated):
    group: Annotated[Text, AfterValidator(str.upper), About("Group", help="Such as D:5.")]
    countries: Annotated[Places, About("Members", help="Country codes, such as BR MX.")]


class Rule(Dated):
    """It fires when every condition that it states holds."""

    effect: Annotated[Effect, About("Effect")]
    review_policy: Policy | None = optional("Review policy")
    items: tuple[Item, ...] = optional("Items", help="Tick none for any item.", default=())
    destinations: Places | None = optional("Destinations", help=_PLACES)
    except_destinations: Places | None = optional("Except these destinations")
    parties: Places | None = optional("Any party or its parent is from", help=_PLACES)
    recipients: Places | None = advanced("The consignee, end user or their parent is from")
    remote_users: Places | None = advanced("Remote users are from")
    eccns: Codes | None = advanced("Only these ECCNs")
    end_uses: tuple[EndUse, ...] = advanced("Only these end uses", default=())
    aggregate_tpp_over: NonNegative | None = advanced("Capacity for D:5 or Macau customers over", "TPP")
    tpp_below: Positive | None = advanced("TPP under")
    dram_gb_s_below: Positive | None = advanced("Memory bandwidth under", "GB/s")
    requires: tuple[Circumstance, ...] = advanced("Only when", default=())
    question: Wording | None = advanced(
        "Question to raise",
        help="Asked when a fact is unknown. Without one, the answer is then undetermined.",
    )
    relieves: Codes | None = advanced("Rules that it relieves", help="Their short names.")
    local_parties_only: bool = advanced(
        "Relieves a rule on parties only for those from the destination?", default=False
    )
    exception: Literal["ACA", "NAC", "undetermined"] | None = advanced("Licence exception")

    @rule
    def _effect_is_complete(self) -> None:
        if (self.effect in RELIEFS) != bool(self.relieves):
            raise refuse(
                say("Give this for an exclusion, exemption, eased policy or exception only."), "relieves"
            )
        for effect, field in (("eased_policy", "review_policy"), ("exception", "exception")):
            if self.effect == effect and getattr(self, field) is None:
                raise refuse(say("Required for a rule with this effect."), field)


class Part(Dated):
    """A vendor's own classification."""

    part_number: Annotated[Text, About("Part number or product")]
    eccn: Eccn | None = optional("ECCN")
    tpp: Positive | None = optional("TPP of one accelerator")
    performance_density: Positive | None = optional("Performance density", "TPP/mm²")
    vendor_notice: bool | None = optional("Under a licence letter to the vendor?")
    stands_for: Codes | None = optional(
        "Stands for", help="The catalog's systems or accelerators, when an offer gives no part number."
    )


KINDS: dict[str, type[Dated]] = {
    "rules": Rule,
    "groups": Group,
    "thresholds": Threshold,
    "listings": Listing,
    "parts": Part,
}


class RulePack(Entered):
    rules: Annotated[tuple[Rule, ...], Field(max_length=500)] = ()
    groups: Annotated[tuple[Group, ...], Field(max_length=500)] = ()
    thresholds: Annotated[tuple[Threshold, ...], Field(max_length=100)] = ()
    listings: Annotated[tuple[Listing, ...], Field(max_length=100)] = ()
    parts: Annotated[tuple[Part, ...], Field(max_length=2000)] = ()

    def entries(self) -> list[tuple[str, Dated]]:
        return [(kind, entry) for kind in KINDS for entry in getattr(self, kind)]


def words(text: str | None) -> set[str]:
    return set(_split(text or ""))
