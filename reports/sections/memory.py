"""Whether the model fits each offer when serving, and how many requests fit beside it."""

from collections.abc import Iterator

from reports.cells import NO_FIGURE, Cells, first_of_each_offer, numeral
from reports.charts.chart import Axis, Chart, Line, Mark
from reports.document import Badge, Block, Bullets, Cell, Number, Paragraph, Section, Table, Text
from tco import numbers
from tco.case import InferenceWorkload
from tco.figures import FigureName
from tco.inference.memory import CONTEXTS_TOKENS, LayoutFit, ServingMemory
from tco.names import GateName
from tco.results import Option
from tco.words import joined, say

Sized = list[tuple[Option, ServingMemory]]
_BUDGET: tuple[FigureName, ...] = (
    "memory_device_gib",
    "memory_weights_gib",
    "memory_overhead_gib",
    "memory_free_gib",
)
_INTRO = say(
    "An accelerator holds the model's weights, the engine's working memory, and a cache (the KV "
    "cache) for every request in progress. Long requests take more of it, and when it is full, "
    "requests wait. TP4 means that four accelerators share each layer; PP2, that the layers are "
    "split into two stages."
)


def build(cells: Cells) -> Section | None:
    serving = {workload.id for workload in cells.case.workloads if isinstance(workload, InferenceWorkload)}
    if not serving or all(offer.kind == "api" for offer in cells.case.offers):
        return None
    return Section("memory", say("Memory"), _blocks(cells, serving))


def _blocks(cells: Cells, serving: set[str]) -> Iterator[Block]:
    yield Paragraph(_INTRO)
    for workload, options in cells.lots():
        if workload.id not in serving:
            continue
        yield cells.heading(workload)
        sized: dict[tuple[str, str], tuple[Option, ServingMemory]] = {}
        findings: dict[str, list[str]] = {}
        for option in options:
            if memory := option.serving_memory:
                sized.setdefault((option.offer, memory.used.label), (option, memory))
            gate = option.gates[GateName.MEMORY]
            if gate.state != "pass" or memory is None:
                findings.setdefault(say("{0} {1}", gate.reason, gate.fix).strip(), []).append(option.offer)
        if findings:
            yield Bullets(
                [say("{0}: {1}", joined(dict.fromkeys(names)), text) for text, names in findings.items()]
            )
        if rows := list(sized.values()):
            yield _budget(cells, rows)
            if not cells.in_print and (chart := _chart(cells, rows)).lines:
                yield chart
            yield _peak(cells, rows)
            yield _layouts(cells, rows)


def _budget(cells: Cells, sized: Sized) -> Table:
    rows: list[list[Cell]] = [
        [
            cells.offer(option),
            Text(memory.used.label, say("{0}-bit weights, {1}-bit cache", memory.bits, memory.kv_bits)),
            *(cells.count(option, name) for name in _BUDGET),
            Badge(option.gates[GateName.MEMORY].state),
        ]
        for option, memory in sized
    ]
    columns = [
        say("Offer"),
        say("Layout"),
        say("Memory"),
        say("Weights"),
        say("Overhead"),
        say("Left for requests"),
        say("Gate"),
    ]
    note = say(
        "The layout is the one that the cost rests on, or else the smallest that fits. The engine "
        "uses 90% of memory and its overhead may be 0.5 to 8 GiB, unless the evidence says "
        "otherwise."
    )
    return Table(columns, rows, say("GiB on each accelerator"), note)


def _chart(cells: Cells, sized: Sized) -> Chart:
    lines, marks = [], []
    for option, memory in sized:
        if any(memory.requests_by_context.values()):
            name = say("{0}, {1}", option.offer, memory.used.label)
            lines.append(Line(name, list(memory.requests_by_context.items()), cells.colour(option)))
            on_chart = CONTEXTS_TOKENS[0] <= memory.cliff_tokens <= CONTEXTS_TOKENS[-1]
            if on_chart and not memory.cliff_is_model_limit:
                point = (memory.cliff_tokens, memory.requests_at_cliff)
                marks.append(Mark(say("Cliff"), point, cells.colour(option), say("{0}: cliff", option.offer)))
    return Chart(
        say("Requests that fit at once, against their length"),
        x=Axis(
            say("Input and output together (tokens)"),
            log=True,
            ticks={n: f"{n // 1024}k" for n in CONTEXTS_TOKENS},
        ),
        y=Axis(say("Requests on one replica (log scale)"), log=True),
        lines=lines,
        marks=marks,
        note=say("A line ends where not even one request fits, or at the longest that the model accepts."),
    )


def _peak(cells: Cells, sized: Sized) -> Table:
    rows: list[list[Cell]] = [
        [
            cells.offer(option),
            cells.count(option, "memory_tail_tokens"),
            numeral(memory.used.long_requests),
            NO_FIGURE if memory.requests_at_peak is None else numeral(memory.requests_at_peak, 3),
            Number(
                numbers.number(memory.cliff_tokens),
                note=say("the model's limit") * memory.cliff_is_model_limit,
            ),
            _chance(cells, option),
            memory.smallest.label if memory.smallest else "none",
        ]
        for option, memory in sized
    ]
    columns = [
        say("Offer"),
        say("Long request (tokens)"),
        say("Long requests that fit"),
        say("In progress at the peak"),
        say("Cliff (tokens)"),
        say("Chance of running out"),
        say("Smallest layout that fits"),
    ]
    note = say(
        "One request in 100 is longer than a long request. The cliff is the length past which the "
        "peak's requests no longer all fit. The chance is for any one moment of the peak, with "
        "your mix of lengths."
    )
    return Table(columns, rows, say("One replica at the peak"), note)


def _chance(cells: Cells, option: Option) -> Cell:
    figure = option.figures.get("memory_overflow_chance")
    if figure and figure.value < 0.001:
        return Number(say("under 0.1%"), cells.at(option, figure.node))
    return cells.figure(option, "memory_overflow_chance")


def _layouts(cells: Cells, sized: Sized) -> Table:
    rows: list[list[Cell]] = [
        [
            cells.offer(option),
            fit.label,
            numeral(fit.weights_gib, 3),
            numeral(max(fit.free_gib, 0), 3),
            numeral(fit.long_requests),
            _verdict(fit),
        ]
        for option, memory in first_of_each_offer(sized)
        for fit in memory.layouts
    ]
    columns = [
        say("Offer"),
        say("Layout"),
        say("Weights (GiB each)"),
        say("Left (GiB each)"),
        say("Long requests that fit"),
        say("Fits"),
    ]
    return Table(columns, rows, say("Every layout"), folded=True)


def _verdict(fit: LayoutFit) -> Badge:
    if fit.fits:
        return Badge("pass", say("fits"))
    return Badge("conditional", say("tight")) if fit.may_fit else Badge("fail", say("does not fit"))
