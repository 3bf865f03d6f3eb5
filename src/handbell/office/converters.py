from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that fits a database key, so that a longer one is a plain 404."""

    regex = "[0-9]{1,15}"


register_converter(IdConverter, "id")
