"""The usual containers, in the reader's language. Any other unit stands as it was typed."""

from decimal import Decimal

from django.utils.translation import pgettext_lazy

from handbell.areas.pantry.rules.units import Amount, figure

_NAMES = {
    "bag": (pgettext_lazy("unit", "bag"), pgettext_lazy("unit", "bags")),
    "bottle": (pgettext_lazy("unit", "bottle"), pgettext_lazy("unit", "bottles")),
    "box": (pgettext_lazy("unit", "box"), pgettext_lazy("unit", "boxes")),
    "can": (pgettext_lazy("unit", "can"), pgettext_lazy("unit", "cans")),
    "carton": (pgettext_lazy("unit", "carton"), pgettext_lazy("unit", "cartons")),
    "case": (pgettext_lazy("unit", "case"), pgettext_lazy("unit", "cases")),
    "crate": (pgettext_lazy("unit", "crate"), pgettext_lazy("unit", "crates")),
    "jar": (pgettext_lazy("unit", "jar"), pgettext_lazy("unit", "jars")),
    "pack": (pgettext_lazy("unit", "pack"), pgettext_lazy("unit", "packs")),
    "pallet": (pgettext_lazy("unit", "pallet"), pgettext_lazy("unit", "pallets")),
    "pair": (pgettext_lazy("unit", "pair"), pgettext_lazy("unit", "pairs")),
    "roll": (pgettext_lazy("unit", "roll"), pgettext_lazy("unit", "rolls")),
}


def spoken(number: Decimal, unit: str) -> str:
    return f"{figure(number)} {_NAMES[unit][number != 1]}" if unit in _NAMES else str(Amount(number, unit))
