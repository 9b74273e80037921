"""The product's settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile
import uuid

# A worker that the tests start is told to join their folder, database and queue.
_joined = os.environ.get("QUOTIENT_TEST_JOIN")
if not _joined:
    os.environ["QUOTIENT_DATA_DIR"] = tempfile.mkdtemp(prefix="quotient-tests-")
    atexit.register(shutil.rmtree, os.environ["QUOTIENT_DATA_DIR"], ignore_errors=True)

from quotient.settings import *  # noqa: E402, F403
from quotient.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

INSTALLED_APPS += ["tests.core.apps.HandlersConfig"]
JOB_QUEUE = _joined or f"test_quotient_{uuid.uuid4().hex[:12]}"
_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # On disk, so that the live server's threads have their own connections, as they do in use.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
else:
    _database["TEST"] = {"NAME": JOB_QUEUE}
    _database["CONN_MAX_AGE"] = 0
if _joined:
    _database["NAME"] = os.environ["QUOTIENT_TEST_DATABASE"]

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file
