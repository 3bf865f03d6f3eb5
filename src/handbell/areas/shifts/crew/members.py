"""Each agent's prompt and tools. The page "What the agents may do" is drawn from this."""

from pathlib import Path

from handbell.areas.shifts.crew import posting, recovering, seating, tracking, writing
from handbell.core.access import Right
from handbell.core.specialists import Effect, Specialist, Tool

PERSON = ["person"]
WORDINGS = Path(__file__).with_name("wordings")

SCHEDULER = Specialist(
    name="scheduler",
    does="Turns your words into shifts, or changes to them. Code works out the dates, and who may be asked.",
    takes=(
        "Most requests. Create, change or cancel a shift. More or fewer people. "
        "A volunteer can or can't come, or is away. Who is on, free or short."
    ),
    examples=["We need four drivers on Saturday from 9 to 12", "Who is short next week?"],
    wordings=WORDINGS,
    prompt="You schedule volunteer shifts. Call the one tool that fits the request. Copy its words exactly.",
    tools=[
        Tool(posting.post_shift, "Post a shift", Effect.PROPOSES, Right.SHIFTS),
        Tool(posting.change_shift, "Change a shift's day, time or place", Effect.PROPOSES, Right.SHIFTS),
        Tool(posting.set_headcount, "Change how many a shift needs", Effect.PROPOSES, Right.SHIFTS),
        Tool(posting.cancel_shift, "Cancel a shift", Effect.PROPOSES, Right.SHIFTS),
        Tool(seating.add_person, "Put someone on a shift", Effect.PROPOSES, Right.SHIFTS, PERSON),
        Tool(seating.remove_person, "Take someone off a shift", Effect.PROPOSES, Right.SHIFTS, PERSON),
        Tool(seating.move_person, "Move someone to another shift", Effect.PROPOSES, Right.SHIFTS, PERSON),
        Tool(seating.mark_away, "Mark someone as away", Effect.PROPOSES, Right.PEOPLE, PERSON),
        Tool(seating.list_shifts, "List shifts, their crews and their gaps", Effect.READS, Right.SHIFTS),
        Tool(seating.who_is_free, "List who could take a shift", Effect.READS, Right.SHIFTS),
    ],
    hands_on_to=["communicator"],
)

TRACKER = Specialist(
    name="tracker",
    does="Corrects attendance and hours.",
    takes="Past attendance of one volunteer: came, was late, stayed, left, no-show, hours worked.",
    examples=["Maria stayed until two"],
    wordings=WORDINGS,
    prompt="You keep volunteers' attendance. Call the one tool that fits the request.",
    tools=[
        Tool(tracking.record_hours, "Correct someone's hours", Effect.CHANGES, Right.ATTENDANCE, PERSON),
        Tool(
            tracking.mark_absent,
            "Record that someone did not come",
            Effect.PROPOSES,
            Right.ATTENDANCE,
            PERSON,
        ),
        Tool(tracking.count_hours, "Add up hours", Effect.READS, Right.ATTENDANCE, PERSON),
    ],
    hands_on_to=["reporter"],
)

COMMUNICATOR = Specialist(
    name="communicator",
    does="Words messages in your voice. It can look nothing up: code fills in addresses, times and links.",
    takes="Only if asked to tell, remind, thank or message someone.",
    examples=["Tell Saturday's crew to bring gloves"],
    wordings=WORDINGS,
    prompt="You word a coordinator's message to volunteers. Call the tool. Say only what the request says.",
    tools=[
        Tool(
            writing.draft_message,
            "Draft a message to people who are on record",
            Effect.PROPOSES,
            Right.MESSAGES,
            recipients=["to"],
            prose=["subject", "message"],
        )
    ],
)

RECOVERY = Specialist(
    name="recovery",
    does="Studies a shift that is still short, when you ask, and puts forward more options. You choose.",
    takes="Ideas or options for filling a shift that is still short.",
    examples=["What else could we try for Friday's shift?"],
    wordings=WORDINGS,
    prompt="You pick ideas for a shift that is short. Call the tool at once. Moving a spare person is best.",
    tools=[Tool(recovering.propose, "Add options to the question about it", Effect.ADVISES, Right.SHIFTS)],
    prepare=recovering.study,
)

CREW = [SCHEDULER, TRACKER, COMMUNICATOR, RECOVERY]
