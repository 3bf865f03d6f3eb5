"""Gifts, donors and letters as spreadsheets. The first two can be imported again."""

from collections import defaultdict
from collections.abc import Iterator

from handbell.areas.donors import money, queries
from handbell.areas.donors.models import Donor, DonorLetter, Gift, Standing
from handbell.areas.donors.models.gifts import KEPT
from handbell.areas.donors.records import columns as c
from handbell.areas.donors.records.givers import ANONYMOUS
from handbell.core import clock
from handbell.core.models import Channel, ContactPoint
from handbell.core.records.offers import Export
from handbell.sheets.writing import Value


def emails() -> dict[int, str]:
    return dict(ContactPoint.objects.filter(channel=Channel.EMAIL).values_list("person", "address"))


def _gifts() -> Iterator[list[Value]]:
    addresses, names = emails(), dict(queries.donors().values_list("pk", "name"))
    fields = ("person", "day", "cents", "refunded", "currency", "fee", "fee_currency", "fund", "reference")
    for gift in Gift.objects.counted().order_by("day", "pk").values_list(*fields, named=True).iterator():
        refund = [money.exact(gift.cents), money.exact(gift.refunded)] if gift.refunded else [None, None]
        fee = [money.exact(gift.fee), gift.fee_currency or gift.currency] if gift.fee else [None, None]
        who = [names.get(gift.person, ANONYMOUS), addresses.get(gift.person)]
        kept = money.exact(gift.cents - gift.refunded)
        yield [*who, gift.day, kept, gift.currency, *fee, *refund, gift.fund, gift.reference]


def _donors() -> Iterator[list[Value]]:
    addresses, standings, today = emails(), Standing.objects.in_bulk(), clock.day_of(clock.now())
    details, unsaid = {each.person_id: each for each in Donor.objects.all()}, Donor()
    stopped = ContactPoint.objects.filter(channel=Channel.EMAIL, consent=ContactPoint.Consent.WITHDRAWN)
    no_email, given = set(stopped.values_list("person", flat=True)), defaultdict(list)
    for pk, cents, currency in Gift.objects.counted().values_list("person", KEPT, "currency"):
        given[pk].append((cents, currency))
    for pk, name in queries.donors().order_by("plain_name", "pk").values_list("pk", "name"):
        own, it = details.get(pk, unsaid), standings.get(pk)
        about: list[Value] = [
            own.household,
            own.postal_address,
            own.deceased,
            own.do_not_contact,
            pk in no_email,
        ]
        rated: list[Value] = (
            [it.last_day, bool(it.late_on and it.late_on <= today), round(it.risk, 2)] if it else [None] * 3
        )
        yield [name, addresses.get(pk), *about, len(given[pk]), money.totals(given[pk]), *rated]


def _letters() -> Iterator[list[Value]]:
    for it in DonorLetter.objects.select_related("person").order_by("pk").iterator():
        drafted = clock.day_of(it.drafted_at)
        yield [it.person.name, it.kind, it.state, drafted, it.sent_on, it.reason, it.subject, it.body]


_GIFT = (c.DATE, c.AMOUNT, c.CURRENCY, c.FEE, c.FEE_CURRENCY, c.BEFORE_REFUND, c.REFUNDED, c.FUND, c.KEY)
_DONOR = (c.HOUSEHOLD, c.STREET, c.DECEASED, c.NO_CONTACT, c.NO_EMAIL)
EXPORTS = [
    Export("gifts", "Gifts", [column.key for column in (c.NAME, c.EMAIL, *_GIFT)], _gifts),
    Export(
        "donors",
        "Donors",
        [
            *(column.key for column in (c.NAME, c.EMAIL, *_DONOR)),
            "gifts",
            "given",
            "last_gift",
            "late",
            "risk",
        ],
        _donors,
    ),
    Export(
        "donor-letters",
        "Letters to donors",
        ["name", "kind", "state", "drafted", "sent", "reason", "subject", "text"],
        _letters,
    ),
]
