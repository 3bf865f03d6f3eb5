from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from handbell.areas.pantry.rules.fit import Goods, Taker, fit
from handbell.areas.pantry.rules.sharing import share_out


def taker(key, categories="produce dairy", *, weekly=100, room=None, slots=range(1, 30), needs=""):
    room = weekly if room is None else room
    return Taker(key, categories.split(), needs.split(), {"dry"}, weekly, room, list(slots), days_a_week=5)


def goods(key, category="produce", quantity=100, *, each=1, lasts=10):
    return Goods(key, category, "dry", quantity, each, lasts=lasts)


def shares(all_goods, takers):
    return {(share.goods, share.taker): share.quantity for share in share_out(all_goods, takers)}


def test_a_partner_who_alone_can_take_one_lot_is_not_filled_with_another():
    takers = [taker(1, needs="produce"), taker(2, "produce")]
    assert shares([goods(1), goods(2, "dairy")], takers) == {(1, 2): 100, (2, 1): 100}


def test_a_lot_is_split_when_nobody_can_use_it_all_in_time():
    assert shares([goods(1, quantity=80, lasts=2.5)], [taker(1), taker(2)]) == {(1, 1): 40, (1, 2): 40}


def test_what_spoils_soonest_gets_the_room():
    assert shares([goods(1, lasts=90), goods(2, lasts=6)], [taker(1)]) == {(2, 1): 100}


def test_whoever_has_had_least_comes_first():
    assert shares([goods(1, quantity=20)], [taker(1, room=30), taker(2)]) == {(1, 2): 20}


def test_nobody_is_offered_what_they_cannot_fetch_before_its_date():
    assert shares([goods(1, lasts=2)], [taker(1, slots=[3, 10])]) == {}


LOTS = st.tuples(
    st.sampled_from(["produce", "dairy"]), st.floats(0.5, 200), st.floats(0.1, 50), st.floats(0.5, 40)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(LOTS, max_size=8), st.lists(st.tuples(st.integers(1, 400), st.floats(-0.2, 1)), max_size=5))
def test_no_plan_overfills_a_partner_or_gives_what_is_not_there(lots, partners):
    all_goods = [
        goods(key, kind, count, each=each, lasts=lasts) for key, (kind, count, each, lasts) in enumerate(lots)
    ]
    takers = [taker(key, weekly=weekly, room=weekly * free) for key, (weekly, free) in enumerate(partners)]
    gone, got = Counter(), Counter()
    for (lot, partner), quantity in shares(all_goods, takers).items():
        assert 0 < quantity * all_goods[lot].pounds_each <= fit(all_goods[lot], takers[partner]).most + 0.001
        gone[lot] += quantity
        got[partner] += quantity * all_goods[lot].pounds_each
    assert all(quantity <= all_goods[lot].quantity + 0.001 for lot, quantity in gone.items())
    assert all(pounds <= takers[partner].room + 0.001 for partner, pounds in got.items())
