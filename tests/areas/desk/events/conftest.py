from datetime import timedelta

import pytest

from handbell.areas.desk.events import planning, rsvps
from handbell.areas.desk.models import Event, RsvpRequest
from handbell.core.access import VISITOR, Actor
from tests.office.incoming.conftest import post  # noqa: F401
from tests.support.office import march


class Hall:
    """Posts events, and answers for them as guests do."""

    def __init__(self, office):
        self.office = office

    def post(self, title="Harvest Supper", starts_at=None, **more):
        """By default, Saturday 6 March from 6pm to 8pm."""
        starts_at = starts_at or march(6, 18)
        more = {"place": "Elm Hall, 12 Elm Street", "parking": "Behind the hall."} | more
        plan = planning.Plan(title, starts_at, starts_at + timedelta(hours=2), **more)
        return planning.post(plan=plan, **self.office.acting)

    def ask(self, event, name, size=1, email=None, language="en"):
        email = email or f"{name.split()[0].lower()}@example.org"
        rsvps.begin(
            event=event, name=name, email=email, size=size, language=language, by=VISITOR, now=self.office.now
        )
        self.office.work()
        return RsvpRequest.objects.order_by("pk").last()

    def rsvp(self, event, name, size=1, **more):
        rsvp = rsvps.confirm(request=self.ask(event, name, size, **more), by=VISITOR, now=self.office.now)
        self.office.work()
        return rsvp

    def do(self, action, rsvp, **more):
        action(rsvp=rsvp, **more, by=Actor.of(rsvp.person), now=self.office.now)
        self.office.work()

    def change(self, event, **changes):
        event.refresh_from_db()
        plan = planning.Plan(**vars(planning.Plan.of(event)) | changes)
        planning.change(event=event, plan=plan, **self.office.acting)
        self.office.work()

    def standings(self, event):
        return {each.person.first_name: (each.state, each.size) for each in event.rsvps.all()}

    def left(self, event):
        return Event.objects.counted().get(pk=event.pk).places_left

    def last(self, rsvp):
        return self.office.inbox(rsvp.person)[-1]


@pytest.fixture
def hall(office):
    return Hall(office)
