"""The demo's pages pass axe and fit a phone."""

import pytest

from tests.support.browser import inspect

PAGES = [
    "/",
    "/shifts",
    "/shifts/new",
    "/shifts/1",
    "/shifts/1/add",
    "/shifts/1/edit",
    "/shifts/1/cancel",
    "/shifts/1/roster?phones=on",
    "/shifts/hours/1",
    "/shifts/seats/1/move",
    "/shifts/week",
    "/shifts/roster",
    "/shifts/series",
    "/shifts/series/1",
    "/shifts/series/1/days",
    "/shifts/series/1/regulars",
    "/shifts/regulars/1/end",
    "/shifts/chores",
    "/shifts/chores/1",
    "/shifts/chores/1/edit",
    "/shifts/calls",
    "/shifts/write",
    "/shifts/written/1",
    "/shifts/closed",
    "/desk",
    "/desk/answers",
    "/desk/answers/1",
    "/desk/waiting/1",
    "/settings/desk",
    "/desk/events",
    "/desk/events/new",
    "/desk/events/2",
    "/desk/hours",
    "/events",
    "/donors",
    "/donors/gifts",
    "/donors/letters",
    "/settings/donors",
    "/pantry",
    "/pantry/dates",
    "/pantry/items/2",
    "/pantry/lots/13",
    "/pantry/set-aside",
    "/needs",
    "/help",
    "/helpline",
    "/helpline/25",
    "/helpline/helpers",
    "/helpline/helpers/new",
    "/settings/helpline",
    "/people",
    "/people/5",
    "/people/5/edit",
    "/people/5/remove",
    "/messages",
    "/trail",
    "/reports/issued",
    "/reports/figures/shifts.hours?by=Person",
    "/settings/reports",
    "/ask",
    "/settings/model",
    "/automation",
    "/settings",
    "/settings/programs",
    "/settings/programs/1",
    "/settings/programs/places/1",
    "/settings/email",
    "/settings/email/microsoft",
    "/settings/texts",
    "/settings/texts/twilio",
    "/people/5/channel",
    "/settings/api",
    "/practice/inbox",
    "/hours",
    "/hours/add",
    "/people/5/guardian",
    "/people/5/grant",
    "/settings/skills",
    "/settings/skills/new",
    "/settings/check-in",
    "/me",
    "/signup",
    "/signup/sent",
    "/password",
]


@pytest.mark.parametrize("half", [0, 1])
def test_the_demo_is_accessible(install, page, half):
    page.goto(install.start("demo"))
    assert page.locator(".decision").count() >= 2
    for path in PAGES[half::2]:
        assert page.goto(install.url + path).ok, path
        inspect(page)
    page.goto(f"{install.url}/messages")
    page.locator(".rows a").nth(half).click()
    inspect(page)
