"""The coordinator's pages, the API, exports and figures."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from handbell.areas.helpline import figures, records
from handbell.areas.helpline.models import Helper, Line
from handbell.core import accounts, clock
from handbell.core.figures import Period
from handbell.core.models import Account


def test_a_coordinator_sets_who_is_on_call_and_vets_a_helper(office, line, coordinator):
    ben = office.volunteer("Ben Okafor")
    hours = {"opens_at": "09:00", "closes_at": "17:00"}
    assert (
        "put another person on call" in coordinator.post("/settings/helpline", hours | {"backup": "Ben"}).text
    )
    coordinator.post("/settings/helpline", hours | {"on_call": "Robin", "backup": "Ben", "weekdays": ["mon"]})
    assert (Line.current().backup, str(Line.current().weekdays)) == (ben, "Mon")
    coordinator.post("/helpline/helpers/new", {"person": "Ben", "languages": ["es"], "needs": ["looking"]})
    page = f"/helpline/helpers/{Helper.objects.get().pk}"
    coordinator.post(page, {"languages": ["es"], "needs": ["looking"], "trusted": "on"})
    assert "Español · Reading and describing · Trusted" in coordinator.get("/helpline/helpers").text
    coordinator.post(f"{page}/remove")
    assert not Helper.objects.exists()


def test_a_coordinator_who_writes_has_taken_it_and_words_stay_text(office, line, coordinator):
    request = line.ask("<b>what's this pill</b>")
    assert (
        "<b>" not in coordinator.post(request.get_absolute_url(), {"words": "<b>Aspirin"}, follow=True).text
    )
    assert "&lt;b&gt;Aspirin" in line.visitor.get(request.path).text and not office.decisions()


def test_pages_make_no_more_queries_for_more_rows(office, line, ana, coordinator):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert all(coordinator.get(path).status_code == 200 for path in paths)
        return len(made)

    request, page = line.taken(ana)
    paths = ["/helpline", "/helpline/helpers", request.get_absolute_url(), request.path, page]
    few = queries()
    for number in range(3):
        line.post(line.taken(line.helper(f"Helper {number}"))[0].path, do="withdraw")
        line.post(page, words="Still looking.")
    assert queries() == few


def test_a_program_can_ask_follow_and_say_if_it_helped(office, line, sees):
    token = accounts.new_token(account=Account.objects.get(), **office.acting)
    program = Client(headers={"Authorization": f"Bearer {token}"})

    def api(path, body):
        return program.post(f"/api/v1/{path}", body, "application/json").json()

    ben = office.volunteer("Ben Okafor")
    assert api("helpers", {"volunteer_id": ben.pk})["needs"] == ["looking", "directions", "devices"]
    sees("Back at 3")
    sent = program.post("/api/v1/help-photos", {"photo": SimpleUploadedFile("a.jpg", b"sent")}).json()
    made = api("help-requests", {"words": "Read this", "photo_id": sent["id"]})
    office.work()
    assert program.get(f"/api/v1/help-requests/{made['id']}").json()["remarks"][-1]["voice"] == "machine"
    assert api(f"help-requests/{made['id']}/feedback", {"helped": False})["stage"] == "asking"
    assert api(f"help-requests/{made['id']}/messages", {"words": "I smell gas"})["level"] == "emergency"
    assert [each["id"] for each in program.get("/api/v1/help-requests").json()["items"]] == [made["id"]]
    assert "Say what you need" in str(api("help-requests", {}))


def test_figures_and_the_export_count_first_help_and_outcomes(office, line, ana):
    request, page = line.taken(ana)
    office.wait(minutes=3)
    line.post(page, words="Blue.")
    line.post(page, do="finish")
    line.post(request.path, do="yes")
    line.post(line.ask().path, do="withdraw")
    month = Period.month_of(clock.day_of(office.now))
    totals = {each.key: each.total(month) for each in figures.declared(office.now)}
    assert (totals["helpline.requests"], totals["helpline.helped"], totals["helpline.unanswered"]) == (
        2,
        100,
        0,
    )
    assert totals["helpline.first-help"] in (3, timedelta(minutes=3).seconds)
    assert [row[-4:] for row in records.RECORDS.exports[0].rows()] == [
        ["Ana Ruiz", 180, "helped", "yes"],
        ["", None, "withdrawn", ""],
    ]
