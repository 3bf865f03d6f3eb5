import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from handbell.areas.helpline.actions import staffing
from handbell.areas.helpline.models import Need, Request
from handbell.areas.helpline.photos import darkroom
from handbell.core.models import Account
from tests.support.post import Post


class Helpline:
    """Robin is on call from 8am to 8pm. The rules alone do the screening."""

    def __init__(self, office):
        self.office, self.visitor = office, Client(enforce_csrf_checks=True)
        self.robin = Account.objects.get().person
        self.set()

    def set(self, backup=None, **settings):
        staffing.set_line(on_call=self.robin, backup=backup, settings=settings, **self.office.acting)

    def helper(self, name, **terms):
        person = self.office.volunteer(name)
        terms = {"languages": ["en"], "needs": Need.values} | terms
        staffing.vet(person=person, **terms, **self.office.acting)
        return person

    def post(self, path, photo=None, **typed):
        files = {"photo": SimpleUploadedFile("photo.jpg", photo)} if photo is not None else {}
        reply = self.visitor.post(path, typed | files, follow=True)
        self.office.work()
        return reply

    def ask(self, words="What colour is this shirt?", path="/help", **more):
        reply = self.post(path, words=words, **more)
        assert reply.redirect_chain, reply.context["form"].errors
        return Request.objects.latest("pk")

    def answer(self, person, request, answer="yes"):
        return self.post(request.asks.filter(person=person).latest("pk").path, answer=answer)

    def taken(self, person, **asked):
        """A request that this person has taken, and the path of their page."""
        request = self.ask(**asked)
        return request, self.answer(person, request).context["questions"][0][0].onward[1]

    def told(self, request):
        """The last thing that the requester heard."""
        request.refresh_from_db()
        return request.remarks.exclude(voice="requester").last().words

    def asked(self, request):
        return [ask.person for ask in request.asks.order_by("pk")]


@pytest.fixture
def line(office, no_reading_model):
    return Helpline(office)


@pytest.fixture
def ana(line):
    return line.helper("Ana Ruiz")


@pytest.fixture
def post(line, monkeypatch):
    monkeypatch.setattr("handbell.channels.readiness.reads_replies", lambda channel: True)
    return Post(line.office)


@pytest.fixture
def sees(monkeypatch):
    """Stands in for the child process, which has tests of its own."""

    def set_to(text="", **more):
        made = darkroom.Print(
            **{"jpeg": b"developed", "text": text, "confidence": 0.97 if text else 0} | more
        )
        monkeypatch.setattr(darkroom, "develop", lambda sent: made)

    set_to()
    return set_to
