"""With a model, which can only choose among public records."""

import pytest

from handbell.agents import running
from handbell.areas.desk.models import Question
from handbell.language.mail import Mail
from handbell.office import reading_questions
from tests.agents.conftest import model  # noqa: F401
from tests.support.scripted import call

UNSURE = "can my nephew's band use the big room"


@pytest.fixture
def says(model, office):  # noqa: F811
    def says(*turns):
        model.says(*turns)
        assert running.run_next()
        office.work()
        return model

    return says


def test_the_models_pick_is_sent_in_the_organizations_words_and_awaits_confirming(
    office, answers, post, says
):
    post.text(UNSURE)
    says(call("give_answer", number=1))
    assert office.inbox()[-1].letter.brief == "Can I rent the hall?\nYes, for $40 an hour."
    assert Question.objects.get().to_confirm


@pytest.mark.parametrize(
    "turn",
    [
        call("give_answer", number=0),
        call("give_answer", number=9),
        call("list_lapses"),
        "It is $5.",
        OSError(),
    ],
)
def test_whatever_else_it_does_the_rules_reply_stands(office, visitor, says, turn):
    office.volunteer("Ana Ruiz")
    visitor.ask(UNSURE)
    seen = says(turn).everything_seen
    assert Question.objects.get().outcome == "offered" and "$5" not in visitor.page and "Ruiz" not in seen


def test_it_is_not_asked_when_the_rules_are_sure_nor_heeded_once_the_visitor_has_chosen(model, visitor, says):  # noqa: F811
    visitor.ask("Where do I park?")
    assert not running.run_next()
    asked = visitor.ask(UNSURE)
    visitor.press(asked, 0)
    says(call("give_answer", number=1))
    assert Question.objects.get(pk=asked.pk).outcome == "passed"


def test_it_counts_a_party_for_the_writers_own_rsvp(visitor, hall, says):
    hall.post()
    visitor.ask("I'd like to come to the harvest supper")
    visitor.ask("both my sisters, their husbands, and yours truly")
    says(call("note_party", people=5))
    assert "We make that 5 people. What name" in visitor.page


def test_the_read_command_asks_it_too(answers, model):  # noqa: F811
    model.says(call("give_answer", number=1))
    assert reading_questions.as_question(Mail(words=UNSURE))["reading"] == "Yes, for $40 an hour."
    assert reading_questions.as_question(Mail(words="Is it free?"))["reading"] == "Yes, everything is free."
    assert len(model.seen) == 1 and not Question.objects.exists()
