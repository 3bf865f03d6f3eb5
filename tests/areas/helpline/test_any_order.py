"""Under any order of answers, silences and restarts, no request is lost or taken twice."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from handbell.areas.helpline import rules
from handbell.areas.helpline.actions import asking, helping
from handbell.areas.helpline.models import Request
from handbell.areas.helpline.said import Said
from handbell.core import asks, decisions, jobs, policy
from handbell.core.access import VISITOR, Actor
from handbell.core.errors import Refused
from handbell.core.models import Ask, Due, forget_organization

WORDS = ["What is this?", "What colour is it?", "what's this pill", "I smell gas"]
MOVES = [
    "ask",
    "yes",
    "yes",
    "yes",
    "no",
    "write",
    "finish",
    "give_back",
    "say",
    "person",
    "choose",
    "wait",
    "wait",
    "outage",
    "crash",
]


class Crash(Exception):
    pass


class Town:
    def __init__(self, office):
        self.office = office

    def pick(self, records, number):
        records = list(records.order_by("pk"))
        if not records:
            raise Refused("There is none yet.")
        return records[number % len(records)]

    def ask(self, number):
        said = Said.read(WORDS[number % len(WORDS)])
        asking.ask(said=said, sender=asking.Sender("web"), by=VISITOR, now=self.office.now)

    def yes(self, number, yes=True):
        ask = self.pick(Ask.objects, number)
        before = Request.objects.get(pk=ask.subject_id)
        asks.answer(ask=ask, yes=yes, by=Actor.of(ask.person), now=self.office.now)
        if yes and before.stage in rules.WITH_A_HELPER:
            assert Request.objects.get(pk=before.pk).helper == before.helper

    def no(self, number):
        self.yes(number, yes=False)

    def as_helper(self, act, number, **more):
        ask = self.pick(Ask.objects.filter(state="yes"), number)
        act(
            request=Request.objects.get(pk=ask.subject_id),
            **more,
            by=Actor.of(ask.person),
            now=self.office.now,
        )

    def write(self, number):
        self.as_helper(helping.write, number, words="It is blue.")

    def finish(self, number):
        self.as_helper(helping.finish, number)

    def give_back(self, number):
        self.as_helper(helping.give_back, number)

    def say(self, number):
        said = Said.read(WORDS[number % len(WORDS)])
        asking.say(request=self.pick(Request.objects, number), said=said, by=VISITOR, now=self.office.now)

    def person(self, number):
        asking.ask_for_a_person(request=self.pick(Request.objects, number), by=VISITOR, now=self.office.now)

    def choose(self, number):
        decisions.choose(
            decision=self.pick(decisions.open_decisions(), 0), number=number % 3 + 1, **self.office.acting
        )

    def wait(self, number):
        self.office.wait(minutes=number)

    def outage(self, number):
        """Time passes with no worker, so the next answer may come before what is overdue."""
        policy.store(clock_stopped_at=self.office.now + timedelta(minutes=47 * number))

    def crash(self, number):
        with pytest.raises(Crash), transaction.atomic():
            self.office.wait(minutes=number)
            raise Crash
        forget_organization()


def check():
    watched = set(Due.objects.filter(job="helpline.tend").values_list("record_id", flat=True))
    assert not Due.objects.filter(failures__gt=0).exists()
    for request in Request.objects.select_related("helper"):
        assert request.is_open == (request.pk in watched)
        assert request.remarks.exclude(voice="requester").exists()
        if request.stage in rules.WITH_A_HELPER:
            assert request.helper and not request.asks.filter(state="open").exists()
            assert request.level == "ordinary" or not request.helper.name.startswith("Untrusted")
        if request.is_escalated:
            assert decisions.lasts(request.topic)


def test_no_request_is_lost_or_taken_twice(office, line):
    line.set(backup=line.helper("Tam", trusted=True))
    for number in range(3):
        line.helper(f"Untrusted {number}")

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 11)), min_size=8, max_size=20))
    def live(moves):
        with transaction.atomic():
            town = Town(office)
            for move, number in [("ask", 0), *moves]:
                with suppress(Refused):
                    getattr(town, move)(number)
                check()
            while due := jobs.upcoming().filter(job="helpline.tend").first():
                office.jump_to(max(due.at, office.now))
            check()
            for request in Request.objects.all():
                assert request.outcome and request.remarks.filter(words__endswith="Did that help?").exists()
            transaction.set_rollback(True)
        forget_organization()

    live()
