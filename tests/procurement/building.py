"""A small RFP of our own, and people to work on it. Import these in any test that needs rows."""

import hashlib
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from core.models import User
from procurement.models import Site, Workload
from procurement.records import benchmarks, members, offers, parts, rfps
from tco import case

PASSWORD = "a long enough password"
OVERWRITE = {"If-Match": "*"}
TERMS = {
    "rfp": {
        "title": "Assistant",
        "currency": "USD",
        "as_of": "2026-12-01",
        "start": "2027-04-01",
        "months": 24,
        "discount_rate": 0.1,
        "fx": {"MXN": 0.05},
    },
    "buyer": {"country": "MX"},
}
SITE = {"id": "hall", "country": "MX", "pue": 1.5, "energy_price": 0.1, "colo_price": 100}
WORKLOAD = {
    "id": "chat",
    "kind": "inference",
    "model": "Example 70B",
    "input_tokens": 1024,
    "output_tokens": 1024,
    "accepted_tokens_per_month": 1e10,
    "slo": {"tpot_ms": 25},
}
OFFER = {
    "id": "buy",
    "vendor": "Example Systems",
    "kind": "purchase",
    "site": "hall",
    "incoterm": "DDP",
    "system": {"accelerator": "b200", "accelerators": 8, "max_kw": 14, "busy_kw": 10, "idle_kw": 3},
    "lines": [
        {"category": "hardware", "amount": "400000.10", "per": "unit", "every": "once"},
        {"category": "storage", "amount": "20000", "currency": "MXN", "per": "order", "every": "month"},
    ],
    "included": ["network", "software", "support", "engineering"],
    "evidence": {"chat": {"file": "sweep.json", "where": {"hardware": "b200"}, "quality_pass_rate": 0.98}},
}


def sweep(tokens_per_s=1000):
    """An InferenceX file with invented figures: two accelerators at two loads."""
    same = {
        "model": "Example 70B",
        "framework": "vllm",
        "precision": "fp8",
        "tp": 1,
        "isl": 1024,
        "osl": 1024,
    }
    rows = [
        {"hw": hw, "conc": 8 * n, "output_tput_per_gpu": tokens_per_s * n, "p99_tpot": 0.015 * n, **same}
        for hw in ("b200", "h200")
        for n in (1, 2)
    ]
    return json.dumps(rows).encode()


def person(name, role=None):
    """Someone whose account role is their name, unless another is given."""
    return User.objects.filter(username=name).first() or User.objects.create_user(
        name, password=PASSWORD, role=role or name
    )


def client_of(name, role=None):
    client = Client()
    client.force_login(person(name, role))
    return client


def add_team(rfp):
    for role in ("finance", "legal", "viewer"):
        members.set_member(person("procurement"), rfp, person(role))


def add_benchmark(actor, rfp, name, content):
    """Without the import's job, which `test_imports.py` covers."""
    reading = benchmarks.read_benchmark(name, content)
    record = case.Benchmark(sha256=hashlib.sha256(content).hexdigest(), runs=reading.runs)
    return benchmarks.write_benchmark(actor, rfp, name, record, reading)


def small_rfp():
    """One of everything, ready to evaluate, with a member in each role."""
    lead = person("procurement")
    rfp = rfps.create_rfp(lead, TERMS)
    add_team(rfp)
    parts.add_part(lead, rfp, Site, SITE)
    parts.add_part(lead, rfp, Workload, WORKLOAD)
    add_benchmark(lead, rfp, "sweep.json", sweep())
    offers.add_offer(lead, rfp, OFFER)
    return rfp


def upload(path):
    return SimpleUploadedFile(path.name, path.read_bytes())


def real_benchmark(shared):
    return shared / "samples/inference/inferencex/inferencemax-2025-10/agg_70b_1k1k.json"
