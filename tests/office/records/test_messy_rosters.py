from datetime import timedelta

import pytest

from handbell.channels import consent
from handbell.core import clock, day_parts
from handbell.core.models import ContactPoint, Message, Person, Skill
from handbell.office.records import imports, merging


def person(name):
    return Person.objects.get(name=name)


def consents(address):
    return set(ContactPoint.objects.filter(address=address).values_list("consent", flat=True))


@pytest.mark.parametrize(
    ("cell", "days", "times"),
    [
        ("Mon AM", "mon", "Mornings"),
        ("Sat mornings", "sat", "Mornings"),
        ("Mon & Wed evenings", "mon wed", "Evenings"),
        ("Mon - PM, Thu - evenings", "mon thu", "Afternoons, Evenings"),
        ("Mon AM, Sat", "mon sat", "Any time"),
        ("weekends and Mon evenings", "mon sat sun", "Any time"),
        ("Mon - 9am-1pm, Thu", "mon thu", "Any time"),
        ("Any Saturday", "sat", "Any time"),
        ("Sun anytime", "sun", "Any time"),
        ("all weekend", "sat sun", "Any time"),
    ],
)
def test_days_are_read_with_their_times(bring, cell, days, times):
    bring("people", f"Name\tAvailability\nAna\t{cell}")

    ana = person("Ana")
    assert (ana.weekdays.codes, day_parts.in_words(ana.day_part_bits)) == (days.split(), times)


def test_a_forms_grid_of_days_and_a_time_that_is_ruled_out(bring):
    grid = "Name,Availability [Monday],Availability [Tuesday],Availability [Friday],Preferred time"
    bring("people", f"{grid}\nAna,Morning;Evening,Not available,Morning,\nBen,,All day,,not mornings")

    assert [
        (it.weekdays.codes, day_parts.in_words(it.day_part_bits)) for it in map(person, ["Ana", "Ben"])
    ] == [
        (["mon", "fri"], "Mornings, Evenings"),
        (["tue"], "Afternoons, Evenings"),
    ]


@pytest.mark.parametrize(
    ("headings", "cells", "phone"),
    [
        ("Home phone,Cell", "312-555-0101,312-555-0102", "+13125550102"),
        ("Cell,Emergency contact,Relationship,Phone", ",Gus,Father,312-555-0102", ""),
        ("Emergency contact,Phone", "Gus,312-555-0102", ""),
        ("Phone,Next of kin,Phone", "312-555-0101,Gus,312-555-0102", "+13125550101"),
    ],
)
def test_their_phone_is_their_own_mobile(bring, headings, cells, phone):
    bring("people", f"Name,{headings}\nAna,{cells}")

    assert person("Ana").phone == phone


def test_a_column_of_ticks_makes_no_skill_called_yes(bring):
    upload = bring("people", "Name,Training\nAna,Yes\nBen,No\nCy,3/4/2026")

    assert list(Skill.objects.values_list("name", "people__name")) == [("Training", "Ana")]
    assert upload.verdicts == ["added", "added", "skipped"]


@pytest.mark.parametrize(
    "text",
    [
        "Email Address,First Name,Last Name,UNSUB_TIME\noaks@example.org,Bob,Oak,2026-02-12 17:59:31",
        "Email Address,UNSUB_TIME\noaks@example.org,2026-02-12 17:59:31",
        "Name,Email,Status\nRobert Oak,oaks@example.org,Unsubscribed",
    ],
)
def test_an_opt_out_holds_for_its_address_however_the_name_is_spelt(office, bring, text):
    for name in ("Robert Oak", "Fay Oak"):
        office.volunteer(name, email="oaks@example.org")
    imports.undo(upload=bring("people", text), **office.acting)

    assert consents("oaks@example.org") == {"withdrawn"}


def test_a_known_address_in_the_second_column_is_the_same_person(office, bring):
    office.volunteer("Ana Oak", email="ana@example.org")
    headings = "First Name,Last Name,E-mail 1 - Value,E-mail 2 - Value"

    assert bring("people", f"{headings}\nAna,Oak,work@example.org,ana@example.org").verdicts == ["changed"]


def test_a_merged_record_does_not_come_back_with_its_file(office, bring):
    text = "Name,Email\nRobert Oak,robert@example.org\nBob Oak,bob@example.org"
    bring("people", text)
    consent.opt_out(channel="email", address="bob@example.org", now=office.now)
    merging.merge(kept=person("Robert Oak"), other=person("Bob Oak"), **office.acting)

    assert bring("people", text).verdicts == ["already there"] * 2
    assert "given" not in consents("bob@example.org") | consents("robert@example.org")


def test_children_at_a_parents_address_are_not_each_others_guardians(bring):
    rows = [f"{name} Oak,oaks@example.org,oaks@example.org" for name in ("Amy", "Ben", "Cy")]
    upload = bring("people", "\n".join(["Name,Email,Parent email", *rows]))

    assert upload.verdicts == ["added"] * 3
    assert not Person.objects.exclude(guardian=None).exists()


@pytest.mark.parametrize("status", ["paused", "applied"])
def test_an_old_list_ends_no_break_and_approves_nobody(office, bring, status):
    office.volunteer("Ana", status=status)
    upload = bring("people", "Name,Email,Active\nAna,ana@example.org,yes")

    assert person("Ana").status == status
    assert "on their own page" in upload.outcomes[0].text


def test_a_skill_that_soon_runs_out_is_nudged_later_and_not_by_the_import(office, bring):
    bring(
        "people",
        f"Name,Email,Skills\nAna,a@example.org,Cook (until {clock.day_of(office.now) + timedelta(12)})",
    )
    office.wait(hours=12)
    assert not Message.objects.exists()

    office.wait(days=11)
    assert Message.objects.get().kind == "renewal"


def test_undo_does_not_pass_a_new_numbers_consent_to_the_old_one(office, bring):
    office.volunteer("Ana", phone="312-555-0101")
    upload = bring("people", "Name,Email,Phone\nAna,ana@example.org,312-555-0102")
    consent.opt_in(channel="sms", address="+13125550102", now=office.now)
    imports.undo(upload=upload, **office.acting)

    assert (consents("+13125550101"), consents("+13125550102")) == (set(), {"given"})


def test_a_sign_up_for_tomorrows_posted_shift_messages_nobody(office, bring):
    shift = office.post(office.now + timedelta(days=1), needed=1)
    bring("signups", f"Name,Email,Date\nAna,ana@example.org,{clock.day_of(shift.starts_at)}")
    office.wait(minutes=30)

    assert shift.seats.get().person.name == "Ana"
    assert not person("Ana").messages.exists()


def test_an_import_gives_no_guardian_to_staff(office, bring):
    row = f"Robin Reed,{person('Robin Reed').email},Gus Oak,gus@example.org"
    upload = bring("people", f"Name,Email,Guardian,Guardian email\n{row}")

    assert person("Robin Reed").guardian is None
    assert "on the staff" in upload.outcomes[0].text
