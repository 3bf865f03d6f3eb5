"""Rating every donor from their gifts, and keeping the result for lists and for the queue."""

from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from handbell.areas.donors.models import Gift, Standing, Stewardship
from handbell.areas.donors.models.gifts import KEPT
from handbell.areas.donors.rules import rhythm
from handbell.areas.donors.rules.rhythm import Rhythm
from handbell.core.models import Person
from handbell.core.records import bulk

if TYPE_CHECKING:
    from handbell.areas.donors.rules.risk import Method

YEAR = timedelta(days=365)


@dataclass(slots=True)
class Rating:
    person_id: int
    given: dict[date, int] = field(default_factory=dict)  # Oldest first.
    source: str = ""  # Of the last gift.
    currency: str = ""
    in_currency: list[tuple[date, int]] = field(default_factory=list)  # Since they last changed currency.
    rhythm: Rhythm | None = None
    risk: float = 0.0

    @property
    def last_day(self) -> date:
        return next(reversed(self.given))

    def is_late(self, today: date) -> bool:
        return bool(self.rhythm and self.rhythm.is_late(today))

    def standing(self) -> Standing:
        last = self.last_day
        year_cents = sum(cents for day, cents in self.in_currency if last - day < YEAR)
        late_on = self.rhythm.late_on if self.rhythm else None
        first = next(iter(self.given))
        return Standing(
            self.person_id, first, last, late_on, self.risk, self.source, self.currency, year_cents
        )


def rate(today: date) -> tuple[list[Rating], "Method"]:
    """Everyone, from the gifts up to that day, by whichever method did best on their past."""
    return _rate(Gift.objects.all(), today, None)


def rate_everyone(stewardship: Stewardship, today: date) -> None:
    ratings, method = rate(today)
    Standing.objects.all().delete()
    bulk.insert_numbered([rating.standing() for rating in ratings])
    stewardship.method, stewardship.rated_on = asdict(method) | {"told": str(method)}, today
    stewardship.save(update_fields=["method", "rated_on"])


def rate_again(person: Person, today: date) -> None:
    """One donor, by the method in use."""
    Standing.objects.filter(pk=person.pk).delete()
    gifts = Gift.objects.filter(person=person)
    if gifts.exists():
        for rating in _rate(gifts, today, Stewardship.current().method.get("weights") or [])[0]:
            rating.standing().save(force_insert=True)


def _rate(gifts: QuerySet[Gift], today: date, weights: list[float] | None) -> tuple[list[Rating], "Method"]:
    from handbell.areas.donors.rules import risk, signs  # They load numpy.

    ratings = _gather(gifts, today)
    history = signs.History.of([rating.given for rating in ratings])
    method = risk.choose(history, today) if weights is None else risk.Method(weights)
    for rating, chance in zip(ratings, risk.rate(history, today, method), strict=True):
        rating.rhythm, rating.risk = rhythm.of(list(rating.given)), chance
    return ratings, method


def _gather(gifts: QuerySet[Gift], today: date) -> list[Rating]:
    counted = gifts & Gift.objects.counted().filter(day__lte=today, person__erased=False)
    rows = counted.order_by("person", "day", "pk").values_list("person", "day", KEPT, "currency", "source")
    ratings: list[Rating] = []
    for person_id, day, cents, currency, source in rows:
        if not ratings or ratings[-1].person_id != person_id:
            ratings.append(Rating(person_id))
        rating = ratings[-1]
        if currency != rating.currency:
            rating.currency, rating.in_currency = currency, []
        rating.in_currency.append((day, cents))
        rating.given[day], rating.source = rating.given.get(day, 0) + cents, source
    return ratings
