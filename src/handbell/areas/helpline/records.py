"""What the helpline tells the office about its records."""

from collections.abc import Iterator
from datetime import datetime

from handbell.areas.helpline.actions import coordinating
from handbell.areas.helpline.models import Helper, Line, Remark, Request
from handbell.core import clock
from handbell.core.access import RULES
from handbell.core.models import Person
from handbell.core.records.offers import Export, OnErasure, Records, Tie
from handbell.sheets.writing import Value


def _yes_or_no(answer: bool | None) -> str:
    return "" if answer is None else "yes" if answer else "no"


def _request_rows() -> Iterator[list[Value]]:
    for each in Request.objects.select_related("helper").order_by("pk").iterator():
        waited = int((each.first_help_at - each.asked_at).total_seconds()) if each.first_help_at else None
        how = [each.source, each.language, each.level, each.concerns, each.stage]
        ending = [each.helper.name if each.helper else "", waited, each.outcome, _yes_or_no(each.helped)]
        yield [each.pk, clock.local(each.asked_at), *how, *ending]


def _helper_rows() -> Iterator[list[Value]]:
    for each in Helper.objects.select_related("person").order_by("person__plain_name", "pk"):
        terms = [
            ", ".join(each.languages),
            ", ".join(each.needs),
            *map(_yes_or_no, (each.trusted, each.at_night)),
        ]
        yield [each.person.name, *terms]


def _erasing(person: Person, now: datetime) -> None:
    for request in person.help_requests.all():
        coordinating.erase(request=request, by=RULES, now=now)
    # Handbell's own notes name a helper by first name, which nothing else would find.
    helped_in = Remark.objects.filter(person=person).values("request")
    named = Remark.objects.filter(voice=Remark.Voice.HANDBELL, words__startswith=f"{person.first_name} ")
    named.filter(request__in=helped_in).delete()


def _merging(kept: Person, other: Person, now: datetime) -> None:
    Line.objects.filter(on_call__in=[kept, other], backup__in=[kept, other]).update(backup=None)


_REQUEST_HEADINGS = (
    "id asked_at source language level concerns stage helper seconds_to_first_help outcome helped"
)

RECORDS = Records(
    exports=[
        Export("help-requests", "Help requests", _REQUEST_HEADINGS.split(), _request_rows),
        Export(
            "helpers", "Helpline helpers", ["name", "languages", "needs", "trusted", "at_night"], _helper_rows
        ),
    ],
    ties=[
        Tie(Helper, OnErasure.DELETE),
        Tie(Line, OnErasure.UNLINK, field="on_call", theirs=False),
        Tie(Line, OnErasure.UNLINK, field="backup", theirs=False),
        Tie(Remark, OnErasure.DELETE),
        Tie(Request, OnErasure.UNLINK),
        Tie(Request, OnErasure.KEEP, field="helper", theirs=False),
    ],
    merging=_merging,
    erasing=_erasing,
    prose={Request: ["words"], Remark: ["words"]},
)
