"""How `handbell read question` reads one line."""

from handbell.agents import engine, running
from handbell.areas.desk.models import SavedAnswer
from handbell.areas.desk.questions import agent, reading
from handbell.core import clock
from handbell.core.access import VISITOR
from handbell.core.specialists import Task
from handbell.language.mail import Mail
from handbell.language.questions.match import Match


def as_question(mail: Mail) -> dict[str, object]:
    """Of several questions in one text, it shows the one that is surest of its answer."""
    heard = reading.read(mail.words, clock.now())
    if mail.automatic or not heard.parts:
        return {"reading": None, "suggestions": [], "problem": "automatic" if mail.automatic else "too long"}
    words, match = max(heard.parts, key=lambda part: sum(each.chance for each in part[1].nearest[:1]))
    nearest, for_a_person = reading.nearest_answers(match), heard.alarming or heard.complains
    shown: dict[str, object] = {
        "reading": nearest[0].text if match.sure and not for_a_person else None,
        "suggestions": [each.text for each in nearest[:3]],
        "chances": [round(each.chance, 3) for each in match.nearest[:3]],
        "topic": match.topic or None,
        "danger": heard.alarming,
    }
    return shown | (
        _by_model(words, match) if engine.current().provider and not (match.sure or for_a_person) else {}
    )


def _by_model(words: str, match: Match) -> dict[str, object]:
    if not (choices := agent.choices_for(match)):
        return {}
    offers = [offer for offer, _ in choices]
    task = Task(agent.brief(words, choices), VISITOR, clock.now(), {"offers": offers})
    result = running.perform(agent.FRONT_DESK.name, task, from_outsider=True)
    if result.trouble:
        return {"model_error": result.trouble}
    number = int(result.outcomes[0].text)
    chosen = SavedAnswer.objects.get(pk=offers[number - 1]["answer"]).text if number else None
    return {"reading": chosen, "model_chose": number}
