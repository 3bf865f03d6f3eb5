"""All that the donors' area tells the office about its records."""

from datetime import datetime

from handbell.areas.donors import queries
from handbell.areas.donors.letters import steps
from handbell.areas.donors.models import CiviSite, Donor, DonorKey, DonorLetter, Gift, Standing
from handbell.areas.donors.records import exporting, importing
from handbell.core.models import Person
from handbell.core.records.offers import OnErasure, Records, Tie


def _merging(kept: Person, other: Person, now: datetime) -> None:
    """Whatever stops letters to either record stops them to both."""
    for letter in other.donor_letters.filter(state__in=DonorLetter.DRAFTS):
        steps.withdraw(letter, "Two records were merged.", now, mistaken=True)
    Standing.objects.filter(pk=other.pk).delete()
    if second := Donor.objects.filter(person=other).first():
        details = queries.details_of(kept)
        for field in ("household", "postal_address", "deceased", "do_not_contact"):
            setattr(details, field, getattr(details, field) or getattr(second, field))
        details.save()


RECORDS = Records(
    imports=[importing.GIFTS, importing.DONORS],
    exports=exporting.EXPORTS,
    ties=[
        Tie(Gift, OnErasure.KEEP),
        Tie(Donor, OnErasure.DELETE),
        Tie(DonorKey, OnErasure.KEEP),  # So that the next pull does not bring their name back.
        Tie(DonorLetter, OnErasure.KEEP, blank=["subject", "body"]),
    ],
    merging=_merging,
    prose={
        CiviSite: ["skipped"],
        Donor: ["household", "postal_address"],
        DonorLetter: ["subject", "body", "note", "worded_by"],
        Gift: ["fund"],
    },
)
