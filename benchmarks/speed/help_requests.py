"""A helpline with years of requests behind it, and one that is open."""

from datetime import timedelta

from handbell.areas.helpline.actions import asking, staffing
from handbell.areas.helpline.models import Helper, Need, Request
from handbell.areas.helpline.said import Said
from handbell.core import clock
from handbell.core.access import COMMAND_LINE
from handbell.core.models import Account, Person
from handbell.language.help_requests.screen import Screening


def build(scale):
    acting = {"by": COMMAND_LINE, "now": clock.now()}
    staffing.set_line(on_call=Account.objects.earliest("pk").person, **acting)
    people = list(Person.objects.filter(status="active")[: 30 * scale])
    Helper.objects.bulk_create(Helper(person=each, languages=["en"], needs=Need.values) for each in people)
    Request.objects.bulk_create(
        Request(
            source="web",
            words="What colour is this shirt?",
            level="ordinary",
            stage="closed",
            outcome="helped",
            helper=people[number % len(people)],
            asked_at=(at := acting["now"] - timedelta(hours=number + 2)),
            heard_at=at,
            first_help_at=at + timedelta(minutes=3),
            closed_at=at + timedelta(minutes=9),
        )
        for number in range(1000 * scale)
    )
    said = Said("What is this?", Screening(), Screening())
    request = asking.ask(said=said, sender=asking.Sender("web"), **acting)
    return {"help_request": request.pk, "help_link": request.path}
