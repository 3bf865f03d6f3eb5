"""What a request asks for, and whether a message is one at all."""

import re
from functools import cache
from typing import Literal

from handbell.language.text import fold, phrases

Need = Literal["looking", "directions", "devices"]

_THIS = r"(this|these|that|it|esto|est[ea]s?|estos|eso|aqui)"
_SHORT = 12

_KEYWORD = r"^(eyes|helpline|ojos)"
_READING = rf"""
    read (me |out )?({_THIS}|the (text|label|sign|note|page))|what (does|do) {_THIS}( \w+)? say
    what (does|do) the (text|label|sign|note|page) say|what (is|s) (written|printed)
    que (dice|pone)|(leer|leerme|lee|leeme|lea|leame) ({_THIS}|la etiqueta|el texto)
"""
# A machine can read the words out, but can't pick out the ones that answer these.
_BEYOND_READING = (
    r"which|when|where|why|who|how|whether|if|and|colou?r|date|expir\w+|cual|cuando|donde|como|fecha|y"
)
_EYES = rf"""
    {_READING}
    (you|someone|somebody|anyone) (please )?(read|describe|identify) (me|my|the|a|an|some|what)|describe {_THIS}
    help (me )?(to )?(read|reading|identify)|pair of eyes|sighted (help|person|volunteer)
    read (\w+ ){{1,4}}(to|for) me
    what colou?r (is|are) ({_THIS}|my)|what (am i holding|(is|s) in front of me|(is|s) on my screen)
    what (is|s) in this (can|tin|box|jar|bottle|packet|photo|picture)
    (what|which) (\w+ of )?(pills?|medicine|medication)
    which side of the (street|road)|(do|does) (this|these) (\w+ )?(match|go with)
    de que color|(me|alguien) (\w+ ){{0,2}}(lea|leer|lee|describ\w+)|leeme|leerme|describeme|de que lado de la calle
"""
_SIGHT_LOSS = r"""
    (am|m|being) (\w+ )?(blind|visually impaired|partially sighted)|(have|with) (low|poor) vision|lost my (eye)?sight
    soy (cieg[oa]|invidente)|baja vision
"""
_ABOUT_US = r"""
    (do|are|will) you (deliver|open|have|offer|take|accept|provide|close)|your (hours|address|office|building|events?)
    volunteering|to volunteer|donat\w+|sign up|register|rsvp|shifts?|pantry|food (bank|box|parcel)s?|eligib\w+
    deliver(y|ies)
    ustedes|donar|donacion|despensa|horario|turno|voluntariado
"""
_QUESTION = r"""
    what|which|where|who|how (long|do|does)|is|are|does|do|read|describe|identify|tell me|can (you|someone|somebody)
    (de )?que|cual|donde|como|es|son|esta|puedes?|leeme|dime
"""
_MANNERS = r"hi|hello|hola|please|thanks|thank you|gracias|por favor|eyes(?= ,| what)|ojos"
_DIRECTIONS = (
    r"bus|train|platform|street|road|entrance|get (to|from)|way to|autobus|parada|calle|entrada|llegar"
)
_DEVICES = r"""
    computer|laptop|i?phone|ipad|printer|router|wifi|bluetooth|voiceover|talkback|jaws|nvda|screen reader|app|zoom
    computadora|ordenador|telefono|celular|impresora
"""
_SPANISH = r"que|cual|donde|esto|esta|este|es|el|la|de|mi|por favor|hola|puedes?|necesito|ayuda|estoy|tengo|dice|y|ojos"
_ENGLISH = r"what|which|where|this|is|the|of|my|please|can|you|i|help|it|and"
_A_PERSON = r"^(ask )?(a |una )?(real )?(person|persona|human|humano)( ,)?( please| por favor)?$"
_FINISHED = r"^(all )?(done|finished|listo|terminado)$"

_pattern = cache(phrases)


def _has(lines: str, folded: str) -> bool:
    return _pattern(lines).search(folded) is not None


def asks_for_eyes(words: str, *, with_photo: bool = False) -> bool:
    """Whether a message is a request for help to see, rather than a question about the organization."""
    folded = fold(words)
    if _has(_KEYWORD, folded):
        return True
    if _has(_ABOUT_US, folded):
        return False
    points = not folded or (_has(_QUESTION, folded) and len(words.split()) <= _SHORT)
    return _has(_EYES, folded) or _has(_SIGHT_LOSS, folded) or (with_photo and points)


def is_short_question(words: str) -> bool:
    """Whether it is one question and nothing more, since trouble comes in the statements around one."""
    folded = _pattern(_MANNERS).sub("", fold(words)).strip(" ,?")
    return bool(_pattern(_QUESTION).match(folded)) and "?" not in folded and len(folded.split()) <= _SHORT


def asks_only_for_reading(words: str) -> bool:
    """Whether all the text in the photo, read out, would be the whole answer."""
    folded = fold(words)
    return _has(_READING, folded) and not _has(_BEYOND_READING, folded) and len(words.split()) <= _SHORT


def need_in(words: str) -> Need:
    folded = fold(words)
    if _has(_DIRECTIONS, folded):
        return "directions"
    return "devices" if _has(_DEVICES, folded) else "looking"


def language_of(words: str, *, otherwise: str) -> str:
    folded = fold(words)
    spanish, english = (len(re.findall(_pattern(common), folded)) for common in (_SPANISH, _ENGLISH))
    return otherwise if spanish == english else "es" if spanish > english else "en"


def asks_for_a_person(words: str) -> bool:
    return _has(_A_PERSON, fold(words))


def says_finished(words: str) -> bool:
    return _has(_FINISHED, fold(words))
