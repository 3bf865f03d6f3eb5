"""What the rules would have left behind, which a report counts: lines of the trail, and Decisions."""

from datetime import timedelta

from handbell.areas.shifts.models import Shift
from handbell.core import policy
from handbell.core.models import Decision, Entry

LINES_A_SHIFT, SHIFTS_A_DECISION = 8, 5


def build(dice):
    policy.store(hour_value=30)
    shifts = list(Shift.objects.exclude(closed_at=None).select_related("program").order_by("starts_at"))
    Entry.objects.bulk_create(_line(shift, days) for shift in shifts for days in range(LINES_A_SHIFT))
    Decision.objects.bulk_create(_decision(shift, dice) for shift in shifts[::SHIFTS_A_DECISION])


def _line(shift, days_before):
    return Entry(
        at=shift.starts_at - timedelta(days=days_before),
        actor_kind="rule",
        actor_name="Handbell",
        template="Reminded the crew of {shift}.",
        values={"shift": {"text": shift.program.name, "url": f"/shifts/{shift.pk}"}},
    )


def _decision(shift, dice):
    raised_at = shift.starts_at - timedelta(days=2)
    return Decision(
        key=f"sample:{shift.pk}",
        title=f"{shift.program} is short",
        options=[],
        deadline=shift.starts_at,
        state="chosen",
        raised_at=raised_at,
        closed_at=raised_at + timedelta(hours=dice.uniform(0, 40)),
        trouble_lasts=False,
    )
