"""Which event a message names. People say "the supper" for the Harvest Supper, or "la cena", or misspell it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from handbell.areas.desk.rules.small_words import OURSELVES, SMALL, word_set
from handbell.language.text import fold

_OCCASIONS = {
    "dinner": "supper banquet cena",
    "lunch": "luncheon almuerzo",
    "breakfast": "desayuno",
    "party": "fiesta",
    "fair": "feria",
    "workshop": "taller",
    "class": "classes clase clases",
    "concert": "concierto",
    "orientation": "orientacion",
    "meeting": "reunion junta",
    "barbecue": "bbq cookout parrillada",
    "walk": "caminata",
    "auction": "subasta",
    "fundraiser": "recaudacion",
    "clinic": "clinica",
}
_SAME = {word: occasion for occasion, others in _OCCASIONS.items() for word in others.split()}
# Alone, these are far more often said of the daily work than of an event that has them in its name.
_EVERYDAY = OURSELVES | word_set("""
    community day distribution donation drive family free help house kid meal open service volunteer
""")
_POINTERS = word_set("the this that your s next el la al del su este esta")
_DAILY_MEALS = word_set("breakfast lunch dinner")
_ANY_EVENT = word_set("event thing evento")
_QUALIFIER = re.compile(r" (?:in|at|on|for|with|of|de|del|en|para|con|,) .*")
_DISTANCE = re.compile(r"(?i)\b\d\d?k\b")
_PARKING = re.compile(r"\b(i|we|to|people|guests) park\b")
SHORTEST_MISSPELT = 6


@dataclass(frozen=True)
class Named:
    titles: frozenset[str]  # More than one when the words fit several equally.
    rest: str  # Folded, and without the name.


def named_in(text: str, titles: Collection[str], *, organization: str = "") -> Named:
    words = _PARKING.sub(r"\1 parking", _fold(text)).split()
    keys = {title: _keys(title) for title in titles}
    known = {key for each in keys.values() for key in each}
    said = [_nearest(_stem(word), known) for word in words]
    everyday = _EVERYDAY | set(_keys(organization))
    fits = {title: _fit(each, _head(title), said, everyday) for title, each in keys.items()}
    best = max(fits.values(), default=0)
    found = frozenset(title for title, fit in fits.items() if fit == best > 0)
    used = {key for title in found for key in keys[title]}
    return Named(found, " ".join(word for word, stem in zip(words, said, strict=True) if stem not in used))


def _fold(text: str) -> str:
    return fold(_DISTANCE.sub("run", text))


def _keys(title: str) -> list[str]:
    return [_stem(word) for word in _fold(title).split() if word not in SMALL and not word.isdigit()]


def _head(title: str) -> str:
    """What kind of thing it is: the picnic, of "Summer Picnic in the Park"."""
    return "".join(_keys(_QUALIFIER.sub("", _fold(title)))[-1:])


def _stem(word: str) -> str:
    singular = (
        word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" and word not in SMALL else word
    )
    return _SAME.get(word) or _SAME.get(singular, singular)


def _nearest(word: str, known: Collection[str]) -> str:
    if word in known or word in SMALL or len(word) < SHORTEST_MISSPELT:
        return word
    alike = [key for key in known if key[0] == word[0] and key[-1] == word[-1]]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.85)), word)


def _fit(keys: list[str], head: str, said: list[str], everyday: Collection[str]) -> float:
    """How many of a title's words were said, with a half for all of them. Nought if they don't make a name."""
    hits = {key for key in keys if key in said}
    if not hits:
        return 0
    if hits == set(keys):
        return len(hits) + 0.5
    telling = [key for key in hits if key not in everyday]
    return len(hits) if telling and (len(hits) > 1 or _stands_for_it(telling[0], head, said)) else 0


def _stands_for_it(key: str, head: str, said: list[str]) -> bool:
    """As in "the supper", "the harvest thing" or "When is orientation?". A bare "dinner" may be tonight's."""
    at = said.index(key)
    pointed_at = not _POINTERS.isdisjoint(said[max(at - 2, 0) : at])
    pointed_at |= key not in _DAILY_MEALS and (at == 0 or said[at - 1] in ("is", "for"))
    heads = key == head or key in _OCCASIONS or head in _EVERYDAY
    return (pointed_at and heads) or not _ANY_EVENT.isdisjoint(said[at + 1 : at + 2])
