import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handbell.language.questions import pack
from handbell.language.questions.distress import in_distress
from handbell.language.questions.match import Saved
from handbell.language.questions.matching import Matcher
from handbell.language.questions.sameness import same_question
from handbell.language.questions.wording import gist, language_of, questions_in

SAVED = [
    Saved(1, ("Where do volunteers park?",), "In the gravel lot behind the kitchen."),
    Saved(2, ("Where do I park for the Harvest Dinner?",), "At Lincoln School. A shuttle runs."),
    Saved(3, ("Can I rent a kayak?",), "Kayaks and paddles are $10 an hour at the boathouse."),
    Saved(4, ("Do you have diapers?",), "In sizes 1 to 6."),
]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("do you hire out kayaks", 3),
        ("Hi, I'm Pat. We moved here in May and money is tight. Do you give out nappies? Thanks!", 4),
        ("necesito pañales para mi bebé", 4),
        ("parking for the harvest dinner?", 2),
        ("Where do I park?", None),
        ("Do you have baby formula?", None),
        ("What is the capital of Peru?", None),
    ],
)
def test_it_is_sure_only_of_the_one_answer_that_fits(reading_model, asked, answer):
    assert Matcher(SAVED).match(asked).sure == answer


def test_without_the_model_it_is_sure_only_of_known_wordings(no_reading_model):
    match = Matcher(SAVED).match
    assert [match(each).sure for each in ("can i rent a KAYAK", "do you give out nappies", "kayak?")] == [
        3,
        4,
        None,
    ]
    assert match("kayak?").nearest[0].id == 3


def test_a_damaged_cache_is_made_again(reading_model, tmp_path):
    path = tmp_path / "cache.npz"
    first = Matcher(SAVED, kept_in=path).match("kayak hire")
    assert Matcher(SAVED, kept_in=path).match("kayak hire") == first
    path.write_bytes(path.read_bytes()[:500])
    assert Matcher(SAVED, kept_in=path).match("kayak hire") == first


@settings(max_examples=30)
@given(st.text(max_size=80))
def test_any_text_gets_chances_in_order_and_at_most_one_sure_answer(reading_model, text):
    chances = [each.chance for part in questions_in(text)[:1] for each in Matcher(SAVED).match(part).nearest]
    assert chances == sorted(chances, reverse=True) and 0 <= sum(chances) <= 1.2


def test_questions_are_the_same_when_one_reply_would_do(reading_model):
    waiting = ["Are you hiring?", "Can I bring my dog?"]
    assert [same_question(each, waiting) for each in ("are pets allowed", "Can I bring my kids?")] == [
        1,
        None,
    ]


def test_every_topic_has_both_languages_and_no_wording_is_in_two():
    owners = {}
    for topic in pack.topics().values():
        assert len(topic.english) >= 3 and topic.spanish, topic.name
        assert {language_of(each) for each in topic.spanish} <= {"es", ""}, topic.name
        for wording in topic.english:
            assert owners.setdefault(gist(wording), topic.name) == topic.name, wording


def test_a_bare_question_stays_with_the_one_that_it_leans_on():
    assert len(questions_in("I lost my ID. Is that ok? Can I still come?")) == 1


def test_distress_is_told_from_everyday_trouble():
    assert in_distress("I'm scared to go home") and in_distress("ya no puedo más")
    assert not in_distress("I can't go on Tuesday") and not in_distress("I can't cope with the stairs")
