import pytest

from handbell.core import policy
from handbell.core.models import Account
from tests.support.office import march


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def worked(office):
    """By Monday 8 March, Ana and Ben have each given 3 hours, on a shift that needed three people."""
    policy.store(hour_value="34.79")
    shift = office.post(needed=3)
    crew = [office.volunteer("Ana Ruiz"), office.volunteer("=Ben <b>Okafor</b>", email="ben@example.org")]
    for person in crew:
        office.answer(person, shift)
    office.jump_to(march(8, 6))
    return crew


@pytest.fixture
def board(worked, coordinator):
    """Signed in as a board member."""
    Account.objects.update(role=Account.Role.BOARD)
    return coordinator
