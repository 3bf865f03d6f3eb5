import pytest

from handbell.core.models import Account
from tests.support.post import Post


@pytest.fixture
def post(office, monkeypatch):
    """The rules alone do the reading, so that these tests need no model."""
    monkeypatch.setattr("handbell.language.embedding.has_model", lambda: False)
    monkeypatch.setattr("handbell.channels.readiness.reads_replies", lambda channel: True)
    return Post(office)


@pytest.fixture
def ana(office):
    return office.volunteer("Ana Ruiz")


@pytest.fixture
def robin(office):
    return Account.objects.get().person


@pytest.fixture
def shift(office, ana):
    """Ana has been invited to it."""
    return office.post()


@pytest.fixture
def calls(office):
    """The open Decisions that are about messages."""
    return lambda: [each for each in office.decisions() if each.link.endswith("/conversation")]
