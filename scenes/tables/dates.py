"""Dates as decimal years."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from scenes.tables.dialect import DATE_ORDERS, DateOrder

_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
_MONTH_NUMBERS = {name[:end]: k for k, name in enumerate(_MONTHS, 1) for end in (3, 4, 9)}
_PART = r"(\d{1,4}|[a-z]{3,9})"
_DATE = re.compile(
    rf"{_PART}([-/]|[.,]? |\.){_PART}(?:(?:[-/]|[.,]? |\.)(\d{{1,4}})\.?)?"
    r"(?:(?:t|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(am|pm)?(?:z|utc|([-+])(\d\d):?(\d\d))?)?",
    re.ASCII,
)
_QUARTER = re.compile(r"(\d{4})[- ]?q([1-4])|q([1-4])[-/ ](\d{4})", re.ASCII)


def date_readings(cell: str) -> dict[DateOrder, float]:
    """The cell's decimal year under each order of day and month that makes it a date."""
    text = cell.lower()
    if quarter := _QUARTER.fullmatch(text):
        text = f"{quarter[1] or quarter[4]}-{3 * int(quarter[2] or quarter[3]) - 2}"
    if not (match := _DATE.fullmatch(text)):
        return {}
    first, between, second, third, hour, minute, seconds, half, sign, *zone = match.groups("")
    # 1.2020 is a number, and 1 2 2020 is three.
    if (first + second).isdigit() and (between in (" ", ", ") or ("." in between and not third)):
        return {}
    hours = int(hour or 0) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    time = timedelta(hours=hours, minutes=int(minute or 0), seconds=float(seconds or 0))
    if sign:
        time -= int(f"{sign}1") * timedelta(hours=int(zone[0]), minutes=int(zone[1]))
    found = {}
    for order in DATE_ORDERS:
        with suppress(ValueError, OverflowError):
            found[order] = _decimal_year(_day(first, second, third, order) + time)
    return found


def _day(first: str, second: str, third: str, order: DateOrder) -> datetime:
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third or "1"
    elif not third and (len(second) == 4 or first.isalpha()):
        year, month, day = second, first, "1"
    elif first.isalpha() or (order == "mdy" and second.isdigit()):
        year, month, day = third, first, second
    else:
        year, month, day = third, second, first
    # strptime takes a year of two digits as 1969 to 2068.
    whole = datetime.strptime(year, "%y" if len(year) == 2 else "%Y")
    return whole.replace(month=_MONTH_NUMBERS.get(month) or int(month), day=int(day))


def _decimal_year(moment: datetime) -> float:
    start, end = datetime(moment.year, 1, 1), datetime(moment.year + 1, 1, 1)
    return moment.year + (moment - start) / (end - start)
