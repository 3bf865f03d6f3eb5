"""What staff accounts offer the office."""

from handbell.core.records.offers import OnErasure, Records, Tie
from handbell.core.registry import Area
from handbell.office.staff.models import StaffInvitation

area = Area(
    name="staff",
    settings_menu=[("Staff", "staff")],
    records=Records(ties=[Tie(StaffInvitation, OnErasure.DELETE)]),
)
