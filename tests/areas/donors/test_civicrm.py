"""Against a stand-in that follows CiviCRM's APIv4 reference, and the source of its REST page."""

import json

import pytest

from handbell.areas.donors import queries
from handbell.areas.donors.civicrm import client, pulling
from handbell.areas.donors.models import CiviSite, Gift
from handbell.core import locking, policy
from handbell.core.errors import Refused
from handbell.office import worker
from handbell.office.records import erasure
from tests.support.stand_ins import StandIn


class Civi(StandIn):
    def __init__(self):
        super().__init__()
        self.records, self.locked = [], False

    def add(self, contact, amount, **more):
        record = {
            "id": len(self.records) * 2 + 1,
            "receive_date": "2027-01-05 23:30:00",
            "total_amount": amount,
            "currency": "USD",
            "contribution_status_id:name": "Completed",
            "financial_type_id:name": "Donation",
            "is_test": False,
            "contact_id": ord(contact[0]),
            "contact_id.display_name": contact,
            "contact_id.email_primary.email": f"{contact[0].lower()}@x.org",
            "contact_id.email_primary.on_hold": 0,
            "contact_id.is_deceased": False,
        }
        self.records.append(record | more)
        return self.records[-1]

    def answer(self, call):
        self.locked |= locking._turn.locked()
        if call.path != "/civicrm/ajax/api4/Contribution/get":
            return 404, b"<html>Not found</html>"
        if call.headers["X-Civi-Auth"] != "Bearer good":
            return 401, b"HTTP 401 Invalid credential"
        if call.headers["X-Requested-With"] != "XMLHttpRequest":
            return 400, {"error_code": 400, "error_message": "SECURITY ALERT"}
        params = json.loads(call.form["params"])
        ((field, operator, after),) = params["where"]
        assert (field, operator, params["orderBy"]) == ("id", ">", {"id": "ASC"})
        found = [each for each in self.records if each["id"] > after][: params["limit"]]
        values = [{name: each.get(name) for name in params["select"]} for each in found]
        return 200, {"values": values, "entity": "Contribution", "version": 4, "count": len(values)}


@pytest.fixture
def civi(office, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    policy.store(practice=False)
    with Civi() as server:
        pulling.connect(url=server.url, api_secret="good", site_secret="", **office.acting)
        yield server


def pull(office, **later):
    office.wait(**later)
    worker.tick()
    return sorted(gift.kept for gift in Gift.objects.counted())


def test_it_pulls_every_page_daily_and_follows_changes(office, civi):
    first, second = civi.add("Ana Ruiz", 25.5), civi.add("Ana Ruiz", 25.5)
    civi.add("Ben Oak", 1250)
    civi.add("Ben Oak", 9, **{"contribution_status_id:name": "Pending"})
    civi.add("Cy Park", 9, **{"contact_id.email_primary.email": "nonsense"})
    assert pull(office) == [900, 2550, 2550, 125000] and not civi.locked
    assert CiviSite.objects.get().skipped == [
        "Contribution 7: Its status is “pending”, and only completed gifts count."
    ]

    first["contribution_status_id:name"] = "Refunded"
    second |= {"total_amount": 30, "contact_id.is_opt_out": True}
    assert pull(office, hours=23) == [900, 2550, 2550, 125000]
    assert pull(office, hours=1) == [900, 3000, 125000]
    assert queries.why_not_write(queries.donors().get(name="Ana Ruiz")) == "They asked for no more email."


def test_an_erased_donor_does_not_come_back(office, civi):
    civi.add("Ana Ruiz", 25)
    pull(office)
    erasure.erase(person=queries.donors().get(), **office.acting)
    assert pull(office, days=1) == [2500] and not queries.donors().exists()


@pytest.mark.parametrize("failure", [(503, {"status_code": 503}), (500, {"error_code": "1"}), None])
def test_trouble_midway_saves_nothing_and_is_tried_again_quietly(office, civi, failure):
    civi.add("Ana Ruiz", 25)
    civi.next = [(200, {"values": civi.records}), failure]
    assert pull(office) == [] and not office.decisions()
    assert pull(office, hours=1) == [2500] and not CiviSite.objects.get().trouble


@pytest.mark.parametrize("wrong", [{"api_secret": "bad"}, {"url": "/elsewhere"}])
def test_what_needs_mending_rings_once_and_clears_itself(office, civi, wrong):
    url = civi.url + wrong.get("url", "")
    pulling.connect(url=url, api_secret=wrong.get("api_secret", "good"), site_secret="", **office.acting)
    pull(office), pull(office, hours=1)
    assert [decision.title for decision in office.decisions()] == ["Gifts can't be pulled from CiviCRM"]
    CiviSite.objects.update(url=civi.url, api_secret="good")
    pull(office, hours=1)
    assert not office.decisions()


def test_the_key_is_never_shown_nor_sent_to_another_address(office, civi, coordinator):
    assert "good" not in coordinator.get("/settings/donors/civicrm").text
    with pytest.raises(Refused, match="Enter the API key"):
        pulling.connect(url=f"{civi.url}/other", api_secret="", site_secret="", **office.acting)
    page = coordinator.post("/settings/donors/civicrm", {"url": "http://example.org", "api_secret": "k"})
    assert "must start with https" in page.text
