from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from handbell.language.offers.amounts import Amount
from handbell.language.offers.reading import MAX_CHARACTERS, Risk, offers_goods, read_offer

MONDAY = date(2027, 3, 1)


def read(text):
    return read_offer(text, today=MONDAY)


def examples(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(("text", "amount"), examples("routine.txt"))
def test_a_routine_offer_passes_with_its_amount(text, amount):
    reading = read(text)
    first = next(part.amount for part in reading.parts if part.amount)
    assert (reading.risks, f"{first.quantity} {first.unit or '-'}") == ((), amount)


@pytest.mark.parametrize(("text", "risk"), examples("risky.txt"))
def test_a_risky_offer_is_held_for_its_reason(text, risk):
    assert Risk[risk] in dict(read(text).risks)


def test_safe_goods_hide_no_risk():
    for text, _ in examples("risky.txt"):
        assert read(f"Hello! 10 cases of sealed pasta, all in date. Also: {text}").risks, text
        assert read(text.upper()).risks and read(text.title()).risks, text


def test_each_of_several_goods_has_its_own_amount_and_category():
    parts = read("40 lbs of apples, 6 cans of chicken broth and three 5 kg bags of brown rice").parts
    assert [(part.name, part.category, part.amount) for part in parts] == [
        ("apples", "produce", Amount(Decimal(40), "lb")),
        ("chicken broth", "canned", Amount(Decimal(6), "can")),
        ("brown rice", "dry", Amount(Decimal(3), "bag", (Decimal(5), "kg"))),
    ]


@pytest.mark.parametrize(
    ("text", "day", "delivers", "marked"),
    [
        ("40 lbs of apples, can drop off Friday", date(2027, 3, 5), True, None),
        (
            "20 gallons of milk, use by March 9th. Please pick up tomorrow",
            date(2027, 3, 2),
            False,
            date(2027, 3, 9),
        ),
        (
            "10 cajas de arroz, caducan el 5 de junio. Las llevo el jueves",
            date(2027, 3, 4),
            True,
            date(2027, 6, 5),
        ),
        ("12 cans of corn, exp 2028-02-03", None, None, date(2028, 2, 3)),
    ],
)
def test_the_day_of_handover_is_not_the_date_on_the_goods(text, day, delivers, marked):
    reading = read(text)
    assert (reading.day, reading.delivers, reading.marking and reading.marking.day) == (day, delivers, marked)


@pytest.mark.parametrize(
    ("text", "is_offer"),
    [
        ("We have 40 lbs of apples, could you use them?", True),
        ("I'd like to donate some blankets.", True),
        ("Quisiera donar 10 cajas de arroz", True),
        ("Do you take clothes?", False),
        ("Where can I donate canned food?", False),
        ("I have 3 kids and we need diapers", False),
        ("Do you have any milk today?", False),
        ("I'd like to donate $50", False),
    ],
)
def test_an_offer_is_told_from_a_question_or_a_request(text, is_offer):
    assert offers_goods(text) == is_offer


def test_what_is_too_long_to_read_whole_is_held():
    assert read("10 cases of rice. " + "Thank you. " * MAX_CHARACTERS).risks


def test_a_warning_below_the_signature_counts():
    words = "10 cases of rice for you"
    assert not read_offer(words, today=MONDAY, whole_message=f"{words}\n-- \nZofia Wrzesniewska").risks
    assert read_offer(words, today=MONDAY, whole_message=f"{words}\n-- \nZofia\nPS: it was recalled").risks


def test_strange_words_in_the_givers_own_story_are_let_by(reading_model):
    assert not read("Our accountancy firm's softball team collected 20 cans of corn").risks


def test_without_the_model_every_strange_word_holds_an_offer(no_reading_model):
    assert read("Our accountancy firm's softball team collected 20 cans of corn").risks
    assert not read("about 40 lbs of apples, can drop off Friday").risks


@pytest.mark.parametrize(
    "text",
    [
        "20 lbs of rice pilaf",
        "10 bags of blanched carrots",
        "6 cases of corn and kvass",
        "8 cans of corn, they are manky",
    ],
)
def test_a_strange_word_beside_the_goods_always_holds_an_offer(text):
    assert Risk.UNKNOWN in dict(read(text).risks)
