import shutil

import pytest

from handbell.core import policy
from handbell.office.keeping import upgrading
from tests.support.copies import within


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    """The office's own data folder. The fixture also undoes a restore's change of the secret."""
    settings.HANDBELL_DATA, settings.MEDIA_ROOT = tmp_path / "own", tmp_path / "own" / "files"
    settings.SECRET_KEY = settings.SECRET_KEY
    settings.HANDBELL_DATA.mkdir()
    return settings.HANDBELL_DATA


@pytest.fixture
def real(office):
    """Out of practice mode, so that it makes copies."""
    policy.store(practice=False)
    return office


@pytest.fixture(scope="session")
def _started_once(tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("blank")
    with django_db_blocker.unblock(), within(folder):
        upgrading.bring_up_to_date()
    return folder


@pytest.fixture
def blank(_started_once, tmp_path):
    """A folder in which Handbell has started, but has not been set up."""
    return shutil.copytree(_started_once, tmp_path / "blank")
