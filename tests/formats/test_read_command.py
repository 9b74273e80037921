import json
import subprocess
import sys

from click.testing import CliRunner

from quotient.cli import main


def test_json_has_one_line_for_each_path_and_an_error_exits_1(fixtures, tmp_path):
    paths = [str(tmp_path / "absent.json"), str(fixtures / "vllm-detailed.json")]
    result = CliRunner().invoke(main, ["read", *paths, "--json"])
    absent, found = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert absent == {"path": paths[0], "error": f"{paths[0]}: No such file or directory."}
    assert (found["path"], found["kind"], found["format"]) == (paths[1], "inference_benchmark", "vllm-json")
    assert found["runs"][0]["accelerator_count"] is None


def test_for_people(fixtures):
    result = CliRunner().invoke(main, ["read", str(fixtures / "inferencex-layouts.json")])
    assert result.exit_code == 0
    assert "9 runs, 9 usable" in result.stdout
    assert "2,000.0" in result.stdout


def test_the_command_and_the_shipped_catalog_do_not_load_django():
    code = "import sys, quotient.commands.read, catalog.builtin; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
