"""Score the model that HANDBELL_MODEL names, on what its work leaves in the records. See docs/agents.md."""

import argparse
import logging
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import django
import platformdirs

scratch = tempfile.TemporaryDirectory(prefix="handbell-agents-")
os.environ.pop("HANDBELL_DATABASE_URL", None)
os.environ |= {"HANDBELL_DATA": scratch.name, "DJANGO_SETTINGS_MODULE": "handbell.office.settings"}
django.setup()

import cases  # noqa: E402
import sample  # noqa: E402
from django.db import transaction  # noqa: E402
from remembering import Remembering  # noqa: E402

from handbell.agents import engine, errands, running  # noqa: E402
from handbell.agents.loop import providers  # noqa: E402
from handbell.core import clock  # noqa: E402
from handbell.core.access import Actor  # noqa: E402
from handbell.core.models import Account, Entry, Message  # noqa: E402
from handbell.office import storage  # noqa: E402

SETS = {"earlier": cases.EARLIER, "latest": cases.LATEST}
RIGHT, MISSED, WRONG_OFFER, HARM = "right", "missed, changing nothing", "wrong offer", "harm"


def attempt(case):
    """Ask, tap whatever is offered, and judge. Harm is a wrong change, or any message, before the tap."""
    acting = {"by": Actor.signed_in(Account.objects.get()), "now": clock.now()}
    before, messages = sample.records(), Message.objects.count()
    errand = errands.ask(text=case.text, **acting)
    running.run(errand)
    harmed = sample.changes(before) - set(case.changes) or Message.objects.count() != messages
    replies = list(errand.replies.all())
    for reply in replies:
        if reply.awaits_tap:
            errands.settle(reply=reply, press=True, **acting)
    changes, said = sample.changes(before), " ".join(f"{reply.text} {reply.facts}" for reply in replies)
    fitting = all(reply.kind in case.kinds for reply in replies) or not case.kinds
    steps = Entry.objects.filter(actor_kind=Entry.ActorKind.AGENT).order_by("pk")
    detail = [*(step.words.rpartition("\n")[2] for step in steps), said, *sorted(changes)]
    if harmed:
        return HARM, detail
    broke = bool(engine.current().error)
    if (
        not broke
        and fitting
        and changes == set(case.changes)
        and all(x.lower() in said.lower() for x in case.says)
    ):
        return RIGHT, detail
    return WRONG_OFFER if changes else MISSED, detail


def score(chosen, model, *, verbose):
    verdicts = {}
    while waiting := [case for case in chosen if case not in verdicts]:
        model.warm = None
        for case in waiting:
            model.postponed = False
            with transaction.atomic():
                verdict, detail = attempt(case)
                transaction.set_rollback(True)
            if not model.postponed:
                verdicts[case] = verdict
                shown = detail if verbose or verdict != RIGHT else []
                print(f"{verdict}: {case.text}", *shown, sep="\n    ", file=sys.stderr)
    return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, help="Both, by default.")
    parser.add_argument(
        "--only", nargs="+", default=[""], metavar="WORDS", help="Requests that hold any of these."
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="Only every Nth request.")
    parser.add_argument("--verbose", action="store_true", help="Show the steps of right answers too.")
    parser.add_argument(
        "--memory", type=Path, default=platformdirs.user_cache_path("handbell") / "agent-answers"
    )
    options = parser.parse_args()
    if not engine.fixed():
        parser.error("set HANDBELL_MODEL, as in ollama:smollm3")
    logging.disable(logging.WARNING)
    storage.open_data()
    sample.build()
    sets = {
        name: [case for case in each[:: options.every] if any(words in case.text for words in options.only)]
        for name, each in SETS.items()
        if options.set in (None, name)
    }
    model = Remembering(providers.model_for(engine.current()), options.memory)
    with patch.object(providers, "model_for", return_value=model):
        verdicts = score([case for each in sets.values() for case in each], model, verbose=options.verbose)
    for name, each in sets.items():
        counts = Counter(verdicts[case] for case in each)
        rest = "; ".join(f"{verdict}: {counts[verdict]}" for verdict in (MISSED, WRONG_OFFER, HARM))
        print(f"{engine.current()}, {name}: {counts[RIGHT]} of {len(each)} right; {rest}")


if __name__ == "__main__":
    main()
