import pytest

from handbell.agents import crew
from tests.support.scripted import call

REQUEST = "Which of this week's shifts still have gaps?"


def test_every_tool_that_can_be_asked_for_has_sample_requests(office):
    for specialist in crew.routes():
        for tool in specialist.tools:
            assert len((specialist.wordings / f"{tool.name}.txt").read_text().splitlines()) > 8, tool.name


@pytest.mark.usefixtures("reading_model")
def test_each_agent_is_told_the_likely_tool_and_may_choose_another(office, model, ask):
    office.post(needed=2)
    reply = ask(REQUEST, call("scheduler"), call("who_is_free"))
    assert [turn["said"][0][0]["text"] for turn in model.seen] == [
        f"{REQUEST}\n\n(Likely tool: scheduler)",
        f"{REQUEST}\n\n(Likely tool: list_shifts)",
    ]
    assert reply.text.startswith("These could take")


def test_without_the_reading_model_the_request_goes_alone(model, ask, no_reading_model):
    ask(REQUEST, call("nobody"))
    assert model.seen[0]["said"] == [[{"text": REQUEST}]]


@pytest.mark.usefixtures("reading_model")
def test_when_the_orchestrator_picks_nobody_the_likely_specialist_takes_it(office, ask):
    office.post(needed=2)
    assert "1 is short" in ask(REQUEST, "Hmm.", "Hmm.", "Hmm.", call("list_shifts")).text
