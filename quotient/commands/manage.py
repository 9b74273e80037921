"""`quotient manage`: Django's management commands, for an installation that has no manage.py."""

import click

from quotient import bootstrap


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run a Django command, such as migrate."""
    bootstrap.manage(arguments)
