"""The kinds of goods, and what follows from each."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Keeping(StrEnum):
    DRY = "dry"
    CHILLED = "chilled"
    FROZEN = "frozen"


class DateKind(StrEnum):
    USE_BY = "use_by"  # About safety: after this day it goes to nobody.
    BEST_BEFORE = "best_before"  # About quality.


KEEPINGS = {Keeping.DRY: _("Room temperature"), Keeping.CHILLED: _("Chilled"), Keeping.FROZEN: _("Frozen")}
DATE_KINDS = {DateKind.USE_BY: _("Use by"), DateKind.BEST_BEFORE: _("Best before")}


@dataclass(frozen=True)
class Category:
    label: "StrOrPromise"
    value_per_lb: Decimal  # Rough dollars, which serve only to tell a large lot from a small one.
    keeps: Keeping = Keeping.DRY
    food: bool = True
    known_safe: bool = True  # Handbell places nothing else by itself.
    date_kind: DateKind = DateKind.BEST_BEFORE  # What a date is taken for when nobody says.

    @property
    def needs_cold(self) -> bool:
        return self.keeps != Keeping.DRY


CATEGORIES = {
    "produce": Category(_("Fruit and vegetables"), Decimal("1.50")),
    "bakery": Category(_("Bread and baked goods"), Decimal("2.50")),
    "dairy": Category(_("Dairy"), Decimal("1.50"), Keeping.CHILLED, date_kind=DateKind.USE_BY),
    "eggs": Category(_("Eggs"), Decimal(2), Keeping.CHILLED, date_kind=DateKind.USE_BY),
    "meat": Category(_("Meat and fish"), Decimal(4), Keeping.CHILLED, date_kind=DateKind.USE_BY),
    "frozen": Category(_("Frozen food"), Decimal("2.50"), Keeping.FROZEN),
    "canned": Category(_("Cans and jars"), Decimal("1.50")),
    "dry": Category(_("Dry goods"), Decimal("1.50")),
    "snacks": Category(_("Snacks"), Decimal(3)),
    "drinks": Category(_("Drinks"), Decimal("0.75")),
    "baby_food": Category(_("Baby food"), Decimal(4), date_kind=DateKind.USE_BY),
    "prepared": Category(
        _("Prepared food"), Decimal(4), Keeping.CHILLED, known_safe=False, date_kind=DateKind.USE_BY
    ),
    "formula": Category(_("Infant formula"), Decimal(20), known_safe=False, date_kind=DateKind.USE_BY),
    "hygiene": Category(_("Toiletries and diapers"), Decimal(5), food=False),
    "household": Category(_("Household and school supplies"), Decimal(3), food=False),
    "clothing": Category(_("Clothing"), Decimal(5), food=False),
    "bedding": Category(_("Bedding and towels"), Decimal(4), food=False),
    "pet": Category(_("Pet supplies"), Decimal("1.50"), food=False),
    "relief": Category(_("Relief supplies"), Decimal(5), food=False),
    "other": Category(_("Other"), Decimal(2), food=False, known_safe=False, date_kind=DateKind.USE_BY),
}
LABELS = {key: category.label for key, category in CATEGORIES.items()}
FOOD = [key for key, category in CATEGORIES.items() if category.food]
