"""What a message asks about an event, once the event's name is taken out of it."""

from dataclasses import dataclass
from enum import StrEnum

from handbell.areas.desk.rules.party import without_party
from handbell.areas.desk.rules.small_words import unexplained, word_set
from handbell.language.text import phrases


class Aspect(StrEnum):
    ABOUT = "about"
    WHEN = "when"
    WHERE = "where"
    PARKING = "parking"
    PLACES = "places"
    RSVP = "rsvp"  # They want to come.
    CHANGE = "change"  # They have an RSVP, and want to change or cancel it.


_PLACE = (
    r"(places?|spots?|seats?|(?<!\ba )room|spaces?|tickets?"
    r"|lugar(es)?|cupos?|espacios?|asientos?|boletos?|plazas?)"
)
_LEFT = r"(there|left|available|remaining|open|quedan|disponibles?|libres?)"
_TO_BOOK = r"(rsvp|register|sign up|reserve|book|reservar|registrar(me|se)|inscribir(me|se)|confirmar)"
_BOOKING = rf"(rsvp|reservation|booking|registration|reserva(cion)?|inscripcion|{_PLACE})"
_WHERE_TO = r"((where|donde) (\w+ ){0,5})"
_CAR = r"(the|my|our|el|mi) (car|carro|coche)"

_CHANGE = phrases(rf"(cancel|change|update|cancelar|cambiar) (my|our|an?|mi|nuestra|la) {_BOOKING}")
_PARKING = phrases(rf"""
    {_WHERE_TO}?(parking( lot)?|car park|estacion\w+|aparc\w+|parque(o|ar|amos))( {_CAR})?
    {_WHERE_TO}?(leave|put|dejo|dejar) {_CAR}
""")
_PLACES = phrases(rf"""
    (how|where) (do|can) (i|we) {_TO_BOOK}|(need|have|too late) to {_TO_BOOK}|rsvps? (needed|required|deadline)
    (when|by when) (\w+ ){{0,5}}{_TO_BOOK}( by)?
    (hay que|tengo que|necesito|es necesario|como( puedo)?) {_TO_BOOK}|como me (registro|inscribo|apunto)
    (how many|cuant[oa]s|any|still|is there|are there|have|hay|quedan?) (\w+ )?{_PLACE}( (are |is )?{_LEFT})*
    {_PLACE} {_LEFT}|full|sold out|fully booked|wait(ing)? ?list|llen[oa]|agotad[oa]s?|lista de espera
""")
_RSVP = phrases(rf"""
    ({_TO_BOOK}|save|hold|reservo|guarde?a?n?(me|nos))( (me|us|a|un|some))*( {_PLACE})?
    (sign|put|count) (me|us) (up|down|in)|(make|hacer) (a|an|una) {_BOOKING}
    (like|love|want|plan|planning|hoping|going) to (come|attend|go|join)|(can|could|may) (i|we) (come|attend|join)
    will (come|attend|be (there|coming|attending))|(am|are) (coming|attending)
    (quiero|queremos|quisiera|gustaria|puedo|podemos) (ir|asistir|venir)
    (apunt|anot|inscrib|registr)\w+(me|nos)|me apunto
""")
_WHEN = phrases(r"""
    when|what (time|day|date)|times?|dates?|start(s|ing)?(?! (an?|my|our) )|begins?|ends?|finish(es)?|how long|last
    wraps? up|be over
    still (on|happening)|going ahead|cancell?ed
    cuando|horas?|horario|fecha|que dia|empieza|comienza|termina|acaba|dura|sigue en pie
""")
_WHERE = phrases("where|address|location|located|venue|directions|donde|direccion|ubicacion|en que lugar")
_ABOUT = phrases(
    "(tell me|hear|know|saber) (more|mas|about)|details?|info|information|informacion|detalles|se trata"
)

# In order. Each takes its words away, so "where do I park" is not also a question of where.
_CUES = {
    Aspect.CHANGE: _CHANGE,
    Aspect.PARKING: _PARKING,
    Aspect.PLACES: _PLACES,
    Aspect.RSVP: _RSVP,
    Aspect.WHEN: _WHEN,
    Aspect.WHERE: _WHERE,
    Aspect.ABOUT: _ABOUT,
}
_EVENT = phrases("(the|this|that|your|s|next|el|al|del|este|su|proximo) (event|evento)")
_LISTING = phrases(r"""
    (upcoming |proximos |special |other |otros )?(events|eventos|actividades)( (planned|scheduled|proximamente))?
    (an|any|algun|un) (event|evento)|(what is|what s|whats|anything) (on|happening|going on|coming up)
""")
_IDLE = phrases("""
    event|thing|held|being|take place|taking place|happening|next|coming up|soon|people|more
    evento|queda|sobre|proxim[oa]
""")
_ABOUT_US = phrases(
    "are you|you are|your (address|location|hours|office|building)|estan|ustedes|su (direccion|horario)"
)
_BESIDE_A_BARE_NAME = word_set("what is s about and y que es hi hello hola the this your el la please , ?")
_OUTRIGHT = phrases("rsvp|rsvps")


@dataclass(frozen=True)
class Asked:
    aspects: tuple[Aspect, ...]
    understood: bool  # No word is left over, as "dog" is in "Can I bring my dog?".
    says_event: bool  # It speaks of "the event", or of an RSVP.
    wants_list: bool
    about_us: bool  # "Where are you?" is about the organization, whatever came before.


def read(rest: str) -> Asked:
    says_event, about_us = bool(_EVENT.search(rest) or _OUTRIGHT.search(rest)), bool(_ABOUT_US.search(rest))
    rest, lists = _LISTING.subn(" ", rest)
    rest, aspects = _EVENT.sub(" ", rest), []
    for aspect, cue in _CUES.items():
        rest, found = cue.subn(" ", " ".join(rest.split()))
        if found:
            aspects.append(aspect)
    rest = without_party(rest) if {Aspect.RSVP, Aspect.PLACES} & set(aspects) else rest
    leftover = unexplained(_IDLE.sub(" ", rest))
    if not {"not", "no", "cancel"}.isdisjoint(leftover):
        aspects = [aspect for aspect in aspects if aspect != Aspect.RSVP]
    if not aspects and set(rest.split()) <= _BESIDE_A_BARE_NAME:
        aspects = [Aspect.ABOUT]
    in_order = tuple(aspect for aspect in Aspect if aspect in aspects)
    return Asked(in_order, not leftover, says_event, bool(lists), about_us)
