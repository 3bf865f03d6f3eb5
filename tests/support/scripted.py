"""A Strands model that says what a test tells it to, so that the real loop runs with no provider."""

import asyncio
import json
from dataclasses import dataclass

from strands.models import Model

HANG = object()


@dataclass
class Call:
    name: str
    arguments: object


def call(tool, /, **arguments):
    return Call(tool, arguments)


class Scripted(Model):
    """Each turn is some text, a call, a list of calls, an exception or HANG. The last one repeats."""

    def __init__(self):
        self.turns, self.seen = [], []

    def says(self, *turns):
        self.turns = list(turns)

    @property
    def everything_seen(self):
        return json.dumps(self.seen, ensure_ascii=False)

    def update_config(self, **config):
        pass

    def get_config(self):
        return {}

    async def structured_output(self, *args, **options):
        raise NotImplementedError
        yield

    async def stream(self, messages, tool_specs=None, system_prompt=None, **options):
        said = [message["content"] for message in messages]
        seen = {"system": system_prompt, "tools": tool_specs, "said": said}
        self.seen.append(json.loads(json.dumps(seen, default=len)))
        turn = self.turns.pop(0) if len(self.turns) > 1 else self.turns[0]
        if turn is HANG:
            await asyncio.Event().wait()
        if isinstance(turn, Exception):
            raise turn
        yield {"messageStart": {"role": "assistant"}}
        for number, block in enumerate(turn if isinstance(turn, list) else [turn]):
            if isinstance(block, Call):
                use = {"name": block.name, "toolUseId": f"use-{len(self.seen)}-{number}"}
                yield {"contentBlockStart": {"start": {"toolUse": use}}}
                yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(block.arguments)}}}}
            else:
                yield {"contentBlockDelta": {"delta": {"text": block}}}
            yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "end_turn" if isinstance(turn, str) else "tool_use"}}
        usage = {"inputTokens": 90, "outputTokens": 10, "totalTokens": 100}
        yield {"metadata": {"usage": usage, "metrics": {"latencyMs": 1}}}
