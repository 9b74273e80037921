"""The benchmark commands that every vendor should run for a workload, for a POSIX shell.

A user's text enters only through `shlex.quote`. What the vendor must supply is a variable that stops the
command with a message when it is unset.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from shlex import quote

from tco.case import InferenceWorkload, TrainingWorkload, Workload
from tco.words import say


@dataclass(frozen=True)
class Command:
    title: str
    purpose: str
    text: str


def benchmark_commands(workload: Workload) -> list[Command]:
    """Those of the workload itself. `SYSTEM_COMMANDS` are run once for each offer."""
    if isinstance(workload, InferenceWorkload):
        return list(_inference(workload))
    if isinstance(workload, TrainingWorkload):
        return [_training(workload)]
    return [
        Command(
            say("Time one job"),
            say("Run the buyer's own job three times, from reading its input to writing its output."),
            f'for RUN in 1 2 3; do\n  command time -p "${{JOB_SCRIPT:?the job to run}}" \\\n'
            f'    > {quote(workload.id)}-"$RUN".log 2>&1\ndone',
        )
    ]


def _inference(workload: InferenceWorkload) -> Iterator[Command]:
    lengths = (workload.input_tokens, workload.output_tokens)
    caching = "enable-prefix-caching" if workload.cached_share else "no-enable-prefix-caching"
    serve = [
        'vllm serve "${WEIGHTS:?the path of the model}"',
        quote(f"--served-model-name={workload.model}"),
        '--tensor-parallel-size "${TP:?accelerators in one replica}"',
        f"--{caching} > {quote(f'{workload.id}-startup.log')} 2>&1 &",
    ]
    yield Command(
        say("Start the server"),
        say("Wait until it is ready, and send its start-up log. State the precision and the versions."),
        " \\\n  ".join(serve),
    )
    yield Command(
        say("Raise the load step by step"),
        say("Add higher steps until a latency limit breaks. Send every file, also those of failed steps."),
        _sweep(workload, "sweep", "1 2 4 8 16 32 64 128 256 512", "--max-concurrency", lengths),
    )
    yield Command(
        say("Send requests at a steady rate"),
        say("Set RATES to whole requests a second around the best step. This avoids the opening burst."),
        _sweep(workload, "rate", "${RATES:?requests a second, such as 2 4 8}", "--request-rate", lengths),
    )
    if traffic := workload.traffic:
        tail = (traffic.input_tokens.p99, traffic.output_tokens.p99)
        yield Command(
            say("Try the long requests"),
            say("These are the 99th percentiles of the measured traffic's lengths."),
            _sweep(workload, "long", "1 4 16 64", "--max-concurrency", tail),
        )


def _sweep(
    workload: InferenceWorkload, name: str, loads: str, flag: str, lengths: tuple[float, float]
) -> str:
    input_tokens, output_tokens = (max(1, math.ceil(length)) for length in lengths)
    shared = min(round(input_tokens * (workload.cached_share or 0)), input_tokens - 1)
    prefix = f"--random-prefix-len {shared} " if shared else ""
    percentiles = ",".join(f"{value:g}" for value in sorted({50, 90, 99, workload.slo.percentile}))
    # Enough requests for a 99th percentile, and for the opening burst to be a small part of the run.
    requests = "$((LOAD * 300))" if flag == "--request-rate" else "$((200 + LOAD * 10))"
    lines = [
        "vllm bench serve",
        quote(f"--model={workload.model}"),
        '--tokenizer "${WEIGHTS:?the path of the model}"',
        "--dataset-name random --ignore-eos",
        f"{prefix}--random-input-len {input_tokens - shared} --random-output-len {output_tokens}",
        f'{flag} "$LOAD" --num-prompts {requests} --seed "$LOAD"',
        f"--percentile-metrics ttft,tpot,itl,e2el --metric-percentiles {percentiles}",
        "--save-result --save-detailed",
        f'--result-filename {quote(f"{workload.id}-{name}")}-"$LOAD".json',
    ]
    body = " \\\n    ".join(lines)
    return f"for LOAD in {loads}; do\n  {body}\ndone"


def _training(workload: TrainingWorkload) -> Command:
    settings = [f"MODEL={quote(workload.model)}"]
    if workload.attention:
        settings.append(f"SEQUENCE_LENGTH={workload.attention.sequence}")
    lines = [
        f"{' '.join(settings)} torchrun",
        '--nnodes "${HOSTS:?servers in the trial}"',
        '--nproc-per-node "${PER_HOST:?accelerators in a server}"',
        '--rdzv-backend c10d --rdzv-endpoint "${HEAD:?the first server}"',
        '"${TRAIN_SCRIPT:?the training script of the buyer}"',
        f"> {quote(f'{workload.id}-training.log')} 2>&1",
    ]
    return Command(
        say("Train at the target scale"),
        say(
            "Run this on every server, on real data, through at least two checkpoints and one restart. "
            "Report tokens a second per accelerator, the precision and the time of each checkpoint."
        ),
        " \\\n  ".join(lines),
    )


SYSTEM_COMMANDS = (
    Command(
        say("Test the network"),
        say("From nccl-tests, or rccl-tests on AMD. Every vendor must use the same number of ranks."),
        "for TEST in all_reduce alltoall; do\n"
        '  mpirun -np "${RANKS:?accelerators in the test}" \\\n'
        '    --hostfile "${HOSTFILE:?the list of servers}" \\\n'
        '    "./build/${TEST}_perf" -b 8 -e 8G -f 2 -g 1 > "$TEST.log" 2>&1\n'
        "done",
    ),
    Command(
        say("Log a week's soak on NVIDIA"),
        say("Keep the workload running for the whole week."),
        "timeout 169h nvidia-smi --format=csv -l 60 \\\n"
        "  --query-gpu=timestamp,index,name,power.draw,memory.used,memory.total,utilization.gpu > soak.csv",
    ),
    Command(
        say("Log a week's soak on AMD"),
        say("Keep the workload running for the whole week."),
        "timeout 169h amd-smi metric --power --mem-usage --usage --temperature \\\n"
        "  --csv --watch 60 > soak.csv",
    ),
)
