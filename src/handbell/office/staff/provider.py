"""OpenID Connect: the one provider through which staff may sign in, and whom it lets in."""

from datetime import datetime
from typing import Any

from allauth.socialaccount.models import SocialApp
from django.contrib.auth.hashers import make_password

from handbell.core import trail
from handbell.core.access import VISITOR, Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Account
from handbell.office.staff import joining
from handbell.office.staff.positions import FULL

ID = "staff"
WELL_KNOWN = "/.well-known/openid-configuration"
ENDPOINTS = ("issuer", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
TIMEOUT_SECONDS = 5


def current() -> Any:
    return SocialApp.objects.filter(provider_id=ID).first()


def check(address: str) -> None:
    """It uses the network, so it comes before `connect`, outside the write lock."""
    import requests

    try:
        described = requests.get(address + WELL_KNOWN, timeout=TIMEOUT_SECONDS).json()
    except (requests.RequestException, ValueError):
        described = None
    if not isinstance(described, dict) or not all(map(described.get, ENDPOINTS)):
        raise Refused("No OpenID Connect provider answers at that address.", field="address")


@action(Right.SETTINGS)
def connect(*, name: str, address: str, client_id: str, secret: str, by: Actor, now: datetime) -> None:
    FULL.check_giver(by)  # Whoever chooses the provider can come in as anyone.
    settings = {"server_url": address, "oauth_pkce_enabled": True}
    details = {"name": name, "client_id": client_id, "secret": secret, "settings": settings}
    SocialApp.objects.update_or_create(provider="openid_connect", provider_id=ID, defaults=details)
    trail.record("Staff can now sign in with {provider}.", provider=name, by=by, at=now)


@action(Right.SETTINGS)
def disconnect(*, by: Actor, now: datetime) -> None:
    own = Account.objects.filter(person=by.person_id or 0).first()
    if own and not own.has_usable_password():
        raise Refused("You would have no way to sign in. Choose a password under Your account first.")
    if app := current():
        trail.record("Staff can no longer sign in with {provider}.", provider=app.name, by=by, at=now)
        app.delete()


def account_for(verified_email: str, now: datetime) -> Account | None:
    """Someone on the staff, or someone invited, who thereby joins."""
    email = verified_email.lower()
    if invitation := joining.waiting().filter(email=email).first():
        return joining.accept(invitation=invitation, password_hash=make_password(None), by=VISITOR, now=now)
    return Account.objects.filter(email=email, is_active=True).first()
