"""Choosing the OpenID Connect provider, and the trip to it and back."""

from typing import cast

from allauth.socialaccount.providers import registry
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from handbell.core.models import organization
from handbell.core.web import acting, bound, outcome, public, refusals_on
from handbell.office.staff import provider
from handbell.office.staff.forms import ProviderForm


def settings(request: HttpRequest) -> HttpResponse:
    app = provider.current()
    now_is = app and {"name": app.name, "address": app.settings["server_url"], "client_id": app.client_id}
    form = bound(ProviderForm, request, initial=now_is)
    if form.is_valid():
        with refusals_on(form):
            provider.check(form.cleaned_data["address"])
            provider.connect(**form.cleaned_data, **acting(request))
            messages.success(request, "It is on the sign-in page now. Passwords still work.")
            return redirect("staff")
    here = organization().public_url or request.build_absolute_uri("/").rstrip("/")
    way_back = here + reverse("openid_connect_callback", args=[provider.ID])
    return render(request, "staff/provider.html", {"form": form, "provider": app, "way_back": way_back})


@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    with outcome(request, "Staff now sign in with a password. Help back in anyone who has none."):
        provider.disconnect(**acting(request))
    return redirect("staff")


@public
@require_POST
def leave(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _travel("login", request, provider_id)


@public
def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _travel("callback", request, provider_id)


def _travel(view: str, request: HttpRequest, provider_id: str) -> HttpResponse:
    """Loaded here, and not as an installed app, so that no command pays for its imports."""
    from allauth.socialaccount.providers.openid_connect import views
    from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
    from requests import RequestException

    registry.register(OpenIDConnectProvider)
    try:
        return cast(HttpResponse, getattr(views, view)(request, provider_id))
    except RequestException:
        messages.error(request, "The sign-in provider can't be reached. Try again, or use your password.")
        return redirect("account_login")
