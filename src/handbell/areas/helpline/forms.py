from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from handbell.areas.helpline.models import Need
from handbell.areas.helpline.photos.flaws import MOST_BYTES, MOST_MEGABYTES
from handbell.areas.helpline.rules import LONGEST_WORDS
from handbell.core.fields import PersonField, WeekdaysField
from handbell.core.models import Skill
from handbell.ui.forms import Form, HourField, LinesField, TicksField


class PhotoField(forms.FileField):
    """It takes any file. One that is no picture is explained afterwards, so that it never holds up the words."""

    def __init__(self) -> None:
        super().__init__(
            label=_("Photo"),
            help_text=format_lazy(_("JPEG, PNG, HEIC or WebP, up to {most} MB."), most=MOST_MEGABYTES),
            required=False,
            allow_empty_file=True,
            widget=forms.FileInput(attrs={"accept": "image/*,.heic", "data-most-bytes": MOST_BYTES}),
        )


class SayForm(Form):
    words = LinesField(label=_("Your message"), max_length=LONGEST_WORDS)
    photo = PhotoField()

    nothing_said = _("Write a message, or add a photo.")

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.fields["words"].required = not (files and files.get("photo"))
        self.fields["words"].error_messages["required"] = self.nothing_said


class AskForm(SayForm):
    words = LinesField(label=_("What you need"), max_length=LONGEST_WORDS, rows=4)
    email = forms.EmailField(
        label=_("Your email"),
        help_text=_("Only if you want the answer by email too. Volunteers never see it."),
        required=False,
        max_length=254,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )

    nothing_said = _("Say what you need, or add a photo.")


class WriteForm(Form):
    words = LinesField(
        label=_("Your message"),
        max_length=LONGEST_WORDS,
        error_messages={"required": _("Write what you want to say.")},
    )


class LineForm(Form):
    on_call = PersonField(
        label="On call",
        required=False,
        help_text="They get whatever no volunteer can take, and emergencies at any hour. "
        "With nobody here, the helpline is closed.",
    )
    backup = PersonField(
        label="Backup", required=False, help_text="Asked when whoever is on call does not answer."
    )
    opens_at = HourField(label="On call from")
    closes_at = HourField(
        label="Until",
        help_text="At other times, people are told how long it may be. Equal times mean all day.",
    )
    weekdays = WeekdaysField(label="On these days", help_text="Tick none for every day.")
    skill = forms.ModelChoiceField(
        Skill.objects.all(),
        label="Every helper must hold",
        required=False,
        empty_label="Nothing more",
        help_text="Such as a background check. Whoever's has run out is not asked.",
    )
    model_sees = forms.BooleanField(
        label="Let the language model answer ordinary requests from their photos",
        required=False,
        help_text="It must be a model that sees. The photos are sent to its provider.",
    )


class HelperForm(Form):
    person = PersonField(label="Volunteer")
    languages = TicksField(label="Can write in", choices=settings.LANGUAGES, initial=["en"])
    needs = TicksField(label="Can help with", choices=Need.choices, initial=Need.values)
    trusted = forms.BooleanField(
        label="Trusted with sensitive requests",
        required=False,
        help_text="Medication, money and the like. They get one only when you hand it to them.",
    )
    at_night = forms.BooleanField(label="Has agreed to be asked in quiet hours", required=False)
