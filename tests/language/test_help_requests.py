import pytest

from handbell.language.concerns import read_concern
from handbell.language.help_requests import purpose
from handbell.language.help_requests.screen import screen_print, screen_request

PLAIN = {
    "ordinary": ["what is this", "can you read this", "What colour is this shirt?", "¿Qué es esto?", ""],
    "sensitive": [
        "what's this pill",
        "is this the candesartan",
        "which tablet is the white one",
        "what is this medacation",
        "is this a $20",
        "has it got nuts in it",
        "what bill is this",
        "is it safe to cross",
        "what's the sort code",
        "I feel so alone",
        "¿qué pastilla es?",
        "4111 1111 1111 1111",
    ],
    "emergency": [
        "I fell and I can't get up",
        "what colour is this, my throat is closing",
        "me falta el aire",
        "the baby has gone limp",
    ],
}


@pytest.mark.parametrize("model", ["reading_model", "no_reading_model"])
def test_plain_cases_are_screened_alike_with_the_model_and_without(request, model):
    request.getfixturevalue(model)
    for level, texts in PLAIN.items():
        assert {text: screen_request(text).level for text in texts} == dict.fromkeys(texts, level)


def test_without_the_model_an_unknown_word_is_enough_to_hold_it(no_reading_model):
    assert screen_request("is this the zorvex").level == "sensitive"


def test_a_name_that_the_model_has_never_met_may_be_a_drug(reading_model):
    assert screen_request("what does the Vyvanse box say").level == "sensitive"
    assert screen_request("what does the cereal box say").level == "ordinary"


def test_wishing_to_volunteer_is_no_resignation(reading_model):
    assert read_concern("me interesa ser voluntario") is None


def test_one_worrying_sentence_is_not_drowned_by_the_rest(reading_model):
    words = "What colour is this shirt? Do these socks match? I don't see a reason to get out of bed."
    assert screen_request(words).level != "ordinary"


def test_a_food_label_is_ordinary_but_a_strength_is_not():
    assert screen_print("Nutrition Facts\nSodium 480mg\nIngredients: tomatoes, wheat").level == "ordinary"
    assert screen_print("Zorvex\n20mg").concerns == "medication"


def test_a_machine_may_read_out_but_not_pick_out():
    assert purpose.asks_only_for_reading("What does this say?")
    assert not purpose.asks_only_for_reading("Can you read this and tell me when it expires?")
