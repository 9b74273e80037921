"""The result blocks that vLLM and SGLang print, among whatever else a terminal or a log holds."""

import re
from dataclasses import dataclass, field

from formats.fields import Fields, terminal_words
from formats.inference.benchmark import InferenceBenchmark, benchmark_of
from formats.inference.serving_result import serving_run
from formats.source import Source
from tco.problems import BadInput
from tco.runs import Run
from tco.words import say

MAX_BLOCK_CHARACTERS = 50_000

_TITLE = "serving benchmark result"
_BANNER = re.compile(rf"= ?{_TITLE} ?=", re.IGNORECASE)
_END = re.compile(r"={20}[ \t\"',;|]*$")
_KEYS = {
    "backend": "backend",
    "successful requests": "completed",
    "failed requests": "failed",
    "maximum request concurrency": "max_concurrency",
    "max request concurrency": "max_concurrency",
    "max reqeuest concurrency": "max_concurrency",  # as some SGLang versions spell it
    "traffic request rate": "request_rate",
    "request rate configured (rps)": "request_rate",
    "benchmark duration (s)": "duration",
    "total input tokens": "total_input_tokens",
    "total generated tokens": "total_output_tokens",
    "total generated tokens (retokenized)": "total_output_tokens_retokenized",
    "output token throughput (tok/s)": "output_throughput",
}
# Not anchored at the line's start, which a log fills with a time or a host.
_FIGURE = re.compile(
    rf"(?<!peak )(?<!\w)(?P<label>{'|'.join(map(re.escape, _KEYS))}"
    r"|(?P<statistic>median|p[\d.]{1,6}) (?P<metric>ttft|tpot|e2el|e2e latency) \(ms\)) ?: ?(?P<value>.*)"
)


@dataclass
class _Block:
    line: int
    values: dict[str, str] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)
    ended: bool = False


def recognises(source: Source) -> bool:
    return not source.json_lines and bool(_BANNER.search(source.text))


def read(source: Source) -> InferenceBenchmark:
    text, blocks = source.text, []
    starts = [banner.start() for banner in _BANNER.finditer(text)]
    line, previous = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        line, previous = line + text.count("\n", previous, start), start
        blocks.append(_block(source, line, text[start : min(end, start + MAX_BLOCK_CHARACTERS)]))
    runs = [_run(source, block) for block in blocks]
    warnings = [
        say("The printed result names neither the model nor the hardware. Give them with the evidence.")
    ]
    if sum(run.concurrency is None and run.request_rate_per_s is None for run, _ in runs) > 1:
        warnings.append(
            say("Several results state no load, so they count as repeats. Import the JSON instead.")
        )
    return benchmark_of(f"{runs[0][0].tool}-console", runs, lambda: _kept(blocks), *warnings)


def _block(source: Source, line: int, text: str) -> _Block:
    block = _Block(line)
    for number, printed in enumerate(text.split("\n")[1:], line + 1):
        words = terminal_words(printed)
        if _END.search(words):
            block.ended = True
            break
        if found := _FIGURE.search(words):
            metric = "e2el" if found["metric"] == "e2e latency" else found["metric"]
            key = f"{found['statistic']}_{metric}_ms" if metric else _KEYS[found["label"]]
            value = found["value"].strip(" |")
            if block.values.setdefault(key, value) != value:
                message = say(
                    "Gives {0} twice, so two results are mixed. Paste one at a time.", found["label"]
                )
                raise BadInput(source.at(say("line {0}", number)), message)
            block.kept.append(f"{found['label']}: {'stated' if key == 'backend' else value}")
    return block


def _run(source: Source, block: _Block) -> tuple[Run, list[str]]:
    place = say("line {0}", block.line)
    if "completed" not in block.values or not (block.ended or "output_throughput" in block.values):
        raise BadInput(
            source.at(place), say("The result is cut off. Copy it down to its row of equals signs.")
        )
    doubts = (
        [] if block.ended else [say("The result lacks its closing row, so its last figure may be cut off.")]
    )
    values = {key: value for key, value in block.values.items() if value not in ("not set", "none")}
    tool = "sglang" if "backend" in values else "vllm"
    row = Fields(source.at(place), values)
    return serving_run(row, doubts, file=source.name, place=place, tool=tool), doubts


def _kept(blocks: list[_Block]) -> bytes:
    """Only the lines that were read, each block at its own line."""
    lines: list[str] = []
    for block in blocks:
        lines += [""] * (block.line - 1 - len(lines))
        lines += [f"==== {_TITLE.title()} ====", *block.kept, *["=" * 50] * block.ended]
    return "\n".join([*lines, ""]).encode()
