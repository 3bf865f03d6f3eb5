"""What donors offer the office."""

from datetime import datetime

from handbell.areas.donors import figures, upkeep
from handbell.areas.donors.actions import donors
from handbell.areas.donors.civicrm import pulling
from handbell.areas.donors.crew import members
from handbell.areas.donors.letters import approving, drafting, queue, replies, steps
from handbell.areas.donors.models import DonorLetter, Stewardship
from handbell.areas.donors.outline import OUTLINE
from handbell.areas.donors.records.share import RECORDS
from handbell.areas.donors.views import panels
from handbell.core.access import Actor, Right
from handbell.core.models import Person
from handbell.core.registry import Area, Job, on_record


def _stop_writing(*, person: int, by: Actor, now: datetime) -> None:
    donors.describe(person=Person.objects.get(pk=person), values={"do_not_contact": True}, by=by, now=now)


area = Area(
    name="donors",
    label="Donors",
    right=Right.DONORS,
    outline=OUTLINE,
    menu=[("Donors", "donors")],
    settings_menu=[("Donors", "donors-settings")],
    jobs={
        upkeep.RATE_JOB: Job("Look for lapses among", Stewardship, upkeep.review),
        upkeep.QUEUE_JOB: Job("See whom to write to among", Stewardship, queue.top_up),
        steps.JOB: Job("Look again at a donor's", DonorLetter, drafting.tend),
        approving.FOLLOW_JOB: Job("Check the delivery of a donor's", DonorLetter, approving.follow),
    },
    choices={
        "donors.approve": on_record(DonorLetter, approving.approve, "letter"),
        "donors.snooze": on_record(DonorLetter, drafting.snooze, "letter"),
        "donors.reject": on_record(DonorLetter, drafting.reject, "letter"),
        "donors.discard": on_record(DonorLetter, drafting.discard, "letter"),
        "donors.complete": donors.vouch_for_records,
        "donors.stop": _stop_writing,
        "donors.pull": pulling.pull_soon,
        "donors.disconnect": pulling.disconnect,
    },
    claim=replies.claim,
    fetch=pulling.pull_if_due,
    specialists=members.CREW,
    records=RECORDS,
    figures=figures.declared,
    coming=figures.coming,
    today=panels.today,
    person_page=panels.person,
    person_changed=upkeep.person_changed,
)
