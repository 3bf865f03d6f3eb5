"""Reading reports as a test needs to."""

import io
from datetime import date

from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

from handbell.core import clock
from handbell.core.figures import Period
from handbell.office.reports import report

MARCH = Period.month_of(date(2027, 3, 1))
IN_MARCH = "?first_day=2027-03-01&last_day=2027-03-31"


def totals(period=MARCH):
    return {figure.key: figure.total(period) for figure in report.figures(clock.now())}


def select(reply, selector):
    assert reply.status_code == 200
    return LexborHTMLParser(reply.text).css(selector)


def texts(reply, selector):
    return [" ".join(node.text(separator=" ").split()) for node in select(reply, selector)]


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }
