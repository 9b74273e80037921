import shutil

import pytest

from tests.stack import services
from tests.stack.deployment import Deployment


@pytest.fixture
def deploy(tmp_path):
    """Makes deployments, each in a folder of its own, and stops their processes afterwards."""
    made = []

    def deploy(**environment):
        folder = tmp_path / f"machine-{len(made)}"
        folder.mkdir()
        made.append(Deployment(folder, **environment))
        return made[-1]

    yield deploy
    for each in made:
        each.close()


@pytest.fixture
def deployment(deploy):
    return deploy()


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    first = Deployment(tmp_path_factory.mktemp("migrated"))
    first.python(
        "from django.core.management import call_command; call_command('migrate', verbosity=0)\n"
        "from quotient.machines import prepare_signing_key; prepare_signing_key()"
    )
    return first.data


@pytest.fixture
def migrated(deployment, migrated_data):
    """A deployment that has its tables and keys already, which takes most of a first start's time."""
    shutil.copytree(migrated_data, deployment.data)
    return deployment


@pytest.fixture(scope="module")
def postgresql():
    with services.PostgreSQL() as server:
        yield server


@pytest.fixture
def redis():
    with services.Redis() as server:
        yield server


@pytest.fixture(scope="module")
def s3():
    with services.S3() as server:
        yield server
