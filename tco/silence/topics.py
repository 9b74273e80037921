"""Every optional input whose absence could put an offer ahead of a franker rival."""

from dataclasses import dataclass

from tco.checks import Owner
from tco.names import Omission
from tco.silence import answers, burdens
from tco.silence.burdens import Costed
from tco.words import say


@dataclass(frozen=True)
class Topic:
    burden: burdens.Burden
    answers: answers.Answers
    owner: Owner
    reason: str
    fix: str
    ruled_out_as: str = ""
    """Its name in `Offer.ruled_out`, for a topic with no field in which to say "none"."""


_BROKER = say("Ask the broker, and enter it in the offer's shipping details.")
TOPICS = {
    Omission.PASS_RATE: Topic(
        burdens.rejected_replies,
        answers.lowest_share("quality_pass_rate", say("Assume the lowest stated pass rate, {0}")),
        "engineering",
        say("It states no quality pass rate, and a rival states one under 100%."),
        say("Run your quality check on this model and precision, and enter its pass rate."),
    ),
    Omission.LOAD_TEST: Topic(
        burdens.late_tokens,
        answers.lowest_share("in_time_share", say("Assume the lowest stated share in time, {0}")),
        "engineering",
        say("It has no load test, and a rival's shows that some tokens arrive late."),
        say("Run a load test against the endpoint at your lengths."),
    ),
    Omission.CACHE_WRITES: Topic(
        burdens.cache_writes,
        answers.cache_writes,
        "vendor",
        say("It states no price for writing to the cache, and a rival charges extra for that."),
        say("Ask what input costs when it is written to the cache."),
    ),
    Omission.LONG_PROMPTS: Topic(
        burdens.long_prompts,
        answers.ruled_out(say("Its prices hold at any length"), "long_prompts"),
        "vendor",
        say("It states no prices for long prompts, and some of yours pay a rival's."),
        say("Ask whether its prices hold for your longest prompts."),
        "long_prompts",
    ),
    Omission.MINIMUM_SPEND: Topic(
        burdens.minimum_spend,
        answers.minimum_spend,
        "vendor",
        say("It states no minimum spend, and a rival's is more than you would use."),
        say("Ask whether these prices need a minimum spend."),
    ),
    Omission.CLOUD_TAXES: Topic(
        burdens.cloud_taxes,
        answers.billing,
        "vendor",
        say("It does not say where it is billed from, and a rival pays taxes on its invoices."),
        say("Ask which company sends the invoices."),
    ),
    Omission.LOCAL_TAXES: Topic(
        burdens.local_taxes,
        answers.local_taxes,
        "finance",
        say("The catalog has no taxes for its country, and a rival pays some."),
        say("Enter the VAT on its invoices, or add the country under Import taxes."),
    ),
    Omission.IMPORT_COSTS: Topic(
        burdens.import_costs,
        answers.imports,
        "vendor",
        say("It states no Incoterm, and a rival pays freight or import taxes."),
        say("Ask for the Incoterm, or whether the goods are already in the country."),
    ),
    Omission.FREIGHT: Topic(
        burdens.freight,
        answers.freight,
        "vendor",
        say("It does not say who pays the freight, and a rival states some."),
        say("Ask for the Incoterm."),
    ),
    Omission.ORIGIN_CHARGES: Topic(
        burdens.shipping_charge("origin_charges"),
        answers.shipping_charge("origin_charges"),
        "procurement",
        say("Its Incoterm leaves the charges at origin to you, and only a rival states them."),
        _BROKER,
    ),
    Omission.CARGO_INSURANCE: Topic(
        burdens.shipping_charge("insurance"),
        answers.shipping_charge("insurance"),
        "procurement",
        say("Its Incoterm leaves the cargo insurance to you, and only a rival states it."),
        _BROKER,
    ),
    Omission.ARRIVAL_CHARGES: Topic(
        burdens.shipping_charge("destination_charges"),
        answers.shipping_charge("destination_charges"),
        "procurement",
        say("Its Incoterm leaves the charges on arrival to you, and only a rival states them."),
        _BROKER,
    ),
    Omission.TAX_CREDITS: Topic(
        burdens.lost_tax_credits,
        answers.tax_credits,
        "finance",
        say("It counts on tax credits, which a rival's details say that you cannot use."),
        say("Say whether you can use them for this offer."),
        "lost_tax_credits",
    ),
    Omission.SPARES: Topic(
        burdens.spares,
        answers.spares,
        "engineering",
        say("It states no spare units, and a rival pays for some."),
        say("Give its spare units. Write 0 for none."),
    ),
    Omission.FAILURE_RATE: Topic(
        burdens.downtime,
        answers.downtime,
        "vendor",
        say("It states no failure rate and replacement time, and a rival pays for its downtime."),
        say("Ask how often a unit fails, and how soon it is replaced."),
    ),
    Omission.UNIT_FAILURES: Topic(
        burdens.worse_than_assumed("failures_per_unit_year"),
        answers.reliability("failures_per_unit_year"),
        "vendor",
        say("It states no failure rate, and a rival states a worse one than the workload assumes."),
        say("Ask how often a unit fails."),
    ),
    Omission.REPLACEMENT_TIME: Topic(
        burdens.worse_than_assumed("replacement_hours"),
        answers.reliability("replacement_hours"),
        "vendor",
        say("It states no replacement time, and a rival states a longer one than the workload assumes."),
        say("Ask how soon a failed unit is replaced."),
    ),
    Omission.TRAINING_FAILURES: Topic(
        burdens.training_failures,
        answers.training_failures,
        "vendor",
        say("It states no time between failures, and a rival's runs lose time to them."),
        say("Ask for the time between failures, and the times to write a checkpoint and to restart."),
    ),
    Omission.SPEED_AT_SCALE: Topic(
        burdens.speed_lost_at_scale,
        answers.ruled_out(say("Assume that it keeps its speed"), "speed_loss"),
        "vendor",
        say("It does not say what size of fleet its speed is for, and a rival's speed falls with size."),
        say("Ask how many accelerators the speed was measured on."),
        "speed_loss",
    ),
    Omission.CONVERGENCE: Topic(
        burdens.failed_attempts,
        answers.ruled_out(say("Assume the workload's success rate"), "failed_attempts"),
        "vendor",
        say(
            "It states no success rate for its lower precision, and a rival states one under the workload's."
        ),
        say("Ask for runs that converged in this precision."),
        "failed_attempts",
    ),
    Omission.USEFUL_LIFE: Topic(
        burdens.refreshes,
        answers.useful_life,
        "engineering",
        say("It states no useful life, and a rival's hardware is bought again within the horizon."),
        say("Give its useful life."),
    ),
    Omission.EXIT_FEE: Topic(
        burdens.exit_fee,
        answers.exit_fee,
        "vendor",
        say("It states no exit fee, and a rival charges one."),
        say("Ask what is due when the service ends."),
    ),
    Omission.REPRICING: Topic(
        burdens.repricing,
        answers.repricing,
        "vendor",
        say("It does not say that its price is firm, and a rival's may rise before shipment."),
        say("Ask whether the price can rise after the order, and by how much."),
    ),
    Omission.ONE_OFF_TERM: Topic(
        burdens.renewals,
        answers.term,
        "vendor",
        say(
            "A one-off price for support, a licence or rent names no period, and a rival pays to renew its "
            "own."
        ),
        say("Ask how many months the price covers, and what follows."),
    ),
    Omission.RENT_TERM: Topic(
        burdens.months_of_rent,
        answers.whole_horizon,
        "vendor",
        say("It rents the units for one sum and names no term, and a rival pays for every month."),
        say("Ask how many months the price covers, and what follows."),
    ),
    Omission.GEAR_POWER: Topic(
        burdens.gear_power,
        answers.gear,
        "facilities",
        say("It lists no network or storage gear, and a rival pays to power and house its own."),
        say("List the gear under the offer's installation."),
    ),
    Omission.PORTING: Topic(
        burdens.porting,
        answers.porting,
        "engineering",
        say("Its software platform is not known, and a rival pays to port the software."),
        say("Name an accelerator from the catalog, or price the porting."),
    ),
    Omission.DELIVERY_DATE: Topic(
        burdens.lateness,
        answers.nothing,
        "vendor",
        say("It gives no delivery date, and a rival pays for being late."),
        say("Ask for a committed date."),
    ),
    Omission.CUSTOMS_TIME: Topic(
        burdens.wait("customs"),
        answers.customs_time,
        "procurement",
        say("It states no time in customs, and a rival that does pays for being late."),
        _BROKER,
    ),
    Omission.INSTALLATION_TIME: Topic(
        burdens.wait("installation"),
        answers.installation_time,
        "facilities",
        say("It states no time to install, and a rival that does pays for being late."),
        say("Give its time to install."),
    ),
    Omission.LICENCE_WAIT: Topic(
        burdens.wait("licence"),
        answers.nothing,
        "legal",
        say("Its wait for an export licence is not known, and a rival that states one pays for being late."),
        say("Record when the licence is expected, or that none is needed."),
    ),
}


def statements(option: Costed) -> tuple[dict[Omission, float], tuple[Omission, ...]]:
    """The burdens that the option states, and the topics that it is silent on."""
    found = {
        name: topic.burden(option)
        for name, topic in TOPICS.items()
        if topic.ruled_out_as not in option.offer.ruled_out
    }
    stated = {name: burden for name, burden in found.items() if burden is not None and burden > 0}
    return stated, tuple(name for name, burden in found.items() if burden is None)
