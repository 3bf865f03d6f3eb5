import pytest

from handbell.language.commands import read_choice, read_command
from handbell.language.concerns import read_concern
from handbell.language.replies import read_reply


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("STOP", "stop"),
        ("Stop, please.", "stop"),
        ("please stop texting me", "stop"),
        ("Take me off your mailing list", "stop"),
        ("I don't want to receive these any more", "stop"),
        ("No me manden más mensajes", "stop"),
        ("start", "start"),
        ("Help", "help"),
        ("AYUDA", "help"),
        ("undo", "undo"),
        ("I'll stop by at nine", None),
        ("I can help", None),
        ("Yes. Reply STOP to opt out. Unsubscribe: https://example.org/x", None),
        ("Take me off the list for Saturday", None),
        ("Can't this week, but please don't stop asking me", None),
        ("Don't text me before 8", None),
    ],
)
def test_commands(words, command):
    assert read_command(words) == command


def test_a_bare_cancel_stops_texts_as_the_carrier_will_but_not_mail():
    assert read_command("Cancel", texted=True) == "stop"
    assert read_command("Cancel") is None


@pytest.mark.parametrize(
    ("words", "choice"),
    [
        ("2", 2),
        (" #12. ", 12),
        ("Option 2 please", 2),
        ("2?", None),
        ("1 or 2", None),
        ("not 2", None),
        ("2pm", None),
    ],
)
def test_a_choice_is_a_number_and_nothing_more(words, choice):
    assert read_choice(words) == choice


@pytest.mark.parametrize(
    ("words", "concern"),
    [
        ("yes but I have chest pains right now", "danger"),
        ("I fell in the kitchen and I can't get up", "danger"),
        ("no puedo respirar", "danger"),
        ("My wife passed on Sunday", "death"),
        ("Can't, I start chemo", "illness"),
        ("The lead was so rude to me", "complaint"),
        ("I won't be volunteering any more", "resignation"),
        ("Sorry, my phone died", None),
        ("I'm working at the hospital", None),
        ("Dying to see you all", None),
        ("Family emergency, can't come", None),
        ("I have a cold", None),
    ],
)
def test_the_rules_alone_notice_grave_news(no_reading_model, words, concern):
    assert read_concern(words) == concern


def test_the_model_notices_what_no_phrase_lists(reading_model):
    assert read_concern("my throat is closing up and swelling") == "danger"


def test_grave_news_is_still_a_no(no_reading_model):
    reading = read_reply("My husband died on Tuesday.")
    assert (reading.answer, reading.concern) == ("no", "death")


def test_grave_news_beside_a_yes_or_a_doubt_is_not_turned_into_a_no(no_reading_model):
    assert read_reply("Mom is in the hospital so I'm not sure").answer == "unclear"
    assert read_reply("The funeral is over, I'll be there").answer != "no"


@pytest.mark.parametrize(
    ("words", "danger"),
    [
        ("The heater in the hall is broken", False),
        ("There's no hot water in the bathroom", False),
        ("La puerta está cerrada y no hay nadie", False),
        ("Yes! If this is a medical emergency, please call 911 or go to the nearest ER.", False),
        ("There's smoke coming out of the heater in the hall", True),
        ("The phone died and my dad isn't moving", True),
        ("This is an emergency, call 911", True),
    ],
)
def test_a_broken_building_or_a_standing_line_is_no_emergency(reading_model, words, danger):
    assert (read_concern(words) == "danger") == danger


def test_a_damaged_model_leaves_the_rules_working(reading_model, monkeypatch):
    def damaged(text):
        raise RuntimeError

    monkeypatch.setattr("handbell.language.embedding.embed", damaged)
    reading = read_reply("Stop texting me, I can't breathe")
    assert (reading.command, reading.concern) == ("stop", "danger")
