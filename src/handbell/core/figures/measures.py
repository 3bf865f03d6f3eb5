"""Ways to make one number of many records."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from statistics import median
from typing import Any, Protocol

from django.db.models import Case, Count, Expression, F, Q, QuerySet, Sum, Value, When

Amount = str | int | Q | F | Expression
"""A field's name, a constant, an expression, or a condition, which is 1 where it holds."""


class Measure(Protocol):
    @property
    def of_nothing(self) -> Decimal | None:
        """Its value where there are no records."""

    @property
    def amounts(self) -> tuple[Amount, ...]:
        """What one record puts in."""

    def of_each(self, groups: QuerySet[Any, Any]) -> dict[Any, Decimal | None]:
        """Its value for each group, given a `values_list` of the one column that groups the records."""


@dataclass(frozen=True)
class Total:
    """The sum of an amount. With none, it counts the records."""

    amount: Amount = 1
    of_nothing = Decimal(0)

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)

    def of_each(self, groups: QuerySet[Any, Any]) -> dict[Any, Decimal | None]:
        return {group: exact(total or 0) for group, total in groups.annotate(_sum=Sum(column(self.amount)))}


@dataclass(frozen=True)
class Distinct:
    """How many different values a field has, as in how many people."""

    field: str
    of_nothing = Decimal(0)
    amounts = ()

    def of_each(self, groups: QuerySet[Any, Any]) -> dict[Any, Decimal | None]:
        counted = groups.annotate(_count=Count(self.field, distinct=True))
        return {group: Decimal(count) for group, count in counted}


@dataclass(frozen=True)
class Share:
    """One sum over another. By default, the share of the records for which a condition holds."""

    part: Amount
    whole: Amount = 1
    of_nothing = None

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.part, self.whole)

    def of_each(self, groups: QuerySet[Any, Any]) -> dict[Any, Decimal | None]:
        sums = groups.annotate(_part=Sum(column(self.part)), _whole=Sum(column(self.whole)))
        return {group: exact(part or 0) / exact(whole) if whole else None for group, part, whole in sums}


@dataclass(frozen=True)
class Median:
    """The middle amount, leaving out records that have none."""

    amount: Amount
    of_nothing = None

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)

    def of_each(self, groups: QuerySet[Any, Any]) -> dict[Any, Decimal | None]:
        found = defaultdict(list)
        for group, amount in groups.annotate(_amount=column(self.amount)):
            if amount is not None:
                found[group].append(exact(amount))
        return {group: median(amounts) for group, amounts in found.items()}


def column(amount: Amount) -> F | Expression:
    match amount:
        case str():
            return F(amount)
        case int():
            return Value(amount)
        case Q():
            return Case(When(amount, then=1), default=0)
        case _:
            return amount


def exact(number: float | Decimal | timedelta) -> Decimal:
    return Decimal(str(number.total_seconds() if isinstance(number, timedelta) else number))
