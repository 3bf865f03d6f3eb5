"""Sample donors: monthly givers, December givers, a household, a first gift, and one who has quietly stopped."""

import random
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from handbell.areas.donors.actions import donors
from handbell.areas.donors.models import Gift
from handbell.areas.donors.records import importing
from handbell.core import clock
from handbell.core.access import Actor
from handbell.core.models import Person
from handbell.core.records.changes import Changes
from handbell.office.demo import roster
from handbell.sheets.reading import read

MONTHLY = ["Marta Lindqvist", "Desmond Achebe", "Helen Marsh", "Tomás Ibarra", "June Takeda", "Fay Oak"]
DECEMBER = ["Gus Oak", "Ruth Abernathy", "Imran Qureshi", "Lakeside Rotary Club", "Colette Fournier"]
LONG_GONE = ["Walter Pruitt", "Nadia Haddad"]
VOICE = {
    "signed_by": "Robin Sample",
    "what_gifts_do": "Gifts keep the shelves full and the van on the road, for neighbours who count on both.",
    "postal_address": "12 Sample Street\nChicago, IL 60601",
    "receipt_text": "No goods or services were given in return for these gifts.",
}

Given = tuple[str, date, int]


def stage(today: date, by: Actor) -> None:
    now, changes = clock.now(), Changes(now=clock.now(), vouched=False)
    rows = [
        f"{name},{_email(name)},{day},{amount},{amount * 0.022 + 0.3:.2f}"
        for name, day, amount in _gifts(today)
    ]
    plan_row = importing.Gifts(changes)
    for row in read(
        "\n".join(["Name,Email,Date,Amount,Fee", *rows]), importing.GIFTS.kind, country="US"
    ).rows:
        plan_row(row)
    changes.save()
    Gift.objects.filter(person__name="Imran Qureshi", day__year=today.year - 2).update(refunded=2500)
    for person in Person.objects.filter(name__in=["Fay Oak", "Gus Oak"], gifts__isnull=False).distinct():
        donors.describe(person=person, values={"household": "The Oaks"}, by=by, now=now)
    donors.change_settings(values=VOICE, by=by, now=now)


def _email(name: str) -> str:
    return "" if name == "Anonymous" else f"{name.split()[0].lower().replace('á', 'a')}.gives@{roster.DOMAIN}"


def _gifts(today: date) -> list[Given]:
    dice = random.Random(9)

    def monthly(name: str, last_days_ago: int, months: int, amount: int) -> list[Given]:
        return [
            (name, today - timedelta(last_days_ago) - relativedelta(months=n), amount) for n in range(months)
        ]

    gifts = monthly("Eli Stone", 106, 24, 40)
    for name in MONTHLY:
        gifts += monthly(name, dice.randint(1, 25), dice.randint(8, 34), dice.choice([10, 20, 25, 50]))
    for name in LONG_GONE:
        gifts += monthly(name, dice.randint(500, 700), 9, 15)
    for name in DECEMBER:
        amount = dice.choice([100, 250, 500])
        gifts += [(name, date(today.year - n, 12, dice.randint(1, 30)), amount) for n in (1, 2, 3)]
    return [*gifts, ("Anonymous", today - timedelta(9), 20), ("Odessa Bright", today - timedelta(2), 75)]
