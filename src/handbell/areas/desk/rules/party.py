"""How many people a message speaks for, in English and Spanish."""

import re
from dataclasses import dataclass

from handbell.language.figures import in_digits
from handbell.language.text import fold, phrases

LONGEST_TEXT = 600

_SPANISH = ["uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once", "doce"]
_SPANISH_NUMBER = re.compile(rf"\b(?:{'|'.join(word for word in _SPANISH if word != 'once')})\b")
_N = (
    r"(?<![\d:/])(\d{1,3})"
    r"(?![\d:/]| (?:[ap]m|o'?clock|st|nd|rd|th|min\w*|hours?|horas?|years?|anos|days?|dias|weeks?|cars?|de la)\b)"
)
_HEADS = (
    r"(?:people|persons?|guests?|places?|seats?|spots?|tickets?|personas?|lugares|asientos|boletos|plazas)"
)
_SORTS = r"(?:adults?|kids|child|children|teens?|seniors?|friends?|adult[oa]s?|nin[oa]s?|hij[oa]s|amig[oa]s)"
_ONE_OTHER = (
    r"(?:my|our|an?|mi|una?) (?:wife|husband|partner|son|daughter|child|kid|baby|friend|guest|mom|mum|mother|dad"
    r"|father|sister|brother|neighbou?r|(?:girl|boy)friend|grand(?:son|daughter|ma|pa)"
    r"|espos[oa]|marido|pareja|hij[oa]|amig[oa]|mama|madre|papa|padre|herman[oa]|novi[oa]|vecin[oa])"
)
_SOME_OTHERS = r"(?:my|our|the|some|mis|l[oa]s) (?:kids|children|family|friends|parents|hij[oa]s|nin[oa]s|padres)|mi familia"

_TOTAL = re.compile(
    rf"\b(?:(?:party|group|family|grupo|familia) (?:of|de)|table for|there (?:will be|are)|we (?:are|will be)"
    rf"|make (?:it|that|us)|(?:change|update) (?:\w+ ){{0,3}}to|(?:down|up) to|somos|seremos|vamos|iremos)"
    rf" (?:now |only |just |solo )?{_N}(?! more| mas| {_SORTS})"
    rf"|{_N} (?:of us|in all|in total|total|en total|de nosotros)\b"
)
_COUNTED = re.compile(rf"{_N} (?:{_HEADS}|{_SORTS})\b|\b(?:for|para|rsvp|plus) {_N}|\b(?:and|y) {_N}(?= ,|$)")
_OTHER = re.compile(rf"\b{_ONE_OTHER}\b")
_UNCOUNTED = re.compile(rf"\b(?:{_SOME_OTHERS})\b")
_WRITER_TOO = phrases(
    r"(me|myself|i|yo|mi) (, |and |y |plus )|(me|myself|yo) (and|y|plus|,)|(and|y) (me|myself|i|yo)|plus|bring\w*|with|con|llev\w+|para mi y"
)
_ALONE = phrases(
    "(just|only) (me|myself)|by myself|on my own|solo yo|yo sol[oa]|(voy|ire) sol[oa]|solo para mi"
)
_BARE = re.compile(
    r"(?:(?:yes|ok|just|only|solo|sii?|,) )*(\d{1,3})(?: (?:,|please|thanks|now|gracias|por favor))*"
)

_MORE = re.compile(rf"{_N} (?:more|extra|mas)\b|\badd {_N}|\badd {_ONE_OTHER}")
_ABSENT = r"(?:(?:can|will|is|are) not (?:\w+ ){0,3}?(?:come|coming|make|attend|go|going)|dropped|no (?:pued|podr|v[ai]|ir|vendr)\w*)"
_FEWER = re.compile(rf"{_N} (?:fewer|less|menos)\b|{_N} (?:of us|de nosotros|{_HEADS}) {_ABSENT}")
_SOME_ABSENT = re.compile(
    rf"\b(?:{_ONE_OTHER}|{_SOME_OTHERS}|some of us) {_ABSENT}|\b(?:cancel\w*|release|give up) {_N}"
)
_CANCELS = re.compile(
    r"(?:^|, )(?:please |por favor |(?:can|could) you (?:please )?|(?:i|we) (?:need|have|want|would like) to |quiero )?"
    r"cancel(?:ar|en?|a)? (?:my|our|the|mi|nuestra) (?:rsvp|reservation|booking|reserva(?:cion)?)"
    r"(?: please| por favor)?(?: [,?]|$)"
)
_NOT_SETTLED = phrases(
    "maybe|might|may|perhaps|possibly|probably|if|or|not sure|quizas?|tal vez|a lo mejor|o"
)
_NEGATED = phrases("not|no|cancel\\w*|ningun\\w*|nadie")
_OF_THE_PARTY = phrases(
    r"make (it|that|us)|change|update|rsvp|instead|bring\w*|com(e|ing)|now|actually|cambi\w+|ahora|llev\w+"
)


def size_in(text: str, *, bare: bool = False) -> int | None:
    """The whole party, if the words settle it. `bare` says that they answer "How many?"."""
    said = _plain(text)
    if found := _TOTAL.search(said) or (bare and _BARE.fullmatch(said)):
        return _number(found)
    if _UNCOUNTED.search(said):
        return None
    others = len(_OTHER.findall(said))
    counted = sum(map(_number, _COUNTED.finditer(said)))
    if _WRITER_TOO.search(said) and (counted or others):
        return 1 + counted + others
    return counted or (1 if _ALONE.search(said) else None)


@dataclass(frozen=True)
class Resize:
    """A wish to change a party. Nought cancels it. Without a size, the guest has to be asked for one."""

    size: int | None


def resize_in(text: str, *, size: int) -> Resize | None:
    """What a guest's reply makes of their party of `size`, if it is about that at all."""
    said = _plain(text)
    if _CANCELS.search(said) and not _NOT_SETTLED.search(said):
        return Resize(0)
    wanted = _wanted(said, size)
    if wanted is None:
        return Resize(None) if size > 1 and _SOME_ABSENT.search(said) else None
    if wanted < 1:
        return None
    return Resize(None if _NOT_SETTLED.search(said) else wanted)


def _wanted(said: str, size: int) -> int | None:
    if found := _FEWER.search(said):
        return size - _number(found)
    if _NEGATED.search(said.rpartition(" , ")[2]) or ("?" in said and not _OF_THE_PARTY.search(said)):
        return None
    if found := _TOTAL.search(said) or _BARE.fullmatch(said):
        return _number(found)
    if found := _MORE.search(said):
        return size + _number(found)
    return 1 if _ALONE.search(said) else None


def without_party(folded: str) -> str:
    """The rest of a folded text, once whoever is coming is taken out."""
    rest = _digits(folded)
    for pattern in (_TOTAL, _COUNTED, _OTHER, _UNCOUNTED, _ALONE):
        rest = pattern.sub(" ", rest)
    return rest


def _plain(text: str) -> str:
    return _digits(fold(text[:LONGEST_TEXT].replace("+", " plus ")))


def _digits(folded: str) -> str:
    return _SPANISH_NUMBER.sub(lambda found: str(_SPANISH.index(found[0]) + 1), in_digits(folded))


def _number(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups()), 1))
