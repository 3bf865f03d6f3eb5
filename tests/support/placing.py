"""Short ways to have partners, and to offer them goods, in a test."""

from handbell.areas.pantry.models import Offer, Pickup, Placement
from handbell.areas.pantry.offers import taking
from handbell.areas.pantry.partners import actions as partners
from handbell.areas.pantry.pickups import actions as pickups
from handbell.areas.pantry.placing import timetable
from handbell.areas.pantry.rules.categories import CATEGORIES
from handbell.core import asks, people
from handbell.core.access import Actor
from handbell.core.models import Ask


class Town:
    def __init__(self, office):
        self.office = office

    def partner(self, name, **terms):
        contact = people.Details(f"Pat {name}", f"{name.lower()}@example.org")
        terms = {"categories": list(CATEGORIES), "weekly_pounds": 500, "has_fridge": True} | terms
        partner = partners.save(name=name, contact=contact, terms=terms, **self.office.acting)
        self.office.work()
        return partner

    def offer(self, words="about 40 lbs of apples, can drop off Friday", **more):
        offer = taking.add(
            said=taking.Said.of(words, **more),
            name="Gil Giver",
            email="gil@example.org",
            **self.office.acting,
        )
        self.office.work()
        return Offer.objects.get(pk=offer.pk)

    def placed(self, state="asked"):
        """How much each partner has in this state. "us" is our own shelves."""
        found = {}
        for each in Placement.objects.filter(state=state):
            found[str(each.partner or "us")] = found.get(str(each.partner or "us"), 0) + each.quantity
        return found

    def answer(self, person, yes=True, kind=timetable.GOODS):
        """Their latest question of this kind, as they would by link."""
        person = getattr(person, "person", person)
        ask = Ask.objects.filter(person=person, kind=kind).latest("pk")
        asks.answer(ask=ask, yes=yes, by=Actor.of(person), now=self.office.now)
        self.office.wait(minutes=3)

    def pickup(self, partner=None):
        return Pickup.objects.filter(partner=partner).latest("pk")

    def collect(self, partner=None, **more):
        pickups.collect(pickup=self.pickup(partner), collected_by="Sam", **more, **self.office.acting)
        self.office.work()
