"""Every option against every gate, with the reasons and what would change each answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reports.cells import Cells, grouped, section, side_by_side
from reports.document import Badge, Block, Cell, Number, Paragraph, Row, Table, Text
from tco.checks import STATES, Check, State
from tco.names import GateName
from tco.questions import OWNERS, Question, open_questions
from tco.results import Option
from tco.words import joined, say, spelled


@section("gates", say("Gates"), lambda option: option.gates)
def build(cells: Cells) -> Iterator[Block]:
    yield Paragraph.say(
        "Gates come before price, and no price offsets one. An offer that fails a gate is not ranked. An "
        "unknown gate blocks an award, and so does a condition that no approver has accepted."
    )
    for workload, options in cells.all_lots():
        yield cells.heading(workload)
        if cells.in_print:
            yield _by_answers(cells, options)
        else:
            yield from (_matrix(cells, group) for group in side_by_side(options))
        yield from _findings(cells, list(filter(cells.shows, options)))
    if not cells.in_print:
        yield Table.of(
            _who_answers(open_questions(cells.result)), say("Who should answer what is still unknown")
        )


def _matrix(cells: Cells, group: Sequence[Option]) -> Table:
    rows: list[list[Cell]] = [
        [name.label, *(Badge(option.gates[name].state) for option in group)]
        for name in GateName
        if name in group[0].gates
    ]
    return Table([say("Gate"), *map(cells.name, group)], rows)


def _by_answers(cells: Cells, options: list[Option]) -> Table:
    """Options with the same answer at every gate share a row."""
    states: tuple[State, ...] = ("fail", "unknown", "conditional")
    alike = grouped(
        (tuple(joined(name.label for name in option.gates_in(state)) for state in states), cells.name(option))
        for option in options
    )
    rows: list[list[Cell]] = [
        [
            Text(joined(names), strong=True),
            *(Badge(state, gates) if gates else "–" for state, gates in zip(states, answers, strict=True)),
        ]
        for answers, names in alike.items()
    ]
    columns = [say("Offers"), say("Gates that fail"), say("Unknown gates"), say("Conditional gates")]
    every = joined(name.label for name in options[0].gates)
    return Table(columns, rows, note=say("A gate that is not named passes. The gates are: {0}.", every))


def _who_answers(questions: list[Question]) -> Iterator[Row]:
    for owner, label in OWNERS.items():
        if theirs := [question for question in questions if question.owner == owner]:
            yield {
                say("Who"): Text(label, strong=True),
                say("Questions"): Number(str(len(theirs))),
                say("About"): joined(dict.fromkeys(question.topic for question in theirs)),
                say("Offers"): joined(dict.fromkeys(offer for each in theirs for offer in each.offers)),
            }


def _findings(cells: Cells, options: list[Option]) -> Iterator[Table]:
    """A finding that several options share is stated once."""
    found: dict[tuple[GateName, Check], list[str]] = defaultdict(list)
    for option in options:
        for name, gate in option.gates.items():
            for check in dict.fromkeys(gate.findings):
                found[name, check].append(cells.name(option))
    still_open: list[list[Cell]] = []
    passed: list[list[Cell]] = []
    for name, check in sorted(
        found, key=lambda key: (-STATES.index(key[1].state), list(GateName).index(key[0]))
    ):
        names = found[name, check]
        who = say("All offers") if cells.is_everyone(names, options[0].workload) else joined(names)
        if check.state == "pass":
            passed.append([Text(name.label, strong=True), who, check.reason])
        else:
            fix = Text(check.fix or "–", say("Who: {0}", spelled(check.owner)) if check.owner else "")
            still_open.append([Text(name.label, strong=True), Badge(check.state), who, check.reason, fix])
    columns = [say("Gate"), say("Answer"), say("Offers"), say("Why"), say("What would change it")]
    yield Table(columns, still_open, say("Open findings"), widths_percent=(12, 11, 16, 37, 24))
    columns = [say("Gate"), say("Offers"), say("Why")]
    yield Table(columns, passed, say("Checks that pass"), folded=True, widths_percent=(12, 18, 70))
