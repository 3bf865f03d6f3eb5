from dataclasses import asdict, fields
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from handbell.areas.desk.events import facts
from handbell.areas.desk.events.planning import Plan
from handbell.areas.desk.models import Event
from handbell.areas.desk.rules import events as rules
from handbell.core import clock
from handbell.core.times_form import TimesForm
from handbell.ui.forms import DayField, Form, LinesField

LONGEST_NOTE = 300


class EventForm(TimesForm):
    template_name = "desk/events/event_fields.html"

    title = forms.CharField(
        label="Name", max_length=100, help_text="What people will call it, such as Harvest Supper."
    )
    last_day = DayField(label="Last day", required=False, help_text="For an event of several days.")
    place = forms.CharField(max_length=200, required=False, help_text="With its address, for guests' maps.")
    parking = LinesField(
        rows=2, max_length=500, required=False, help_text="The desk says this when someone asks."
    )
    about = LinesField(label="About it", rows=4, required=False)
    capacity = forms.IntegerField(
        label="Places",
        min_value=1,
        max_value=rules.MOST_PLACES,
        required=False,
        help_text="Empty is no limit.",
    )
    largest_party = forms.IntegerField(
        min_value=1, max_value=rules.LARGEST_PARTY, initial=rules.USUAL_PARTY, help_text="For one RSVP."
    )
    rsvp_by = DayField(label="RSVP by", required=False, help_text="Otherwise, until it starts.")
    takes_rsvps = forms.BooleanField(label="Take RSVPs", required=False, initial=True)
    listed = forms.BooleanField(
        label="List it publicly",
        required=False,
        initial=True,
        help_text="Otherwise only people with its link can find it, and the desk tells nobody else of it.",
    )

    @classmethod
    def filled_from(cls, event: Event) -> dict[str, Any]:
        initial = asdict(Plan.of(event)) | cls.initial_times(event.starts_at, event.ends_at)
        several_days = event.ends_at - event.starts_at >= timedelta(hours=23)
        return initial | {"last_day": clock.day_of(event.ends_at) if several_days else None}

    def clean(self) -> None:
        if not self.cleaned_data.get("last_day"):
            super().clean()

    def plan(self) -> Plan:
        typed, (starts_at, ends_at) = self.cleaned_data, self.times()
        if typed["last_day"]:
            ends_at = clock.at(typed["last_day"], typed["ends_at"])
        values: dict[str, Any] = typed | {"starts_at": starts_at, "ends_at": ends_at}
        return Plan(**{field.name: values[field.name] for field in fields(Plan)})


class PartyField(forms.TypedChoiceField):
    def __init__(self, event: Event, *, at_least: int = 1) -> None:
        most = max(min(event.largest_party, event.capacity or event.largest_party), at_least)
        sizes = [(size, facts.party(size)) for size in range(1, most + 1)]
        super().__init__(label=_("How many people, including you?"), choices=sizes, coerce=int)


class RsvpForm(Form):
    name = forms.CharField(
        label=_("Your name"), max_length=120, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = forms.EmailField(
        label=_("Your email"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def __init__(self, data: Any, *, event: Event, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["size"] = PartyField(event)
        self.fields["note"] = LinesField(
            label=_("Anything we should know?"),
            help_text=_("Such as an allergy, or a need for step-free access."),
            rows=2,
            max_length=LONGEST_NOTE,
            required=False,
        )


class PartyForm(Form):
    def __init__(self, data: Any, *, event: Event, size: int) -> None:
        super().__init__(data, initial={"size": size})
        self.fields["size"] = PartyField(event, at_least=size)


class SizeForm(Form):
    size = forms.IntegerField(
        label="People in the party", min_value=1, max_value=rules.LARGEST_PARTY, initial=1
    )


class GuestForm(SizeForm):
    field_order = ["name", "size"]

    name = forms.CharField(max_length=120)
    email = forms.EmailField(
        max_length=254,
        required=False,
        help_text="They get a confirmation and a reminder. Give it only if they agree.",
    )
    phone = forms.CharField(
        max_length=40, required=False, help_text="For you to call. Handbell won't text it."
    )
    language = forms.ChoiceField(choices=settings.LANGUAGES)
    note = LinesField(rows=2, max_length=LONGEST_NOTE, required=False)


class MessageForm(Form):
    text = LinesField(label="Your message", rows=5)


class CancelForm(Form):
    reason = LinesField(
        label="What to tell the guests",
        rows=2,
        max_length=500,
        required=False,
        help_text="The public page shows it too.",
    )
