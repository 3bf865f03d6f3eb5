"""How django-allauth is fitted to Handbell."""

from typing import Any
from urllib.parse import unquote

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect

from handbell.core import clock, trail
from handbell.core.access import Actor
from handbell.core.locking import write_lock
from handbell.core.models import Account, organization
from handbell.ui import qr

NEWS = {
    "mfa/email/totp_activated": "{staff} turned on two-step sign-in.",
    "mfa/email/totp_deactivated": "{staff} turned off two-step sign-in.",
    "mfa/email/recovery_codes_generated": "{staff} made new recovery codes.",
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(self, *args: Any, **options: Any) -> None:
        """The page that follows says well enough that it worked."""

    def send_notification_mail(self, template_prefix: str, user: Account, *args: Any, **options: Any) -> None:
        """There may be no email, but there is always the trail."""
        if sentence := NEWS.get(template_prefix):
            with write_lock():
                trail.record(sentence, staff=user.person, by=Actor.of(user.person), at=clock.now())

    def is_reauthentication_required(self, *args: Any, **options: Any) -> bool:
        """Someone who joined through the provider has no password to be asked for."""
        return bool(self.get_reauthentication_methods(context.request.user))

    def respond_user_inactive(self, request: HttpRequest, user: Account) -> Any:
        messages.error(request, "You are no longer on the staff.")
        return redirect("account_login")


class TwoStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return organization().name

    def build_totp_svg(self, url: str) -> str:
        """allauth's own has no background, and so can't be scanned from a dark page."""
        return unquote(qr.as_image(url).partition(",")[2])
