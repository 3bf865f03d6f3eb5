"""Waste and Decisions over simulated months: Handbell's rules, beside the best partner for each lot in turn.

    .venv/bin/python benchmarks/pantry/waste.py

Both plan each morning, hear the answers that day, and see goods collected on a partner's next open day.
A Decision is answered with a yes on the day that it is raised. Counts are exact, and every weekday is a pickup day.
"""

import itertools
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import town

from handbell.areas.pantry.rules import fit, outlook, policy, sharing
from handbell.areas.pantry.rules.categories import CATEGORIES

WARM_UP, DAYS, SEEDS = 28, 180, 5
WEEKLY_ASKS = 5
TOWNS = {"usual": (1.3, 12), "few partners": (1.3, 5), "many gluts": (1.7, 12), "little surplus": (1.0, 12)}
EPOCH = date(2027, 3, 1)


class Pantry:
    def __init__(self, seed, supply, partners):
        self.seed, self.supply, self.dice = seed, supply, random.Random(seed)
        self.items, self.partners = town.items(self.dice), town.partners(self.dice, partners)
        self.keys, self.pickups, self.tally, self.today = itertools.count(), [], Counter(), 0

    def live(self, plan):
        for self.today in range(WARM_UP + DAYS):
            if self.today == WARM_UP:
                self.tally.clear()
            self._receive()
            self._ask(plan(self))
            self._collect()
            self._hand_out()
        return self.tally

    def takers(self):
        may_ask = [p for p in self.partners if sum(day > self.today - 7 for day in p.asked_on) < WEEKLY_ASKS]
        return [
            fit.Taker(
                *(p.key, p.categories, p.needs, p.keeps, p.weekly, p.room(self.today)),
                slots=[day - self.today + 0.3 for day in p.open_days(self.today)],
                days_a_week=len(p.days),
                reliability=fit.reliability(yeses=p.yeses, asked=p.asked),
            )
            for p in may_ask
        ]

    def goods(self, lot, pounds):
        keeps = "chilled" if lot.item.category in town.COLD else "dry"
        lasts = lot.last_day - self.today + 0.7
        return fit.Goods(lot.key, lot.item.category, keeps, pounds, 1, lasts=lasts, tried=lot.tried)

    def ring(self, lot, pounds, *, close_call=False):
        value = Decimal(pounds) * CATEGORIES[lot.item.category].value_per_lb
        if not lot.rang and (
            close_call or policy.why_too_large(value=value, units=Decimal(pounds), limits=policy.Limits())
        ):
            lot.rang = True
            self.tally["decisions"] += 1

    def ring_if_homeless(self, lot, pounds):
        worth = pounds * float(CATEGORIES[lot.item.category].value_per_lb) >= policy.WORTH_RINGING
        self.ring(lot, 0, close_call=worth and lot.last_day - self.today <= policy.URGENT_DAYS)

    def _receive(self):
        for item in self.items:
            if lot := town.delivery(item, self.today, self.supply, self.dice, next(self.keys)):
                item.lots = sorted([*item.lots, lot], key=lambda each: each.last_day)
                self.tally["in"] += lot.left

    def _ask(self, asks):
        for key in {key for _, key, _ in asks}:
            self.partners[key].asked_on.append(self.today)
            self.tally["messages"] += 1
        for lot, key, pounds in asks:
            partner = self.partners[key]
            partner.asked += 1
            if town.says_yes(partner, lot, self.seed):
                day = partner.open_days(self.today)[0]
                partner.yeses += 1
                partner.taken.append((day, pounds))
                lot.promised += pounds
                self.pickups.append((day, partner, lot, pounds))
            else:
                lot.tried.add(key)

    def _collect(self):
        for _, partner, lot, pounds in (each for each in self.pickups if each[0] == self.today):
            went = min(pounds, lot.left)
            lot.left, lot.promised = lot.left - went, lot.promised - pounds
            partner.shelf.append([lot.last_day, went])
        self.pickups = [each for each in self.pickups if each[0] > self.today]

    def _hand_out(self):
        for item in self.items:
            wanted = lacking = town.demand(item, self.dice)
            for lot in item.lots:
                went = min(lacking, max(lot.left - lot.promised, 0))
                lot.left, lacking = lot.left - went, lacking - went
            item.used.append(wanted - lacking)
            self.tally["own use"] += wanted - lacking
            self.tally["waste"] += sum(lot.left for lot in item.lots if lot.last_day == self.today)
            item.lots = [lot for lot in item.lots if lot.last_day > self.today and lot.left]
        for partner in self.partners:
            could = partner.weekly / len(partner.days) if self.today % 7 in partner.days else 0
            for line in sorted(partner.shelf):
                went = min(could, line[1])
                line[1], could = line[1] - went, could - went
            self.tally["waste"] += sum(left for last_day, left in partner.shelf if last_day == self.today)
            partner.shelf = [line for line in partner.shelf if line[0] > self.today and line[1]]


