"""A deployment with an award is backed up, restored elsewhere, and compared with the original."""

import json
import os
import shutil
import signal
import zipfile

import pytest

from tests.stack.deployment import Deployment, wait_until
from tests.stack.populating import AUTHORIZATION

pytestmark = pytest.mark.slow
CALL = "from tests.stack import populating; populating.{}()"


@pytest.fixture(scope="module")
def original(tmp_path_factory, migrated_data):
    original = Deployment(tmp_path_factory.mktemp("original"))
    shutil.copytree(migrated_data, original.data)
    original.reports = json.loads(original.python(CALL.format("award_an_rfp")))
    original.succeed("quotient", "signing", "renew")  # the reports now need a certificate that was replaced
    original.backup = original.folder / "backup.zip"
    original.succeed("quotient", "backup", original.backup)
    original.contents = json.loads(original.python(CALL.format("describe")))
    return original


def assert_is_a_copy(copy, original):
    assert json.loads(copy.python(CALL.format("describe"))) == original.contents
    for name in ("secret-key", "signing/key.pem"):
        assert (copy.data / name).read_bytes() == (original.data / name).read_bytes()
        assert (copy.data / name).stat().st_mode & 0o077 == 0
    with pytest.raises(Exception, match="append-only"):
        copy.query("DELETE FROM core_auditevent")

    server = copy.serve("quotient", "start", "--no-worker")
    assert len(original.reports) >= 2
    for path, sha256 in original.reports.items():
        assert copy.get(path, AUTHORIZATION) == (
            200,
            (original.data / "files" / sha256[:2] / sha256).read_bytes(),
        )
    (copy.folder / "report.pdf").write_bytes(copy.get(next(iter(original.reports)), AUTHORIZATION)[1])
    assert "issued" in copy.succeed("quotient", "verify", "report.pdf").lower()
    os.killpg(server.pid, signal.SIGKILL)


def test_a_restored_copy_serves_the_same_reports_and_they_verify(original, deployment):
    assert original.backup.stat().st_mode & 0o077 == 0
    deployment.succeed("sh", "-c", 'cat "$0" | quotient restore -', original.backup)
    assert_is_a_copy(deployment, original)


def test_an_embedded_installation_moves_to_postgresql_and_a_bucket_and_back(original, deploy, postgresql, s3):
    moved = deploy(DATABASE_URL=postgresql.new_database(), **s3.new_bucket())
    moved.succeed("quotient", "restore", original.backup)
    moved.succeed("sh", "-c", "quotient backup - | cat > moved.zip")
    assert_is_a_copy(moved, original)
    assert not (moved.data / "files").exists()

    back = deploy()
    back.succeed("quotient", "restore", moved.folder / "moved.zip")
    assert json.loads(back.python(CALL.format("describe"))) == original.contents
    for copy in (moved, back):
        # Job 1000 was deleted before the backup, and its id is not given again.
        assert copy.enqueue("double", 1) == 1001


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return target


def in_member(start, change):
    return lambda name, content: change(content) if name.startswith(start) else content


def test_a_bad_backup_restores_nothing_and_a_good_one_can_follow(original, deployment):
    later = in_member("manifest", lambda content: content.replace(b"0001_initial", b"0999_later"))
    for change, message in [
        (in_member("manifest", lambda content: None), "Not a backup"),
        (in_member("files/", lambda content: None), "lacks files/"),
        (in_member("files/", lambda content: content + b" "), "was altered"),
        (in_member("tables/core_user.", lambda content: content.partition(b"\n")[2]), "should have"),
        (later, "Restore it with Quotient"),
    ]:
        bad = rewritten(original.backup, deployment.folder / "bad.zip", change)
        assert message in deployment.refusal("quotient", "restore", bad)
        assert deployment.query("SELECT name FROM sqlite_master") == []
        assert not (deployment.data / "signing").exists()
    bad.write_bytes(original.backup.read_bytes()[:-100])
    assert "damaged" in deployment.refusal("quotient", "restore", bad)
    deployment.environment["QUOTIENT_SECRET_KEY"] = "another"
    result = deployment.run("quotient", "restore", original.backup)
    assert result.returncode == 0
    assert "Set QUOTIENT_SECRET_KEY as it was" in result.stderr


def test_a_row_that_postgresql_refuses_is_named(original, deploy, postgresql):
    target = deploy(DATABASE_URL=postgresql.new_database())
    with_nul = in_member("tables/core_user.", lambda rows: rows.replace(b'"procurement"', b'"a\\u0000"', 1))
    bad = rewritten(original.backup, target.folder / "bad.zip", with_nul)
    assert "core_user, row 1" in target.refusal("quotient", "restore", bad)
    assert target.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


def test_nothing_is_ever_overwritten(original, deployment):
    before = original.backup.read_bytes()
    assert "Already exists" in original.refusal("quotient", "backup", original.backup)
    assert "isn't empty" in original.refusal("quotient", "restore", original.backup)
    assert "is empty" in deployment.refusal("quotient", "backup", "empty.zip")
    assert not list(deployment.folder.glob("*.zip"))
    deployment.succeed("quotient", "signing", "show")
    assert "another signing key" in deployment.refusal("quotient", "restore", original.backup)
    assert original.backup.read_bytes() == before


def test_a_damaged_file_is_named_and_the_rest_is_saved(migrated):
    migrated.python("from core import files; files.store('a.csv', b'a'); files.store('b.csv', b'bb')")
    next(path for path in migrated.data.glob("files/*/*") if path.read_bytes() == b"bb").write_bytes(b"b")
    assert "b.csv" in migrated.refusal("quotient", "backup", "backup.zip")
    with zipfile.ZipFile(migrated.folder / "backup.zip") as backup:
        assert [backup.read(name) for name in backup.namelist() if name.startswith("files/")] == [b"a"]


@pytest.mark.parametrize("on_postgresql", [False, True])
def test_a_backup_taken_while_jobs_run_is_of_one_instant(deploy, postgresql, on_postgresql):
    busy = deploy(**{"DATABASE_URL": postgresql.new_database()} if on_postgresql else {})
    busy.succeed("quotient", "manage", "migrate")
    busy.enqueue("count_down", 1_000_000)
    worker = busy.spawn("quotient", "manage", "run_jobs")
    wait_until(lambda: busy.query("SELECT count(*) FROM core_job")[0][0] > 10)
    busy.succeed("quotient", "backup", "backup.zip")
    worker.kill()

    copy = deploy()
    copy.succeed("quotient", "restore", busy.folder / "backup.zip")
    done = "SELECT count(*) FROM core_job WHERE state = 'done' AND subject = 'test'"
    assert copy.query(done) == copy.query("SELECT count(*) FROM core_auditevent WHERE scope = 'test'")
    assert 0 < copy.query(done)[0][0] < busy.query(done)[0][0]
