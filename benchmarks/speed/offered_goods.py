"""Twenty partners, a year of offers and their pickups times a scale, and one offer that is open."""

from datetime import timedelta

from handbell.areas.pantry.models import Batch, Offer, Partner, Pickup, Placement
from handbell.areas.pantry.offers import taking
from handbell.core import clock
from handbell.core.access import COMMAND_LINE
from handbell.core.models import Person

PARTNERS, OFFERS = 20, 300
APPLES = {"name": "apples", "category": "produce", "keeps": "dry", "unit": "lb", "pounds_each": 1}


def build(scale):
    now = clock.now()
    partners = Partner.objects.bulk_create(
        Partner(name=f"Partner {number}", person=person, categories=["produce"])
        for number, person in enumerate(Person.objects.all()[:PARTNERS])
    )
    for number in range(OFFERS * scale):
        at, partner = now - timedelta(days=8 + number % 357), partners[number % PARTNERS]
        offer = Offer.objects.create(source="staff", state="done", created_at=at, closed_at=at)
        Placement.objects.create(
            batch=Batch.objects.create(offer=offer, quantity=40, **APPLES),
            pickup=Pickup.objects.create(partner=partner, offer=offer, at=at, state="done", collected_at=at),
            partner=partner,
            state="collected",
            quantity=40,
            proposed_for=at,
            changed_at=at,
        )
    offer = taking.add(said=taking.Said.of("about 40 lbs of apples"), by=COMMAND_LINE, now=now)
    return {"offer": offer.pk, "partner_link": partners[0].page_path}
