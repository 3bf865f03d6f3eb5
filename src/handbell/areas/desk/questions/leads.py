"""The pages to which the desk leads someone who wants to volunteer, give or get help."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from handbell.core import registry


class Lead(NamedTuple):
    sentence: str
    label: str
    link: str


def lead_for(topic: str) -> Lead | None:
    """Only to a page that this organization has."""
    areas = {area.name for area in registry.areas()}
    match topic:
        case "volunteer" if "shifts" in areas:
            return Lead(_("Thank you! You can sign up to volunteer here."), _("Volunteer with us"), reverse("signup"))
    return None
