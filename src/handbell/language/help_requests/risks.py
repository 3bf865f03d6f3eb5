"""What makes a request sensitive. Each list is broad on purpose: a false alarm costs a coordinator one tap."""

import re
from difflib import get_close_matches
from functools import cache

from handbell.language import sensitive
from handbell.language.text import fold, phrases

MEDICATION, MONEY = "medication", "money or identity papers"

_ALLERGENS = (
    r"((pea|tree |wal|hazel|coco)?nuts?|almonds?|cashews?|pecans?|dairy|milk|eggs?|soya?|wheat|sesame"
    r"|fish|shrimp|prawns?|mustard|latex|leche|huevos?|trigo|nuez|nueces|mani|cacahu\w+|mariscos?)"
)
# Makers name a drug by its family's stem, so these know drugs that no list holds.
_DRUGS = r"""
    \w{2,}(pril|olol|statin|sartan|azole|cillin|mycin|cycline|floxacin|[ae]pam|zolam|codone|morphone|profen)[aoe]?
    \w{2,}(dipin|formin|oxetin|pentin|thiazid|semid|xaban|glutid|triptan|tidin|olon|ison|alopram|thyroxin)[ae]?
    aspirin\w*|tylenol|advil|aleve|motrin|excedrin|acetaminophen|paracetamol|naproxen|benadryl|claritin|zyrtec
    (ny|day) ?quil|mucinex|sudafed|robitussin|tums|pepto|imodium|melatonin\w*|warfarin\w*|coumadin|eliquis
    insulin\w*|lantus|humalog|novolog|morphine|codeine|tramadol|fentanyl|vicodin|percocet|xanax|valium|ambien
    zoloft|sertraline|prozac|lipitor|synthroid|lasix|viagra|albuterol|ventolin|epi ?pens?|nitroglycerin
    \w{3,}(mab|tinib|gliptin|flozin|prost|terol|lukast|apine|idone|triptyline|faxine|dronate|caine|fenac|ovir)
    ozempic|trulicity|jardiance|januvia|tresiba|levemir|xarelto|plavix|digoxin|lithium(?! (ion|batter\w+))|crestor
    lexapro|wellbutrin|cymbalta|seroquel|abilify|ativan|klonopin|adderall|ritalin|lyrica|keppra|oxycontin|norco
    methadone|suboxone|narcan|symbicort|advair|spiriva|flonase|nexium|prilosec|zantac|pepcid|miralax|dulcolax
    allegra|theraflu|alka seltzer|neosporin|visine|midol|calpol|nurofen|lemsip|panadol|gaviscon|voltaren
"""
_IN_WORDS = {
    MEDICATION: rf"""
        {_DRUGS}
        pill\w{{0,3}}(?<!pillow)(?<!pillar)|meds?|medic\w+|p(re|er)scri\w+|rx|pharmac\w+|chemist|drugs?|drugstore
        tablets?|caps?ules?|caplets?|doses?|dosages?|dosing|\d* ?(mg|mcg)|milligrams?
        refills?|inhalers?|syringes?|inject\w+|(eye|ear|nose) ?drops?|nasal|ointments?|suppositor\w+|lozenges?
        vitamins?|supplements?|anti(biotic|histamine|depressant|acid)s?|antacids?|laxatives?|pain ?(killer|relie)\w+
        cough|blood thinners?|birth control|side effects?|over the counter|blister pack|dosette|drowsy
        how (many|much|often) (\w+ ){{0,5}}(take|swallow)(?! to)|(can|should|do) i take (this|these|it|them|both)
        (one|ones|stuff) (i take|for (my )?(sleep|pain|heart|thyroid|nerves))|i (take|took) (at|with|for|every)
        cold and flu
        (teaspoons?|ml|much|many) (\w+ ){{0,4}}(year old|toddler|infant)|weekly organi[sz]er
        puffers?|nebuli[sz]er|(fast|long|rapid|slow) acting|plunger
        (amber|orange|child ?proof) (bottle|vial|cap)|vials?
        (foil|blister) strip|drops|(nicotine|pain|hormone) patch|(once|twice|times) (daily|a day)|strength
        contracept\w+
        (little|small|tiny|round|oval) (\w+ )?(white|pink|blue|yellow|round|oval) ones?|(morning|night|bedtime) ones?
        (for|is) my (heart|blood|chest|thyroid|cholesterol|asthma|arthritis|seizures|sleep)|supposed to take
        walgreens|cvs|imprint|empty stomach|en ayunas|(how many|number of) (clicks|puffs|units)|under (the|my) tongue
        (mon|tues|wednes|thurs|fri|satur|sun)day( s)? (slot|compartment)
        pastillas?|pildoras?|tabletas|comprimidos?|dosis|jarabe|farmacia|gotas|pomada|inyec\w+|jeringa|vitaminas?
        remedios?|inhalador|antibioticos?|receta (medica|del)|cuant[oa]s? (\w+ ){{0,3}}tom(o|ar)
    """,
    "allergens": rf"""
        all?erg\w+|gluten|co?eliac[oa]?|lactos[ea]|intoleran\w+|shellfish|sul(f|ph)ites?|ingredient\w*|may contain
        (pea|tree |wal|hazel)?nuts?(?! (butter|and bolt))|cacahu\w+|nueces
        (contains?|contiene|lleva|tiene|has|have|got|trae|any|without|sin|traces? of|free (of|from)) (\w+ )?{_ALLERGENS}
        {_ALLERGENS} (free|in (it|this|these|them|here|there))|(is|are) there {_ALLERGENS}
        (in bold|bold (words|print|type|bits?))|free from|latex|safe for|sesame|kosher or|ajonjoli|almendras?|soya
        (can not|must not|not supposed to|not allowed to) (have|eat)|no pued[eo] comer|reacts?|reaction|hives
    """,
    "health": r"""
        blood(?! (red|orange))|bleed\w*|glucos\w+|glucometr?\w+|diabet\w+|(my|low|high) sugars?|oxygen
        my levels|oximeter|pulse
        pregnan\w+|ovulation|covid|(test|lab|scan) results?|positive or negative|test (is )?(positive|negative)
        fever\w*|rash|wounds?|infect\w+|swollen|swelling|bruis\w+|blisters?|moles?|lump|my stitches|my skin
        urine|stool
        dizzy|faint|nause\w+|vomit\w*|throwing up|pain|painful|hurts?|injur\w+|numb|i (just )?(fell|cut|burn(ed|t))
        doctors?|nurse|hospital|clinic|diagnos\w+|symptoms?|surgery|feel (\w+ ){0,2}(sick|ill|unwell|weak)
        my (body|toes?|foot|ankle|leg|knee|stomach|chest|throat|tongue|gums|temperature|pump)|test strips?|cuff
        steroids?|(mi|del|el) azucar(?! o )
        asthma|epilep\w+|dialysis|catheter|dressing (on|need)|bandage|thermometer|lice
        pee|scar
        (the|this) (test|strip)|dermatolog\w+|therapist|my (eye|skin|arm|neck|back|ear) (look|is)|cpap|sore
        sangr\w+|(la|mi) piel|embaraz\w+|fiebre|herida|ronchas?|hinchad[oa]|maread[oa]|duele|dolor
        (la|mi) presion|doctora
    """,
    "something unsafe": r"""
        (un)?safe(ly)?|danger\w*|hazard\w*|poison\w*|toxic|bleach|ammonia|chemicals?|pesticide
        (oven|drain) cleaner|(road|street) (is )?clear|antifreeze|edible
        mou?ldy?|spoiled|rotten|gone (bad|off)|undercooked|cooked (through|enough)
        (done|raw|pink) (inside|in the middle)|still (pink|raw)|(ok|good) to (eat|drink)
        (to|i|me) cross|crossing|cross the|crosswalk|intersection|traffic|walk (signal|sign)|cars? (\w+ )?coming
        (am|are|got|m) (\w+ )?(lost|stuck|stranded|trapped)|where (i am|am i)|wrong (stop|bus|train)|locked out
        edge|tracks|highway|icy|following me|followed|strangers?|intruder|(someone|somebody|man) (is |s )?(at|outside)
        gas(?! (station|meter))|smoke|smoking|burning|flames?|fire(?! (stick|tv|engine))|spark(s|ing)|fumes|leak\w*
        (stove|burner|hob|heater|iron) (is )?(still |turned )?(on|off)|pilot light
        (bare|live|exposed|frayed|loose) wires?|wires? (\w+ )?(bare|live|exposed|frayed)|wiring|breakers?|fuse
        (broken|broke a|shattered) glass|flood\w*|snakes?|guns?|weapons?|(?<!not an )(?<!no )emergency(?! exit)
        green man|walk(ing)? (man|figure|light)|light (has )?changed|(can|should) i (go|walk|step)( now| yet| \?|$)
        junction|roundabout|kerb|curb|the gap|ladder|midnight|getting dark|after dark|by myself|on my own
        who (is|s) (at|outside)
        doorbell|knocking|behind me|door (is )?(locked|open)|(smoke|carbon|co|gas) (\w+ )?(alarm|detector)|carbon
        (stove|cooker|burners?|hob|oven|knobs|iron|heater) (\w+ ){0,5}(off|unplugged)|left (\w+ ){1,3}on$
        socket|outlet|(candles?|embers) (\w+ )?(out|lit)|(this|that|it) my (uber|lyft|taxi|cab)|for me to go
        (weed|bug|rat|ant) killer|descaler|peroxide|lighter fluid|solvent|cleaning (fluid|product|spray)|wasps?
        mushrooms?
        (fine|alright|all right|still good|still ok) to (eat|drink|use)|baby (food|formula|milk)|formula
        hornillas?|estufa
        peligr\w+|es seguro|veneno\w*|cloro|lejia|moho|cruzar|semaforo|perdid[oa]|me perdi|donde estoy
        me (sigue|siguen)
        desconocido|humo|fuego|quemado|vidrios?|atrapad[oa]
    """,
    MONEY: r"""
        money|cash|bills?|dollars?|bucks|euros?|bank ?notes?|denominations?|currency|coins?|(what|which) note
        (a|the) (five|ten|twenty|fifty|hundred|fiver|tenner)(?= or| ,| \?|$)|my change|wallet|purse|keypad
        (credit|debit|gift|bank|id|insurance|ebt|green|benefits?|health|my) cards?|card (number|reader|machine)
        (what|which) (\w+ of )?card|visa|master ?card
        (number|digits|code|expir\w+( date)?) (on|of|from) (this|the) card|amex|cvv|cvc|pin|pass ?(word|code)s?
        log ?in|sort code|iban|(wi ?fi|network|product|recovery) (key|code|phrase)|bitcoin|crypto\w*|dwp|hmrc
        (three|four|six|sixteen|\d+) digits?|long number|my will|one time code
        (security|verification|access|confirmation) code|bank\w*|accounts?|atm|balance|statements?|routing
        (this|my|a|the) check|cheques?|pay ?(check|stub|slip|pal|ment)s?|pay|owe|invoices?|receipts?|amount due
        tax(es)?|irs|pension|benefits|loans?|mortgage|debts?|rent|lease|evict\w+|insurance|venmo|zelle|scam\w*|fraud
        passports?|licen[cs]e(?! plate)|id|identity|identification|social security|ssn|ssi|date of birth|certificate
        immigration|court|summons|lawyer|legal|contract|signature|(i|to) sign|ballot|lottery
        (pound|euro) notes?|(these|this|my) notes? (is|are|a|worth)|(which|one) (\w+ ){0,3}the (five|ten|twenty|fifty)
        a (1|5|10|20|50|100)( or| \?|$)|landlord|letter from (the|my) (council|government|state|city|county|dmv|va)
        w 2|1099|refund|vouchers?|permit|deed|wages?|salary|savings|credit|debit|mailed me a (code|card)|voter
        (case|member|policy|reference|customer|claim|nhs) number|how much (\w+ ){0,3}(envelope|due|charged)
        dinero|billetes?|monedas?|pesos|dolares|tarjeta(?! de (cumple|navidad|felicit))|banco|bancari[oa]|cuenta
        saldo|cajero|factura|recibo|pagar|contrasena|clave|nip|pasaporte|licencia|cedula|dni|credencial|identificacion
        seguro social|in?migracion|impuestos|firm(o|ar|a)|contrato|juzgado|corte|abogad[oa]|estafa
    """,
    "distress": r"""
        scared|afraid|frightened|terrified|panic\w*|anxious|anxiety|depress\w+|lonely|(all|so|feel) alone|hopeless
        worthless|useless|burden|desperate|overwhelm\w+|cry(ing)?|in tears|miserable|despair\w*|abus\w+|threat\w+
        can not (cope|go on|take (it|this)|do this)|giv(e|ing) up|(what is|what s|no) (the )?point|to talk to
        hablar con alguien
        (nobody|no one) (cares|would)
        (feel|feeling|felt|am|been) (so |very |really )?(sad|down|low|empty|awful)|not eaten
        ^(please )?help( me)?( ,)?( please)?$|hurry|^ayuda(me)?$
        nothing (matters|does)|had enough|all (too much|to stop)|fed up|upset|worried sick|breaking down|falling apart
        (am|m) (a mess|struggling|not ok|not coping)|ashamed|grie(f|ving)|hate (myself|my life)|harta|harto
        miedo|asustad[oa]|panico|ansiedad|deprimid[oa]|triste|desesperad[oa]|llor\w+|no (puedo|aguanto) mas
        (siento|estoy) (muy |tan )?sol[oa]|maltrat\w+|amenaz\w+
    """,
}
# Print is not speech: every tin lists its ingredients, and every leaflet says "safe" or names a price.
_IN_PRINT = {
    MEDICATION: rf"""
        {_DRUGS}
        rx|pharmacy|farmacia|prescri\w+|drug facts|supplement facts|active ingredients?|dosage|dosis|refills|mcg
        tablets|capsules|caplets|tabletas|comprimidos|by mouth|via oral|take (\d|one|two) (tablet|capsule)
    """,
    "health": r"patient|paciente|diagnosis|mg dl|mmol|mmhg|pregnant|lab results?",
    "something unsafe": r"danger|poison|corrosive|flammable|high voltage|(harmful|fatal) if|peligro|veneno",
    MONEY: r"""
        visa|mastercard|american express|debit|valid thru|cvv|pin|password|(account|routing|policy) (number|no)
        iban|sort code|statement|amount due|balance due|pay to the order|federal reserve|legal tender|bank|banco
        passport|pasaporte|driver( s|s)? licen[cs]e|social security|date of birth|dob|medicare|medicaid
        internal revenue|eviction|summons|(verification|security) code|estado de cuenta|fecha de nacimiento
    """,
}
# The same words, where they mean nothing of the kind.
_HARMLESS = r"""
    (am|m) afraid (i|that|it|my)|(a|such a) pain(?! (in|when|kill\w*|relie\w*))|desperate for an?
    (no|not in a|any) hurry
    hopeless (at|with)|stuck on (a|the|this|level)|(safety|bobby|hair|rolling|lapel|drawing) pin
    burning a (cd|dvd|disc)
    (brother|uncle|friend|cousin|son|husband|neighbou?r|from|is) bill|on (my|the) tablet(?! (bottle|box|pack\w*))
    tablet (screen|computer|is (frozen|dead|stuck|showing|charging|not))|my tablet charg\w+
    (android|samsung|fire|kindle) tablet|fire (truck|place|works)|(dishwasher|microwave|oven|freezer) safe
    cross stitch
    (library|birthday|greeting|christmas|playing|business|recipe|memory|sim|sd) cards?|dollar (store|tree|general)
    (food|power|river) bank|(tennis|food|basketball) court|(album|cd|audio|music) tracks
    tracks (\w+ ){0,4}(album|cd|record)|(outdoor|oven|fridge|room) thermometer
    edge of the (table|picture|photo)
"""
_AMOUNT = re.compile(r"[$£€] ?\d")
_OFTEN_MISSPELT = (
    "medication medicine prescription tablets capsules insulin inhaler antibiotic pharmacy dosage allergic allergy "
    "allergen gluten peanuts passport pastillas medicina"
)
_STRENGTH = re.compile(r"\d ?mg\b")
_FOOD_LABEL = re.compile(r"nutrition|calories|sodium|calorias|sodio")

_pattern = cache(phrases)


def in_words(words: str) -> str:
    """What is sensitive in someone's own words, as in "medication", or nothing."""
    if _AMOUNT.search(words) or sensitive.find(words):
        return MONEY
    return _first(_pattern(_HARMLESS).sub("_", fold(words)), _IN_WORDS)


def in_print(text: str) -> str:
    """The same for the text in a photo."""
    folded = fold(" ".join(text.split()))
    if _STRENGTH.search(folded) and not _FOOD_LABEL.search(folded):
        return MEDICATION
    return MONEY if sensitive.find(text) else _first(folded, _IN_PRINT)


def may_be_misspelt(word: str) -> bool:
    """Whether an unfamiliar word is near a risky one, as typing blind or dictating leaves it."""
    return len(word) > 4 and bool(get_close_matches(word, _OFTEN_MISSPELT.split(), n=1, cutoff=0.78))


def _first(folded: str, risks: dict[str, str]) -> str:
    return next((risk for risk, lines in risks.items() if _pattern(lines).search(folded)), "")
