"""The measurements that each fleet was sized from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from reports.cells import DASH, Cells, first_of_each_offer, section, side_by_side
from reports.charts.chart import Axis, Bars, Chart, Line, Mark, Reference
from reports.document import Block, Cell, Number, Paragraph, Table
from reports.sections import day
from tco import numbers
from tco.case import TrainingWorkload
from tco.figures import AnyFigure, FigureName, FurtherCost, SizingFigure
from tco.results import Option
from tco.runs import METRICS, Metric
from tco.serving import Serving, Sweep
from tco.trace import Figure
from tco.words import listed, say, spelled

_STEPS = {*get_args(SizingFigure), *get_args(FurtherCost)}
_NAME_THEIR_UNIT: set[FigureName] = {
    "units",
    "working_units",
    "needed_units",
    "replicas",
    "jobs_at_once",
    "failure_free_hours",
    "hours_per_completed_run",
    "hours_per_completed_job",
    "results_per_accelerator_hour",
}
_HOURS: dict[FigureName, str] = {
    "failure_free_hours": say("Training"),
    "wall_hours": say("Checkpoints, failures and restarts"),
    "hours_per_completed_run": say("Attempts that miss the quality target"),
}
"""Each figure adds the named part to the one before it."""


@section("performance", say("Performance"), lambda option: option.serving or option.figures)
def build(cells: Cells) -> Iterator[Block]:
    for workload, options in cells.lots():
        yield cells.heading(workload)
        if isinstance(workload, TrainingWorkload):
            yield from _training(cells, workload, options)
        else:
            yield from _inference(cells, options)
            yield from day.charts(cells, options)
        yield from _sizing(cells, [option for option in options if option.priced])
        if without := [cells.name(option) for option in options if not option.priced]:
            yield Paragraph(say("No fleet could be sized for {0}. The gates say why.", listed(without)))


def _inference(cells: Cells, options: list[Option]) -> Iterator[Block]:
    for offer in cells.case.offers:
        if offer.kind == "api" and cells.shows_offer(offer.id):
            yield Paragraph(
                say(
                    "{0} sells tokens, so it has no fleet. Its peak is held against its rate limit.", offer.id
                )
            )
    served = [(option, option.serving) for option in options if option.serving and option.serving.sweeps]
    if not served:
        return
    curves = first_of_each_offer((option, _sweep(serving)) for option, serving in served)
    serving = served[0][1]
    for metric, limit_ms in serving.limits_ms.items():
        chart = _latency_chart(cells, curves, metric, limit_ms, serving.percentile)
        if chart.lines:
            yield chart
    rows: list[list[Cell]] = [
        [
            cells.offer(option),
            sweep.label,
            _found(option, sweep),
            METRICS[sweep.binding] if sweep.binding else "–",
            cells.count(option, "output_tokens_per_s_per_accelerator"),
            _per_rack(option),
        ]
        for option, serving in served
        for sweep in [_sweep(serving)]
    ]
    yield Table(
        [
            say("Offer"),
            say("Benchmark sweep"),
            say("Rate at the limit"),
            say("Limit that binds"),
            say("Tokens/s per accelerator"),
            say("Tokens/s per rack"),
        ],
        rows,
        say("The operating point"),
        say(
            "Of an offer's sweeps, the one with the lowest present cost is used. Rates are never "
            "extrapolated."
        ),
    )


def _per_rack(option: Option) -> Cell:
    """Known only at the buyer's own site, whose limits say how many units share a rack."""
    hosting, rate = option.hosting, option.value("output_tokens_per_s_per_unit")
    if hosting is None or not hosting.per_unit.racks or rate is None:
        return DASH
    racks = hosting.per_unit.racks
    return Number(numbers.number(rate / racks), note=say("units: {0}", numbers.number(1 / racks, 3)))


def _sweep(serving: Serving) -> Sweep:
    """The chosen sweep, or else the one that shows best why there is none."""
    return max(serving.sweeps, key=lambda s: (s.chosen, s.rate_tokens_per_s or 0, len(s.points)))


def _found(option: Option, sweep: Sweep) -> str:
    if not option.comparability:
        return say("estimated from the datasheet")
    if sweep.rate_tokens_per_s is None:
        return say("no run meets the limits")
    return say("interpolated between two runs") if sweep.interpolated else say("a measured run")


