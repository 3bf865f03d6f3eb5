"""A minor is someone with a guardian, who gets every message that they get and signs for them."""

from datetime import datetime

from handbell.core import people, trail
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Account, Person


@action(Right.PEOPLE)
def appoint(*, person: Person, name: str, email: str, phone: str = "", by: Actor, now: datetime) -> Person:
    """The guardian is whoever has this name and address, and is added if there is nobody."""
    if Account.objects.filter(person=person, is_active=True).exists():
        raise Refused(f"{person} is on the staff, and a guardian would get all their mail.")
    details = people.Details(name, email, phone, language=person.language, status=Person.Status.CONTACT)
    guardian = people.known_as(name, email) or people.add(details=details, by=by, now=now)
    if guardian == person or guardian.guardian_id:
        raise Refused(f"{guardian} is a minor, and so can't be a guardian.", field="name")
    if guardian.status == Person.Status.REMOVED:
        raise Refused(f"{guardian} was removed. Bring them back first.", field="name")
    if person.wards.exists():
        raise Refused(f"{person} is someone's guardian, and so can't have one.")
    if person.guardian_id not in (None, guardian.pk):
        person.replace_tokens()  # The former guardian has their link.
    person.guardian = guardian
    person.save()
    trail.record("{guardian} is the guardian of {person}.", guardian=guardian, person=person, by=by, at=now)
    people.changed(person, by=by, now=now)
    return guardian


@action(Right.PEOPLE)
def come_of_age(*, person: Person, by: Actor, now: datetime) -> None:
    """Their link is replaced, since the guardian has it."""
    if person.guardian_id:
        person.guardian = None
        person.replace_tokens()
        person.save()
        trail.record("{person} no longer has a guardian.", person=person, by=by, at=now)
        people.changed(person, by=by, now=now)
