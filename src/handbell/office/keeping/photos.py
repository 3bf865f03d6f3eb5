"""The helpline's photos must be gone in 30 days, and nobody can say when a copy will be. So copies leave them out."""

from contextlib import suppress

from django.core.exceptions import FieldDoesNotExist
from django.db.models import BinaryField, Case, Exists, F, Model, OuterRef, Value, When

FOLDER = "helpline/"


def is_one(file_name: str) -> bool:
    return file_name.startswith(FOLDER)


def blanked(model: type[Model], column: str) -> str | Case:
    """What to read in place of a column. Until a photo has been looked at, it is in the mail that brought it."""
    if (model._meta.label, column) == ("core.Arrival", "original"):
        with suppress(LookupError, FieldDoesNotExist):  # The data may be older than the helpline.
            waiting = model._meta.apps.get_model("helpline.Photo").objects.filter(arrival=OuterRef("pk"))
            return Case(When(Exists(waiting), then=Value(b"")), default=F(column), output_field=BinaryField())
    return column
