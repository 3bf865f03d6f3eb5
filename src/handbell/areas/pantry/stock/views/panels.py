"""The stock's share of Today."""

from datetime import datetime

from django.urls import reverse

from handbell.areas.pantry.models import Lot, Recall
from handbell.areas.pantry.stock import outlook
from handbell.core import clock, words
from handbell.core.registry import Notice, Panel

MOST_ON_TODAY = 4


def notices(now: datetime) -> list[Notice]:
    """What must not stay on a shelf."""
    held = Recall.objects.filter(lots__on_hand__gt=0).select_related("item").distinct()
    found = [
        Notice(f"{each.item} is recalled, and some is still here.", "See the recall", each.get_absolute_url())
        for each in held[:MOST_ON_TODAY]
    ]
    if expired := Lot.objects.in_stock().unfit(clock.day_of(now)).filter(recall=None).count():
        text = f"{words.count(expired, 'lot is past its', 'lots are past their')} use-by date, and must not go out."
        found.append(Notice(text, "Clear the shelves", reverse("pantry:dates")))
    return found


def today(now: datetime) -> Panel:
    day = clock.day_of(now)
    near, low = outlook.near_their_date(day), list(outlook.under_minimum(day).values_list("name", flat=True))
    context = {
        "near": near[:MOST_ON_TODAY],
        "more_near": len(near[MOST_ON_TODAY:]),
        "low": low[:MOST_ON_TODAY],
        "more_low": len(low[MOST_ON_TODAY:]),
    }
    return Panel("pantry/stock/today.html", context)
