from pathlib import Path

from handbell.areas.pantry.stock.crew import tools
from handbell.core.access import Right
from handbell.core.specialists import Effect, Specialist, Tool

STOREKEEPER = Specialist(
    name="storekeeper",
    does="Answers from the pantry's ledger, and proposes lines for it. It can offer nothing to a partner.",
    takes="Food and goods, not people: stock, expiry dates, running low, received, handed out, recalls.",
    examples=["What expires this week?", "We received 3 cases of black beans"],
    wordings=Path(__file__).with_name("wordings"),
    prompt="You keep a food pantry's stock. Call the one tool that fits the request. Copy its words exactly.",
    tools=[
        Tool(tools.check_stock, "Say how much there is of something", Effect.READS, Right.PANTRY),
        Tool(tools.list_expiring, "List what is near its date", Effect.READS, Right.PANTRY),
        Tool(tools.list_low_stock, "List what is running low", Effect.READS, Right.PANTRY),
        Tool(tools.trace_goods, "List who received something", Effect.READS, Right.PANTRY),
        Tool(tools.receive_goods, "Record goods that came in", Effect.PROPOSES, Right.PANTRY),
        Tool(tools.hand_out_goods, "Record goods that were handed out", Effect.PROPOSES, Right.PANTRY),
        Tool(tools.count_goods, "Record a count", Effect.PROPOSES, Right.PANTRY),
        Tool(tools.set_goods_aside, "Set goods aside for a day", Effect.PROPOSES, Right.PANTRY),
    ],
)
