from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class IdConverter(IntConverter):
    """A number that fits a database key, so that a longer one is a plain 404."""

    regex = "[0-9]{1,15}"


class ColourConverter(StringConverter):
    regex = "[0-9a-f]{6}"


register_converter(IdConverter, "id")
register_converter(ColourConverter, "colour")
