"""The pages to which the desk leads someone who wants to volunteer, give or get help."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from handbell.areas.desk.models import Signpost
from handbell.core import registry, trail
from handbell.core.access import Actor, Right, action

Wish = Signpost.Wish

# By the starter pack's topics: whose own page comes first, and else which area has a page for it.
_WISHES = {
    "volunteer": (Wish.VOLUNTEER, "shifts", "signup"),
    "give_money": (Wish.GIVE_MONEY, "", ""),
    "give_food": (Wish.GIVE_GOODS, "", ""),
    "get_food": (Wish.GET_HELP, "", ""),
    "helpline": (Wish.GET_HELP, "", ""),
}
_WORDS = {
    Wish.VOLUNTEER: (_("Thank you! This page is the place to start."), _("Volunteer with us")),
    Wish.GIVE_MONEY: (_("Thank you! This page is the place to start."), _("Make a gift")),
    Wish.GIVE_GOODS: (_("Thank you! This page is the place to start."), _("Offer food or goods")),
    Wish.GET_HELP: (_("This page is the place to start."), _("Ask for help")),
}


class Lead(NamedTuple):
    sentence: str
    label: str
    link: str


def lead_for(topic: str) -> Lead | None:
    if topic not in _WISHES:
        return None
    wish, area, page = _WISHES[topic]
    in_use = any(each.name == area for each in registry.areas())
    link = signposts().get(wish) or (reverse(page) if in_use else "")
    sentence, label = _WORDS[wish]
    return Lead(str(sentence), str(label), link) if link else None


def signposts() -> dict[str, str]:
    return dict(Signpost.objects.values_list("wish", "url"))


@action(Right.SETTINGS)
def put_up(*, urls: Mapping[str, str], by: Actor, now: datetime) -> None:
    if (wanted := {wish: url for wish, url in urls.items() if url}) != signposts():
        Signpost.objects.all().delete()
        Signpost.objects.bulk_create(Signpost(wish=wish, url=url) for wish, url in wanted.items())
        trail.record("Changed the pages to which the front desk leads people.", figures=wanted, by=by, at=now)
