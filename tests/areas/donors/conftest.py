from datetime import timedelta

import pytest

from handbell.areas.donors.actions import gifts
from handbell.core import clock
from handbell.office.records import imports
from handbell.sheets.mapping import Choices


@pytest.fixture
def bring(office):
    """Import some text, and give back the import. Any row that can't be read refuses it."""

    def bring(text, kind="gifts"):
        upload = imports.begin(
            kind=kind, file_name="x.csv", source=text.encode(), choices=Choices(), **office.acting
        )
        plan = imports.plan_for(upload, vouched=True, now=office.now)
        upload.outcomes = imports.carry_out(upload=upload, plan=plan, skip_unreadable=False, **office.acting)
        upload.verdicts = [outcome.verdict for outcome in upload.outcomes]
        return upload

    return bring


@pytest.fixture
def give(office):
    """Enter gifts made so many days ago, and give back the donor."""

    def give(name, *days_ago, dollars=25, email=None):
        email = f"{name.lower().replace(' ', '.')}@example.org" if email is None else email
        for days in days_ago:
            details = gifts.Details(clock.day_of(office.now) - timedelta(days), dollars * 100, "USD")
            gift = gifts.enter(giver=gifts.Giver(name=name, email=email), details=details, **office.acting)
        return gift.person

    return give


@pytest.fixture
def eli(office, give):
    """A monthly giver who stopped, and whose draft is waiting. An anonymous gift shows that the records are fresh."""
    person = give("Eli Stone", 190, 160, 130, 100)
    give("", 0, email="")
    office.work()
    return person
