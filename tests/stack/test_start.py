import base64
import os
import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.stack.deployment import wait_until


def query(deployment, sql):
    with closing(sqlite3.connect(deployment.folder / "data" / "quotient.sqlite3", timeout=30)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
def closed_port():
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        yield bound_but_not_listening.getsockname()[1]


def assert_all_stopped(process):
    assert process.wait(30) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_first_run_makes_users_and_a_demo_that_a_second_run_keeps(deployment):
    first = deployment.serve("quotient", "start")
    assert f"http://127.0.0.1:{deployment.port}" in deployment.output(first)
    passwords = dict(re.findall(r"^  (\w+) +(\S+)$", deployment.output(first), re.MULTILINE))
    assert list(passwords) == ["procurement", "finance", "legal"]
    wait_until(lambda: not query(deployment, "SELECT 1 FROM core_job WHERE state IN ('queued', 'running')"))
    assert not query(deployment, "SELECT error FROM core_job WHERE state != 'done'")
    secret_key = deployment.folder / "data" / "secret-key"
    key = secret_key.read_text()
    assert secret_key.stat().st_mode & 0o077 == 0

    os.killpg(first.pid, signal.SIGINT)  # as a terminal does on Ctrl-C
    assert_all_stopped(first)
    assert "Traceback" not in deployment.output(first)

    second = deployment.serve("quotient", "start")
    credentials = base64.b64encode(f"finance:{passwords['finance']}".encode()).decode()
    assert deployment.status("/api/v1/rfps/", {"Authorization": f"Basic {credentials}"}) == 200
    assert deployment.status("/accounts/login/") == 200
    assert "Loading the demo" not in deployment.output(second)
    assert secret_key.read_text() == key


def test_a_job_that_is_running_at_shutdown_finishes_after_the_restart(deployment):
    first = deployment.serve("quotient", "start", "--no-demo")
    gate = deployment.folder / "gate"
    job_id = deployment.enqueue("wait_for_file", str(gate))
    job = f"SELECT state, failures FROM core_job WHERE id = {job_id}"
    wait_until(lambda: query(deployment, job) == [("running", 0)])
    first.terminate()
    assert_all_stopped(first)
    assert query(deployment, job) == [("queued", 0)]

    gate.touch()
    deployment.serve("quotient", "start", "--no-demo")
    wait_until(lambda: query(deployment, job) == [("done", 0)])


def test_a_killed_worker_is_replaced_and_its_job_finishes(deployment):
    deployment.environment["QUOTIENT_JOB_LEASE_S"] = "2"
    deployment.serve("quotient", "start", "--no-demo")
    job_id = deployment.enqueue("die_once", str(deployment.folder / "died"))
    job = f"SELECT state, result FROM core_job WHERE id = {job_id}"
    wait_until(lambda: query(deployment, job) == [("done", "2")])
    assert (deployment.folder / "died").exists()


def test_a_job_is_kept_while_redis_is_down(deployment, closed_port):
    deployment.environment["REDIS_URL"] = f"redis://127.0.0.1:{closed_port}/0"
    assert deployment.run("quotient", "manage", "migrate").returncode == 0
    deployment.enqueue("double", 21)
    assert query(deployment, "SELECT state FROM core_job") == [("queued",)]


def test_a_port_in_use_is_named_before_anything_is_made(deployment):
    with socket.create_server(("127.0.0.1", deployment.port)):
        result = deployment.run("quotient", "start")
    assert result.returncode == 1
    assert f"127.0.0.1:{deployment.port}: Address already in use" in result.stderr
    assert not (deployment.folder / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("DATABASE_URL", "mysql://127.0.0.1/quotient"),
        ("DATABASE_URL", "postgresql://quotient:hush@127.0.0.1:{closed_port}/quotient"),
        ("REDIS_URL", "127.0.0.1"),
        ("QUOTIENT_URL", "quotient.example.com"),
        ("QUOTIENT_TIME_ZONE", "Mexico City"),
        ("WEB_CONCURRENCY", "many"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(deployment, closed_port, name, value):
    deployment.environment[name] = value.format(closed_port=closed_port)
    result = deployment.run("quotient", "start")
    assert result.returncode != 0
    assert name in result.stderr
    assert "Traceback" not in result.stderr
    assert "hush" not in result.stderr
