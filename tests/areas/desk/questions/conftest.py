import pytest
from django.test import Client

from handbell.areas.desk.models import Chat
from handbell.areas.desk.questions import saved
from tests.areas.desk.events.conftest import hall  # noqa: F401
from tests.office.incoming.conftest import Post

ANSWERS = {
    "Where do I park?": "In the lot behind the church.",
    "Do I need to bring ID?": "No. We only ask for your name.",
    "Is it free?": "Yes, everything is free.",
    "Do you deliver?": "On Wednesdays, to people who can't leave home.",
    "Can I rent the hall?": "Yes, for $40 an hour.",
}


@pytest.fixture
def answers(office, reading_model, settings, tmp_path):
    settings.HANDBELL_DATA = tmp_path
    return [saved.save(draft=saved.Draft(*pair), **office.acting) for pair in ANSWERS.items()]


@pytest.fixture
def post(office, monkeypatch):
    monkeypatch.setattr("handbell.channels.readiness.reads_replies", lambda channel: True)
    return Post(office)


class Visitor:
    """Uses the public page. Each step returns the latest question, with the desk's reply."""

    def __init__(self, office, client, network):
        self.office, self.client, self.network, self.path = office, client, network, "/questions"

    def send(self, **fields):
        self.response = self.client.post(self.path, fields, REMOTE_ADDR=self.network)
        self.path = self.response.get("Location", self.path).partition("#")[0]
        self.office.work()
        return self.chat and self.chat.questions.order_by("pk").last()

    def ask(self, words):
        return self.send(words=words)

    def press(self, question, number):
        return self.send(question=question.pk, number=number)

    @property
    def chat(self):
        return Chat.objects.filter(token=self.path.rpartition("/")[2]).first()

    @property
    def page(self):
        return self.client.get(self.path).text


@pytest.fixture
def visit(office, answers):
    return lambda network="192.0.2.1": Visitor(office, Client(), network)


@pytest.fixture
def visitor(visit):
    return visit()
