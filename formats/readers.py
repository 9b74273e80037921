"""Every format. The first reader that recognises a file reads it, so those that take loose tables go last."""

from collections.abc import Callable
from typing import Any

from formats import quotes
from formats.actuals import bills, metrics, usage
from formats.base import Reader, Reading
from formats.dependencies import conda, cyclonedx, locks, pip, pyproject
from formats.inference import (
    aiperf,
    aiperf_csv,
    aiperf_records,
    console,
    guidellm,
    guidellm_csv,
    inference_perf,
    inferencex,
    llmperf,
    mlperf_log,
    mlperf_round,
    mlperf_system,
    sglang,
    table,
    trtllm,
    vllm,
)
from formats.measurements import (
    collectives,
    dcgm,
    mlperf_training,
    model_config,
    telemetry,
    traces,
    training_table,
)
from formats.prices import azure, skypilot, tokens
from formats.rates import banxico, ecb_table, ecb_xml, ptax
from formats.screening import consolidated, ofac
from formats.source import Source
from formats.tables import table_reader


def _row_reader(
    title: str, is_row: Callable[[dict[str, Any]], bool], read: Callable[[Source], Reading]
) -> Reader:
    return Reader(title, lambda source: source.has_json_row(is_row), read)


READERS = [
    # First, so that a bill of a million rows is never decoded whole.
    Reader("FOCUS or AWS Cost and Usage Report", bills.recognises, bills.read),
    Reader("Prometheus range export", metrics.is_range, metrics.read_range),
    Reader("OpenAI or Anthropic usage JSON", usage.is_report, usage.read_report),
    table_reader("OpenAI or Anthropic usage CSV", usage.export_in, usage.read_export),
    _row_reader("Azure Retail Prices JSON", azure.has_item, azure.read),
    table_reader("SkyPilot vms.csv", skypilot.table_in, skypilot.read),
    Reader("ECB reference rates XML", ecb_xml.recognises, ecb_xml.read),
    table_reader("ECB reference rates CSV", ecb_table.table_in, ecb_table.read),
    Reader("Banxico SIE JSON", banxico.recognises, banxico.read),
    Reader("PTAX CSV", ptax.recognises, ptax.read),
    Reader("Consolidated Screening List JSON", consolidated.is_json, consolidated.read_json),
    table_reader("Consolidated Screening List CSV", consolidated.table_in, consolidated.read_csv),
    Reader("OFAC's sdn.csv and alt.csv", lambda source: ofac.layout_of(source) is not None, ofac.read),
    _row_reader("vLLM result JSON", vllm.is_result, vllm.read),
    _row_reader("SGLang result JSON", sglang.is_result, sglang.read),
    _row_reader("InferenceMAX and InferenceX JSON", inferencex.is_row, inferencex.read),
    Reader("GuideLLM report", guidellm.recognises, guidellm.read),
    _row_reader("AIPerf and GenAI-Perf summary JSON", aiperf.is_summary, aiperf.read),
    _row_reader("AIPerf per-request records", aiperf_records.is_record, aiperf_records.read_records),
    _row_reader("GenAI-Perf raw export", aiperf_records.is_raw_export, aiperf_records.read_raw_export),
    _row_reader("trtllm-bench report", trtllm.is_report, trtllm.read),
    _row_reader("inference-perf report", inference_perf.is_report, inference_perf.read),
    _row_reader("LLMPerf summary", llmperf.is_summary, llmperf.read),
    Reader("vLLM and SGLang console output", console.recognises, console.read),
    Reader("MLPerf Inference log summary", mlperf_log.recognises, mlperf_log.read_log),
    _row_reader("MLPerf Inference result_summary.json", mlperf_log.is_result, mlperf_log.read_result),
    Reader("MLPerf Inference round summary", mlperf_round.recognises, mlperf_round.read),
    Reader("MLPerf Inference system file", mlperf_system.is_system, mlperf_system.read_system),
    Reader("MLPerf Inference accuracy file", mlperf_system.is_accuracy, mlperf_system.read_accuracy),
    Reader("MLPerf Inference detail log", mlperf_system.is_detail_log, mlperf_system.read_detail_log),
    table_reader("AIPerf and GenAI-Perf summary CSV", aiperf_csv.table_in, aiperf_csv.read),
    table_reader("GuideLLM CSV", guidellm_csv.table_in, guidellm_csv.read),
    table_reader("a table of inference results", table.table_in, table.read),
    Reader("CycloneDX", cyclonedx.recognises, cyclonedx.read),
    Reader("uv.lock, pdm.lock or poetry.lock", locks.recognises, locks.read),
    Reader("pyproject.toml", pyproject.recognises, pyproject.read),
    Reader("conda environment", conda.recognises, conda.read),
    Reader("requirements.txt or pip freeze", pip.recognises, pip.read),
    Reader("Hugging Face config.json", model_config.recognises, model_config.read),
    Reader("MLPerf Training log", mlperf_training.recognises, mlperf_training.read),
    Reader("nccl-tests or rccl-tests output", collectives.recognises, collectives.read),
    table_reader("a table of training runs", training_table.table_in, training_table.read),
    Reader("dcgmi dmon output", dcgm.recognises, telemetry.read_dcgm),
    Reader("Prometheus scrape of vLLM, SGLang or DCGM", metrics.is_scrape, metrics.read_scrape),
    table_reader("a table of work by month", usage.table_in, usage.read_table),
    Reader("a table of token prices", tokens.recognises, tokens.read),
    Reader("a request trace", traces.recognises, traces.read),
    Reader(
        "nvidia-smi, amd-smi or rocm-smi CSV, or an MLPerf power log", telemetry.recognises, telemetry.read
    ),
    *quotes.READERS,
]