def in_turn(pantry):
    """At three days, each lot goes to the best partner who has room, as far as they can use it in time."""
    asks, takers = [], {taker.key: taker for taker in pantry.takers()}
    near = [lot for item in pantry.items for lot in item.lots if lot.last_day - pantry.today <= 3]
    for lot in sorted(near, key=lambda each: each.last_day):
        if (free := lot.left - lot.promised) < sharing.WORTH_A_TRIP:
            continue
        goods = pantry.goods(lot, free)
        best = fit.ranked(goods, list(takers.values()))
        pantry.ring(
            lot, free, close_call=policy.is_close_call(1, [score for _, score in best], policy.Limits())
        )
        if best:
            taker = best[0][0]
            pounds = min(free, int(fit.fit(goods, taker).most))
            takers[taker.key] = replace(taker, room=taker.room - pounds)
            asks.append((lot, taker.key, pounds))
        else:
            pantry.ring_if_homeless(lot, free)
    return asks


def handbell(pantry):
    spare = {lot.key: (lot, pounds) for item in pantry.items for lot, pounds in _spare(item, pantry.today)}
    for lot, pounds in spare.values():
        pantry.ring(lot, pounds + lot.promised)
    shares = sharing.share_out([pantry.goods(*each) for each in spare.values()], pantry.takers())
    for key in spare.keys() - {share.goods for share in shares}:
        pantry.ring_if_homeless(*spare[key])
    return [(spare[share.goods][0], share.taker, share.quantity) for share in shares]


def _spare(item, today):
    used = Decimal(sum(item.used[-outlook.WINDOW_DAYS :]))
    rate = outlook.rate_of_use(used, days_known=len(item.used), others_recorded=True)
    dated = [outlook.Dated(Decimal(lot.left), EPOCH + timedelta(lot.last_day)) for lot in item.lots]
    for lot, fate in zip(
        item.lots, outlook.fates(dated, [], rate=rate or 0, today=EPOCH + timedelta(today)), strict=True
    ):
        days_left, unused = lot.last_day - today, Decimal(int(fate.unused))
        if days_left > 3 and (rate is None or days_left > outlook.HORIZON_DAYS):
            continue
        offered = policy.to_offer(on_hand=fate.free, spare=fate.free, unused=unused, near=days_left <= 3)
        pounds = float(offered) - lot.promised
        if pounds >= sharing.WORTH_A_TRIP:
            yield lot, pounds


def main():
    print(
        "| Town | Plan | Waste | Handed out here | Decisions a month | Messages a month |\n|---|---|---|---|---|---|"
    )
    for name, shape in TOWNS.items():
        for plan in (in_turn, handbell):
            total = sum((Pantry(seed, *shape).live(plan) for seed in range(SEEDS)), Counter())
            months = SEEDS * DAYS / 30
            shares = f"{total['waste'] / total['in']:.1%} | {total['own use'] / total['in']:.1%}"
            rung, sent = total["decisions"] / months, total["messages"] / months
            print(f"| {name} | {plan.__name__} | {shares} | {rung:.1f} | {sent:.0f} |")


if __name__ == "__main__":
    main()
