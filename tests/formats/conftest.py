import json
from pathlib import Path

import pytest

from formats.reading import read_file


@pytest.fixture(scope="session")
def fixtures():
    """Small invented files of our own."""
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def vllm_result(fixtures):
    return json.loads((fixtures / "vllm-detailed.json").read_bytes())


@pytest.fixture(scope="session")
def read_json():
    return lambda data, name="result.json": read_file(name, json.dumps(data).encode())
