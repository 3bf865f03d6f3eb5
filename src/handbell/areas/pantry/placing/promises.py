"""Making and ending placements. Everything that reserves goods or frees them goes through here."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from handbell.areas.pantry.models import Pickup, Placement
from handbell.areas.pantry.pickups import letters
from handbell.areas.pantry.placing import timetable
from handbell.core import asks, decisions, due, outbox
from handbell.core.models import Ask

State = Placement.State

# A partner who says yes to three things in a row gets one confirmation.
CONFIRM_AFTER = timedelta(minutes=2)


def agree(placement: Placement, now: datetime) -> Pickup:
    """Put it on a pickup: the one that is already planned for that time and place, or else a new one."""
    offer, partner = placement.batch.offer, placement.partner
    trip = {"partner": partner, "offer": None if offer.is_ours else offer}
    planned = Pickup.objects.filter(state=Pickup.State.PLANNED, at__gte=now, **trip)
    pickup = (planned.filter(at=placement.proposed_for) if partner else planned).first()
    if pickup is None:
        wants_driver = partner.needs_driver if partner else not offer.delivers
        pickup = Pickup(at=placement.proposed_for, wants_driver=wants_driver, **trip)
    pickup.stage = Pickup.Stage.NEW
    pickup.save()
    placement.state, placement.pickup, placement.changed_at = State.AGREED, pickup, now
    placement.save()
    due.schedule(timetable.TEND_PICKUP, pickup, now + CONFIRM_AFTER)
    if pickup.wants_driver:
        due.schedule(timetable.FIND_DRIVER, pickup, now + CONFIRM_AFTER)
    return pickup


def end(
    placements: Iterable[Placement], state: Placement.State, now: datetime, *, tell: bool = False
) -> None:
    """Free their goods and their partners' room. A partner is told of whatever we withdraw."""
    ending = [placement for placement in placements if placement.state in Placement.LIVE]
    for placement in ending:
        placement.state, placement.changed_at = state, now
    ids = [placement.pk for placement in ending]
    Placement.objects.filter(pk__in=ids).update(state=state, changed_at=now)
    asks.close(Ask.objects.filter(kind=timetable.GOODS, subject_id__in=ids), Ask.State.WITHDRAWN)
    for pickup in Pickup.objects.whole().filter(placements__in=ids, state=Pickup.State.PLANNED).distinct():
        lost = [placement for placement in ending if placement.pickup_id == pickup.pk]
        if not pickup.lines:
            close(pickup, Pickup.State.CANCELLED, now)
        if tell or state == State.WITHDRAWN:
            letters.tell_withdrawn(pickup, lost, now)
        if not pickup.lines and pickup.at > now:
            letters.stand_down_driver(pickup, now)


def close(pickup: Pickup, state: Pickup.State, now: datetime) -> None:
    pickup.state = state
    pickup.save()
    due.cancel(pickup, timetable.TEND_PICKUP, timetable.FIND_DRIVER)
    outbox.drop_topic(pickup.topic, why="The pickup was over before it went.")
    about_it = Ask.objects.filter(kind__in=[timetable.COLLECTED, timetable.DRIVE], subject_id=pickup.pk)
    asks.close(about_it, Ask.State.WITHDRAWN)
    clear_decisions(pickup, now)


def clear_decisions(pickup: Pickup, now: datetime) -> None:
    for trouble in ("overdue", "driver"):
        decisions.clear(f"{pickup.topic}:{trouble}", now=now)
