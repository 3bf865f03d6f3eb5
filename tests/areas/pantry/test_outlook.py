from datetime import date
from decimal import Decimal

import pytest

from handbell.areas.pantry.stock import asides, figures, leaving, ledger, outlook, weighing
from handbell.core.errors import Refused
from handbell.core.figures import Period
from tests.support.pantry import amount


def use_weekly(office, shelves, item, how_much, weeks=4):
    for _ in range(weeks):
        shelves.receive(item, how_much)
        office.wait(days=1)
        shelves.hand_out(item, how_much)
        office.wait(days=6)


def totals(office):
    year = Period.year_of(office.now.date())
    return {
        each.key.removeprefix("pantry."): round(each.total(year), 1) for each in figures.declared(office.now)
    }


def test_each_item_has_its_own_days_of_warning(shelves):
    milk = shelves.receive(shelves.item("Milk", "dairy", "gal"), 5, use_by=4)
    shelves.receive(milk.item, 5, use_by=5)
    beans = shelves.receive(shelves.item(warning_days=30), 10, best_before=31)
    assert shelves.at_risk() == [(milk, 5), (beans, 10)]


def test_only_what_will_not_be_used_in_time_is_spare(office, shelves):
    apples = shelves.item("Apples", "produce", "lb")
    use_weekly(office, shelves, apples, 70)
    shelves.receive(apples, 50, best_before=date(2027, 4, 7))
    glut = shelves.receive(apples, 200, best_before=date(2027, 4, 12))
    shelves.receive(apples, 500, best_before=date(2027, 9, 1))
    assert shelves.at_risk() == [(glut, 250 - 15 * 10)]


def test_nothing_is_given_away_on_no_evidence(office, shelves):
    beans = shelves.receive(shelves.item(), 100, best_before=date(2027, 4, 30))
    office.wait(days=30)
    assert shelves.at_risk() == []
    use_weekly(office, shelves, shelves.item("Corn"), 10, weeks=1)
    assert shelves.at_risk() == [(beans, 100)]


def test_what_is_set_aside_is_kept_from_lots_that_last_until_its_day(office, shelves):
    milk = shelves.item("Milk", "dairy", "gal")
    early, late = shelves.receive(milk, 10, use_by=2), shelves.receive(milk, 10, use_by=4)
    asides.set_aside(item=milk, amount=amount(6), day=date(2027, 3, 3), **office.acting)
    assert shelves.at_risk() == [(early, 10), (late, 4)]
    office.wait(days=3)
    assert shelves.at_risk() == [(late, 10)]


def test_setting_aside_more_than_there_is_makes_it_needed(office, shelves):
    beans = shelves.item()
    shelves.receive(beans, 10)
    aside = asides.set_aside(item=beans, amount=amount(25), day=date(2027, 3, 6), **office.acting)
    standing = shelves.standing(beans)
    assert (standing.is_low, str(standing.wanted), standing.lacking()) == (True, "15 cans", [15])
    shelves.receive(beans, 20)
    asides.hand_out(aside=aside, **office.acting)
    assert shelves.left(beans) == [0, 5] and not shelves.standing(beans).asides


def test_a_staple_runs_low_by_its_rate_and_a_one_off_does_not(office, shelves):
    tuna, cake = shelves.item("Tuna"), shelves.item("Birthday cake", "bakery", "item")
    shelves.receive(cake, 1)
    use_weekly(office, shelves, tuna, 70, weeks=2)
    shelves.count(cake, 0)
    use_weekly(office, shelves, tuna, 70, weeks=2)
    shelves.receive(tuna, 60)
    assert [(each.item, str(each.wanted)) for each in outlook.running_low(office.now)] == [(tuna, "80 cans")]


def test_a_count_goes_stale_with_time_and_sooner_for_what_goes_fast(office, shelves):
    bread, beans = shelves.item("Bread", "bakery", "loaf"), shelves.item()
    use_weekly(office, shelves, bread, 70)
    lots = [shelves.receive(bread, 30), shelves.receive(beans, 30)]

    def stale():
        return [each.is_stale(each.lots[0]) for each in (shelves.standing(lot.item) for lot in lots)]

    office.wait(days=2)
    assert stale() == [True, False]
    office.wait(days=5)
    shelves.count(bread, 30)
    assert stale() == [False, True]


def test_a_count_puts_right_what_a_total_weight_guessed(office, shelves):
    rice, oats = shelves.item("Rice", "dry", "lb"), shelves.item("Oats", "dry", "lb")
    soap = shelves.item("Soap", "hygiene", "lb")
    for item in (rice, oats, soap):
        shelves.receive(item, 100)
    with pytest.raises(Refused, match="only 200 lb"):
        weighing.hand_out_weight(amount=amount("100 kg"), **office.acting)
    weighing.hand_out_weight(amount=amount(100), **office.acting)
    assert [shelves.left(item) for item in (rice, oats, soap)] == [[50], [50], [100]]
    assert shelves.standing(rice).is_stale(rice.lots.get())
    shelves.count(rice, 20)
    shelves.count(oats, 80)
    assert totals(office)["out"] == 100


def test_the_figures_are_pounds_and_leave_out_mistakes(office, shelves):
    rice, beans = shelves.item("Rice", "dry", "kg"), shelves.item(pounds_each=Decimal("0.5"))
    blankets = shelves.item("Blankets", "bedding", "blanket", pounds_each=Decimal(3))
    shelves.receive(rice, 10)
    shelves.receive(blankets, 10)
    lot = shelves.receive(beans, 100)
    ledger.undo(movement=shelves.receive(beans, 4000).movements.get(), **office.acting)
    shelves.hand_out(beans, 24)
    shelves.hand_out(blankets, 2)
    leaving.send_to_partner(lot=lot, quantity=Decimal(48), recipient="Night shelter", **office.acting)
    leaving.throw_away(lot=lot, amount=amount(2), **office.acting)
    assert totals(office) == {"in": 102, "out": 18, "rescued": 24, "wasted": 1, "meals": 30}


def test_weeks_with_none_to_hand_out_do_not_slow_its_rate(office, shelves):
    apples, pears = shelves.item("Apples", "produce", "lb"), shelves.item("Pears", "produce", "lb")
    use_weekly(office, shelves, pears, 70, weeks=1)
    office.wait(days=14)
    use_weekly(office, shelves, apples, 70, weeks=1)
    office.wait(days=14)
    for item in (apples, pears):
        shelves.receive(item, 100, best_before=date(2027, 4, 26))
    assert [shelves.standing(item).rate for item in (apples, pears)] == [10, None]
    assert shelves.at_risk() == []
