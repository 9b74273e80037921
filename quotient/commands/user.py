"""`quotient user`: accounts and their roles."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from quotient import bootstrap
from tco.problems import BadInput

if TYPE_CHECKING:
    from core.models import User

# Spelled out because `core.models.Role` can't be imported before Django is set up.
ROLES = click.Choice(["procurement", "finance", "legal", "viewer"])


@click.group()
def command() -> None:
    """Add users, change their roles and reset their passwords."""


@contextmanager
def _accounts() -> Iterator[None]:
    with bootstrap.database():
        from core.monitoring.health import is_migrated

        if not is_migrated():
            raise BadInput(
                "", "The database isn't up to date. Run `quotient start` or `quotient manage migrate`."
            )
        yield


@command.command()
@click.argument("username")
@click.option("--role", type=ROLES, required=True)
@click.option("--name", default="", help="The name that pages and reports show.")
@click.option("--email", default="")
@click.option("--admin", is_flag=True, help="May manage users from the pages.")
@_accounts()
def add(username: str, role: str, name: str, email: str, admin: bool) -> None:
    """Add a user and print their password."""
    from core.accounts import users

    user, password = users.add(username, role, email=email, full_name=name, is_administrator=admin)
    click.echo(f"Password for {user.username}: {password}")


@command.command("reset-password")
@click.argument("username")
@click.option("--remove-two-step", is_flag=True, help="For someone who lost their phone and recovery codes.")
@_accounts()
def reset_password(username: str, remove_two_step: bool) -> None:
    """Print a new password, unlock the account, and end its sessions and tokens."""
    from core.accounts import users

    password = users.reset_password(username, remove_two_step=remove_two_step)
    click.echo(f"Password for {username}: {password}")


@command.command()
@click.argument("username")
@click.option("--role", type=ROLES)
@click.option("--enable/--disable", default=None, help="A disabled user can't sign in; their history stays.")
@click.option("--admin/--no-admin", default=None, help="Whether they may manage users from the pages.")
@click.option("--email")
@_accounts()
def change(
    username: str, role: str | None, enable: bool | None, admin: bool | None, email: str | None
) -> None:
    """Change a user's role or address, or disable them."""
    from core.accounts import users
    from procurement.front.handover.service import leaderless

    if {role, enable, admin, email} == {None}:
        raise click.UsageError("Give --role, --email, --admin, --no-admin, --enable or --disable.")
    user = users.change(username, role=role, is_active=enable, is_administrator=admin, email=email)
    click.echo(_row(user))
    if waiting := [str(rfp.pk) for rfp in leaderless(None)]:
        click.echo(
            f"Nobody is left to run these RFPs: {', '.join(waiting)}. See `quotient user hand-over`.",
            err=True,
        )


@command.command("hand-over")
@click.argument("rfp", type=click.IntRange(1, 10**9))
@click.argument("username")
@_accounts()
def hand_over(rfp: int, username: str) -> None:
    """Give the RFP of this number, which has no procurement member left, to USERNAME."""
    from procurement.front.handover import service

    service.hand_over(None, rfp, username)
    click.echo(f"RFP {rfp} is handed over to {username}.")


@command.command("list")
@_accounts()
def list_users() -> None:
    """List users and their roles."""
    from core.models import User

    for user in User.objects.order_by("username"):
        click.echo(_row(user))


def _row(user: "User") -> str:
    marks = " (administrator)" * user.is_administrator + " (disabled)" * (not user.is_active)
    return f"{user.username:<24} {user.role}{marks}"
