"""Each agent's prompt and tools."""

from pathlib import Path

from handbell.areas.donors.crew import tools
from handbell.areas.donors.letters import drafting
from handbell.core.access import Right
from handbell.core.specialists import Effect, Specialist, Tool

STEWARD = Specialist(
    name="donor_steward",
    does="Looks up donors and lapses, and queues drafts. It has no way to approve or send one.",
    takes="Donors and gifts of money: what someone gave, who has stopped giving, a letter to a donor.",
    examples=["Which donors have stopped giving?", "Draft a letter to our donor Eli Stone"],
    wordings=Path(__file__).with_name("wordings"),
    prompt="You look after a charity's donors. Call the one tool that fits the request. Copy names exactly.",
    tools=[
        Tool(tools.read_donor, "Show a donor's gifts and rhythm", Effect.READS, Right.DONORS, ["donor"]),
        Tool(tools.list_lapses, "List donors who are late", Effect.READS, Right.DONORS),
        Tool(tools.queue_letter, "Queue a draft for your approval", Effect.CHANGES, Right.DONORS, ["donor"]),
    ],
)

WRITER = Specialist(
    name=drafting.WRITER,
    does="Words the first paragraph of a draft to a donor. It is not told their name, and its figures are checked.",
    prompt=(
        "Write the first paragraph of a letter that thanks a donor for their last gift, by calling the tool. "
        "Be warm and plain. Use only the facts given. Do not ask for money."
    ),
    tools=[
        Tool(
            tools.open_letter,
            "Reword a draft that waits for you",
            Effect.ADVISES,
            Right.DONORS,
            prose=["paragraph"],
        )
    ],
)

CREW = [STEWARD, WRITER]
