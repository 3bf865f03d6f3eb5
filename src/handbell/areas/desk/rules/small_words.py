"""The words that change nothing in a question. Code answers only when every other word is accounted for."""

import re

from handbell.language.days import without_days
from handbell.language.spanish_days import in_english


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SMALL = word_set("""
    a about afternoon again all also am an and any anyway are as at be been by can could did do does even
    evening exactly folks for from get go going good got guys has have hello hey hi how i if in is it its
    just know let like me mean morning my nd need night now o'clock of oh ok on or our please pm question
    quick r rd really remind right s should so some somewhere sorry st still tell th thank thanks that the
    then there these they this to today ur us want was we were what whats when where whether which will with
    wonder wondering would yes yet you your
    al algo algun alguna aun buenas buenos como con cual cuales cuando de decir decirme del dia dias
    disculpe donde el en es esta estan estara estaran este favor gracias gustaria hay hola la las le lo los
    mi necesito noche noches nos o para podemos podria por puede pueden puedo que queremos queria quiero
    quisiera saber se ser sera si sii son su sus tarde tardes tengo tiene tienen todavia tu un una usted
    ustedes va van y ya yo , ?
""")
# What such an organization calls itself.
OURSELVES = word_set("""
    bank building center centre doors food front desk office pantry place banco alimentos centro comida
    despensa oficina puertas
""")


def unexplained(folded: str) -> set[str]:
    """What is left once days, numbers and small words are taken out."""
    rest = without_days(in_english(re.sub(r"(?<=\d) (?=(?:st|nd|rd|th)\b)|\b(?:so|very) much\b", "", folded)))
    return {word for word in rest.split() if word not in SMALL and not word[0].isdigit()}
