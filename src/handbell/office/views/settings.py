from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from handbell.core import accounts, policy
from handbell.core.models import Account, ApiToken
from handbell.core.web import acting, bound, outcome
from handbell.office.forms.settings import OrganizationForm


def organization_settings(request: HttpRequest) -> HttpResponse:
    form = bound(OrganizationForm, request)
    if form.is_valid():
        policy.change(values=form.cleaned_data, **acting(request))
        messages.success(request, "Saved.")
        return redirect("settings")
    return render(request, "office/settings.html", {"form": form})


def api_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        secret = accounts.new_token(account=cast(Account, request.user), **acting(request))
        messages.success(request, f"Copy this token now, as it is never shown again: {secret}")
        return redirect("settings-api")
    return render(
        request,
        "office/api_settings.html",
        {"tokens": ApiToken.objects.select_related("account__person").order_by("-pk")},
    )


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    with outcome(request, "That token no longer works."):
        accounts.revoke_token(token=get_object_or_404(ApiToken, pk=pk), **acting(request))
    return redirect("settings-api")
