"""The pages to which the desk leads someone who wants to volunteer, give or get help."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from handbell.areas.desk.models import Signpost
from handbell.core import registry, trail
from handbell.core.access import Actor, Right, action

Wish = Signpost.Wish


class Way(NamedTuple):
    """The organization's own page for a wish comes first, and else an area's, if that area is on."""

    label: Promise | str
    wish: str = ""
    area: str = ""
    page: str = ""


class Lead(NamedTuple):
    label: str
    link: str


_GOODS = Way(_("Offer food or goods"), Wish.GIVE_GOODS, "pantry", "pantry:give")
_WAYS_BY_TOPIC = {
    "volunteer": Way(_("Volunteer with us"), Wish.VOLUNTEER, "shifts", "signup"),
    "give_money": Way(_("Make a gift"), Wish.GIVE_MONEY),
    **dict.fromkeys(["give_food", "fresh", "collection"], _GOODS),
    "get_food": Way(_("Ask for help"), Wish.GET_HELP),
    "helpline": Way(_("Ask for help"), area="helpline", page="help"),
}


def lead_for(topic: str) -> Lead | None:
    if not (way := _WAYS_BY_TOPIC.get(topic)):
        return None
    is_on = any(area.name == way.area for area in registry.areas())
    link = signposts().get(way.wish) or (reverse(way.page) if is_on else "")
    return Lead(str(way.label), link) if link else None


def signposts() -> dict[str, str]:
    return dict(Signpost.objects.values_list("wish", "url"))


@action(Right.SETTINGS)
def put_up(*, urls: Mapping[str, str], by: Actor, now: datetime) -> None:
    if (wanted := {wish: url for wish, url in urls.items() if url}) != signposts():
        Signpost.objects.all().delete()
        Signpost.objects.bulk_create(Signpost(wish=wish, url=url) for wish, url in wanted.items())
        trail.record("Changed the pages to which the front desk leads people.", figures=wanted, by=by, at=now)
