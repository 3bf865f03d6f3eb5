from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms

from handbell.core.records.offers import Importer
from handbell.sheets import limits
from handbell.sheets.mapping import AS_NOTES, LEFT_OUT, Choices, Layout
from handbell.ui.forms import Form

_WAYS = {"": None, "yes": True, "no": False}


class UploadForm(Form):
    kind = forms.ChoiceField(label="What it holds")
    file = forms.FileField(
        label="Choose a file",
        required=False,
        allow_empty_file=True,
        help_text=f"Excel, OpenDocument or CSV, up to {limits.MAX_FILE_BYTES // 1_000_000} MB.",
    )
    pasted = forms.CharField(
        label="Or paste rows", required=False, strip=False, widget=forms.Textarea(attrs={"rows": 3})
    )

    def __init__(self, *args: Any, importers: Mapping[str, Importer], **options: Any) -> None:
        super().__init__(*args, **options)
        cast(forms.ChoiceField, self.fields["kind"]).choices = [
            (name, it.label) for name, it in importers.items()
        ]

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()]
        if all(given) or not any(given):
            self.add_error("file", f"Choose a file or paste rows{', but not both' * all(given)}.")

    def source(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name, file.read(limits.MAX_FILE_BYTES + 1)
        return "pasted rows", self.cleaned_data["pasted"].encode("utf-8-sig")


class CorrectionsForm(Form):
    """How a file is read: a choice for each of its columns, and a few for the whole."""

    vouched = forms.BooleanField(
        label="These people agreed to get email from us",
        required=False,
        help_text="Without this, Handbell won't write to them. It never covers texts, or anyone who opted out.",
    )
    keep_unknown = forms.BooleanField(label="Keep unknown columns as notes", required=False)
    heading_row = forms.IntegerField(
        label="Row of the headings", min_value=0, max_value=limits.MAX_ROWS, help_text="0 if there are none."
    )
    day_first = forms.ChoiceField(
        label="03/04 means",
        required=False,
        choices=[("", "Work it out"), ("yes", "3 April"), ("no", "March 4")],
    )
    decimal_comma = forms.ChoiceField(
        label="Decimals follow",
        required=False,
        choices=[("", "Work it out"), ("no", "A point: 1.5"), ("yes", "A comma: 1,5")],
    )

    def __init__(self, data: Any, *, layout: Layout, choices: Choices, vouched: bool) -> None:
        spelled = {way: word for word, way in _WAYS.items()}
        initial = {
            "vouched": vouched,
            "keep_unknown": choices.keep_unknown,
            "heading_row": layout.heading_row,
            "sheet": layout.sheet.name,
            "day_first": spelled[choices.day_first],
            "decimal_comma": spelled[choices.decimal_comma],
        }
        super().__init__(data, initial=initial)
        self.layout, self.choices = layout, choices
        if layout.other_sheets:
            sheets = [layout.sheet.name, *layout.other_sheets]
            self.fields["sheet"] = forms.ChoiceField(label="Sheet", choices=[(name, name) for name in sheets])
        uses = [(LEFT_OUT, "Leave it out"), *[(AS_NOTES, "Keep as a note")] * layout.kind.takes_notes]
        uses += [(column.key, column.label) for column in layout.kind.columns]
        for at, (heading, use) in enumerate(zip(layout.headings, layout.uses, strict=True)):
            field = forms.ChoiceField(label=heading, choices=uses, initial=use, help_text=layout.example(at))
            self.fields[f"column{at}"] = field

    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column")]

    def is_corrected(self) -> bool:
        return bool(set(self.changed_data) - {"vouched"})

    def corrected(self) -> Choices:
        """Only what was changed is kept, so that the rest is still worked out afresh for the next file."""
        typed, changed = self.cleaned_data, self.changed_data
        columns = {str(field.label): typed[field.name] for field in self.columns() if field.name in changed}
        choices = replace(
            self.choices,
            columns={**self.choices.columns, **columns},
            keep_unknown=typed["keep_unknown"],
            day_first=_WAYS[typed["day_first"]],
            decimal_comma=_WAYS[typed["decimal_comma"]],
        )
        if "sheet" in changed:
            return replace(choices, sheet=typed["sheet"], heading_row=None)
        if "heading_row" in changed:
            return replace(choices, sheet=self.layout.sheet.name or None, heading_row=typed["heading_row"])
        return choices
