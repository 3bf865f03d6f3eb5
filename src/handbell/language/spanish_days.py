"""Spanish ways of naming a day, put into the English that `days` reads."""

import calendar
import re
import unicodedata

_WEEKDAY = "lunes|martes|miercoles|jueves|viernes|sabado|domingo"
_MONTH = "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
_NAMES = dict(
    zip(f"{_WEEKDAY}|{_MONTH}".split("|"), [*calendar.day_name, *calendar.month_name[1:]], strict=True)
)

# In order. "El próximo sábado" is the one that comes next, which English calls "this Saturday".
_PHRASES = [
    (r"pasado manana", "day after tomorrow"),
    (r"esta (?:manana|tarde|noche)|hoy", "today"),
    (r"(?:por|en|de) la manana", "morning"),
    (r"manana", "tomorrow"),
    (r"ayer", "yesterday"),
    (r"(?:el )?proximo fin de semana", "this weekend"),
    (r"(?:el |este |los )?fin(?:es)? de semana", "this weekend"),
    (r"(?:de )?(?:la )?(?:proxima semana|semana (?:proxima|que viene|que entra))", "next week"),
    (r"esta semana", "this week"),
    (r"(?:el )?(?:proximo mes|mes que (?:viene|entra))", "next month"),
    (r"este mes", "this month"),
    (rf"(?:el |este |los )?(?:proximo )?({_WEEKDAY})s?(?: que viene| proximo)?", r"\1"),
    (rf"(?:el )?(?:dia )?(\d\d?) de ({_MONTH})", r"\1 \2"),
    (
        rf"(?:el(?: dia)?|(?P<weekday>{_WEEKDAY})) (\d\d?)(?![\d:/]| ?[ap]m| (?:{_MONTH}|personas))",
        r"\g<weekday> the \2th",
    ),
    (rf"en ({_MONTH})", r"in \1"),
]


def in_english(text: str) -> str:
    """In lower case and without accents. Words that name no day are left as they are."""
    letters = unicodedata.normalize("NFKD", text.lower())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for spanish, english in _PHRASES:
        text = re.sub(rf"\b(?:{spanish})\b", english, text)
    return re.sub(rf"\b(?:{'|'.join(_NAMES)})\b", lambda found: _NAMES[found[0]].lower(), text)
