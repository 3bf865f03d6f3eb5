"""The steps of setting up, in the order that leads soonest to a real invitation."""

from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse

from handbell.channels import readiness
from handbell.core import registry
from handbell.core.models import Account, Channel, organization
from handbell.core.outlines import Step
from handbell.core.registry import Notice
from handbell.office.keeping.models import backups


def steps() -> list[Step]:
    return [*_first(), *(step for area in registry.areas() for step in area.outline.steps()), *_last()]


def _first() -> Iterator[Step]:
    org = organization()
    yield Step(
        "Say what you do",
        "Handbell turns on only the areas that suit you. You can change them at any time.",
        "Choose areas one by one",
        reverse("settings-areas"),
        done=org.areas_chosen,
    )
    yield Step(
        "Connect your email",
        "Handbell writes from your own address. Until it can, messages are held.",
        "Set up email",
        reverse("settings-email"),
        done=org.practice or readiness.transport_for(Channel.EMAIL) is not None,
    )
    yield Step(
        "Let people answer",
        "Have replies read from your mailbox, or give Handbell a public address in Settings. Either is enough.",
        "Have replies read",
        reverse("settings-email"),
        done=org.practice or bool(org.public_url) or readiness.reads_replies(Channel.EMAIL),
    )


def _last() -> Iterator[Step]:
    yield Step(
        "Invite a colleague",
        "So that someone else can get in when you are away.",
        "Invite your staff",
        reverse("staff"),
        done=Account.objects.filter(is_active=True).count() > 1,
    )
    yield Step(
        "Keep a copy elsewhere",
        "If this computer breaks, a backup that has left it brings everything back.",
        "Set up backups",
        reverse("settings-backups"),
        done=bool(backups().left_at),
    )


def is_shown() -> bool:
    return not (organization().practice or organization().checklist_hidden)


def notices(now: datetime) -> Iterator[Notice]:
    if not is_shown():
        return
    every = steps()
    if left := [step for step in every if not step.done]:
        text = f"Getting started: {len(every) - len(left)} of {len(every)} steps are done."
        yield Notice(text, "Carry on", reverse("start"))
