"""`quotient start`: from an empty data folder to a running web app."""

import os
import socket

import click

from core.paths import data_dir
from quotient import bootstrap, environment
from quotient.supervisor import Child, supervise
from tco.problems import BadInput

DEMO_ROLES = ("procurement", "finance", "legal")


@click.command()
@click.option("--host", default="127.0.0.1", envvar="QUOTIENT_HOST", show_default=True, show_envvar=True)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    show_default=True,
    show_envvar=True,
    help="0 picks a free one.",
)
@click.option(
    "--demo/--no-demo",
    default=True,
    help="Make three users and a demo when there are no users yet. Never in production.",
)
@click.option("--worker/--no-worker", default=True, help="Run jobs too, unless workers run elsewhere.")
def command(host: str, port: int, demo: bool, worker: bool) -> None:
    """Set up what is missing, then run the web app and its worker."""
    # The port is taken first, so that a clash can't bury the passwords, which are shown only once.
    with _listen(host, port) as listener:
        web_app = _web_app(listener)
        os.environ["PORT"] = str(listener.getsockname()[1])
        with bootstrap.database():
            _prepare()
            sign_in = _prepare_users(demo)
        address = environment.public_url().geturl()
        click.echo(
            f"\nQuotient is at {address}\nIts data is in {data_dir()}\n\n{sign_in}\n\nCtrl-C stops it."
        )
        supervise([web_app, *(_workers() if worker else [])])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise BadInput(f"{host}:{port}", f"{cause}. Choose another with PORT or QUOTIENT_HOST.") from None


def _prepare() -> None:
    from django.core.management import call_command

    from quotient.machines import prepare_signing_key

    click.echo("Preparing the database and keys…", err=True)
    call_command("migrate", interactive=False, verbosity=0)
    prepare_signing_key()


def _prepare_users(demo: bool) -> str:
    """Returns what to say about signing in."""
    from django.conf import settings

    from core.models import User

    demo_user = User.objects.filter(is_demo=True, is_active=True).first()
    if settings.PRODUCTION and demo_user:
        raise BadInput(
            "",
            "Production refuses demo accounts. Start with an empty data folder, "
            f"or run `quotient user change {demo_user.username} --disable`.",
        )
    if User.objects.exists():
        return "Forgot a password? Run `quotient user reset-password NAME`."
    if settings.PRODUCTION or not demo:
        return "There are no users yet. Run `quotient user add NAME --role procurement --admin`."
    rows = "".join(f"\n  {role:<12} {password}" for role, password in _load_demo().items())
    return f"Sign in as one of these users. The passwords are shown only this once.\n{rows}"


def _load_demo() -> dict[str, str]:
    """Returns passwords by user name. All or nothing, so that an interrupted first run can be repeated."""
    from django.db import transaction

    from core.accounts import users
    from quotient import demo, demo_contract

    click.echo("Loading the demo…", err=True)
    with transaction.atomic():
        accounts = {
            role: users.add(role, role, is_demo=True, is_administrator=role == "procurement")
            for role in DEMO_ROLES
        }
        team = {role: user for role, (user, _) in accounts.items()}
        demo.load(team)
        demo_contract.load(team)
    return {role: password for role, (_, password) in accounts.items()}


def _web_app(listener: socket.socket) -> Child:
    arguments = ["gunicorn", "--config", "python:quotient.gunicorn", "--bind", f"fd://{listener.fileno()}"]
    processes = environment.whole_number("WEB_CONCURRENCY", 2)
    return Child("web app", [*arguments, "--workers", str(processes)], [listener.fileno()])


def _workers() -> list[Child]:
    if not environment.redis_url():
        return [
            Child("worker", ["django", "run_jobs"]),
            Child("quick worker", ["django", "run_jobs", "--quick"]),
        ]
    from django.conf import settings

    celery = ["celery", "--quiet", "--app", "quotient.celery"]
    # The solo pool has no children of its own to leave behind if it must be killed in the middle of a job.
    worker = [*celery, "worker", "--pool", "solo"]
    quick = ["--queues", settings.JOB_QUEUE, "--hostname", "quick@%h"]
    return [
        Child("worker", worker),
        Child("quick worker", [*worker, *quick]),
        Child("beat", [*celery, "beat"]),
    ]
