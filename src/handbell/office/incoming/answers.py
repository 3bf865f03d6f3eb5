"""A yes or a no by reply: carried out when it is sure, and asked about once when it is not."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from handbell.core import clock, matters, words
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import Arrival
from handbell.core.registry import Matter
from handbell.language.answers import is_plain, is_pleasantry, says_more, states
from handbell.language.commands import read_picks
from handbell.language.times import (
    clauses_with_days,
    names_another_day,
    names_another_hour,
    names_another_period,
)
from handbell.office.incoming import acknowledging, letters, referrals, unclear
from handbell.office.incoming.context import Incoming, Route

# For how long a text's UNDO reaches back past whatever else has been sent since.
UNDO_LASTS = timedelta(days=1)


def take(incoming: Incoming) -> bool:
    if incoming.reading.command == "undo":
        return incoming.proven and _undo(incoming)
    # "OK, thanks" is a yes to a question, but only good manners after anything else.
    if not incoming.candidates or (not incoming.was_asked and is_pleasantry(incoming.arrival.words)):
        return False
    if not incoming.proven:
        unclear.refer(incoming, incoming.candidates)
    elif not (_take_number(incoming) or _take_amendment(incoming)):
        if _is_other_talk(incoming):
            return False
        if not _take_stale(incoming):
            _take_words(incoming)
    return True


def _take_amendment(incoming: Incoming) -> bool:
    """Before any yes or no, since "one of us can't come" gives up only one place."""
    amend = incoming.prompted[0].question.amend if len(incoming.prompted) == 1 else None
    if amend is None or incoming.shared_phone:
        return False
    arrival, matter, mark = incoming.arrival, incoming.prompted[0], acknowledging.mark()
    try:
        with transaction.atomic(), letters.in_language_of(incoming.message):
            rest = amend(words=arrival.words, by=Actor.of(matter.person), now=incoming.now)
        if rest is None:
            return False
        arrival.response = acknowledging.written_since(incoming, mark).last()
    except Refused as refusal:
        rest = ""
        incoming.respond("refusal", letters.not_changed(incoming.message, refusal.reason))
    arrival.topics = [matter.topic]
    incoming.took(Route.AREA, "{sender} replied with a change to {what}.", what=matter)
    if rest:
        referrals.refer(incoming, why=f"Their change to {matter} was made. The rest was not acted on.")
    return True


def _is_other_talk(incoming: Incoming) -> bool:
    """Such as a guest's "Yes! Where do I park?", or their "yes" to something else that they were asked."""
    if not all(matter.chatty for matter in incoming.candidates) or incoming.answer == "no":
        return False
    settled = all(matter.question.agreed for matter in incoming.candidates)
    return (
        incoming.answer == "unclear"
        or not incoming.prompted
        or (settled and says_more(incoming.arrival.words))
    )


def _take_stale(incoming: Incoming) -> bool:
    """People write in whichever thread comes to hand, so a no to last week's shift may be about this week's."""
    if any(matter.is_live for matter in incoming.candidates):
        return False
    held = incoming.agreed if incoming.answer != "yes" else []
    if held:
        why = f"It answers an old message. They are still down for {words.listed(held)}."
        referrals.refer(incoming, why=why, urgent=referrals.any_soon(held, incoming.now))
    return bool(held)


def _take_words(incoming: Incoming) -> None:
    answer = incoming.answer
    yes = answer == "yes"
    fitting = _meant(incoming)
    if answer == "unclear" or not fitting:
        _ask_yes_or_no(incoming)
    elif yes and all(matter.question.agreed for matter in fitting):
        incoming.took(Route.NOTED, "{sender} said yes again to {what}.", what=words.listed(fitting))
    elif _leaves_no_doubt(incoming, fitting):
        _carry_out(incoming, fitting, yes=yes)
    elif _numbered_question(incoming):
        unclear.refer(incoming, fitting)
    else:
        incoming.arrival.said_yes = yes
        incoming.took(Route.ASKED_BACK, "{sender} said {answer}, and was asked to which.", answer=answer)
        incoming.respond(
            "question back", letters.which(incoming.message, fitting, yes=yes, shared=incoming.shared_phone)
        )
        unclear.await_answer(incoming, fitting)


def _meant(incoming: Incoming) -> list[Matter]:
    """A day picks one thing out of several only if it is named with the answer, and not in passing."""
    fitting = that_fit(incoming, incoming.candidates)
    if not all(states(clause, incoming.answer) for clause in clauses_with_days(incoming.arrival.words)):
        return incoming.candidates if fitting else []
    may_mean_a_seat = incoming.texted and incoming.answer == "no"
    return fitting or (that_fit(incoming, incoming.agreed) if may_mean_a_seat else [])


