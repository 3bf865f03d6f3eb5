from base64 import b64decode, b64encode
from typing import Any

from django import forms

from handbell.core.errors import Refused
from handbell.core.models import organization
from handbell.office.front import look
from handbell.ui import colours
from handbell.ui.forms import Form, LinesField


class LookForm(Form):
    name = forms.CharField(max_length=120)
    greeting = LinesField(required=False, max_length=400, help_text="A sentence or two on who you are.")
    spanish_greeting = LinesField(label="Greeting in Spanish", required=False, max_length=400)
    colour = forms.RegexField(
        r"^#[0-9a-fA-F]{6}\Z",
        widget=forms.ColorInput,
        error_messages={"invalid": "Give a colour such as #2c4a43."},
        help_text="For links and buttons. It is darkened or lightened as far as it takes to be read.",
    )
    logo = forms.FileField(
        required=False,
        help_text="A PNG, JPEG, WebP or GIF of under 5 MB.",
        widget=forms.FileInput(attrs={"accept": "image/*", "data-most-bytes": look.MOST_BYTES}),
    )
    no_logo = forms.BooleanField(label="Use no logo", required=False)
    # A browser forgets a chosen file, so the previewed one travels with the form until it is saved.
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, files: Any) -> None:
        org = organization()
        initial = vars(org) | {"colour": org.colour or colours.USUAL}
        super().__init__(data and data.copy(), files, initial=initial)
        self.png = look.logo()

    def clean(self) -> None:
        upload, previewed = self.cleaned_data.get("logo"), self.cleaned_data.get("previewed")
        try:
            if self.cleaned_data["no_logo"]:
                self.png = b""
            elif upload or previewed:
                self.png = look.redrawn(
                    upload.read(look.MOST_BYTES + 1) if upload else b64decode(previewed or "")
                )
                self.data["previewed"] = b64encode(self.png).decode()  # type: ignore[index]
        except Refused as refusal:
            self.add_error("logo", refusal.reason)
        except ValueError:
            self.add_error("logo", "Choose your logo again.")

    def values(self) -> dict[str, str]:
        """What would be saved, or else what stands now."""
        said = self.cleaned_data if self.is_valid() else self.initial
        colour = said["colour"].lower()
        words = {name: said[name] for name in ("name", "greeting", "spanish_greeting")}
        return words | {"colour": "" if colour == colours.USUAL else colour}
