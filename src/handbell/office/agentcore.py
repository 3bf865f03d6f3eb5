"""The entry point for Amazon Bedrock AgentCore Runtime. AWS signs callers in; nothing here does."""

import time
from typing import Any

from bedrock_agentcore.runtime import BedrockAgentCoreApp
from django.db import connection
from django.urls import reverse

from handbell.agents import errands, running
from handbell.agents.models import Reply
from handbell.core import accounts, clock
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import forget_organization, organization
from handbell.office import worker

HOW = 'Send {"prompt": "…"}, or {"action": "tick"} to do what is due.'


def application() -> BedrockAgentCoreApp:
    app = BedrockAgentCoreApp()
    app.entrypoint(invoke)
    return app


def invoke(payload: object) -> dict[str, Any]:
    forget_organization()
    try:
        match payload:
            case {"action": "tick"}:
                worker.tick()
                return {"ticked_at": clock.now().isoformat()}
            case {"prompt": str(prompt)}:
                return _ask(prompt)
        return {"error": HOW}
    except Refused as refusal:
        return {"error": refusal.reason}
    finally:
        connection.close()


def _ask(prompt: str) -> dict[str, Any]:
    """As the first coordinator, who alone can press what it offers, and only on their own page."""
    account = accounts.coordinating()[0]
    errand = errands.ask(text=prompt, by=Actor.signed_in(account), now=clock.now())
    running.run(errand)
    # A server on the same database may have taken it first.
    give_up = time.monotonic() + running.LOCAL_SECONDS
    while not errand.replies.exists() and time.monotonic() < give_up:
        time.sleep(0.2)
    replies = [_shown(reply) for reply in errand.replies.all()]
    return {"replies": replies, "page": organization().public_url + reverse("ask")}


def _shown(reply: Reply) -> dict[str, Any]:
    return {"kind": reply.kind, "text": reply.text, "facts": reply.facts}
