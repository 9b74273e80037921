"""`quotient user`: accounts and their roles."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from quotient import bootstrap

# Spelled out because `core.models.Role` can't be imported before Django is set up.
ROLES = click.Choice(["procurement", "finance", "legal", "viewer"])


@click.group()
def command() -> None:
    """Add users, change their roles and reset their passwords."""


@contextmanager
def _accounts() -> Iterator[None]:
    with bootstrap.database():
        bootstrap.require_migrated()
        yield


@command.command()
@click.argument("username")
@click.option("--role", type=ROLES, required=True)
@click.option("--name", default="", help="The name that pages and reports show.")
@click.option("--email", default="")
@_accounts()
def add(username: str, role: str, name: str, email: str) -> None:
    """Add a user and print their password."""
    from core import users

    user, password = users.add(username, role, email=email, full_name=name)
    click.echo(f"Password for {user.username}: {password}")


@command.command("reset-password")
@click.argument("username")
@_accounts()
def reset_password(username: str) -> None:
    """Print a new password, and sign the user out everywhere."""
    from core import users

    click.echo(f"Password for {username}: {users.reset_password(username)}")


@command.command()
@click.argument("username")
@click.option("--role", type=ROLES)
@click.option("--enable/--disable", default=None, help="A disabled user can't sign in; their history stays.")
@_accounts()
def change(username: str, role: str | None, enable: bool | None) -> None:
    """Change a user's role, or disable them."""
    from core import users
    from core.models import Role

    if role is None and enable is None:
        raise click.UsageError("Give --role, --enable or --disable.")
    user = users.change(username, role=Role(role) if role else None, is_active=enable)
    click.echo(_row(user.username, user.role, user.is_active))


@command.command("list")
@_accounts()
def list_users() -> None:
    """List users and their roles."""
    from core.models import User

    for user in User.objects.order_by("username"):
        click.echo(_row(user.username, user.role, user.is_active))


def _row(username: str, role: str, is_active: bool) -> str:
    return f"{username:<24} {role}{'' if is_active else ' (disabled)'}"
