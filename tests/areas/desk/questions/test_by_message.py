"""Questions by email and text."""

import pytest

from handbell.areas.desk.models import Chat, Question
from handbell.channels import conversation
from handbell.office.records import erasure

CY = "cy@example.net"


def test_the_answer_goes_back_the_same_way_and_quotes_nothing(answers, post):
    mailed = post.mail("Buy cheap watches.\n\nWhere do I park?", sender=CY, subject="Cheap watches").response
    assert (mailed.channel, mailed.address) == ("email", CY)
    assert (
        "behind the church" in mailed.letter.brief and "watches" not in f"{mailed.subject} {mailed.content}"
    )
    assert post.text("parking?").response.channel == "sms"
    assert "Wednesdays" in post.mail("", sender=CY, subject="Do you deliver?").response.letter.brief


def test_an_out_of_office_reply_opens_no_question_and_gets_no_answer(office, answers, post):
    answer = post.mail("Where do I park?", sender=CY).response
    away = post.reply(
        answer, "I am out of the office. Can I help you next week?", Auto_Submitted="auto-replied"
    )
    assert away.route == "automatic" and Question.objects.count() == 1
    assert office.inbox() == [answer] and not office.decisions()


def test_a_number_picks_an_offer_and_the_word_person_passes_it_on(office, answers, post):
    post.text("Can I rent the hall?")
    assert "1. Can I rent the hall?" in post.text("how much is it?").response.letter.brief
    assert "$40" in post.text("1").response.letter.brief
    assert "gone to a person" in post.text("PERSON").response.letter.brief
    assert [each.context for each in office.decisions()] == ["“how much is it?”"]


def test_thanks_get_no_answer_and_ring_nobody(office, answers, post):
    post.text("Is it free?")
    assert post.text("great, thanks!").response is None and not office.decisions()


def test_news_and_replies_to_a_coordinator_go_to_a_person(office, answers, post):
    assert post.mail("The boxes are by the door.", sender=CY).route == "person"
    note = conversation.write(person=office.volunteer("Ana Ruiz"), text="See you Friday", **office.acting)
    office.work()
    assert post.reply(note, "Where do I park?").route == "person"


def test_a_desk_with_nothing_to_say_takes_no_messages(office, post):
    assert post.text("Where do I park?").route == "person"


def test_a_flood_is_told_once_and_rings_nobody(office, answers, post):
    for number in range(16):
        post.text(f"Do you sell kayak number {number}?")
    said = [each.letter.brief for each in office.inbox()]
    assert len(said) == 13 and "ask again later" in said[-1] and not office.decisions()


def test_a_strangers_overlong_question_is_refused_and_rings_nobody(office, answers, post):
    assert "too long" in post.mail("The sky is blue. " * 2000, sender=CY).response.letter.brief
    assert "too long" in post.text("Why is the sky blue? " * 2000).response.letter.brief
    assert not office.decisions()


def test_a_letter_of_a_page_or_so_reaches_a_person(answers, post):
    assert post.mail("We fund pantries like yours. " * 50 + "May we visit?", sender=CY).route == "person"


@pytest.mark.parametrize(
    ("checks", "answered"),
    [
        ("mx.example.org; spf=pass; dkim=none; dmarc=fail (p=NONE)", False),
        ("mx.example.org; spf=fail smtp.mailfrom=example.net", False),
        ("mx.example.org; spf=fail; dkim=pass; dmarc=pass", True),
    ],
)
def test_mail_that_its_service_found_forged_gets_no_answer(office, answers, post, checks, answered):
    post.mail("Where do I park?", sender=CY, Authentication_Results=checks)
    assert any(each.address == CY for each in office.inbox()) == answered


def test_an_rsvp_by_text_is_for_that_number_and_is_confirmed_once(office, hall, post):
    event = hall.post()
    for words in ("Can I come to the harvest supper?", "3", "Lee Wong"):
        post.text(words)
    assert hall.standings(event) == {"Lee": ("going", 3)} and len(office.inbox()) == 3


def test_an_rsvp_by_email_writes_only_to_the_sender(office, hall, post):
    hall.post()
    post.mail("RSVP for 2 to the harvest supper. My name is Cy Oak, other@example.org", sender=CY)
    assert [(each.kind, each.address) for each in office.inbox()] == [("rsvp link", CY)]


def test_erasing_someone_takes_their_words_and_keeps_the_count(office, answers, post):
    ana = office.volunteer("Ana Ruiz")
    post.mail("Do you have a notary?", sender=ana.email)
    post.text("do you have a notary")
    erasure.erase(person=ana, **office.acting)
    assert Question.objects.earliest("pk").words == "" and Chat.objects.get().channel == "sms"
    assert [each.context for each in office.decisions()] == ["“do you have a notary”"]
