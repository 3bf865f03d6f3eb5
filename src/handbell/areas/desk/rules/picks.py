"""A short reply to the desk's "Is it one of these?"."""

from handbell.language.text import fold, phrases

_POLITE = phrases(
    "please|thanks|thank you|the|number|option|one(?<!^one)|gracias|por favor|numero|opcion|el|la"
)
_ORDINALS = ("1 one first uno primer[oa]", "2 two second dos segund[oa]", "3 three third tres tercer[oa]")
_NUMBERS = [phrases(f"^({'|'.join(each.split())})$") for each in _ORDINALS]
_YES = phrases("^(yes|sii?|correct|that is it|exactly)$")
_NONE = phrases("^(0|no|none( of (these|those|them))?|neither|ningun[oa])$")
_PERSON = phrases("^(an? |una? )?(real )?(person|human|persona|humano)$")
_THANKS = phrases(r"""
    (many )?(thanks|thank you)( (so|very) much| a lot| again)?|(muchas |mil )?gracias|ok|great|perfect|perfecto|got it
    cool|awesome|cheers|(good)?bye|adios|see you( then| there)?|that (helps|is great)
""")


def number_in(words: str, offered: int) -> int | None:
    """The offer that they pick, counted from 1, or 0 for none of them."""
    said = _bare(words)
    if not offered:
        return None
    if _NONE.search(said):
        return 0
    if offered == 1 and _YES.search(said):
        return 1
    return next(
        (number for number, each in enumerate(_NUMBERS[:offered], start=1) if each.search(said)), None
    )


def wants_a_person(words: str) -> bool:
    return bool(_PERSON.search(_bare(words)))


def is_thanks(words: str) -> bool:
    rest, found = _THANKS.subn("", fold(words[:100]))
    return bool(found) and not rest.strip(", ")


def _bare(words: str) -> str:
    return " ".join(_POLITE.sub("", fold(words[:100])).replace(",", "").split())