def that_fit(incoming: Incoming, about: Sequence[Matter]) -> list[Matter]:
    """Those that are left once any day that the reply names, or for a yes any other time, is heeded."""
    text, today = incoming.arrival.words, clock.day_of(incoming.message.created_at)

    def clashes(start: datetime) -> bool:
        day = start.date()
        other_time = names_another_hour(text, start) or names_another_period(text, day, today=today)
        return names_another_day(text, day, today=today) or (other_time and incoming.answer == "yes")

    return [
        each
        for each in about
        if incoming.answer_to(each) == incoming.answer
        and not (each.question.starts_at and clashes(clock.local(each.question.starts_at)))
    ]


def _leaves_no_doubt(incoming: Incoming, fitting: Sequence[Matter]) -> bool:
    if incoming.shared_phone:
        return False
    if len(fitting) == 1:
        was_named = fitting != incoming.candidates
        return was_named or any(matter.topic == fitting[0].topic for matter in incoming.prompted)
    # A bare no to one email declines all of its dates. A bare yes does not take them all.
    bare_no = incoming.answer == "no" and is_plain(incoming.arrival.words)
    return bare_no and not incoming.texted and all(matter.awaited for matter in fitting)


def _ask_yes_or_no(incoming: Incoming) -> None:
    open_ones = [matter for matter in incoming.candidates if matter.awaited]
    topics = {matter.topic for matter in open_ones}
    asked_before = any(topics & set(each.topics) for each in incoming.unsettled)
    if asked_before or not open_ones or not incoming.was_asked:
        unclear.refer(incoming, incoming.candidates)
    else:
        incoming.took(Route.ASKED_BACK, "{sender} replied, and was asked whether that is a yes or a no.")
        incoming.respond("question back", letters.yes_or_no(incoming.message, open_ones))
        unclear.await_answer(incoming, open_ones)


def _numbered_question(incoming: Incoming) -> Arrival | None:
    """Their earlier yes or no, if the prompt asked what it was for."""
    earlier = incoming.earlier
    return earlier if earlier and earlier.route == Route.ASKED_BACK and earlier.said_yes is not None else None


def _take_number(incoming: Incoming) -> bool:
    """Their pick from the numbered question, whose last number may mean all of them."""
    if (earlier := _numbered_question(incoming)) is None:
        return False
    offered = [[topic] for topic in earlier.topics] + [earlier.topics] * (len(earlier.topics) > 1)
    picks = read_picks(incoming.arrival.words, among=len(offered))
    picked = matters.find(dict.fromkeys(topic for pick in picks for topic in offered[pick - 1]), incoming.now)
    if picked:
        _carry_out(incoming, picked, yes=bool(earlier.said_yes))
    return bool(picked)


def _undo(incoming: Incoming) -> bool:
    last = incoming.before.exclude(route=Route.NOTED).first() if incoming.texted else incoming.earlier
    if last is None or last.route != Route.ANSWER or last.said_yes is None:
        return False
    if last != incoming.earlier and incoming.now - last.message.created_at > UNDO_LASTS:
        return False
    if undone := matters.find(last.topics, incoming.now):
        # Whatever a coordinator taught about those words has just been shown wrong.
        Arrival.objects.filter(corrected=True, words__iexact=last.words).update(corrected=False)
        _carry_out(incoming, undone, yes=not last.said_yes)
    return bool(undone)


def _carry_out(incoming: Incoming, about: Sequence[Matter], *, yes: bool) -> None:
    arrival = incoming.arrival
    if not yes and any(matter.question.agreed and not matter.question.no for matter in about):
        unclear.refer(incoming, about)  # Only a person can take this yes back.
        return
    sentence = "{sender} replied, and it was taken as a {answer} to {what}."
    incoming.took(Route.ANSWER, sentence, answer="yes" if yes else "no", what=words.listed(about))
    mark = acknowledging.mark()
    refusals = {matter.topic: reason for matter in about if (reason := refusal_of(incoming, matter, yes))}
    if done := [matter for matter in about if matter.topic not in refusals]:
        arrival.said_yes, arrival.topics = yes, [matter.topic for matter in done]
        acknowledging.acknowledge(incoming, done, yes=yes, since=mark)
    if refusals:
        response = arrival.response
        incoming.respond("refusal", letters.refusal(incoming.message, list(refusals.values())))
        arrival.response = response or arrival.response
    unclear.settle(incoming, about)


def refusal_of(incoming: Incoming, matter: Matter, yes: bool) -> str:
    """Give the answer as its person, and return why it was refused, if it was."""
    try:
        with transaction.atomic(), letters.in_language_of(incoming.message):
            matter.answer(yes=yes, by=Actor.of(matter.person), now=incoming.now)
    except Refused as refusal:
        return refusal.reason
    return ""
