"""Doing errands, one at a time, and never under the write lock. Whatever the model does, each gets an end."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta

from asgiref.sync import async_to_sync

from handbell.agents import by_message, crew, engine
from handbell.agents.models import Engine, Errand, Provider, Reply
from handbell.core import clock, locking, tracing, trail, words
from handbell.core.access import RULES, VISITOR, Actor
from handbell.core.errors import Refused
from handbell.core.models import Account
from handbell.core.specialists import Outcome, Task
from handbell.language import sensitive

log = logging.getLogger(__name__)

# A small model on an ordinary computer needs minutes for a prompt that it has not cached.
SECONDS, LOCAL_SECONDS = 120.0, 420.0
ABANDONED_AFTER = timedelta(seconds=LOCAL_SECONDS + 180)
WORTH_DOING_FOR = timedelta(hours=1)
LONGEST_PROMPT = 2000
NOT_UNDERSTOOD = "The model could not work out what to do, so nothing was changed. Try other words."


@dataclass
class Result:
    outcomes: Sequence[Outcome] = ()
    trouble: str = ""
    handled_by: Sequence[str] = field(default_factory=list)
    tokens: int = 0


def run_next() -> bool:
    """Do the next errand, with people's own requests first, and say whether there was one."""
    unfinished = Errand.objects.filter(state__in=(Errand.State.WAITING, Errand.State.WORKING))
    free = unfinished.exclude(started_at__gt=clock.real_now() - ABANDONED_AFTER)
    errand = free.exclude(asker=None).order_by("pk").first() or free.order_by("pk").first()
    if errand:
        run(errand)
    return errand is not None


def run(errand: Errand) -> None:
    with locking.write_lock():
        unclaimed = Errand.objects.filter(pk=errand.pk, state=errand.state, started_at=errand.started_at)
        if not unclaimed.update(state=Errand.State.WORKING, started_at=clock.real_now()):
            return
    if errand.state == Errand.State.WORKING:
        result = Result(
            trouble="Handbell stopped while it worked on this. The trail shows any step that it took."
        )
    elif clock.now() - errand.created_at > WORTH_DOING_FOR:
        result = Result(trouble="It waited too long for the model, so nothing was done. Ask again.")
    else:
        task = Task(errand.words, _asker(errand), clock.now(), errand.facts)
        result = perform(errand.specialist, task, from_outsider=errand.from_outsider)
    _finish(errand, result)


def _asker(errand: Errand) -> Actor:
    """Their rights as they are now, not as they were when they asked."""
    if errand.asker_id is None:
        return VISITOR if errand.from_outsider else RULES
    account = Account.objects.filter(person=errand.asker_id, is_active=True).first()
    return Actor.signed_in(account) if account else VISITOR


def perform(name: str, task: Task, *, from_outsider: bool) -> Result:
    """Run a specialist, or with no name the orchestrator, here and now."""
    assert not locking.is_held(), "A model must never hold up other writes."
    specialists, model = crew.specialists(), engine.current()
    if from_outsider and not (name in specialists and specialists[name].hears_outsiders):
        return Result(trouble="An outsider's words can't go to an agent that holds private tools.")
    if reason := engine.why_not(model):
        return Result(trouble=reason)
    told = sensitive.redact(task.words[:LONGEST_PROMPT])
    try:
        with tracing.span(f"model {name or 'orchestrator'}", model=str(model)):
            return _with_model(model, name, Task(told, task.by, task.now, task.facts))
    except ImportError as error:
        extra = {Provider.BEDROCK: "bedrock", Provider.MANTLE: "openai"}.get(
            Provider(model.provider), model.provider
        )
        return _failed(model, f"{error.name} is not installed. Install Handbell with its “{extra}” extra.")
    except Exception as error:
        return _failed(model, _describe(error))


def _with_model(model: Engine, name: str, task: Task) -> Result:
    from handbell.agents.loop import agents, providers
    from handbell.agents.loop.run import Halted, Run

    run, trouble = Run(model, providers.model_for(model), task), ""
    seconds = LOCAL_SECONDS if model.url or model.provider == Provider.OLLAMA else SECONDS
    try:
        async_to_sync(agents.Team(run, crew.specialists()).work)(name, seconds=seconds)
    except TimeoutError:
        engine.note_call(run.tokens_sent)  # A provider charges for a call that nobody waited for.
        trouble = _failed(model, f"It gave no answer in {seconds:g} seconds.").trouble
    except Exception as error:
        cause = getattr(error, "original_exception", error)
        trouble = str(cause) if isinstance(cause, Halted) else _failed(model, _describe(cause)).trouble
    if not run.outcomes and not trouble:
        trouble = f"{NOT_UNDERSTOOD} {run.blocked}".strip()
    return Result(run.outcomes, trouble, run.handled_by, run.tokens)


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _failed(model: Engine, error: str) -> Result:
    shown = engine.note_failure(model, error)
    log.warning("The model %s failed. Settings → Model says how.", model)  # Its error may quote the prompt.
    return Result(trouble=f"The model failed. {shown}")


def _finish(errand: Errand, result: Result) -> None:
    outcomes = [*result.outcomes, *([Outcome.of_refusal(Refused(result.trouble))] if result.trouble else [])]
    with locking.write_lock():
        done = {
            "state": Errand.State.DONE,
            "tokens": result.tokens,
            "handled_by": words.listed(result.handled_by),
        }
        if not Errand.objects.filter(pk=errand.pk).update(**done):
            return
        Reply.objects.bulk_create(_reply(errand, outcome) for outcome in outcomes)
        if result.trouble:
            sentence = "The agents could not finish {errand}. {why}"
            by = crew.agent(crew.ORCHESTRATOR)
            trail.record(sentence, errand=str(errand), why=result.trouble, by=by, at=clock.now())
        by_message.answer(Errand.objects.get(pk=errand.pk), clock.now())


def _reply(errand: Errand, outcome: Outcome) -> Reply:
    return Reply(
        errand=errand,
        kind=outcome.kind,
        text=outcome.text,
        facts=outcome.facts,
        link=outcome.link,
        button=asdict(outcome.button) if outcome.button else None,
    )
