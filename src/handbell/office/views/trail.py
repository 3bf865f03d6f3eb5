from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from handbell.core import clock, discretion, sight, trail
from handbell.core.access import Actor
from handbell.core.fields import PersonField
from handbell.core.models import Entry, Mention
from handbell.core.web import actor_of, page_of
from handbell.ui.forms import DayField, Form


class FilterForm(Form):
    person = PersonField(label="About", required=False)
    words = forms.CharField(label="With the words", required=False, max_length=120)
    by = forms.ChoiceField(
        label="Done by", required=False, choices=[("", "Anyone"), *Entry.ActorKind.choices]
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    about = forms.CharField(required=False, max_length=60, widget=forms.HiddenInput)


def trail_page(request: HttpRequest) -> HttpResponse:
    form, reader = FilterForm(request.GET), actor_of(request)
    if not reader.coordinates:
        del form.fields["person"]
    found = _matching(form.cleaned_data, reader) if form.is_valid() else Entry.objects.none()
    return render(request, "office/trail.html", {"form": form, "page": page_of(found, request, size=30)})


def _matching(wanted: dict[str, Any], reader: Actor) -> QuerySet[Entry]:
    found = sight.entries(reader, trail.entries(about=wanted.get("person")))
    if wanted["about"]:
        found = found.filter(pk__in=Mention.objects.filter(record=wanted["about"]).values("entry"))
    if wanted["by"]:
        found = found.filter(actor_kind=wanted["by"])
    if wanted["since"]:
        found = found.filter(at__gte=clock.at(wanted["since"]))
    if wanted["until"]:
        found = found.filter(at__lt=clock.at(wanted["until"] + timedelta(days=1)))
    for word in wanted["words"].split()[:6]:
        found = _holding(found, word) if reader.coordinates else found.filter(discretion.holding(word))
    return found


def _holding(found: QuerySet[Entry], word: str) -> QuerySet[Entry]:
    anywhere = Q(template__icontains=word) | Q(shown__icontains=word) | Q(words__icontains=word)
    return found.alias(shown=Cast("values", TextField())).filter(anywhere)
