import pytest

from tests.support.pantry import Shelves


@pytest.fixture
def shelves(office):
    return Shelves(office)
