"""All that events tell the office about their records."""

from datetime import datetime

from handbell.areas.desk.events import queries
from handbell.areas.desk.events.records import events, rsvps
from handbell.areas.desk.models import Event, News, Rsvp, RsvpRequest
from handbell.core import asks
from handbell.core.models import Ask, Message, Person
from handbell.core.records.offers import OnErasure, Records, Tie


def _merging(kept: Person, other: Person, now: datetime) -> None:
    """Where both records answered for one event, the stronger RSVP stays. `person_changed` offers what that frees."""
    for second in other.rsvps.filter(event__rsvps__person=kept):
        stronger, weaker = sorted([kept.rsvps.get(event=second.event_id), second], key=_strength)
        stronger.came = max(stronger.came, weaker.came)
        stronger.note = "\n".join(dict.fromkeys(filter(None, [stronger.note, weaker.note])))
        stronger.save(update_fields=["came", "note"])
        asks.close(queries.offers_to(weaker), Ask.State.WITHDRAWN)
        Message.objects.filter(topic=weaker.topic).update(topic=stronger.topic)
        weaker.delete()


def _strength(rsvp: Rsvp) -> tuple[int, int, datetime]:
    return Rsvp.State.values.index(rsvp.state), -rsvp.size, rsvp.since


RECORDS = Records(
    imports=[events.IMPORTER, rsvps.IMPORTER],
    exports=[events.EXPORT, rsvps.EXPORT],
    ties=[Tie(Rsvp, OnErasure.KEEP, blank=["note", "mailbox"])],
    merging=_merging,
    prose={
        Event: ["about", "parking"],
        News: ["text"],
        Rsvp: ["note"],
        RsvpRequest: ["name", "email", "note"],
    },
)
