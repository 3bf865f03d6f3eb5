"""The page on which messages are reworded, with a preview in each language."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation

from handbell.core import clock, phrases, registry
from handbell.core.letters import Letter
from handbell.core.models import Person
from handbell.core.outlines import Sample
from handbell.core.web import acting, bound
from handbell.ui.forms import Form, LinesField

LONGEST = 600


class WordingForm(Form):
    def __init__(self, data: Any, *, phrase: phrases.Phrase) -> None:
        super().__init__(data, initial=phrase.own)
        for code, name in settings.LANGUAGES:
            with translation.override(code):
                usual = f"Leave it empty for: “{phrase.usual}”"
            self.fields[code] = LinesField(label=name, required=False, max_length=LONGEST, help_text=usual)
            self.fields[code].widget.attrs["lang"] = code

    def clean(self) -> None:
        for code, text in list(self.cleaned_data.items()):
            if any(mark in text for mark in ("{", "%(", "*|", "<<")):
                self.add_error(
                    code, "Nothing is filled in here. Handbell adds the name, day and place itself."
                )


def wording_settings(request: HttpRequest, name: str = "") -> HttpResponse:
    samples = {each.phrase.name: each for area in registry.areas() for each in area.outline.samples}
    sample = samples.get(name or next(iter(samples)))
    if sample is None:
        raise Http404
    form = bound(WordingForm, request, phrase=sample.phrase)
    if form.is_valid() and "preview" not in request.POST:
        phrases.reword(phrase=sample.phrase, texts=form.cleaned_data, **acting(request))
        messages.success(request, "Saved. Emails that are written from now on say this.")
        return redirect(request.path)
    texts = form.cleaned_data if form.is_valid() else sample.phrase.own
    context = {
        "form": form,
        "phrase": sample.phrase,
        "phrases": [each.phrase for each in samples.values()],
        "letters": {code: _preview(sample, code, texts.get(code, "")) for code, _ in settings.LANGUAGES},
    }
    return render(request, "office/wording.html", context)


def _preview(sample: Sample, language: str, text: str) -> Letter:
    letter = sample.write(Person(pk=0, name="Ana Sample", language=language), clock.now())
    with translation.override(language):
        saved, draft = str(sample.phrase), text or str(sample.phrase.usual)
    paragraphs = [draft if each == saved else each for each in letter.paragraphs]
    return replace(letter, paragraphs=paragraphs, path="", calendar="")
