"""Load through the day against the units paid for. It is a part of the performance section."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reports.cells import Cells, first_of_each_offer
from reports.charts import palette
from reports.charts.chart import Axis, Bars, Chart
from tco import numbers
from tco.inference.day_use import DayUse
from tco.results import Option
from tco.words import say


def charts(cells: Cells, options: Sequence[Option]) -> Iterator[Chart]:
    """For the first option, and for the best of those whose bill follows the load."""
    days = first_of_each_offer((option, day) for option in options if (day := option.day_use))
    metered = [
        (option, day)
        for option, day in days
        if any(line.every == "used_hour" for line in cells.offer_of(option).lines)
    ]
    for option, day in first_of_each_offer([*days[:1], *metered[:1]]):
        yield _chart(cells, option, day)


def _chart(cells: Cells, option: Option, day: DayUse) -> Chart:
    if day.from_profile:
        edges = [
            numbers.number(hour) for hour in accumulate((each.hours for each in day.periods), initial=0.0)
        ]
        names = [f"{start}–{end}" for start, end in pairwise(edges)]
        note = say("The load includes the headroom that the workload asks for.")
    else:
        peak, rest = (numbers.number(each.hours) for each in day.periods)
        names = [say("At the peak, {0} hours", peak), say("Off the peak, {0} hours", rest)]
        note = say("With no daily profile, half of the day's tokens come at the peak and the rest evenly.")
    filled = [each.filled_units for each in day.periods]
    idle = [max(each.paid_units - each.filled_units, 0) for each in day.periods]
    return Chart(
        say("{0}: load and units paid for in month {1}", cells.name(option), day.month),
        x=Axis(say("Hours of the day"), names),
        y=Axis(say("Units")),
        bars=[
            Bars(say("Filled by the load"), filled, colour=cells.colour(option)),
            Bars(say("Paid for and idle"), idle, colour=palette.GRID),
        ],
        end_labels=[numbers.number(each.paid_units) for each in day.periods],
        note=note,
    )
