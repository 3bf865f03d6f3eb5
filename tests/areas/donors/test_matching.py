"""Knowing a gift, or its donor, when a file brings it again. All the data is made up."""

import pytest

from handbell.areas.donors import queries
from handbell.areas.donors.models import Gift
from handbell.core.models import ContactPoint, Person
from handbell.office.records import erasure


def total():
    return queries.total_of(Gift.objects.counted())


@pytest.mark.parametrize(
    ("heading", "reference"), [("Gift ID", "7"), ("Transaction ID", "T-7"), ("id", "ch_3AbC"), ("ID", "7")]
)
def test_every_part_of_a_split_gift_counts_once(bring, heading, reference):
    parts = [f"{reference},Ana Ruiz,2027-01-05,{part}\n" for part in ("60,Food", "40,Rent", "5,Van")]
    for rows in (parts, parts, parts[::-1], parts[1:], parts + parts):
        bring(f"{heading},Name,Date,Amount,Fund\n" + "".join(rows))
        assert total() == "$105"


@pytest.mark.parametrize("label", ["gala_2026", "GALA2026", "20270105"])
def test_a_label_that_many_gifts_share_is_no_id(bring, label):
    rows = [f"{label},g{n % 15}@x.org,2027-01-0{n // 15 + 1},10\n" for n in range(30)]
    for some, expected in ((rows[:2], "$20"), (rows[2:4], "$40"), (rows, "$300"), (rows, "$300")):
        bring("Reference,Email,Date,Amount\n" + "".join(some))
        assert total() == expected


@pytest.mark.parametrize(
    ("heading", "reference"), [("Transaction ID", "8841"), ("Reference #", "5512340987")]
)
def test_a_gift_is_known_after_its_donor_changes_their_address(bring, heading, reference):
    for email in ("ana@old.org", "ana@new.org"):
        bring(f"{heading},Name,Email,Date,Amount\n{reference},Ana Ruiz,{email},2027-01-05,25\n")
    assert (total(), queries.donors().count()) == ("$25", 1)


def test_a_refund_that_was_called_off_takes_nothing(bring):
    bring("Name,Date,Amount,Amount Refunded,Refunded date,Status\nAna,2027-01-05,25,0.00,2027-01-09,Paid\n")
    assert total() == "$25"


@pytest.mark.parametrize(
    ("headings", "donor"),
    [
        ("Name,Email", "Ana Ruiz,ANA@x.org"),
        ("Name,Email", '"Ruiz, Ana",'),
        ("Name,Email", ",ana@x.org"),
        ("Name,Email,Contact ID", "Ana Ruiz,ana@x.org,7"),
        ("Name,Email,LGL Constituent ID", "Ana Ruiz,ana@x.org,7"),
    ],
)
def test_no_file_brings_an_erased_donor_back(office, bring, headings, donor):
    bring("Name,Email,Date,Amount\nAna Ruiz,ana@x.org,2027-01-05,25\n")
    text = f"{headings},Date,Amount\n{donor},2027-01-05,25\n{donor},2027-02-20,10\n"
    bring(text)
    erasure.erase(person=queries.donors().get(), **office.acting)
    assert set(bring(text).verdicts) == {"already there"}
    bring(f"{text}{donor},2027-02-21,5\n{donor},2027-02-22,-10\n")
    assert bring(f"{headings}\n{donor}\n", "donors").verdicts == ["skipped"]
    office.work()
    assert total() == "$30" and not queries.donors().exists()
    assert not Person.objects.filter(name__icontains="ruiz").exists()
    assert not ContactPoint.objects.filter(address="ana@x.org").exists()


def test_an_erased_donors_housemate_and_their_own_return_are_still_recorded(office, bring, give):
    text = "Name,Email,Date,Amount\nFay Oak,oaks@x.org,2027-01-05,25\nGus Oak,oaks@x.org,2027-01-05,25\n"
    bring(text)
    erasure.erase(person=queries.donors().get(name="Fay Oak"), **office.acting)
    give("Fay Oak", 0, dollars=7, email="oaks@x.org")
    bring(text + "Gus Oak,oaks@x.org,2027-02-05,5\n")
    given = {person.name: queries.giving_of(person).total for person in queries.donors()}
    assert (total(), given) == ("$62", {"Fay Oak": "$7", "Gus Oak": "$30"})
