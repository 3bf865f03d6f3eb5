"""What a coordinator says of a donor, and of how all donors are looked after."""

from collections.abc import Mapping
from datetime import datetime

from handbell.areas.donors import history, queries, upkeep
from handbell.areas.donors.letters import overtaking
from handbell.areas.donors.models import Donor, DonorLetter, Stewardship
from handbell.core import clock, people
from handbell.core.access import RULES, Actor, Right, action
from handbell.core.models import Person
from handbell.core.words import listed

_LABELS = {"do_not_contact": "do not contact", "postal_address": "postal address"}


@action(Right.DONORS)
def describe(*, person: Person, values: Mapping[str, object], by: Actor, now: datetime) -> None:
    """Their gifts stay in every total, whatever is said here."""
    details = queries.details_of(person)
    new = {field: value for field, value in values.items() if getattr(details, field) != value}
    if not new:
        return
    vars(details).update(new)
    same_name = Donor.objects.filter(household__iexact=details.household).exclude(person=person).first()
    details.household = same_name.household if same_name else details.household
    details.save()
    said = [_change(field, value) for field, value in new.items()]
    history.record(
        "Changed the donor's record of {person}: {what}.", person=person, what=listed(said), by=by, at=now
    )
    if new.get("deceased") and person.volunteers:
        people.remove(person=person, by=RULES, now=now)
    overtaking.recheck(DonorLetter.objects.all(), now)


def _change(field: str, value: object) -> str:
    label = _LABELS.get(field, field)
    return f"{'marked' if value else 'no longer marked'} “{label}”" if isinstance(value, bool) else label


@action(Right.DONORS)
def change_settings(*, values: Mapping[str, object], by: Actor, now: datetime) -> None:
    Stewardship.objects.update_or_create(pk=1, defaults=dict(values))
    history.record("The settings for donors were changed.", by=by, at=now)
    upkeep.look_again(now)


@action(Right.DONORS)
def vouch_for_records(*, by: Actor, now: datetime) -> None:
    Stewardship.objects.update_or_create(pk=1, defaults={"complete_on": clock.day_of(now)})
    history.record("Said that no gifts are missing from the records.", by=by, at=now)
    upkeep.look_again(now)
