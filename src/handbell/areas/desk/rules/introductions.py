"""What someone says of themselves while making an RSVP."""

import re

from handbell.language.text import fold, phrases

_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_WORD = r"[^\W\d_][\w'’-]{0,30}"
_CAPITALS = r"[A-ZÀ-Ý][\w'’-]{1,30}"
_SAYS_NAME = re.compile(
    rf"(?i:\b(?:name is|name's|name:|me llamo|mi nombre es|a nombre de)) ({_WORD}(?: {_CAPITALS}){{0,3}})"
    rf"|(?i:\b(?:i am|i['’]m|this is|under|soy)) ({_CAPITALS}(?: {_CAPITALS}){{1,3}})"
)
_OPENING = re.compile(
    r"(?i)^(?:(?:ok|sure|yes|hi|it is|it['’]s|i am|i['’]?m|put it|under|my name is|me llamo|soy)\b[ ,]*)+"
)
_ONLY_NAME = re.compile(rf"{_WORD}\.?(?: {_WORD}\.?){{0,4}}")
_NO_NAME = phrases("""
    yes|sii|no|ok|thanks|thank you|gracias|please
    what|why|where|when|how|is|are|you|me|mine|not|parking
    i|we|my|our|need|want|help|sorry|hello|wait|necesito|quiero|tengo|ayuda|hola
""")
_CALLS_OFF = phrases(
    r"never ?mind|forget (it|that)|changed my mind|not now|^(no|cancel\w*|no ,? ?(thanks|thank you|gracias))$|olvidalo"
    r"|mejor no|(do not|no longer) want|can not (come|make it)"
)


def email_in(words: str) -> str:
    found = _EMAIL.search(words)
    return found[0].lower() if found else ""


def name_in(words: str, *, bare: bool = False) -> str:
    """`bare` says that the words answer "What name?"."""
    if bare and "?" not in words:
        line = _EMAIL.sub("", words).strip().partition("\n")[0]
        said = _OPENING.sub("", line).partition(",")[0].strip(" .!")
        if _ONLY_NAME.fullmatch(said) and not _NO_NAME.search(fold(said)):
            return said.title() if said.islower() else said
    found = _SAYS_NAME.search(words)
    return next(filter(None, found.groups())) if found else ""


def calls_it_off(words: str) -> bool:
    return bool(_CALLS_OFF.search(fold(words)))
