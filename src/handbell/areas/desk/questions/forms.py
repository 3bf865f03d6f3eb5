from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from handbell.areas.desk.models import SavedAnswer, Signpost
from handbell.areas.desk.models.questions import LONGEST_ANSWER, LONGEST_WORDING
from handbell.areas.desk.questions.saved import Draft
from handbell.ui.forms import DayField, Form, LinesField

DRAFT_FIELDS = ("question", "text", "spanish_question", "spanish_text", "ends_on")


class AnswerForm(Form):
    question = forms.CharField(
        max_length=LONGEST_WORDING, help_text="One wording is enough. The public sees it."
    )
    text = LinesField(
        label="Answer", rows=4, max_length=LONGEST_ANSWER, help_text="It is given word for word."
    )
    ends_on = DayField(label="Last day", required=False, help_text="After this day it is no longer given.")
    spanish_question = forms.CharField(
        label="Question in Spanish", required=False, max_length=LONGEST_WORDING
    )
    spanish_text = LinesField(
        label="Answer in Spanish",
        required=False,
        max_length=LONGEST_ANSWER,
        help_text="Without it, those who ask in Spanish get the answer above.",
    )
    wordings = LinesField(
        label="Other ways of asking",
        required=False,
        rows=4,
        max_length=32_000,
        help_text="One to a line. Those that you confirm are added here. The public never sees them.",
    )

    @staticmethod
    def filled_from(answer: SavedAnswer) -> dict[str, object]:
        wordings = "\n".join(answer.wordings.order_by("pk").values_list("text", flat=True))
        return {name: getattr(answer, name) for name in DRAFT_FIELDS} | {"wordings": wordings}

    def draft(self) -> Draft:
        return Draft(**{name: self.cleaned_data[name] for name in DRAFT_FIELDS})


class ReplyForm(Form):
    text = LinesField(label="Your reply", rows=4, max_length=LONGEST_ANSWER)
    question = forms.CharField(
        label="If you save it, save it under this question",
        required=False,
        max_length=LONGEST_WORDING,
        help_text="The public will see it, so leave out anything personal.",
    )
    ends_on = DayField(label="Last day of the saved answer", required=False)

    def draft(self) -> Draft:
        return Draft(**self.cleaned_data)


class EmailForm(Form):
    email = forms.EmailField(
        label=_("Or get the reply by email"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class SettingsForm(Form):
    emergency_wording = LinesField(
        required=False,
        max_length=500,
        help_text="Goes to anyone who may be in danger or distress, after the emergency number. Name a crisis line.",
    )
    spanish_emergency_wording = LinesField(
        label="Emergency wording in Spanish", required=False, max_length=500
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for wish, label in Signpost.Wish.choices:
            self.fields[wish] = forms.URLField(
                label=f"Your own page for {label.lower()}",
                required=False,
                max_length=200,
                assume_scheme="https",
            )
