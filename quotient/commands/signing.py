"""`quotient signing`: the key that seals reports."""

import sys
from pathlib import Path
from typing import TextIO

import click

from core.paths import data_dir
from reports.seal.keys import Identity, deployment_identity

FILE = click.Path(path_type=Path, dir_okay=False, exists=True)


@click.group()
def command() -> None:
    """Choose the key and the timestamp server that seal reports."""


@command.command()
def show() -> None:
    """List the certificates and the timestamp server."""
    _show()


@command.command()
@click.argument("key_file", type=FILE)
@click.option("--certificate", type=FILE, help="The certificate and its issuers, if KEY_FILE lacks them.")
@click.option("--password-file", type=click.File(encoding="utf-8-sig"), help="Use - for standard input.")
def install(key_file: Path, certificate: Path | None, password_file: TextIO | None) -> None:
    """Seal with your organisation's PKCS#12 or PEM key from now on."""
    from reports.seal import changing

    identity = Identity(data_dir())
    password = password_file.readline().rstrip("\r\n") if password_file else ""
    try:
        changing.install(identity, key_file, certificate, password)
    except changing.Locked:
        if password_file or not sys.stdin.isatty():
            raise
        changing.install(identity, key_file, certificate, click.prompt("Password", hide_input=True))
    _show()


@command.command()
def renew() -> None:
    """Seal with a new self-signed key from now on."""
    from reports.seal import changing

    changing.renew(Identity(data_dir()))
    _show()


@command.command()
@click.argument("url", required=False)
@click.option("--certificate", type=FILE, help="The authority's certificate, to check its timestamps.")
@click.option("--off", is_flag=True, help="Stop asking for timestamps.")
def timestamp(url: str | None, certificate: Path | None, off: bool) -> None:
    """Have the RFC 3161 server at URL timestamp every seal."""
    from reports.seal.changing import set_timestamping

    if bool(url) == off:
        raise click.UsageError("Give a URL or --off.")
    set_timestamping(data_dir(), url or "", certificate)
    _show()


def _show() -> None:
    from reports.seal.changing import read_public
    from reports.seal.timestamps import Stamper
    from reports.terminal import plain

    identity = deployment_identity(data_dir())
    for path in identity.certificate_paths():
        certificate = read_public(path)[0]
        label = "Seals with:   " if path == identity.certificate_path else "Still trusts: "
        name = plain(certificate.subject.rfc4514_string())
        click.echo(f"{label}{name}, valid until {certificate.not_valid_after_utc:%Y-%m-%d}")
    url = identity.timestamp_url()
    click.echo(f"Timestamps:   {Stamper(url).host if url else 'none'}")
