"""The words that change nothing in a question. Code answers only when every other word is accounted for."""

import re

from handbell.language.days import without_days
from handbell.language.spanish_days import in_english

SMALL = frozenset(
    """
    a about again all also am an and any anyway are as ask at be been by can check could did do does even exactly
    folks for from get going good got guys has have hello hey hi how i if in is it its just know let like me mean much my need
    now of oh ok on or our please question quick really remind right s should so some sorry still tell thank thanks
    that the then there these they this to today us want was we were what whats when where whether which will with
    wonder wondering would yes yet you your morning afternoon evening night pm st nd rd th o'clock
    al algun alguna algo aun buenas buenos como con cual cuales cuando de decir decirme del dia dias disculpe donde el en es
    esta estan estaran estara este favor gracias gustaria hay hola la las le lo los mi necesito noche noches nos o para podria
    podemos por puede pueden puedo que queremos queria quiero quisiera saber se sera si sii son su sus tarde tardes tengo
    tiene tienen todavia tu un una usted ustedes va van y ya yo , ?
    """.split()
)
# What such an organization calls itself.
OURSELVES = frozenset(
    """
    bank building center centre doors food front desk office pantry place
    banco alimentos centro comida despensa oficina puertas
    """.split()
)


def unexplained(folded: str) -> set[str]:
    """What is left once days, numbers and small words are taken out."""
    rest = without_days(in_english(re.sub(r"(?<=\d) (?=(?:st|nd|rd|th)\b)", "", folded)))
    return {word for word in rest.split() if word not in SMALL and not word[0].isdigit()}
