"""Specialists as Strands agents: each in a graph with those it hands on to, and all behind the orchestrator."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from pydantic import ValidationError
from strands import Agent
from strands.multiagent import GraphBuilder
from strands.multiagent.graph import Graph
from strands.tools.executors import SequentialToolExecutor
from strands.tools.tools import PythonAgentTool
from strands.types.agent import Limits
from strands.types.tools import ToolResult, ToolSpec, ToolUse

from handbell.agents import crew, guards, hints, toolbox
from handbell.agents.loop.hooks import Minder
from handbell.agents.loop.run import Run
from handbell.core.errors import Refused
from handbell.core.specialists import Outcome, Specialist, Tool

LIMITS = Limits(turns=5, total_tokens=20_000)
MOST_HANDS = 3
# It goes to the trail alone. Given nothing to fill in, a small model makes up arguments at length.
TOPIC = {"type": "object", "properties": {"topic": {"type": "string"}}}

ROUTING = "You route a coordinator's requests. Call exactly one tool. Its only argument is a one-word topic."


class Team:
    def __init__(self, run: Run, specialists: dict[str, Specialist]) -> None:
        self.run, self.specialists = run, specialists
        self.hints = hints.Hints()
        self.chosen: list[Specialist] = []
        self.failure: Exception | None = None

    async def work(self, name: str, *, seconds: float) -> None:
        """Have this specialist take the task or, with no name, whichever the orchestrator picks."""
        async with asyncio.timeout(seconds):
            if name:
                await self._consult(self.specialists[name])
            else:
                await self._route_and_consult()
        if self.failure:
            raise self.failure

    async def _route_and_consult(self) -> None:
        routes = [each for each in self.specialists.values() if each.takes]
        self.hints = await sync_to_async(hints.Hints.about)(self.run.task.words)
        await self._orchestrator(routes).invoke_async(self.run.task.words, limits=LIMITS)
        undecided = not (self.chosen or self.run.outcomes or self.run.blocked)
        if undecided and (likely := self.specialists.get(self.hints.route(routes))):
            await self._consult(likely)

    def _orchestrator(self, routes: Sequence[Specialist]) -> Agent:
        tools = [_tool(each.name, each.takes, TOPIC, partial(self._route, each)) for each in routes]
        tools.append(_tool(hints.NOBODY, "Anything else.", TOPIC, self._decline))
        minder = Minder(
            self.run,
            crew.ORCHESTRATOR,
            check=lambda use: "A request goes to one specialist." if self.chosen else "",
            brief=lambda: hints.hinted(self.run.task.words, self.hints.route(routes)),
            sentence="A request to Handbell was passed to: {tool}.",
        )
        return self._agent(ROUTING, tools, minder)

    async def _route(self, specialist: Specialist, use: ToolUse) -> str:
        """The specialist is handed the asker's own words, never the orchestrator's."""
        self.chosen.append(specialist)
        try:
            await self._consult(specialist)
        except Exception as error:
            # Left to Strands, it would go back to the orchestrator as a tool's error, to be tried again.
            self.failure = error
        return ", ".join(outcome.kind for outcome in self.run.outcomes) or "nothing"

    async def _decline(self, use: ToolUse) -> str:
        if not self.chosen:
            self.run.outcomes = [Outcome.of_refusal(Refused("None of the agents can do that."))]
        return "nothing"

    async def _consult(self, specialist: Specialist) -> None:
        self.run.handled_by.append(specialist.title)
        if specialist.prepare:
            prepared = await sync_to_async(toolbox.prepare)(specialist, self.run.task)
            self.run.outcomes.append(prepared)
            if not prepared.hand_on:
                return
        await self._graph(specialist).invoke_async(self.run.task.words, limits=LIMITS)

    def _graph(self, first: Specialist) -> Graph:
        graph = GraphBuilder().set_max_node_executions(MOST_HANDS)
        graph.add_node(self._specialist(first), first.name)
        reached = [first]
        for specialist in reached:
            for name in specialist.hands_on_to:
                if name not in graph.nodes:
                    reached.append(self.specialists[name])
                    graph.add_node(self._specialist(reached[-1]), name)
                graph.add_edge(specialist.name, name, partial(self._is_handed, name))
        return graph.set_entry_point(first.name).build()

    def _is_handed(self, name: str, state: object) -> bool:
        return self.run.handed_to(name) is not None

    def _specialist(self, specialist: Specialist) -> Agent:
        tools = [
            _tool(
                tool.name,
                inspect.getdoc(tool.run) or "",
                toolbox.schema(tool),
                partial(self._use, specialist, tool),
            )
            for tool in specialist.tools
        ]
        minder = Minder(
            self.run,
            specialist.title,
            check=partial(self._check, specialist),
            brief=partial(self._opening, specialist),
            pictures=specialist.pictures,
            sentence="{agent} used “{tool}”.",
        )
        writes = any(tool.prose for tool in specialist.tools)
        return self._agent(
            specialist.prompt + (f" Tone: {self.run.engine.voice}" if writes else ""), tools, minder
        )

    def _agent(self, prompt: str, tools: Sequence[PythonAgentTool], minder: Minder) -> Agent:
        return Agent(
            model=self.run.model,
            name=minder.title,
            system_prompt=prompt,
            tools=list(tools),
            hooks=[minder],
            callback_handler=None,
            tool_executor=SequentialToolExecutor(),
            retry_strategy=None,
        )

    def _opening(self, specialist: Specialist) -> str:
        return hints.hinted(self._brief(specialist), self.hints.tool(specialist))

    def _brief(self, specialist: Specialist) -> str:
        standing = self.run.handed_to(specialist.name)
        return standing.hand_on.text if standing and standing.hand_on else self.run.task.words

    def _check(self, specialist: Specialist, use: ToolUse) -> str:
        tool = next(tool for tool in specialist.tools if tool.name == use["name"])
        try:
            arguments = toolbox.parse(tool, use["input"] if isinstance(use["input"], dict) else {})
        except ValidationError as error:
            return " ".join(f"“{each['loc'][0]}”: {each['msg']}." for each in error.errors())
        return guards.why_blocked(tool, arguments, handed=self._brief(specialist))

    async def _use(self, specialist: Specialist, tool: Tool, use: ToolUse) -> str:
        task, outcomes = self.run.task, self.run.outcomes
        if (standing := self.run.handed_to(specialist.name)) and standing.hand_on:
            task = replace(task, facts=standing.hand_on.facts, standing=replace(standing, hand_on=None))
        outcome = await sync_to_async(toolbox.use)(
            specialist, tool, toolbox.parse(tool, use["input"] or {}), task
        )
        if standing:
            outcomes[outcomes.index(standing)] = outcome
        elif outcome not in outcomes:
            outcomes.append(outcome)
        if specialist.title not in self.run.handled_by:
            self.run.handled_by.append(specialist.title)
        return outcome.text


def _tool(
    name: str, description: str, schema: dict[str, Any], run: Callable[[ToolUse], Awaitable[str]]
) -> PythonAgentTool:
    async def call(use: ToolUse, /, **_: Any) -> ToolResult:
        return {"toolUseId": use["toolUseId"], "status": "success", "content": [{"text": await run(use)}]}

    return PythonAgentTool(
        name, ToolSpec(name=name, description=description, inputSchema={"json": schema}), call
    )
