"""The Compose file's own commands and health checks, run without Docker."""

import json
import re
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stack.deployment import ROOT, SERVICES, wait_until
from tests.stack.populating import AUTHORIZATION
from tests.stack.services import TlsRedis


def is_healthy(deployment, service):
    kind, *command = SERVICES[service]["healthcheck"]["test"]
    if kind == "CMD-SHELL":
        command = ["sh", "-c", command[0].replace("$$", "$")]
    return deployment.run(*command).returncode == 0


@pytest.mark.slow
def test_web_and_workers_run_on_separate_machines(deploy, postgresql, redis, s3):
    shared = {
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url(),
        "QUOTIENT_PRODUCTION": "1",
        "QUOTIENT_JOB_LEASE_S": "4",
        "QUOTIENT_METRICS_TOKEN": "hush-metrics",
        **s3.new_bucket(),
    }
    web, back = deploy(**shared, WEB_CONCURRENCY="2"), deploy(**shared)
    assert not is_healthy(web, "web")
    server = web.serve(*SERVICES["web"]["command"])
    assert not is_healthy(back, "beat")

    assert "Copy `signing`" in back.refusal(*SERVICES["worker"]["command"])
    shutil.copytree(web.data / "signing", back.data / "signing")
    worker = back.spawn(*SERVICES["worker"]["command"])
    back.spawn(*SERVICES["beat"]["command"])

    # The upload goes from web to worker through the bucket, and the sealed PDF comes back that way.
    pdf_path = web.python("from tests.stack import populating; populating.upload_and_evaluate()").strip()
    wait_until(lambda: not web.query("SELECT 1 FROM core_job WHERE state IN ('queued', 'running')"))
    assert web.query("SELECT error FROM core_job WHERE state != 'done'") == []
    assert (
        web.python("from tests.stack import populating; populating.show_uploads()")
        == "inference_benchmark []\n"
    )
    (web.folder / "draft.pdf").write_bytes(web.get(pdf_path, AUTHORIZATION)[1])
    web.succeed("quotient", "verify", "draft.pdf")
    assert not (web.data / "files").exists() and not (back.data / "files").exists()
    assert is_healthy(web, "web") and is_healthy(back, "worker") and is_healthy(back, "beat")

    with ThreadPoolExecutor(8) as visitors:
        assert set(visitors.map(web.status, ["/accounts/login/"] * 40)) == {200}
    metrics = web.get("/metrics", {"Authorization": "Bearer hush-metrics"})[1].decode()
    assert 'quotient_requests_total{method="GET",route="/accounts/login/",status="200"} 40.0' in metrics

    logs = web.output(server) + back.output(worker)
    lines = [json.loads(line) for line in logs.splitlines() if line.startswith("{")]
    assert sum(line.get("route") == "/accounts/login/" for line in lines) == 40
    assert any(line.get("handler") == "procurement.evaluations.compute" for line in lines)
    assert "hush" not in logs and "400000" not in logs


def test_the_image_is_built_from_everything_that_the_wheel_holds():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    sent = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert {*wheel["packages"], *wheel["force-include"]} <= sent
    assert all((ROOT / path).exists() for path in sent)


def test_compose_passes_on_every_setting_that_the_manual_lists():
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"`((?:QUOTIENT|EMAIL|OIDC)_[A-Z0-9_]*[A-Z])`", manual))
    fixed_by_the_image = {
        "QUOTIENT_DATA_DIR",
        "QUOTIENT_DEBUG",
        "QUOTIENT_HOST",
        "QUOTIENT_NO_SYSTEM_INSTALL",
    }
    assert listed - fixed_by_the_image <= SERVICES["web"]["environment"].keys()


@pytest.mark.slow
def test_a_broker_over_tls_must_show_a_trusted_certificate_for_its_name(deploy):
    connect = (
        "from core.jobs.broker import app; app.connection().ensure_connection(max_retries=0); print('in')"
    )
    with TlsRedis() as server:
        trusted = {"SSL_CERT_FILE": str(server.certificate)}
        assert deploy(REDIS_URL=server.url("localhost"), **trusted).python(connect) == "in\n"
        for environment in (
            {"REDIS_URL": server.url("localhost")},
            {"REDIS_URL": server.url("127.0.0.1"), **trusted},
        ):
            with pytest.raises(AssertionError, match="CERTIFICATE_VERIFY_FAILED"):
                deploy(**environment).python(connect)
