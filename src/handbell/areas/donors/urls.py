from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from handbell.areas.donors.views import donors, gifts, letters, papers, settings
from handbell.core.access import Right
from handbell.core.errors import Forbidden
from handbell.core.web import acting


def _page(route: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
    """Even reading about gifts takes the right."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not acting(request)["by"].may(Right.DONORS):
            raise Forbidden(f"You may not {Right.DONORS.value}.")
        return view(request, **arguments)

    return path(route, checked, name=name)


urlpatterns = [
    _page("donors", donors.donor_list, "donors"),
    _page("donors/<id:pk>", donors.donor_page, "donor"),
    _page("donors/<id:pk>/details", donors.describe, "donor-details"),
    _page("donors/<id:pk>/draft", letters.draft, "donor-draft"),
    _page("donors/<id:pk>/statement/<id:year>", papers.statement, "donor-statement"),
    _page("donors/statements/<id:year>", papers.statements, "donor-statements"),
    _page("donors/gifts", gifts.gift_list, "gifts"),
    _page("donors/gifts/new", gifts.enter, "gift-new"),
    _page("donors/gifts/<id:pk>", gifts.gift_page, "gift"),
    _page("donors/gifts/<id:pk>/edit", gifts.correct, "gift-edit"),
    _page("donors/gifts/<id:pk>/refund", gifts.refund, "gift-refund"),
    _page("donors/gifts/<id:pk>/count", gifts.count, "gift-count"),
    _page("donors/gifts/<id:pk>/receipt", papers.receipt, "gift-receipt"),
    _page("donors/letters", letters.letter_list, "donor-letters"),
    _page("donors/letters/<id:pk>", letters.letter_page, "donor-letter"),
    _page("donors/letters/<id:pk>/settle", letters.settle, "donor-letter-settle"),
    _page("donors/letters/<id:pk>/print", papers.letter, "donor-letter-print"),
    _page("settings/donors", settings.stewardship, "donors-settings"),
    _page("settings/donors/civicrm", settings.civicrm, "donors-civicrm"),
]
