"""Quotient installed as its users would: in a new environment, away from the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from babel.messages.pofile import read_po

from tests.stack.deployment import ROOT, wait_until

pytestmark = pytest.mark.slow
WHEEL = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
UV = shutil.which("uv")


def run(*command):
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def new_environment(folder):
    """Returns its pip command."""
    if UV:
        run(UV, "venv", "--python", sys.executable, folder)
        return [UV, "pip", "install", "--python", folder / "bin/python"]
    run(sys.executable, "-m", "venv", folder)
    return [folder / "bin/pip", "install"]


def built_wheel(environment):
    folder = environment.parent / "dist"
    if UV:
        run(UV, "build", "--out-dir", folder)  # by way of the source archive, so that is checked too
    else:
        run(environment / "bin/pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(environment):
    """What is committed, which may be less than the checkout holds."""
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD').strip()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_quotient_seals_a_case_and_serves_the_web_app(deployment, source):
    environment = deployment.folder / "environment"
    # The lock only constrains: what gets installed is what the package itself asks for.
    run(*new_environment(environment), "--constraint", "requirements.txt", source(environment))
    del deployment.environment["PYTHONPATH"], deployment.environment["DJANGO_SETTINGS_MODULE"]
    quotient = environment / "bin/quotient"

    installed = next(environment.glob("lib/*/site-packages"))
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *WHEEL["packages"], "templates").splitlines()
    expected = [re.sub("^templates/", "quotient/templates/", name) for name in tracked]
    assert [name for name in expected if not (installed / name).is_file()] == []

    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/case-file.md").read_text(), re.DOTALL)[1]
    (deployment.folder / "case.yaml").write_text(example)
    ranked = json.loads(deployment.succeed(quotient, "evaluate", "case.yaml", "--json", "--pdf", "case.pdf"))
    verified = json.loads(deployment.succeed(quotient, "verify", "case.pdf", "--recompute", "--json"))
    assert verified["options"] == ranked["options"]
    assert ranked["options"][0]["cost_per_result"] > 0

    deployment.serve(quotient, "start")
    status, page = deployment.get("/accounts/login/")
    assert status == 200
    assets = re.findall(r'"(/static/[^"]+)"', page.decode())
    assert any(path.endswith(".css") for path in assets)
    for path in [*assets, "/static/reports/charts.js", "/static/plotly/plotly.min.js"]:
        assert deployment.status(path) == 200, path
    for code, folder in (("es", "es"), ("pt-BR", "pt_BR")):
        with (ROOT / "core/languages/locale" / folder / "LC_MESSAGES/django.po").open("rb") as catalog:
            message = read_po(catalog)["Sign in"]
        page = deployment.get("/accounts/login/", {"Accept-Language": code})[1].decode()
        assert f'<html lang="{code.lower()}"' in page.lower()
        assert f">{message.string or message.id}<" in page
    # The demo's evaluation shows that the installed worker runs too.
    computed = "SELECT state FROM core_job WHERE handler = 'procurement.evaluations.compute'"
    wait_until(lambda: set(deployment.query(computed)) <= {("done",), ("failed",)})
    assert set(deployment.query(computed)) == {("done",)}
