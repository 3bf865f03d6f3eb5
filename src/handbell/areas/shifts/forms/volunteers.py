"""The forms of groups, check-in and hours."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from handbell.areas.shifts import rules
from handbell.areas.shifts.actions.hours import Work
from handbell.areas.shifts.models import Place, Program, Shift
from handbell.core.fields import PersonField
from handbell.core.figures.forms import PeriodForm
from handbell.core.times_form import TimesForm
from handbell.ui.forms import Form


class SizeForm(Form):
    """Only a group's contact is asked."""

    size = forms.IntegerField(
        label=_("How many of you, counting yourself?"), min_value=1, max_value=rules.MOST_SEATS
    )

    def __init__(self, data: Any, *, asked: bool, size: int = 1) -> None:
        super().__init__(data, initial={"size": size})
        if not asked:
            del self.fields["size"]

    def heads(self) -> int:
        return int(self.cleaned_data.get("size", self.initial["size"]))


class ArrivalForm(Form):
    name = forms.CharField(label=_("Full name"), max_length=120)
    email = forms.EmailField(
        label=_("Email"), required=False, max_length=254, help_text=_("Newcomers get a link to sign up.")
    )
    shift = forms.TypedChoiceField(
        label=_("Which shift?"), coerce=int, widget=forms.RadioSelect(attrs={"class": "ticks"})
    )

    def __init__(self, data: Any, *, shifts: Sequence[Shift], shared: bool = True, **options: Any) -> None:
        """A `shared` device must not offer one person's details to the next."""
        super().__init__(data, **options)
        self.shifts = {shift.pk: shift for shift in shifts}
        self.fields["shift"].choices = [(pk, str(shift)) for pk, shift in self.shifts.items()]  # type: ignore[attr-defined]
        if len(shifts) < 2:
            del self.fields["shift"]
        for name in ("name", "email"):
            self.fields[name].widget.attrs["autocomplete"] = "off" if shared else name

    def arrival(self) -> dict[str, Any]:
        shift = self.shifts[self.cleaned_data.get("shift") or next(iter(self.shifts))]
        return self.cleaned_data | {"shift": shift}


class DoorForm(Form):
    place = forms.ModelChoiceField(Place.objects.all(), empty_label=None)


class WorkForm(TimesForm):
    program = forms.CharField(max_length=60)
    note = forms.CharField(label="What was done", max_length=200, required=False)

    def work(self) -> Work:
        return Work(str(self.cleaned_data["program"]), *self.times(), self.cleaned_data["note"])


class RecordForm(WorkForm):
    person = PersonField(label="Name")
    program = forms.CharField(max_length=60, help_text="One of your programs, or a new one, such as Office.")

    field_order = ["person", "program"]


class ReportForm(WorkForm):
    program = forms.ModelChoiceField(Program.objects.all(), label=_("Which program?"), empty_label="")  # type: ignore[assignment]
    note = forms.CharField(label=_("What did you do?"), max_length=200)

    field_order = ["program", "note"]


class HoursForm(PeriodForm):
    program = forms.ModelChoiceField(Program.objects.all(), required=False, empty_label="All")
