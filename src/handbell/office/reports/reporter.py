"""The Reporter, with the one tool by which it puts words around figures that code has counted."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from handbell.core.access import Right
from handbell.core.errors import Refused
from handbell.core.figures import briefs
from handbell.core.requests import Request
from handbell.core.specialists import Brief, Effect, Outcome, Specialist, Task, Tool
from handbell.office.reports import dates
from handbell.office.reports.models import Summary
from handbell.office.reports.report import headlines


def gather(task: Task) -> Outcome:
    if "summary" in task.facts:
        return Outcome("No summary was written.", hand_on=Brief(briefs.REPORTER, task.words, task.facts))
    period = briefs.period_of(Request.of(task, looking_back=True))
    return replace(briefs.hand_over(headlines(task.now), period), link=dates.address(period))


def report(task: Task, text: Annotated[str, "Two or three sentences"]) -> Outcome:
    """Hand in the summary."""
    if task.standing is None:
        raise Refused("There are no figures to write about.")
    if "summary" in task.facts:
        awaiting = Summary.objects.filter(pk=task.facts["summary"])
        awaiting.update(text=text, by_model=True, figures=task.facts["figures"])
    return replace(task.standing, text=text)


REPORTER = Specialist(
    name=briefs.REPORTER,
    does="Writes prose around figures that code has counted. Prose with any other figure is rejected.",
    takes="A summary or report of how a week or month went.",
    examples=["Sum up last month for the board"],
    wordings=Path(__file__).with_name("wordings"),
    prompt="Sum up these figures for a charity's board, by calling the tool. Use only the figures given.",
    tools=[Tool(report, "Write a summary", Effect.DRAFTS, Right.REPORTS, prose=["text"])],
    prepare=gather,
)
