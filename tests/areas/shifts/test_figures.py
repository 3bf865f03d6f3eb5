from decimal import Decimal

import pytest

from handbell.areas.shifts.actions import attendance, posting, seats
from handbell.core import policy
from tests.support.office import march
from tests.support.reports import totals


def shift_totals(*names):
    counted = totals()
    return [counted[f"shifts.{name}"] for name in names]


@pytest.fixture
def under_way(office):
    """Ana, Ben and Cy were confirmed, and only Ana has come."""
    policy.store(new_programs_check_in=True)
    shift, crew = office.post(needed=3), [office.volunteer(name) for name in ("Ana", "Ben", "Cy")]
    for person in crew:
        office.answer(person, shift)
    office.live_until(march(6, 9))
    attendance.check_in(shift=shift, person=crew[0], **office.acting)
    office.live_until(march(6, 9, 30))
    return shift, crew


def test_one_stand_in_makes_up_for_one_no_show(office, under_way):
    shift, dee = under_way[0], office.volunteer("Dee")
    office.answer(dee, shift)
    attendance.check_in(shift=shift, person=dee, **office.acting)
    assert shift_totals("held", "hours", "no-shows", "coverage") == [0, 0, 0, None]
    office.live_until(march(7))

    assert shift_totals("held", "hours", "volunteers", "no-shows", "recovered") == [1, 5.5, 2, 2, 1]
    assert round(shift_totals("coverage")[0]) == 67


def test_someone_who_comes_late_is_neither_a_no_show_nor_a_stand_in(office, under_way):
    shift, (_, ben, _) = under_way
    attendance.check_in(shift=shift, person=ben, **office.acting)
    office.live_until(march(7))

    assert shift_totals("no-shows", "recovered") == [1, 0]


def test_a_spare_makes_up_for_no_gap_and_a_cancelled_shift_counts_for_nothing(office):
    policy.store(hour_value=Decimal("33.33"))
    full, _empty, cancelled = (office.post(march(day, 9), needed=2, capacity=5) for day in (4, 5, 6))
    seats.say_yes(shift=full, person=office.volunteer("Scouts"), size=5, **office.acting)
    posting.cancel(shift=cancelled, **office.acting)
    office.live_until(march(7))

    assert shift_totals("held", "coverage", "hours", "value") == [2, 50, 15, Decimal("499.95")]
