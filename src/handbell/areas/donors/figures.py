"""The donors' figures, for reports."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta
from django.db.models import DateField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.urls import reverse

from handbell.areas.donors.models import DonorLetter, Gift
from handbell.areas.donors.models.gifts import KEPT
from handbell.core import words
from handbell.core.access import Right
from handbell.core.figures import PERCENT, Better, Breakdown, Distinct, Figure, Period, Share, Total, money
from handbell.core.models import Person, organization

FOLLOWS_WITHIN = timedelta(days=60)
YEAR = relativedelta(years=1)


def declared(now: datetime) -> Iterator[Figure]:
    gifts = Gift.objects.counted().select_related("person")
    for code in Gift.objects.order_by("currency").values_list("currency", flat=True).distinct():
        yield from _in_currency(gifts, code)
    yield Figure(
        "donors.donors",
        "Donors who gave",
        "People and organizations with a gift that counts. Anonymous gifts are left out.",
        gifts.exclude(person=None),
        when="day",
        measure=Distinct("person"),
        line=_giver,
        right=Right.DONORS,
        better=Better.MORE,
    )
    yield RETENTION
    sent = DonorLetter.objects.filter(state=DonorLetter.State.SENT).select_related("person")
    yield Figure(
        "donors.letters",
        "Letters sent to donors",
        "Approved by a person, and taken by the mail service or marked as posted.",
        sent,
        when="sent_on",
        breakdowns=[Breakdown("Kind", "kind", names=dict(DonorLetter.Kind.choices), names_people=False)],
        line=lambda letter: letter.person.name,
        right=Right.DONORS,
    )
    yield Figure(
        "donors.gifts-after-letters",
        "Gifts that followed a letter",
        "Gifts within 60 days after a letter about that donor's lapse. Some would have come without it.",
        after_letters(),
        when="day",
        line=_giver,
        right=Right.DONORS,
    )


def after_letters() -> QuerySet[Gift]:
    letters = DonorLetter.objects.filter(state=DonorLetter.State.SENT).exclude(kind=DonorLetter.Kind.THANKS)
    ends = ExpressionWrapper(F("sent_on") + FOLLOWS_WITHIN, output_field=DateField())
    before = letters.alias(ends=ends).filter(
        person=OuterRef("person"), sent_on__lte=OuterRef("day"), ends__gte=OuterRef("day")
    )
    return (
        Gift.objects.counted()
        .filter(Exists(before), person__in=letters.values("person"))
        .select_related("person")
    )


def coming(week: Period) -> Iterator[str]:
    if waiting := DonorLetter.objects.filter(state=DonorLetter.State.WAITING).count():
        yield f"Waiting for approval: {words.count(waiting, 'letter')} to donors."


def _in_currency(gifts: QuerySet[Gift], code: str) -> Iterator[Figure]:
    home = code == organization().currency
    yield Figure(
        f"donors.given-{code.lower()}",
        "Money given" if home else f"Money given in {code}",
        "Completed gifts, less refunds and before fees. Each currency is counted apart.",
        gifts.filter(currency=code).annotate(net=KEPT),
        when="day",
        measure=Total("net"),
        unit=money(code, per=100),
        breakdowns=[Breakdown("Fund", "fund")],
        line=_giver,
        right=Right.DONORS,
        better=Better.MORE,
        headline=home,
        only_if_any=not home,
    )
    charged = Gift.objects.alias(charged_in=Coalesce(NullIf("fee_currency", Value("")), "currency"))
    yield Figure(
        f"donors.fees-{code.lower()}",
        "Payment fees" if home else f"Payment fees in {code}",
        "What payment services kept, as their exports say.",
        charged.filter(charged_in=code, fee__gt=0, void=False).select_related("person"),
        when="day",
        measure=Total("fee"),
        unit=money(code, per=100),
        line=_giver,
        right=Right.DONORS,
        only_if_any=True,
    )


def _giver(gift: Gift) -> str:
    return gift.person.name if gift.person else "Anonymous"


def _gave_the_year_before(period: Period) -> QuerySet[Person]:
    end, gifts = period.last_day, Gift.objects.counted()
    earlier = gifts.filter(day__gt=end - YEAR * 2, day__lte=end - YEAR)
    again = gifts.filter(day__gt=end - YEAR, day__lte=end)
    return Person.objects.filter(pk__in=earlier.values("person")).annotate(
        kept=Q(pk__in=again.values("person"))
    )


RETENTION = Figure(
    "donors.retention",
    "Donors who gave again",
    "Of those who gave in the year before, the share who gave in the year up to the period's last day.",
    _gave_the_year_before,
    measure=Share(Q(kept=True)),
    unit=PERCENT,
    link=lambda person: reverse("donor", args=[person.pk]),
    right=Right.DONORS,
    better=Better.MORE,
)
