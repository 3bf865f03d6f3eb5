"""Opening hours: reading a day's hours as typed, and telling a question about them from any other."""

import re
from datetime import time
from itertools import pairwise

from handbell.areas.desk.rules.small_words import OURSELVES, unexplained
from handbell.language.hours import read_hours
from handbell.language.text import fold, phrases

Stretch = tuple[time, time]

_TIME = r"(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\.?)?|noon|midnight)"
_STRETCH = re.compile(rf"{_TIME} ?(?:-|–|—|to|until) ?{_TIME}")
_CUE = phrases("""
    open|opens|opening|close(?! to| by| for good)|clos(es|ed|ing)(?! for good)|hours|hrs
    abiert[oa]s?|abren?|abrir|abriran?|cierran?|cerrar|cerraran?|cerrad[oa]s?|horarios?|atienden
""")
_OF_THE_CLOCK = phrases("""
    times?|days?|late|early|until|till|til|next|usual|usually|normal|regular|business|operation|operating|currently
    moment|weekends?|weekdays?|week|back|up|before|after|around|noon
    horas?|hasta|desde|ahora|ahorita|mismo|momento|atencion|siguen|temprano
""")
_HOLIDAY = phrases("""
    christmas( eve)?|new year( s|s)?( eve)?|thanksgiving|easter|good friday|juneteenth|mlk|holidays?
    (labou?r|memorial|independence|veterans|presidents|boxing) day
    navidad|nochebuena|ano nuevo|accion de gracias|pascua|semana santa|festivos?|feriados?
""")
_NOW = phrases("now|currently|moment|still|yet|ahora|ahorita|momento|todavia|siguen|ya")


def stretches_in(typed: str) -> list[Stretch] | None:
    """Reads "9-12, 1pm to 4pm", "24 hours" or "closed". None if it can't be read, or overlaps itself."""
    typed = typed.strip().lower()
    if typed in ("", "closed"):
        return []
    if typed in ("24 hours", "all day"):
        return [(time.min, time.min)]
    found = [_stretch(part.strip()) for part in re.split(r"[,;&]|\band\b", typed) if part.strip()]
    day = sorted(stretch for stretch in found if stretch)
    apart = all(opens < closes <= again for (opens, closes), (again, _) in pairwise(day))
    return day if day and len(day) == len(found) and apart else None


def _stretch(typed: str) -> Stretch | None:
    hours = read_hours(typed) if _STRETCH.fullmatch(typed) else None
    opens = hours.likely_start() if hours else None
    return (opens, hours.end.after(opens)) if hours and hours.end and opens else None


def asks_about_hours(text: str, *, following: bool, names_a_day: bool, organization: str) -> bool:
    """Only our own: "When is the clothing closet open?" is not. After one such, "And Sunday?" is another."""
    rest, cues = _CUE.subn(" ", _HOLIDAY.sub(" ", fold(text)))
    leftover = unexplained(rest) - OURSELVES - set(fold(organization).split())
    asked = cues or (following and (names_a_day or holiday_in(text)))
    return bool(asked) and all(map(_OF_THE_CLOCK.fullmatch, leftover))


def holiday_in(text: str) -> str:
    found = _HOLIDAY.search(fold(text))
    return found[0] if found else ""


def asks_about_now(text: str) -> bool:
    return bool(_NOW.search(fold(text)))
