"""An awarded contract, and files for it."""

from contracts.standing import Standing
from core import jobs
from core.models import Job
from tests.award import awarding


def awarded():
    rfp = awarding.new_rfp()
    awarding.award(awarding.approved(rfp))
    Job.objects.update(state="done")
    return rfp.contracts.get()


def benchmark(contract, speed=1, model=None):
    """The bid's own runs on a B200, as a table."""
    runs = Standing(contract).promise.case.benchmarks["invented-sweeps"].runs
    rows = [
        f"{model or run.model},b200,fp8,{run.accelerator_count},1024,1024,{run.concurrency},"
        f"{run.output_tokens_per_s * speed},{run.ttft_ms[99]},{run.tpot_ms[99]}\n"
        for run in runs
        if run.hardware == "b200"
    ]
    titles = "model,hardware,precision,accelerator_count,input_tokens,output_tokens,concurrency"
    titles += ",output_tokens_per_s"
    return "delivered.csv", f"{titles},ttft_p99_ms,tpot_p99_ms\n{''.join(rows)}".encode()


def collectives(contract):
    """The bid's own tests, as nccl-tests prints them."""
    lines = []
    for test in Standing(contract).promise.offer.fabric.tests:
        name = test.collective.replace("all_to_all", "alltoall")
        lines += [
            f"# Collective test starting: {name}_perf",
            "# nThread 1 nGpus 1 minBytes 8",
            "# Using devices",
        ]
        lines += [
            f"#  Rank {rank} Group  0 Pid 1 on node{rank % test.hosts} device  0 [0x1b] NVIDIA B200"
            for rank in range(test.ranks)
        ]
        lines += ["#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong"]
        for point in test.points:
            figures = f"{point.time_us} {point.size_bytes / point.time_us / 1000:.2f} {point.busbw_gb_s} 0"
            lines += [f"{point.size_bytes} {point.size_bytes // 4} float sum -1 {figures} {figures}"]
        lines += ["# Out of bounds values : 0 OK", "# Avg bus bandwidth    : 1"]
    return "nccl.log", "\n".join(lines).encode()


def run_jobs():
    for job in Job.objects.filter(state="queued", handler__startswith="contracts."):
        jobs.run(job.pk)
