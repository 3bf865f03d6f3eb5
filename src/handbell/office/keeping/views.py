from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from handbell.core import clock
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import organization
from handbell.core.web import acting, bound, form_page, outcome, public, refusals_on
from handbell.office.keeping import copies, nightly, restoring, shelves
from handbell.office.keeping.forms import PlaceForm, RestoreForm
from handbell.office.keeping.models import Backups, backups
from handbell.office.views.sign_in import console_path, require_console_link

PAGE = "settings-backups"
SWITCHES: dict[str, dict[str, object]] = {
    "on": {"nightly": True},
    "off": {"nightly": False},
    "here": {"place": Backups.Place.NOWHERE, "settings": {}},
}


def overview(request: HttpRequest) -> HttpResponse:
    plan = backups()
    kept = [
        {"name": each.name, "at": copies.made_at(each), "size": each.stat().st_size} for each in copies.here()
    ]
    context = {"plan": plan, "shelf": shelves.of(plan), "kept": kept, "folder": copies.folder()}
    return render(request, "keeping/backups.html", context)


def choose_place(request: HttpRequest, form_class: type[PlaceForm]) -> HttpResponse:
    form = bound(form_class, request)
    if form.is_valid():
        with refusals_on(form):
            _refuse_in_practice()
            nightly.try_out(shelves.KINDS[form.place](**form.cleaned_data))
            values = {"nightly": True, "place": form.place, "settings": form.cleaned_data}
            nightly.change(values=values, **acting(request))
            messages.success(request, "That works. Copies now go there.")
            return redirect(PAGE)
    return form_page(
        request, form, title=form.title, lead=form.lead, button="Try it and save", back=reverse(PAGE)
    )


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    if values := SWITCHES.get(request.POST.get("nightly", "")):
        with outcome(request, "Saved."):
            nightly.change(values=values, **acting(request))
    return redirect(PAGE)


@require_POST
def copy_now(request: HttpRequest) -> HttpResponse:
    with outcome(request, "A copy was made, and read back whole."):
        if organization().restored_from:
            raise Refused(
                "Resume this copy first, so that it can't replace the original's backups by mistake."
            )
        _refuse_in_practice()
        nightly.copy_now()
    return redirect(PAGE)


@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    with outcome(request):
        file = copies.to_take_away()
        nightly.note_download(**acting(request))
        return FileResponse(
            file, as_attachment=True, filename=copies.name_for(clock.day_of(clock.real_now()))
        )
    return redirect(PAGE)


@require_POST
def resume(request: HttpRequest) -> HttpResponse:
    with outcome(request, "Running again. Whatever went stale meanwhile is dropped."):
        restoring.resume(**acting(request))
    return redirect("today")


@public
def restore(request: HttpRequest, token: str) -> HttpResponse:
    if organization().is_set_up:  # First, since restoring changes the link, and a second click would be lost.
        return redirect("today")
    require_console_link(request, "set-up-restore")
    form = bound(RestoreForm, request, files=request.FILES or None)
    if form.is_valid():
        with refusals_on(form), form.chosen() as file:
            restoring.restore(file, by=Actor.program("The set-up page"))
            # Not as a message on the next page, whose cookie would be signed with the secret just replaced.
            return render(request, "keeping/restored.html")
    return render(request, "keeping/restore.html", {"form": form, "back": console_path("set-up")})


def _refuse_in_practice() -> None:
    if organization().practice:
        raise Refused("Practice mode sends no copy anywhere. You can download one.")
