from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from handbell.areas.donors.actions import donors
from handbell.areas.donors.civicrm import pulling
from handbell.areas.donors.forms import CiviForm, SettingsForm
from handbell.areas.donors.models import CiviSite, Stewardship
from handbell.core.web import acting, bound, outcome, refusals_on

_BUTTONS = {
    "pull": (pulling.pull_soon, "Pulling now. What came of it shows here."),
    "disconnect": (pulling.disconnect, "Disconnected. The gifts here stay."),
}


def stewardship(request: HttpRequest) -> HttpResponse:
    form = bound(SettingsForm, request, initial=model_to_dict(Stewardship.current()))
    if form.is_valid():
        donors.change_settings(values=form.cleaned_data, **acting(request))
        messages.success(request, "Saved. Drafts that are already waiting keep their words.")
        return redirect("donors-settings")
    return render(request, "donors/settings.html", {"form": form, "site": CiviSite.objects.first()})


def civicrm(request: HttpRequest) -> HttpResponse:
    if button := _BUTTONS.get(request.POST.get("do", "")):
        with outcome(request, button[1]):
            button[0](**acting(request))
        return redirect("donors-civicrm")
    site = CiviSite.objects.first()
    form = bound(CiviForm, request, initial={"url": site.url if site else ""})
    form.fields["api_secret"].required = site is None
    if form.is_valid():
        with refusals_on(form):
            pulling.connect(**form.cleaned_data, **acting(request))
            messages.success(request, "Saved. The first pull starts now, and what came of it shows here.")
            return redirect("donors-civicrm")
    return render(request, "donors/civicrm.html", {"form": form, "site": site})
