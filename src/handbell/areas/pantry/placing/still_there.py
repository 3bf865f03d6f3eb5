"""Before a lot that nobody has seen lately is offered, someone is asked to look."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Lot, Policy
from handbell.areas.pantry.placing import timetable
from handbell.areas.pantry.stock import counting
from handbell.core import accounts, asks, words
from handbell.core.access import RULES, Actor
from handbell.core.errors import Refused
from handbell.core.letters import Letter, hello, in_readers_language
from handbell.core.models import Ask, Person
from handbell.core.registry import Question

TIME_TO_LOOK = timedelta(days=2)


def ask_about(lots: Sequence[Lot], policy: Policy, now: datetime) -> None:
    """Once for each lot, until it has been counted again."""
    asked = Ask.objects.filter(kind=timetable.STILL_THERE)
    asks.close(asked.exclude(subject_id__in=[lot.pk for lot in lots]), Ask.State.WITHDRAWN)
    last = dict(
        asked.filter(subject_id__in=[lot.pk for lot in lots])
        .order_by("pk")
        .values_list("subject_id", "asked_at")
    )
    new = [lot for lot in lots if lot.pk not in last or last[lot.pk] < lot.counted_at]
    person = new and _checker(policy)
    if person and asks.asked_this_week(now).get(person.pk, 0) < asks.allowance(person.weekly_asks):
        about = [(lot.pk, now + TIME_TO_LOOK) for lot in new]
        asks.put(timetable.STILL_THERE, _letter(person, new), to=person, about=about, now=now)


def _checker(policy: Policy) -> Person | None:
    if policy.checker and policy.checker.status != Person.Status.REMOVED:
        return policy.checker
    account = accounts.coordinating().first()
    return account.person if account else None


@in_readers_language
def _letter(person: Person, lots: Sequence[Lot]) -> Letter:
    return Letter(
        subject=_("Is this still on the shelf? %(goods)s")
        % {"goods": words.listed(lot.item for lot in lots[:4])},
        greeting=hello(person.first_name),
        paragraphs=[_("It may not be used in time. Before we offer it to a partner, could you look?")],
        facts=[(str(lot.item), f"{lot.amount} · {lot.storage} · {lot.date_in_words}") for lot in lots],
        button=_("Answer yes or no"),
    )


def describe(ask: Ask, now: datetime) -> Question:
    lot = Lot.objects.select_related("item", "storage").get(pk=ask.subject_id)
    facts = [(_("Goods"), str(lot)), (_("On record"), str(lot.amount)), (_("Where"), lot.storage.name)]
    if _is_settled(ask, lot):
        return Question(_("It has been counted. Thank you!"), facts)
    standing = _("If only some is left, please count it instead.")
    return Question(
        _("Is this still on the shelf?"), facts, standing, _("Yes, it's there"), _("No, it has all gone")
    )


def _is_settled(ask: Ask, lot: Lot) -> bool:
    return ask.answered_at is not None or lot.counted_at > ask.asked_at or not lot.on_hand


def answer(ask: Ask, *, yes: bool, by: Actor, now: datetime) -> None:
    lot = Lot.objects.get(pk=ask.subject_id)
    if ask.state == (Ask.State.YES if yes else Ask.State.NO):
        return
    if _is_settled(ask, lot):
        raise Refused(_("It has been counted since, so nothing was changed."))
    asks.note_answer(Ask.objects.filter(pk=ask.pk), yes=yes, now=now)
    counter = replace(by, rights=RULES.rights)  # Being asked is their right to count this one lot.
    counting.count_lot(
        lot=lot, amount=lot.item.amount(lot.on_hand if yes else Decimal(0)), by=counter, now=now
    )
    timetable.plan_now(now)
