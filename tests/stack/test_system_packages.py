"""How the scripts get a system package, on a PATH that holds only stand-ins."""

import shutil
import subprocess

import pytest

from tests.stack.deployment import ROOT


@pytest.fixture
def install_pango(tmp_path):
    def install(**programs):
        (tmp_path / "sh").symlink_to(shutil.which("sh"))
        for name, body in programs.items():
            program = tmp_path / name.replace("_", "-")
            program.write_text(f"#!/bin/sh\n{body}\n")
            program.chmod(0o755)
        return subprocess.run(
            [shutil.which("bash"), "-c", ". scripts/lib.sh; install_packages Pango libpango pango pango"],
            cwd=ROOT,
            env={"PATH": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    return install


def test_root_installs_it_even_if_a_source_is_unreachable(install_pango):
    result = install_pango(id="echo 0", apt_get='echo "ran $*"; [ "$1" = install ]')
    assert result.returncode == 0
    assert "ran install -y --no-install-recommends libpango" in result.stderr


def test_a_user_who_cannot_is_told_the_command(install_pango):
    result = install_pango(id="echo 1000", apt_get="echo ran", sudo="exit 1")
    assert result.returncode == 1
    assert result.stderr.splitlines() == [
        "Missing: Pango. Install with:",
        "    sudo apt-get update && sudo apt-get install -y --no-install-recommends libpango",
    ]
