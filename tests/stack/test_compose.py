"""The Compose file's own commands and health checks, run without Docker."""

import os
import signal
import tomllib
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest
import redis
import yaml

from tests.stack.deployment import ROOT, wait_until

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def is_healthy(deployment, service):
    kind, *command = SERVICES[service]["healthcheck"]["test"]
    if kind == "CMD-SHELL":
        command = ["sh", "-c", command[0].replace("$$", "$")]
    return deployment.run(*command).returncode == 0


@pytest.fixture
def database(deployment):
    """Gives the deployment a database and a queue of its own, and returns a connection to the former."""
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        pytest.skip("needs PostgreSQL and Redis: run it through scripts/with-services")
    name = f"test_compose_{uuid.uuid4().hex[:12]}"
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    deployment.environment |= {
        "DATABASE_URL": url,
        "REDIS_URL": os.environ["REDIS_URL"],
        "QUOTIENT_JOB_QUEUE": name,
        "QUOTIENT_JOB_LEASE_S": "2",
    }
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        with psycopg.connect(url, autocommit=True) as connection:
            yield connection
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def state(database, job_id):
    return database.execute("SELECT state FROM core_job WHERE id = %s", [job_id]).fetchone()[0]


@pytest.mark.database
def test_the_stack_finishes_jobs_through_a_killed_worker_and_a_wiped_queue(deployment, database):
    assert not is_healthy(deployment, "web")
    deployment.serve(*SERVICES["web"]["command"])
    assert not is_healthy(deployment, "beat")
    worker = deployment.spawn(*SERVICES["worker"]["command"])

    gate = deployment.folder / "gate"
    interrupted = deployment.enqueue("wait_for_file", str(gate))
    wait_until(lambda: state(database, interrupted) == "running")
    os.killpg(worker.pid, signal.SIGKILL)
    forgotten = deployment.enqueue("double", 21)
    with redis.Redis.from_url(os.environ["REDIS_URL"]) as broker:
        broker.delete(deployment.environment["QUOTIENT_JOB_QUEUE"])
    gate.touch()

    deployment.spawn(*SERVICES["worker"]["command"])
    deployment.spawn(*SERVICES["beat"]["command"])
    wait_until(lambda: state(database, interrupted) == state(database, forgotten) == "done")
    saved = database.execute("SELECT subject FROM core_auditevent WHERE scope = 'test' ORDER BY 1").fetchall()
    assert saved == [("1",), ("21",)]
    assert [name for name in ("web", "worker", "beat") if not is_healthy(deployment, name)] == []


@pytest.mark.database
def test_start_runs_celery_when_there_is_a_redis(deployment, database):
    process = deployment.serve("quotient", "start", "--no-demo")
    job_id = deployment.enqueue("double", 21)
    wait_until(lambda: state(database, job_id) == "done")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(30) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_the_image_is_built_from_everything_that_the_wheel_holds():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    sent = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert {*wheel["packages"], *wheel["force-include"]} <= sent
    assert all((ROOT / path).exists() for path in sent)
