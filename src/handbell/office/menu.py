"""The frame around every page."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from handbell.core import clock, decisions, registry
from handbell.core.access import Right
from handbell.core.models import organization
from handbell.core.web import actor_of
from handbell.office.staff.permissions import may_open

SHARED_PAGES = [
    ("People", "people"),
    ("Messages", "messages"),
    ("Trail", "trail"),
    ("Spreadsheets", "spreadsheets"),
    ("Automation", "automation"),
    ("Settings", "settings"),
]


@dataclass
class Item:
    label: str
    url: str
    current: bool = False
    count: int = 0


def frame(request: HttpRequest) -> dict[str, Any]:
    """Functions, so that a page pays only for what it shows."""
    return {
        "org": organization,
        "now": clock.now,
        "menu": lambda: _main_menu(request),
        "settings_menu": lambda: _settings_menu(request),
    }


def _main_menu(request: HttpRequest) -> list[Item]:
    path, reader = request.path, actor_of(request)
    today = Item("Today", reverse("today"), path == reverse("today"), decisions.open_to(reader).count())
    others = _items([*(page for area in registry.areas() for page in area.menu), *SHARED_PAGES], request)
    return [today, *others] if reader.may(Right.SHIFTS) else others


def _settings_menu(request: HttpRequest) -> list[Item]:
    pages = [
        ("Organization", "settings"),
        *(page for area in registry.areas() for page in area.settings_menu),
    ]
    return _items(pages, request)


def _items(pages: Iterable[tuple[str, str]], request: HttpRequest) -> list[Item]:
    reader = actor_of(request)
    items = [Item(label, reverse(name)) for label, name in pages if may_open(reader, name)]
    if within := [item for item in items if request.path.startswith(item.url)]:
        max(within, key=lambda item: len(item.url)).current = True
    return items
