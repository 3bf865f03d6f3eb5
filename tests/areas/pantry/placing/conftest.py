import pytest

from tests.support.placing import Town


@pytest.fixture
def town(office, no_reading_model):
    return Town(office)
