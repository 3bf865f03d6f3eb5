"""What happens when the provider sends someone back. django-allauth has checked the state and the tokens."""

from typing import Any, NoReturn

from allauth.account.utils import perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect

from handbell.core import clock
from handbell.office.staff import provider

TROUBLE = "Signing in that way didn't work. Try again, or use your password."


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        """The address is checked at every sign-in, and nothing of the provider's is kept."""
        email = next((each.email for each in sociallogin.email_addresses if each.verified), "")
        if not email:
            _turn_away(request, f"{sociallogin.provider.name} has not verified your email address.")
        account = provider.account_for(email, clock.now())
        if account is None:
            _turn_away(request, f"{email} is not on the staff. Ask a coordinator to invite that address.")
        onward = sociallogin.get_redirect_url(request)
        raise ImmediateHttpResponse(perform_login(request, account, redirect_url=onward))

    def on_authentication_error(self, request: HttpRequest, *args: Any, **details: Any) -> NoReturn:
        _turn_away(request, TROUBLE)


def _turn_away(request: HttpRequest, reason: str) -> NoReturn:
    messages.error(request, reason)
    raise ImmediateHttpResponse(redirect("account_login"))
