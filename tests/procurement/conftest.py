import pytest

from tests.procurement.building import client_of, small_rfp


@pytest.fixture
def rfp(db):
    return small_rfp()


@pytest.fixture
def lead(db):
    return client_of("procurement")
