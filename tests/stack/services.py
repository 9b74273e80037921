"""Servers that a test starts for itself on loopback, and may stop, kill and wipe."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis
import requests

from tests.conftest import unavailable
from tests.stack.deployment import accepts_connections, free_port, wait_until


def _program(name):
    # Debian keeps PostgreSQL's off the PATH.
    folders = [*sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True), os.environ["PATH"]]
    return shutil.which(name, path=os.pathsep.join(folders)) or unavailable(f"{name} is not installed")


class Server:
    def __init__(self):
        # Under /tmp, because TMPDIR may be closed to the user that PostgreSQL runs as.
        self.folder = Path(tempfile.mkdtemp(prefix="quotient-server-", dir="/tmp"))
        self.port = free_port()
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def launch(self, *command, **options):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, stdout=output, stderr=output, **options
            )
        wait_until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()

    def answers(self):
        return accepts_connections(self.port)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class PostgreSQL(Server):
    owner = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root

    def start(self):
        data = self.folder / "data"
        if not data.exists():
            if self.owner:
                shutil.chown(self.folder, **self.owner)
            options = ["--username=quotient", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
            command = [_program("initdb"), "-D", data, *options]
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.owner)
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", self.folder, "-c", "fsync=off"]
        self.launch(_program("postgres"), "-D", data, *options, **self.owner)

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        """Without a checkpoint, as in a crash."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def url(self, name="postgres"):
        return f"postgresql://quotient@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{uuid.uuid4().hex[:12]}"
        with psycopg.connect(self.url(), autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class TlsRedis(Server):
    """With a certificate of its own making, for the name localhost."""

    def start(self):
        self.certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        command = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", self.certificate]
        subprocess.run([_program("openssl"), *command, *name], check=True, capture_output=True)
        tls = ["--tls-port", self.port, "--tls-cert-file", self.certificate, "--tls-key-file", key]
        options = ["--bind", "127.0.0.1", "--port", 0, "--save", "", "--tls-auth-clients", "no"]
        self.launch(_program("redis-server"), *options, *tls)

    def url(self, host):
        return f"rediss://{host}:{self.port}/0"


class Redis(Server):
    def start(self):
        self.launch(_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", "")

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self):
        return redis.Redis.from_url(self.url())


class S3(Server):
    def start(self):
        command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", self.port]
        self.launch(*command, env={"AWS_EC2_METADATA_DISABLED": "true"})

    def new_bucket(self):
        """Returns the settings for it."""
        endpoint, name = f"http://127.0.0.1:{self.port}", f"test-{uuid.uuid4().hex[:12]}"
        with requests.Session() as session:
            session.trust_env = False
            session.put(f"{endpoint}/{name}", timeout=60).raise_for_status()
        return {
            "QUOTIENT_S3_ENDPOINT": endpoint,
            "QUOTIENT_S3_BUCKET": name,
            "QUOTIENT_S3_ACCESS_KEY": "testing",
            "QUOTIENT_S3_SECRET_KEY": "hush-testing",
        }
