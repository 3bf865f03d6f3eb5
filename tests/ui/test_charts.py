from datetime import date
from decimal import Decimal

from django.template.loader import render_to_string
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from handbell.ui import charts
from handbell.ui.charts import Point


def point(value, label="March"):
    return Point(label, value, f"{value} hours", "Mar")


@given(st.lists(st.none() | st.decimals(-5, 10**9, places=2), min_size=1, max_size=40))
def test_bars_stay_inside_and_keep_their_order_of_size(values):
    chart = charts.bars("Hours", [point(value) for value in values])
    heights = [bar.height for bar in sorted(chart.bars, key=lambda bar: bar.point.value or 0)]

    assert all(bar.left >= 0 and bar.left + bar.width <= 100 and bar.top >= 0 for bar in chart.bars)
    assert heights == sorted(heights)
    assert len(chart.across) <= 7


def test_a_timeline_puts_each_bar_on_its_day():
    gifts = [(date(2027, 1, day), point(Decimal(25 * day))) for day in (11, 1)]
    chart = charts.timeline("Gifts", gifts, until=date(2027, 1, 21))

    assert [(bar.left + bar.width / 2, bar.height) for bar in chart.bars] == [(2, 10), (50, 110)]
    assert [label for _, label in chart.down] == ["300", "150", "0"]


def test_it_is_drawn_alike_in_any_language_and_labels_stay_text():
    chart = charts.bars("Hours", [point(Decimal("1.5"), "<b>"), point(None), point(Decimal(7))])
    with translation.override("es"):
        drawn = render_to_string("ui/chart.html", {"chart": chart})

    assert 'height="22.5"' in drawn and "<b>" not in drawn
    assert "Highest: 7 hours, March." in drawn
