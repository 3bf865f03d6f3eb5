import pytest

from tests.support.placing import Town


@pytest.fixture
def town(office):
    return Town(office)
