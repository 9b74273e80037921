"""The `quotient` command."""

import importlib
import pkgutil
from typing import Any

import click

from quotient import commands
from tco.problems import BadInput


class Commands(click.Group):
    """Imports a subcommand only when it runs: Django and WeasyPrint take seconds to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [each.name.replace("_", "-") for each in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has gone
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(cls=Commands)
@click.version_option(package_name="quotient-tco")
def main() -> None:
    """Compare AI compute offers by what an accepted result costs."""
