"""The Communicator's one tool. It gives the words; code finds the readers, and adds the greeting and the times."""

import re
from typing import Annotated

from handbell.areas.shifts.actions import announcing
from handbell.areas.shifts.crew import buttons, finding, posting
from handbell.areas.shifts.models import Program, Shift
from handbell.core import words
from handbell.core.errors import Refused
from handbell.core.fields import people_named
from handbell.core.models import Person
from handbell.core.requests import Request, tokens
from handbell.core.specialists import Outcome, Task, Unsure

EVERYONE = r"every\w+|all|whole|roster"
_GREETING = re.compile(r"(?i)^(?:hi|hello|dear|hey)\b[^,!\n]{0,30}[,!\n]\s*")
_TELLING = "tell|let|remind|ask|thank|text|email|message|msg|write to|warn|notify|send|inform|announce|draft"
_A_MESSAGE = (
    rf"{_TELLING}|heads.up|note|a line|word|fyi|hear|pass (?:on|along)|invite|ping|say|reminder|thanks"
)
_OPENING = re.compile(rf"(?i)^.{{0,24}}?\b(?:{_TELLING})\b(?: an? \w+ to)?")
_READERS_END = re.compile(
    r"(?i)\b(?:that|to|know|about|for|we|there|it|they|the \w+ (?:is|are|has|will))\b|[:,]"
)


def draft_message(
    task: Task,
    to: Annotated[str, "Who it is for, copied from the request"],
    subject: Annotated[str, "A few words"],
    message: Annotated[str, "One or two sentences, with no greeting or signature"],
) -> Outcome:
    """Hand in the message."""
    body = _GREETING.sub("", message)
    body = body[:1].upper() + body[1:]
    if "cancels" in task.facts:
        return posting.cancellation(Shift.objects.get(pk=task.facts["cancels"]), body)
    if not Request.of(task).has(_A_MESSAGE):
        raise Refused(
            "That was taken for a message, but asks for none. Start with a word such as add, remove or tell."
        )
    readers, subject = _readers(Request.of(task), to.replace("_", " ")), " ".join(subject.split())[:150]
    said = [("Subject", subject), ("Message", body)]
    if isinstance(readers, Person):
        press = buttons.button("Send it", buttons.write, person=readers, subject=subject, body=body)
        return Outcome.proposal(f"Send this to {readers}?", press, said, about=[readers])
    shift, program = (readers if isinstance(readers, kind) else None for kind in (Shift, Program))
    count = announcing.audience(shift=shift, program=program, now=task.now).count()  # type: ignore[arg-type]
    press = buttons.button(
        "Send it", buttons.announce, shift=shift, program=program, subject=subject, body=body
    )
    return Outcome.proposal(
        f"Send this to the {words.people(count)} on {readers or 'the roster'}?", press, said
    )


def _readers(request: Request, claimed: str) -> Person | Shift | Program | None:
    """None is the whole roster. The words that open the request count for more than the model's."""
    opening = _OPENING.match(request.text)
    addressed = _READERS_END.split(request.text[opening.end() :])[0] if opening else ""
    said = request.only(addressed.strip() or request.quoted(claimed) or request.text)
    name = " ".join(token for token in tokens(claimed) if token in tokens(said.text))
    if name and any(set(name.split()) <= set(tokens(person.name)) for person in people_named(name)):
        if said.has("and"):
            raise Refused("Write to one person, one shift or one program at a time.")
        return request.person(name)
    if said.all_days() or (said.has("crew|shift|team") and request.all_days()):
        meant = said if said.all_days() else request
        return finding.one(
            Request(meant.task, meant.text, looking_back=request.has("thank\\w*") and said is meant)
        )
    if len(programs := said.named(Program.objects.all())) == 1:
        return programs[0]
    if said.has(EVERYONE) or (said.has("volunteers") and request.has("all (?:the |our )?volunteers")):
        return None
    raise Unsure("Who is it for: one person on record, the crew of a shift, a program, or everyone?")
