"""Export rules as dated data. Every entry says where it comes from and when it was last checked."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.rfp import Day
from tco.case.sourced import NonNegative, Positive
from tco.case.tariffs import Mark
from tco.records import About, Entered, Key, LongText, LongWording, Text, Wording, refuse, rule
from tco.words import say


def _eccn(text: str) -> str:
    paragraph = r"(?:[A-Z]|\d{1,2})"
    found = re.fullmatch(rf"(EAR99|\d[A-E]\d{{3}})\.?({paragraph}(?:\.{paragraph}){{0,4}})?\.?", text.upper())
    if not found:
        raise refuse(say("{0} is not an ECCN. Write one such as 4A090.a, 5A002.z.1.a or EAR99.", text[:40]))
    return f"{found[1]}.{found[2].lower()}" if found[2] else found[1]


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _words(text: str) -> str:
    return " ".join(_split(text))


Eccn = Annotated[str, AfterValidator(_eccn)]
Codes = Annotated[LongText, AfterValidator(_words)]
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
    effective_from: Annotated[Day | None, About("First day in force")] = None
    effective_until: Annotated[Day | None, About("Last day in force")] = None
    last_checked: Annotated[Day, About("Last checked")]
    review_by: Annotated[Day, About("Review by")]
    note: Annotated[LongWording | None, About("Note")] = None
    withdrawn: Annotated[bool, About("Entered by mistake?", help="It then applies on no date.")] = False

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
    tpp_below: Annotated[Positive | None, About("TPP under")] = None
    min_density: Annotated[Positive | None, About("Density of at least", "TPP/mm²")] = None
    density_below: Annotated[Positive | None, About("Density under", "TPP/mm²")] = None
    min_io_gb_s: Annotated[Positive | None, About("Chip I/O of at least", "GB/s")] = None
    datacentre_only: Annotated[bool, About("Only for chips meant for data centres?")] = False


class Listing(Dated):
    eccns: Annotated[Codes, About("ECCNs", help="Each covers its subparagraphs. ? stands for one character.")]
    items: Annotated[tuple[Item, ...], Field(min_length=1), About("What they may be")]


class Group(Dated):
    group: Annotated[Text, AfterValidator(str.upper), About("Group", help="Such as D:5.")]
    countries: Annotated[Places, About("Members", help="Country codes, such as BR MX.")]


class Rule(Dated):
    """It fires when every condition that it states holds."""

    effect: Annotated[Effect, About("Effect")]
    review_policy: Annotated[Policy | None, About("Review policy")] = None
    items: Annotated[tuple[Item, ...], About("Items", help="Tick none for any item.")] = ()
    destinations: Annotated[Places | None, About("Destinations", help=_PLACES)] = None
    except_destinations: Annotated[Places | None, About("Except these destinations")] = None
    parties: Annotated[Places | None, About("Any party or its parent is from", help=_PLACES)] = None
    recipients: Annotated[
        Places | None, About("The consignee, end user or their parent is from", advanced=True)
    ] = None
    remote_users: Annotated[Places | None, About("Remote users are from", advanced=True)] = None
    eccns: Annotated[Codes | None, About("Only these ECCNs", advanced=True)] = None
    end_uses: Annotated[tuple[EndUse, ...], About("Only these end uses", advanced=True)] = ()
    aggregate_tpp_over: Annotated[
        NonNegative | None, About("Capacity for D:5 or Macau customers over", "TPP", advanced=True)
    ] = None
    tpp_below: Annotated[Positive | None, About("TPP under", advanced=True)] = None
    dram_gb_s_below: Annotated[Positive | None, About("Memory bandwidth under", "GB/s", advanced=True)] = None
    requires: Annotated[tuple[Circumstance, ...], About("Only when", advanced=True)] = ()
    question: Annotated[
        Wording | None,
        About(
            "Question to raise",
            help="Asked when a fact is unknown. Without one, the answer is then undetermined.",
            advanced=True,
        ),
    ] = None
    relieves: Annotated[
        Codes | None, About("Rules that it relieves", help="Their short names.", advanced=True)
    ] = None
    local_parties_only: Annotated[
        bool, About("Relieves a rule on parties only for those from the destination?", advanced=True)
    ] = False
    exception: Annotated[
        Literal["ACA", "NAC", "undetermined"] | None, About("Licence exception", advanced=True)
    ] = None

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
    eccn: Annotated[Eccn | None, About("ECCN")] = None
    tpp: Annotated[Positive | None, About("TPP of one accelerator")] = None
    performance_density: Annotated[Positive | None, About("Performance density", "TPP/mm²")] = None
    vendor_notice: Annotated[bool | None, About("Under a licence letter to the vendor?")] = None
    stands_for: Annotated[
        Codes | None,
        About(
            "Stands for", help="The catalog's systems or accelerators, when an offer gives no part number."
        ),
    ] = None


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
