"""A cell as a date, in decimal years."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from scenes.tables.dialect import DATE_STYLES, DateStyle

FIRST_SHORT_YEAR = 1940
"""A year of two digits lies in the century that starts here."""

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
_SEASON = re.compile(r"(\d{4})[-/–](\d\d|\d{4})", re.ASCII)


def date_readings(cell: str) -> dict[DateStyle, float]:
    """The cell's value in each style that makes it a date. A plain date has all the styles."""
    text = cell.lower()
    if quarter := _QUARTER.fullmatch(text):
        text = f"{quarter[1] or quarter[4]}-{3 * int(quarter[2] or quarter[3]) - 2}"
        return _calendar_readings(text)
    found = _calendar_readings(text)
    season = _SEASON.fullmatch(text)
    if season and str(int(season[1]) + 1).endswith(season[2]):
        as_month: dict[DateStyle, float] = {"months": found["months"]} if found else {}
        return as_month | {"seasons": float(season[1])}
    # 2009-11 shows that its column holds months, and so that 2009-10 is no season.
    return {"months": found["months"]} if season and found else found


def short_year(cell: str) -> int | None:
    """The year of a date that gives only two digits of it."""
    match = _DATE.fullmatch(cell.lower())
    if not match or (len(match[1]) == 4 and match[1].isdigit()):
        return None
    digits = match[4] or (match[3] if match[3].isdigit() else match[1])
    return _year(digits) if len(digits) == 2 else None


def _calendar_readings(text: str) -> dict[DateStyle, float]:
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
    name, number = (first, second) if first.isalpha() else (second, first)
    if not third and name in _MONTH_NUMBERS and len(number) <= 2:
        return _month_and_number(_MONTH_NUMBERS[name], number, time)
    found: dict[DateStyle, float] = {}
    for order in ("dmy", "mdy"):
        with suppress(ValueError, OverflowError):
            found[order] = _decimal_year(_day(first, second, third, order) + time)
    if len(found) == 2 and found["dmy"] == found["mdy"]:
        return dict.fromkeys(DATE_STYLES, found["dmy"])
    return found


def _month_and_number(month: int, number: str, time: timedelta) -> dict[DateStyle, float]:
    """Jan 15 is January 2015, or day 15 of a year that is not named."""
    found: dict[DateStyle, float] = {}
    if len(number) == 2 and not time:
        found["months"] = _decimal_year(datetime(_year(number), month, 1))
    if (month, int(number)) == (2, 29):
        found["days"] = 59.5  # Between 28 February and 1 March, whose numbers never change.
    with suppress(ValueError):
        since_new_year = datetime(2001, month, int(number)) + time - datetime(2001, 1, 1)
        found["days"] = 1 + since_new_year / timedelta(days=1)
    return found


def _day(first: str, second: str, third: str, order: DateStyle) -> datetime:
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third or "1"
    elif not third and len(second) == 4:
        year, month, day = second, first, "1"
    elif first.isalpha() or (order == "mdy" and second.isdigit()):
        year, month, day = third, first, second
    else:
        year, month, day = third, second, first
    return datetime(_year(year), _MONTH_NUMBERS.get(month) or int(month), int(day))


def _year(digits: str) -> int:
    if len(digits) == 2:
        return FIRST_SHORT_YEAR + (int(digits) - FIRST_SHORT_YEAR) % 100
    return datetime.strptime(digits, "%Y").year


def _decimal_year(moment: datetime) -> float:
    start, end = datetime(moment.year, 1, 1), datetime(moment.year + 1, 1, 1)
    return moment.year + (moment - start) / (end - start)
