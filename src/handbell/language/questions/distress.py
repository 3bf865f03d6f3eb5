"""Someone who is not coping. It is short of the danger that `concerns` knows, but no saved answer will do."""

from handbell.language.text import fold, phrases

_DISTRESS = phrases(r"""
    can not (cope|go on|take (it|this) any ?more|do this any ?more|stop crying)(?! (with the stairs|\w+day|the))
    (i|we) (am|are|feel|m feeling|am feeling) (\w+ )?(hopeless|desperate|worthless|unsafe|depressed|terrified)
    (at|reached) (my|a) breaking point|end of my (rope|tether)|(a|having a) (panic attack|breakdown)
    nobody (cares|would (miss|notice))|no one (cares|would (miss|notice))|given up on (life|everything)
    (scared|afraid|frightened) (of|for) (my|our) (life|lives|safety|husband|wife|partner|ex|boyfriend|dad|father)
    (scared|afraid|frightened) to go home
    (he|she|husband|wife|partner|boyfriend) (hits|hit|beats|abuses|hurts) (me|us|my)
    being abused|(have|has) not eaten (anything )?(in|for) (\w+ ){0,2}days
    (ya )?no (puedo|aguanto) mas|(estoy|me siento) (muy )?(desesperad|deprimid)[oa]|me (pega|golpea|maltrata)
    tengo miedo de (mi (esposo|marido|pareja)|(ir|volver) a (mi )?casa)|dias sin comer
""")


def in_distress(words: str) -> bool:
    return bool(_DISTRESS.search(fold(words)))
