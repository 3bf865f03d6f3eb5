"""What the pantry offers the office."""

from handbell.areas.pantry.models import Lot, Movement, Recall, SetAside
from handbell.core.records.offers import OnErasure, Records, Tie
from handbell.core.registry import Area

RECORDS = Records(
    ties=[
        Tie(Lot, OnErasure.UNLINK, field="giver"),
        Tie(Movement, OnErasure.KEEP, blank=["note"]),
    ],
    prose={
        Lot: ["source"],
        Movement: ["recipient", "note"],
        Recall: ["reason"],
        SetAside: ["purpose"],
    },
)

area = Area(
    name="pantry",
    label="Pantry",
    menu=[("Pantry", "pantry:stock")],
    records=RECORDS,
)
