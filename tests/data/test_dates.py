from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pandas
import pyarrow as pa
import pytest
from tests.data.reading import days, spec_for

from evalreport.data.read import read_cases
from evalreport.errors import SpecError

TIME = {"time": "at"}


def dated(*cells):
    return "y,p,at\n" + "".join(f'1,0.5,"{cell}"\n' for cell in cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["2027-01-31", "2027-01-31 23:59:59.999", " 2027-01-31T00:00", "2027/1/31", "20270131", "2027年1月31日"],
        ["31/01/2027", "31.1.2027 23:15", "31-01-2027, 11:15:00 pm"],
        ["1/31/2027", "1/31/27 12:05 AM", "01/31/2027 11:59:59\u202fPM"],
        ["31 Jan 2027", "31-JAN-27", "January 31st, 2027", "Sun, 31 Jan 2027 10:00:00 GMT", "31JAN2027:10:00:00"],
        ["2027-Jan-31", "Jan. 31, 2027", "Sunday, January 31, 2027 at 9:00 AM", "2027. 1. 31.", "2027-01-31T10:00Z"],
        ["2027-01-31T23:30:00Z", "2027-02-01T05:00:00+05:30", "2027-01-30 20:00:00-0500", "2027-02-01T00:30+01"],
        ["1/31/2027 12:05 AM +00:00", "1/30/2027 7:00 PM -05:00", "2027-02-01 00:30:00 +0100"],
        ["1801353600", "1801439999999", "1801353600.25"],
    ],
)
def test_spellings_of_one_day(read, cells):
    assert days(read(dated(*cells), TIME).columns) == ["2027-01-31"] * len(cells)


def test_one_cell_can_show_the_column_s_order(read):
    cases = read(dated("03/04/2026", "13/04/2026"), TIME)
    assert (days(cases.columns), dict(cases.source.reading)["Dates"]) == (["2026-04-03", "2026-04-13"], "day first")
    assert days(read(dated("03/04/2026", "04/13/2026"), TIME).columns) == ["2026-03-04", "2026-04-13"]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["01/01/2026", "03/04/2026"], "line 3: '03/04/2026' in column 'at' could be more than one date. Set"),
        (["03.04.2026 10:00"], '"%d.%m.%Y" (day first) or "%m.%d.%Y" (month first)'),
        (["31/01/27"], '"%y/%m/%d" (year first)'),
        (["13/04/2026", "14/04/2026", "04/15/2026"], "line 4: '04/15/2026' in column 'at' is not day first"),
        *(
            (["2027-01-31", cell], f"line 3: '{cell}' in column 'at' is not a date")
            for cell in ["2027-02-30", "46053", "today", "infinity", "9999-12-31", "2027013110", "2027-01-31 10:00 EST"]
        ),
    ],
)
def test_refusals(refusal, cells, expected):
    assert expected in refusal(dated(*cells), TIME)


@pytest.mark.parametrize(
    "date_format, cell",
    [
        ("%d/%m/%Y", "03/04/2026"),
        ("%d/%m/%Y", "3/4/2026 23:10"),
        ("%d/%m/%Y %H:%M", "03/04/2026"),
        ("%m/%d/%y", "04/03/26"),
        ("%Y-%d-%m", "2026-03-04 10:00"),
        ("%Y%m%d%H", "2026040310"),
        ("%d/%m/%Y %H:%M %z", "04/04/2026 00:30 +0200"),
        ("%d/%m/%Y", "2026-04-03"),
    ],
)
def test_date_format_settles_it(read, date_format, cell):
    assert days(read(dated(cell), TIME | {"date_format": date_format}).columns) == ["2026-04-03"]


@pytest.mark.parametrize("cell", ["04/13/2026", "03/04/26"])
def test_date_format_is_not_second_guessed(refusal, cell):
    assert "not a date in the format '%d/%m/%Y'" in refusal(dated(cell), TIME | {"date_format": "%d/%m/%Y"})


@pytest.mark.parametrize("date_format", ["%Q", "%d/%m"])
def test_a_format_that_gives_no_date_is_a_spec_error(read, date_format):
    with pytest.raises(SpecError, match="date_format"):
        read(dated("03/04"), TIME | {"date_format": date_format})


@pytest.mark.parametrize("zone", ["Europe/London", "Asia/Kathmandu", "America/Santiago"])
def test_instants_fall_on_the_zone_s_days(read, zone):
    instants = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=173 * step) for step in range(3000)]
    cases = read(dated(*(instant.isoformat() for instant in instants)), TIME | {"timezone": zone})
    assert days(cases.columns) == [str(instant.astimezone(ZoneInfo(zone)).date()) for instant in instants]


def test_a_time_with_no_offset_is_already_local(read):
    assert days(read(dated("2027-01-31 23:30"), TIME | {"timezone": "Asia/Tokyo"}).columns) == ["2027-01-31"]


def test_every_month_by_name(read):
    names = "January February March April May June July August Sept September October November December"
    months = [1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 11, 12]
    cases = read(dated(*(f"2nd {name} 2026" for name in names.split())), TIME)
    assert days(cases.columns) == [f"2026-{month:02}-02" for month in months]


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
@pytest.mark.parametrize("zone, day", [("UTC", "2026-12-20"), ("America/New_York", "2026-12-19")])
def test_a_timestamp_keeps_its_zone_at_any_precision(read, unit, zone, day):
    at = pa.array([datetime(2026, 12, 20, 1, tzinfo=UTC)], pa.timestamp(unit, "America/New_York"))
    table = pa.table({"y": [1], "p": [0.5], "at": at})
    for source in (table, table.to_pandas()):
        assert days(read(None, TIME | {"timezone": zone}, table=source).columns) == [day]


def test_unix_seconds_that_start_like_a_year(tmp_path):
    (tmp_path / "data.csv").write_text(dated(1930000000, 1930010101))
    cases = read_cases(spec_for(TIME), tmp_path, as_of=date(2031, 6, 1))
    assert days(cases.columns) == ["2031-02-27", "2031-02-28"]


@pytest.mark.parametrize("program, per_second", [("stata", 1000), ("sas", 1)])
def test_a_count_from_1960_is_not_taken_for_a_unix_time(read, refusal, program, per_second):
    moment = datetime.combine(date.today() - timedelta(days=800), datetime.max.time())
    content = dated(int((moment - datetime(1960, 1, 1) - timedelta(seconds=1)).total_seconds()) * per_second)
    assert f"{program} (" in refusal(content, TIME)
    named = TIME | {"date_format": program, "timezone": "Asia/Tokyo"}
    assert days(read(content, named).columns) == [str(moment.date())]


@pytest.mark.parametrize(
    "scored",
    [
        ["2026-03-01T03:30Z"],
        ["2026-03-01 03:30+00:00"],
        ["2026-03-01 03:30:00 UTC"],
        pandas.to_datetime(["2026-03-01T03:30Z"]),
    ],
)
def test_scores_in_utc_beside_a_local_onset_need_its_zone(read, refusal, scored):
    """In Berlin the score came after the onset. With the onset taken for UTC, it would be a timely alert."""
    table = pandas.DataFrame({"stay": ["s"], "at": scored, "p": [0.9], "onset": ["2026-03-01 04:00"]})
    keys = {"table": table, "episodes": {"id": "stay", "onset": "onset"}}
    data = {"truth": None, "time": "at"}
    assert "Name the zone" in refusal(None, data, **keys)
    assert "no score before the onset: 1" in refusal(None, data | {"timezone": "Europe/Berlin"}, **keys)
    assert read(None, data | {"timezone": "UTC"}, **keys).ledger.analysed == 1
