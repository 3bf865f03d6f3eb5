"""Words that are in no list. Where one stands decides whether it can be let by.

It may be other goods, or the state that they are in, and then a person must read it. Elsewhere it is most
likely the giver's own story, and passes if the sentence model finds nothing in it like a warning.
"""

import re
from collections.abc import Collection

from handbell.language.classifier import EXAMPLES, Classifier, Example, load_examples
from handbell.language.offers import lexicon
from handbell.language.offers.amounts import unit_named
from handbell.language.offers.parts import find_parts
from handbell.language.offers.spelling import spell

MOST_STRANGERS = 6
# How much more like a warning than a story a clause may be. Plain words can tell of a mishap as well as strange ones.
_MOST_DOUBT = 0.1
_CAUTION = 0.1


def _bare(clause: str) -> str:
    """Without its goods and amounts, which would drown out what is said of them, or what the rules have explained."""
    spelled = lexicon.harmless("idioms").sub("_", lexicon.harmless("assurances").sub("_", spell(clause)))
    words = [word for word in find_parts(spelled)[1] if word != "_"]
    kept = " ".join("#" if word[0].isdigit() or unit_named(word) else word for word in words)
    return re.sub(r"(# )+(of |de )?|#$", "", kept).replace("*", "them")


def _examples() -> list[Example]:
    examples = (Example(_bare(text), label) for text, label in load_examples(EXAMPLES / "offers"))
    return [example for example in examples if example.text]


_classifier = Classifier(_examples)


def unrecognised(rest: str, text: str, *, brands: Collection[str], strict: bool) -> list[str]:
    """`rest` is the spelled text, with "*" for each name of goods. `strict` is for goods that spoil."""
    rest = lexicon.harmless("idioms").sub("_", rest)
    branded = {
        word for run in re.findall(r"((?:\w+ ){1,3})\*", rest) for word in run.split() if word in brands
    }
    words = rest.split()
    strange = [word for word in words if not (lexicon.is_plain(word) or unit_named(word) or word in branded)]
    shape = " ".join(_shape(word, strange) for word in words)
    strange = list(dict.fromkeys(strange))
    if vague := lexicon.cue("vague").search(rest) or lexicon.cue("denial").search(rest):
        return [vague[0]]
    if strange and (len(strange) > (2 if strict else MOST_STRANGERS) or lexicon.cue("telling").search(shape)):
        return strange
    return _worrying(text, strange, caution=_CAUTION * strict)


def _shape(word: str, strange: Collection[str]) -> str:
    if word not in strange or word in ("not", "no", "nothing", "out", "fine"):
        return "unit" if unit_named(word) else word
    return "@ed" if re.search(r"(ed|[ai]d[oa]s?)$", word) else "@"


def _worrying(text: str, strange: list[str], *, caution: float) -> list[str]:
    """Without the sentence model, every strange word is."""
    for clause in filter(None, map(str.strip, re.split(r"[.!?;:\n]+(?!\d)|, | - | but | pero ", text))):
        bare = _bare(clause)
        here = [word for word in strange if word in bare.split()]
        if not here and len(bare.split()) < 3:
            continue
        scores = _classifier.scores(bare)
        if not scores:
            return strange
        if scores["risky"] - scores["routine"] + caution > _MOST_DOUBT:
            return here or [clause[:60]]
    return []
