"""Records what this release writes and answers: `python -m tests.releases.making NUMBER`."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from quotient import bootstrap

HERE = Path(__file__).resolve().parent
READER_SAMPLES = ("vllm-detailed.json", "model-config.json", "trace.csv", "collective.log", "telemetry.csv")
QUOTE = 'Description,Qty,Unit price (USD)\n"Server with 8x NVIDIA B200",2,410000\n'
QUESTIONS = [{"eccn": "4A090.a", "tpp": 15840, "destination": "BR", "parent_hq": "BR", "date": "2026-11-01"}]


def make(folder, data):
    from django.contrib.sessions.models import Session
    from django.core.management import call_command

    from core.models import User
    from quotient.backups.writing import write
    from tests.releases import populating, transcript

    call_command("migrate", verbosity=0)
    populating.populate(folder)
    _write_inputs(folder)

    for user in User.objects.all():
        user.set_unusable_password()
        user.save()
    Session.objects.all().delete()
    shutil.copy(data / "signing/certificate.pem", folder)
    shutil.rmtree(data / "signing")
    (data / "secret-key").unlink()
    with (folder / "backup.zip").open("wb") as output:
        write(output)

    for name, calls in (("api", transcript.record_api(folder)), ("cli", transcript.record_commands(folder))):
        lines = (json.dumps(call, ensure_ascii=False) + "\n" for call in calls)
        (folder / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
    _refuse_private(folder, str(data.parent), str(HERE.parents[1]), "PRIVATE KEY", "pbkdf2_", "argon2$")


def _write_inputs(folder):
    """Copies, so that the transcript doesn't depend on files that later tests may change."""
    from tests.screening.lists import csl

    inputs = folder / "inputs"
    inputs.mkdir()
    for name in READER_SAMPLES:
        shutil.copy(HERE.parent / "formats/fixtures" / name, inputs)
    (inputs / "quote.csv").write_text(QUOTE)
    (inputs / "questions.json").write_text(json.dumps(QUESTIONS))
    (inputs / "list.csv").write_bytes(csl())


def _refuse_private(folder, *words):
    contents = {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with zipfile.ZipFile(folder / "backup.zip") as backup:
        contents |= {name: backup.read(name) for name in backup.namelist()}
    if found := [(name, word) for name in contents for word in words if word.encode() in contents[name]]:
        raise SystemExit(f"These must not be committed: {found}")


def main(number):
    with tempfile.TemporaryDirectory() as scratch:
        draft, data = Path(scratch, "release"), Path(scratch, "data")
        draft.mkdir()
        # Never a developer's own database, queue, bucket or mail server.
        for name in list(os.environ):
            if name.startswith(("QUOTIENT_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_")):
                del os.environ[name]
        os.environ["QUOTIENT_DATA_DIR"] = str(data)
        bootstrap.setup()
        make(draft, data)
        shutil.rmtree(HERE / number, ignore_errors=True)
        shutil.copytree(draft, HERE / number)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        raise SystemExit(__doc__)
    main(sys.argv[1])
