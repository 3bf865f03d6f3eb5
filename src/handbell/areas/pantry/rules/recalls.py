"""Which lots a recall reaches."""

from collections.abc import Sequence
from datetime import date

from handbell.sheets.text import fold


def rules_out(
    codes: Sequence[str], span: tuple[date | None, date | None], code: str, dated: date | None
) -> bool:
    """Only what was read from the pack can clear a lot. One with no code or date stays under suspicion."""
    if (
        codes
        and fold(code)
        and not any(fold(each) in fold(code) or fold(code) in fold(each) for each in codes)
    ):
        return True
    first, last = span
    return dated is not None and not (first or date.min) <= dated <= (last or date.max)
