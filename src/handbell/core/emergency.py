"""What someone who may be in danger is told at once, in the active language."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from handbell.core.models import organization

NUMBERS = {
    "911": "US CA MX PR",
    "999": "GB",
    "000": "AU",
    "111": "NZ",
    "112": "AT BE CH CZ DE DK ES FI FR GR IE IN IT NL NO PL PT SE",
}


def number() -> str:
    """That of the organization's country, if Handbell knows it."""
    return next((each for each, users in NUMBERS.items() if organization().country in users.split()), "")


def call_now() -> str:
    return _("If anyone is in danger, call %(number)s now.") % {
        "number": number() or _("your emergency number")
    }


def advice() -> str:
    """The number to call, and then the organization's own wording."""
    org = organization()
    own = (get_language() == "es" and org.spanish_emergency_wording) or org.emergency_wording
    return f"{call_now()} {own}".strip()


def alerting() -> str:
    return _("This is an automatic reply. We are alerting a coordinator, but don't wait for us.")
