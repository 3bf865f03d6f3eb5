"""Amounts as people write them: "12", "2 cases", "3 x 5 kg", "three 5 kg bags", "2 cases of 24"."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from handbell.areas.pantry.rules import units
from handbell.areas.pantry.rules.units import Amount
from handbell.language.figures import in_digits
from handbell.sheets.habits import Habits
from handbell.sheets.problems import BadValue
from handbell.sheets.text import plain
from handbell.sheets.values import numbers

LONGEST = 60
LONGEST_UNIT = 20

_NUMBER = r"[\d.,]*\d"
_UNIT = r"fl\.? ?oz\.?|fluid ounces?|[^\W\d]+\.?(?:\(s\))?|#"
_PLAIN = re.compile(rf"(?P<number>[+-]?(?:\d{{1,3}}(?:[ ']\d{{3}})+|{_NUMBER})) ?(?P<unit>{_UNIT})?")
_PACKED = re.compile(
    rf"(?P<packs>{_NUMBER})(?: ?(?:{_UNIT}) (?:of|de|x|@) | ?[x×*] ?| (?=[\d.,]+[ -]?[^\W\d]))"
    rf"(?P<number>{_NUMBER})[ -]?(?P<unit>{_UNIT})?(?: (?:{_UNIT}))?"
)
_FRACTION = re.compile(r"(?:(\d+) )?([13])/([24])\b")
_SIGNS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})


def read(text: str, habits: Habits) -> Amount:
    """Raises `BadValue`, whose words follow the text itself."""
    if len(text) > LONGEST:
        raise BadValue(_("is too long to be an amount."))
    text = "dozen".join(map(in_digits, plain(text.translate(_SIGNS)).split("dozen")))  # Here it is a unit.
    text = _FRACTION.sub(_as_decimal, text)
    found = _PLAIN.fullmatch(text) or _PACKED.fullmatch(text)
    if not found or len(found["unit"] or "") > LONGEST_UNIT:
        raise BadValue(_("is not an amount, such as 12, 2 cases or 3 x 5 kg."))
    packs = numbers.number(found.groupdict().get("packs", "1"), habits)
    number = packs * numbers.number(found["number"], habits)
    if abs(number) > units.MOST:
        raise BadValue(_("is too large. Was it a barcode?"))
    return Amount(number, units.named(found["unit"] or ""))


def _as_decimal(fraction: re.Match[str]) -> str:
    return str(int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3]))
