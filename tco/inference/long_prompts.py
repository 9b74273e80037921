"""How much of a workload's tokens belong to requests whose prompt is over a given length."""

import math

from tco.case import InferenceWorkload
from tco.case.measurements import Traffic
from tco.expression import Expr
from tco.inference.tail import tail_of
from tco.numbers import number
from tco.situation import Situation
from tco.words import say

_BIN_DOUBLINGS = 0.25
"""The width of a trace's bins."""

Group = tuple[float, float, float]
"""Like requests: their input tokens, their output tokens, and the share of them that is over the length."""


def shares_above(situation: Situation, workload: InferenceWorkload, tokens: float) -> tuple[Expr, Expr]:
    """Of the input, and of the output."""
    inputs, traffic = situation.of_workload, workload.traffic
    tail = tail_of(workload, inputs, situation.shape)
    if traffic and traffic.input_tokens.mean and traffic.bins and workload.tail_tokens is None:
        # The trace gives the spread, and the workload the mean.
        groups = _traced(traffic, tokens * traffic.input_tokens.mean / workload.input_tokens)
        source, grade = traffic.source or say("The workload's measured traffic"), tail.tokens.grade
    else:
        of_input = workload.input_tokens / (workload.input_tokens + workload.output_tokens)
        groups = [(n * weight, weight, round(n * of_input, 6) > tokens) for n, weight in tail.lengths]
        source = say("A lognormal spread, with 1 request in 100 over {0} tokens", number(float(tail.tokens)))
        grade = "assumed" if tail.assumed else "estimated"

    def share(side: int, name: str, label: str) -> Expr:
        whole = sum(group[side] for group in groups)
        above = sum(group[side] * group[2] for group in groups) / whole if whole else 0
        key, label = f"{name}_above_{tokens:.0f}", label.format(number(tokens, 9))
        return inputs.found(key, label, above, "share", source, grade or "measured")

    return (
        share(0, "input", say("Input in prompts over {0} tokens")),
        share(1, "output", say("Output for prompts over {0} tokens")),
    )


def _traced(traffic: Traffic, tokens: float) -> list[Group]:
    def over(prompt: float) -> float:
        if not prompt or tokens >= (traffic.input_tokens.longest or math.inf):
            return 0
        return min(max(0.5 + math.log2(prompt / tokens) / _BIN_DOUBLINGS, 0), 1)

    return [
        (each.requests * each.input_tokens, each.requests * each.output_tokens, over(each.input_tokens))
        for each in traffic.bins
    ]
