"""What a scanner types. A case's GS1 label may hold its date and lot code too."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from handbell.areas.pantry.rules.categories import DateKind

LONGEST = 48
_BARCODE = re.compile(r"\d{8}|\]\w\d|\(01\)|https?://")
_DATES = {"17": DateKind.USE_BY, "15": DateKind.BEST_BEFORE}


@dataclass(frozen=True)
class Scan:
    code: str  # The same for a product's UPC and EAN.
    dated: date | None = None
    date_kind: str = ""
    lot_code: str = ""


def read(typed: str) -> Scan | None:
    """None if it is a name. A number that is no product code, such as a pantry's own, stands as it is."""
    typed = typed.strip()
    if not _BARCODE.match(typed):
        return None
    import biip
    from biip.gs1_messages import GS1Message

    if typed.startswith("("):
        with suppress(biip.ParseError):
            typed = GS1Message.parse_hri(typed).value
    found = biip.parse(typed)
    if found.gtin is None:
        return Scan(typed) if len(typed) <= LONGEST else None
    # A bare product code can pass for a label by chance.
    label = (found.gs1_digital_link_uri or found.gs1_message) if len(typed) > 14 else None
    parts = {part.ai.ai: part for part in label.element_strings} if label else {}
    dated, kind = next(((parts[ai].date, kind) for ai, kind in _DATES.items() if ai in parts), (None, ""))
    return Scan(found.gtin.as_gtin_14(), dated, kind, parts["10"].value if "10" in parts else "")
