"""Finding or adding a guest's Person. A guest is no volunteer, and a known person is left as they are."""

from datetime import datetime

from handbell.core import people
from handbell.core.access import RULES
from handbell.core.models import Channel, ContactPoint, Person
from handbell.core.models.people import plain

LONGEST_NAME = 120


def find(name: str, address: str) -> Person | None:
    """An address may be a household's, so the name must fit too: in full, or as the only such first name."""
    household = list(Person.objects.filter(contacts__address=address).distinct().order_by("pk"))
    if exact := [person for person in household if person.plain_name == plain(name)]:
        return exact[0]
    alike = [person for person in household if plain(person.first_name) == plain(name)]
    return alike[0] if len(alike) == 1 else None


def add(name: str, *, channel: str, address: str, language: str, now: datetime) -> Person:
    details = people.Details(name[:LONGEST_NAME], language=language, status=Person.Status.CONTACT)
    person = people.add(details=details, by=RULES, now=now)
    if address:
        people.set_address(person, Channel(channel), address, ContactPoint.Consent.GIVEN)
        person.channel = channel
        person.save(update_fields=["channel"])
    return person
