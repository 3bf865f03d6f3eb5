"""django-allauth's pages for two-step sign-in, loaded on first use since their cryptography is heavy."""

from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string


def page(name: str) -> Callable[[HttpRequest], HttpResponse]:
    def view(request: HttpRequest) -> HttpResponse:
        return cast(HttpResponse, import_string(f"allauth.mfa.{name}")(request))

    return view
