"""The hooks that every agent wears. A parent's hooks don't see its sub-agents' calls."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from asgiref.sync import sync_to_async
from django.utils.text import Truncator
from strands import hooks
from strands.types.tools import ToolUse

from handbell.agents import crew, engine
from handbell.agents.loop.run import Halted, Run
from handbell.core import clock, trail
from handbell.core.locking import write_lock
from handbell.core.specialists import Task
from handbell.language import sensitive

MOST_REPROMPTS = 2
MOST_TOOL_CALLS = 6
REPROMPT = "Answer by calling one of your tools."
LETTERS_A_TOKEN, TOKENS_A_PICTURE = 4, 1500


class Minder(hooks.HookProvider):
    """Keeps one agent to one step, inside the day's cap, and on the trail."""

    def __init__(
        self,
        run: Run,
        title: str,
        *,
        check: Callable[[ToolUse], str],
        brief: Callable[[], str],
        sentence: str,
        pictures: Callable[[Task], Sequence[bytes]] | None = None,
    ) -> None:
        self.run, self.title, self.check, self.brief, self.sentence = run, title, check, brief, sentence
        self.pictures = pictures
        self.calls = self.reprompts = 0
        self.done: list[tuple[str, Any]] = []
        self.stopped: list[tuple[str, Any]] = []

    @property
    def is_finished(self) -> bool:
        """It has taken its step, or has repeated a call that was stopped, and would only go on doing so."""
        return bool(self.done) or any(self.stopped.count(call) > 1 for call in self.stopped)

    def register_hooks(self, registry: hooks.HookRegistry, **_: Any) -> None:
        registry.add_callback(hooks.BeforeInvocationEvent, self.hand_over)
        registry.add_callback(hooks.BeforeModelCallEvent, self.keep_to_the_cap)
        registry.add_callback(hooks.AfterModelCallEvent, self.count_tokens)
        registry.add_callback(hooks.BeforeToolCallEvent, self.guard)
        registry.add_callback(hooks.AfterToolCallEvent, self.record)
        registry.add_callback(hooks.AfterToolsEvent, self.stop_when_done)
        registry.add_callback(hooks.AfterInvocationEvent, self.prompt_again)

    async def hand_over(self, event: hooks.BeforeInvocationEvent) -> None:
        """It gets its brief alone, not whatever the graph has gathered."""
        if not event.agent.messages:
            jpegs = await sync_to_async(self.pictures)(self.run.task) if self.pictures else []
            shown: list[Any] = [{"image": {"format": "jpeg", "source": {"bytes": each}}} for each in jpegs]
            event.messages = [{"role": "user", "content": [*shown, {"text": self.brief()}]}]

    async def keep_to_the_cap(self, event: hooks.BeforeModelCallEvent) -> None:
        if reason := await sync_to_async(engine.why_not)(self.run.engine):
            raise Halted(reason)
        agent = event.agent
        seen = (agent.system_prompt, agent.tool_registry.get_all_tool_specs(), agent.messages)
        self.run.tokens_sent = _about_tokens(seen)

    async def count_tokens(self, event: hooks.AfterModelCallEvent) -> None:
        if event.stop_response:
            message = event.stop_response.message
            tokens = message.get("metadata", {}).get("usage", {}).get("totalTokens")
            # Some services report no use, which must not lift the cap.
            tokens = tokens or self.run.tokens_sent + _about_tokens(message)
            self.run.tokens_sent = 0
            self.run.tokens += tokens
            await sync_to_async(engine.note_call)(tokens)

    def guard(self, event: hooks.BeforeToolCallEvent) -> None:
        self.calls += 1
        use = event.tool_use
        if event.selected_tool is None:
            event.cancel_tool = "There is no such tool."
        elif self.calls > MOST_TOOL_CALLS:
            event.cancel_tool = "That is too many steps for one request."
        elif (use["name"], use["input"]) in self.done or self.run.has_changed_something:
            event.cancel_tool = "That was done already."
        else:
            event.cancel_tool = self.check(use) or False

    async def record(self, event: hooks.AfterToolCallEvent) -> None:
        call = event.tool_use["name"], event.tool_use["input"]
        if event.result["status"] == "success":
            self.done.append(call)
        elif event.cancel_message:
            self.stopped.append(call)
            self.run.blocked = f"{self.title} was stopped: {event.cancel_message}"
        if self.calls <= MOST_TOOL_CALLS + 1:
            await sync_to_async(self._write)(event)

    def stop_when_done(self, event: hooks.AfterToolsEvent) -> None:
        """So what a tool finds is never shown to the model."""
        event.end_turn = self.is_finished

    def prompt_again(self, event: hooks.AfterInvocationEvent) -> None:
        if event.result and not self.is_finished and self.reprompts < MOST_REPROMPTS:
            self.reprompts += 1
            event.resume = REPROMPT

    def _write(self, event: hooks.AfterToolCallEvent) -> None:
        name, worked = _short(event.tool_use["name"]), event.result["status"] == "success"
        result = " ".join(part.get("text", "") for part in event.result["content"])
        call = f"{name} {_short(json.dumps(event.tool_use['input'], ensure_ascii=False))}"
        about = [thing for outcome in self.run.outcomes for thing in outcome.about]
        with write_lock():
            trail.record(
                self.sentence if worked else "{agent} tried “{tool}”, and was stopped.",
                agent=self.title,
                tool=name.replace("_", " "),
                about=about,
                words=f"“{_short(self.run.task.words)}”\n{call}",
                figures={"result": _short(result), "took": f"{event.duration or 0:.2f} s"},
                by=crew.agent(self.title),
                at=clock.now(),
            )


def _about_tokens(said: object) -> int:
    """A picture costs much the same, however many bytes it has."""
    picture = " " * TOKENS_A_PICTURE * LETTERS_A_TOKEN
    written = json.dumps(said, default=lambda part: picture if isinstance(part, bytes) else str(part))
    return len(written) // LETTERS_A_TOKEN


def _short(text: str) -> str:
    return Truncator(sensitive.redact(text.replace("\x00", ""))).chars(400)
