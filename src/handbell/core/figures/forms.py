from typing import Any

from django.utils.translation import gettext_lazy as _

from handbell.core.figures.periods import Period
from handbell.ui.forms import DayField, Form


class PeriodForm(Form):
    """Reads a query string, in which a missing day takes its default."""

    first_day = DayField(label=_("From"), required=False)
    last_day = DayField(label=_("To"), required=False)

    def __init__(self, query: Any, *, default: Period) -> None:
        typed = {name: value for name, value in query.items() if value}
        super().__init__(vars(default) | typed)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["last_day"] < self.cleaned_data["first_day"]:
            self.add_error("last_day", _("The last day can't come before the first."))

    def period(self) -> Period:
        return Period(self.cleaned_data["first_day"], self.cleaned_data["last_day"])
