"""What has been handed out lately, item by item."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise

from django.db.models import Count, Max, Q, QuerySet, Sum

from handbell.areas.pantry.models import Item, Movement
from handbell.areas.pantry.rules.outlook import NOTHING, WINDOW_DAYS


@dataclass(frozen=True)
class Use:
    quantity: Decimal = NOTHING
    times: int = 0
    last_at: datetime | None = None
    weeks: tuple[bool, ...] = (False,) * (WINDOW_DAYS // 7)  # Whether any went out in each, the latest first.


def handouts(now: datetime) -> QuerySet[Movement]:
    since = now - timedelta(days=WINDOW_DAYS)
    return Movement.objects.filter(kind=Movement.Kind.HANDED_OUT, at__gt=since, undone=False)


def of_each(items: QuerySet[Item], now: datetime) -> dict[int, Use]:
    edges = (now - timedelta(days=days) for days in range(0, WINDOW_DAYS + 1, 7))
    weeks = {
        f"week_{number}": Count("pk", filter=Q(at__gt=start, at__lte=end))
        for number, (end, start) in enumerate(pairwise(edges))
    }
    by_item = handouts(now).filter(lot__item__in=items.values("pk")).values_list("lot__item")
    return {
        item: Use(-round(change, 3), times, last_at, tuple(map(bool, by_week)))
        for item, change, times, last_at, *by_week in by_item.annotate(
            Sum("change"), Count("at", distinct=True), Max("at"), **weeks
        )
    }
