from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handbell.areas.pantry.rules import amounts, barcodes, nouns, recalls, spreading, units
from handbell.areas.pantry.rules.categories import Keeping
from handbell.areas.pantry.rules.shelf_life import shelf_life
from handbell.sheets.habits import Habits
from handbell.sheets.problems import BadValue
from tests.support.pantry import amount


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("12", "12"),
        ("1,250", "1,250"),
        ("-20", "-20"),
        ("4.8E+01", "48"),
        ("40lbs.", "40 lb"),
        ("50#", "50 lb"),
        ("2 Cases", "2 cases"),
        ("1 loaves", "1 loaf"),
        ("3 box(es)", "3 boxes"),
        ("3 x 5 kg", "15 kg"),
        ("3×5kg", "15 kg"),
        ("three 5-kg bags", "15 kg"),
        ("3 bags of 5 kilos", "15 kg"),
        ("2 cases of 24", "48"),
        ("2 dozen", "2 dozen"),
        ("1½ gallons", "1.5 gal"),
        ("1 1/2 gal", "1.5 gal"),
        ("12 fl. oz", "12 fl oz"),
        ("6 ea", "6 items"),
    ],
)
def test_amounts_are_read_as_people_write_them(typed, read):
    assert str(amount(typed)) == read


@pytest.mark.parametrize(
    "typed", ["some", "3 4", "10-12", "1.2.3", "012345678905", "5 lb 4 oz", "2 cases 3 cans"]
)
def test_a_doubtful_amount_is_refused(typed):
    with pytest.raises(BadValue):
        amount(typed)


def test_a_number_shown_in_a_form_reads_back_in_any_country():
    for country in ("US", "DE"):
        assert amounts.read(amounts.typed(Decimal("4.536")), Habits(country)).number == Decimal("4.536")


def test_only_a_stated_weight_turns_pounds_into_cans():
    assert units.Packing("can").quantity_of(amount("10 lb")) is None
    assert units.Packing("can", pounds_each=Decimal("0.5")).quantity_of(amount("10 lb")) == 20
    assert units.Packing("gal").quantity_of(amount("6 quarts")) == Decimal("1.5")
    assert units.Packing("lb").quantity_of(amount("1 bag")) is None


def test_one_and_many_name_the_same_item():
    pairs = [
        "Tomatoes/tomato",
        "Cookies/cookie",
        "Berries/berry",
        "Boxes/box",
        "Cheeses/cheese",
        "Shoes/shoe",
    ]
    assert all(len({*map(nouns.key_of, pair.split("/"))}) == 1 for pair in pairs)


@pytest.mark.parametrize(
    ("name", "category", "keeps", "days"),
    [
        ("Apples", "produce", "dry", 21),
        ("Gala apples", "produce", "chilled", 28),
        ("Eggs", "eggs", "chilled", 21),
        ("Ground beef", "meat", "chilled", 1),
        ("Brown rice", "dry", "dry", 365),
        ("Green beans", "canned", "dry", 730),
        ("Green beans", "produce", "chilled", 3),
        ("Milk", "dairy", "chilled", 7),
        ("Lasagna", "prepared", "chilled", 3),
    ],
)
def test_shelf_life_follows_the_food_and_how_it_is_kept(name, category, keeps, days):
    assert shelf_life(name, category, Keeping(keeps)).days == days


def test_formula_and_blankets_get_no_estimate():
    assert (
        shelf_life("Formula", "formula", Keeping.DRY)
        is shelf_life("Blankets", "bedding", Keeping.DRY)
        is None
    )


def test_every_form_of_a_product_code_is_one_code():
    forms = ["012345678905", "0012345678905", " 00012345678905", "]E00012345678905", "(01)00012345678905"]
    assert {barcodes.read(each).code for each in forms} == {"00012345678905"}
    assert barcodes.read("7 grain bread") is None
    assert barcodes.read("01000123456789051527060010AB12") == barcodes.Scan(
        "00012345678905", date(2027, 6, 30), "best_before", "AB12"
    )


def test_only_what_was_read_from_a_pack_rules_a_lot_out_of_a_recall():
    june = (date(2027, 6, 1), date(2027, 6, 30))
    assert not recalls.rules_out(["AB-12"], june, "", None)
    assert not recalls.rules_out(["AB-12"], june, "lot ab12 07:45", date(2027, 6, 30))
    assert recalls.rules_out(["AB-12"], june, "CD34", None)
    assert recalls.rules_out([], june, "", date(2027, 7, 1))


PILES = st.builds(
    spreading.Pile,
    quantity=st.integers(1, 500).map(Decimal),
    pounds_each=st.sampled_from(["0.31", "1", "2.2", "8.3"]).map(Decimal),
    whole=st.booleans(),
    rate=st.none() | st.integers(0, 40).map(Decimal),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PILES, min_size=1, max_size=8), st.integers(1, 100))
def test_a_total_weight_is_shared_out_to_within_one_unit(piles, percent):
    pounds = sum(pile.quantity * pile.pounds_each for pile in piles) * percent / 100
    shares = list(zip(piles, spreading.spread(pounds, piles), strict=True))
    assert all(0 <= share <= pile.quantity and not (pile.whole and share % 1) for pile, share in shares)
    taken = sum(share * pile.pounds_each for pile, share in shares)
    assert abs(taken - pounds) <= max(pile.pounds_each for pile in piles)
