"""Rating every donor from their gifts, and keeping the result for lists and for the queue."""

from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from typing import TYPE_CHECKING, TypeVar

from django.db.models import BigIntegerField, QuerySet

from handbell.areas.donors.models import Gift, Standing, Stewardship
from handbell.areas.donors.models.gifts import KEPT
from handbell.areas.donors.rules import rhythm
from handbell.areas.donors.rules.rhythm import Rhythm
from handbell.core.models import Person
from handbell.core.records import bulk

if TYPE_CHECKING:
    from handbell.areas.donors.rules.risk import Method

T = TypeVar("T")

YEAR = timedelta(days=365)
AT_ONCE = 4000  # Donors. Enough to learn from, and few enough to rate while other writes wait.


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
    ratings = _gather(_counted(today))
    method = _choose(_sample(ratings), today)
    return _rate(ratings, method, today), method


def rate_some(stewardship: Stewardship, today: date) -> bool:
    """Carry the day's rating on, and say whether it is finished."""
    gifts, done = _counted(today), stewardship.rated_up_to
    donors = gifts.filter(person__gt=done).order_by("person").values_list("person", flat=True).distinct()
    last = next(iter(donors[AT_ONCE - 1 : AT_ONCE]), 0)
    if not done:
        method = _choose(_gather(gifts.filter(person__in=_sample(list(donors)))), today)
        stewardship.method = asdict(method) | {"told": str(method)}
    _store(stewardship, (done + 1, last or BigIntegerField.MAX_BIGINT), today)
    stewardship.rated_up_to, stewardship.rated_on = last, stewardship.rated_on if last else today
    stewardship.save(update_fields=["method", "rated_on", "rated_up_to"])
    return not last


def rate_again(person: Person, today: date) -> None:
    """One donor, by the method in use."""
    _store(Stewardship.current(), (person.pk, person.pk), today)


def _store(stewardship: Stewardship, ids: tuple[int, int], today: date) -> None:
    """Renew the standings of the people in this range."""
    from handbell.areas.donors.rules.risk import Method  # It loads numpy, as do the two below.

    Standing.objects.filter(pk__range=ids).delete()
    gifts = _counted(today).filter(person__id__range=ids)
    method = Method(stewardship.method.get("shares"), stewardship.method.get("weights"))
    bulk.insert_numbered([rating.standing() for rating in _rate(_gather(gifts), method, today)])


def _choose(ratings: list[Rating], today: date) -> "Method":
    from handbell.areas.donors.rules import risk

    return risk.choose([rating.given for rating in ratings], today)


def _rate(ratings: list[Rating], method: "Method", today: date) -> list[Rating]:
    from handbell.areas.donors.rules import risk

    chances = risk.rate([rating.given for rating in ratings], today, method)
    for rating, chance in zip(ratings, chances, strict=True):
        rating.rhythm, rating.risk = rhythm.of(list(rating.given)), chance
    return ratings


def _sample(donors: list[T]) -> list[T]:
    return donors[:: len(donors) // AT_ONCE + 1]


def _counted(today: date) -> QuerySet[Gift]:
    return Gift.objects.counted().filter(day__lte=today, person__erased=False)


def _gather(gifts: QuerySet[Gift]) -> list[Rating]:
    rows = gifts.order_by("person", "day", "pk").values_list("person", "day", KEPT, "currency", "source")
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