def _latency_chart(
    cells: Cells, curves: list[tuple[Option, Sweep]], metric: Metric, limit_ms: float, percentile: float
) -> Chart:
    lines, marks = [], []
    for option, sweep in curves:
        if not (count := sweep.accelerator_count):
            continue
        points = [
            (point.latency_ms[metric], point.output_tokens_per_s / count)
            for point in sweep.points
            if not point.unusable and point.output_tokens_per_s and metric in point.latency_ms
        ]
        if points:
            lines.append(Line(option.offer, points, cells.colour(option)))
        if sweep.chosen and sweep.rate_tokens_per_s and metric in sweep.latency_at_rate_ms:
            chosen = (sweep.latency_at_rate_ms[metric], sweep.rate_tokens_per_s / count)
            marks.append(
                Mark(
                    say("Chosen point"), chosen, cells.colour(option), say("{0}: chosen point", option.offer)
                )
            )
    latencies = [limit_ms, *(latency for line in lines for latency, _ in line.points)]
    # Rates are interpolated along straight lines, which only a linear axis shows as such.
    log = 0 < min(latencies) < max(latencies) / 50
    return Chart(
        say("Throughput against {0}", METRICS[metric]),
        x=Axis(
            (
                say("P{0} {1} (ms, log scale)", numbers.number(percentile, 6), METRICS[metric])
                if log
                else say("P{0} {1} (ms)", numbers.number(percentile, 6), METRICS[metric])
            ),
            log=log,
        ),
        y=Axis(say("Output tokens/s per accelerator")),
        lines=lines,
        references=[Reference(limit_ms, say("Limit: {0} ms", numbers.number(limit_ms)))],
        marks=marks,
        note=say("Each marker is a load step. Higher is better, and only points left of the limit count."),
    )


def _training(cells: Cells, workload: TrainingWorkload, options: list[Option]) -> Iterator[Block]:
    timed = [option for option in options if _HOURS.keys() <= option.figures.keys()]
    if not timed:
        return
    reached = [[0.0] * len(timed), *([option.figures[name].value for option in timed] for name in _HOURS)]
    bars = [
        Bars(label, [after - before for before, after in zip(reached[step], reached[step + 1], strict=True)])
        for step, label in enumerate(_HOURS.values())
    ]
    days = workload.deadline_days
    yield Chart(
        say("Hours per completed run"),
        x=Axis(say("Hours")),
        y=Axis(say("Offer"), [cells.label(option) for option in timed]),
        bars=bars,
        references=[Reference(days * 24, say("Deadline: {0} days", numbers.number(days)))] if days else [],
        end_labels=[say("{0} h", numbers.number(hours)) for hours in reached[-1]],
        note=say("The deadline is for one successful attempt: the first two parts of a bar.") if days else "",
    )


def _sizing(cells: Cells, options: list[Option]) -> Iterator[Table]:
    for group in side_by_side(options):
        # A projected and a measured speed share a name, and must not share a row.
        steps: dict[AnyFigure, dict[str, Figure]] = {}
        for option in group:
            for name, figure in option.figures.items():
                steps.setdefault(name, {})[figure.label] = figure
        listing = [(name, step) for name, by_label in steps.items() for step in by_label.values()]
        rows: list[list[Cell]] = [
            [_label(name, step), *(_step(cells, option, name, step.label) for option in group)]
            for name, step in sorted(listing, key=lambda item: _place(*item))
            if name in _STEPS
            if not (cells.in_print and _is_money(step))
        ]
        yield Table([say("Step"), *map(cells.label, group)], rows, say("From evidence to fleet"))


def _place(name: AnyFigure, step: Figure) -> tuple[bool, bool, bool, bool]:
    """Rates come first. The steps lead to the fleet, and the fleet to any further cost."""
    return _is_money(step), name == "units", name == "working_units", step.unit != "tokens/s"


def _is_money(figure: Figure) -> bool:
    return numbers.currency_of(figure.unit) is not None


def _label(name: AnyFigure, step: Figure) -> str:
    evident = _is_money(step) or step.unit in ("share", "") or name in _NAME_THEIR_UNIT
    return step.label if evident else say("{0} ({1})", step.label, step.unit)


def _step(cells: Cells, option: Option, name: AnyFigure, label: str) -> Cell:
    if name not in option.figures or option.figures[name].label != label:
        return DASH
    if name == "quality_pass_rate" and option.figures[name].grade == "assumed":
        return replace(cells.traced(option, option.figures[name].node), note=spelled("assumed"))
    if _is_money(option.figures[name]):
        return cells.cost(option, name)
    return cells.figure(option, name) if option.figures[name].unit == "share" else cells.count(option, name)
