import csv
import sqlite3
from contextlib import closing
from datetime import timedelta

import pyarrow as pa
import pytest
from pytest import approx
from tests.episodes.wards import AS_OF, at, each_stay, evaluate, figures, found, spec, table, ward

import evalreport
from evalreport import DataError, SpecError
from evalreport.results.episodes import Onsets
from evalreport.spec.load import load_spec

WARD = ward(60)
FILE = {"path": "events.csv", "column": "onset"}


@pytest.fixture
def of_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(scores, events, episodes=(), data=(), **keys):
        (tmp_path / "scores.csv").write_text(scores)
        (tmp_path / "events.csv").write_text(events)
        episodes, data = {"onset": FILE, **dict(episodes)}, {"path": "scores.csv", **dict(data)}
        return evalreport.evaluate(spec(episodes, data, **keys), as_of=AS_OF)

    return run


def codes(results):
    return {warning.code for warning in results.warnings}


def test_every_stay_score_and_onset_is_accounted_for(of_files):
    scores = """stay,at,p,unit
found,2026-03-01 00:00,0.9,ward
found,2026-03-01 01:00,,ward
found,2026-03-01 06:00,0.9,ward
on arrival,2026-03-01 00:00,0.9,ward
quiet,2026-03-01 00:00,0.1,ward
quiet,2026-03-01 09:00,0.9,icu
quiet,,0.9,ward
elsewhere,2026-03-01 00:00,0.9,icu
unscored,2026-03-01 00:00,,ward
,2026-03-01 00:00,0.9,ward
"""
    events = """visit,onset,event
found,2026-03-01 08:00,sepsis
 found ,2026-03-01 06:00,sepsis
on arrival,2026-03-01 00:00,sepsis
quiet,2026-03-01 05:00,fall
quiet,,sepsis
unknown,2026-03-01 03:00,sepsis
last year,2025-03-01 03:00,sepsis
"""
    onset, data = (
        FILE | {"id": "visit", "where": {"event": "sepsis"}},
        {"where": {"unit": "ward"}, "missing": "exclude"},
    )
    results = of_files(scores, events, {"onset": onset}, data)
    account = results.episodes.account
    assert (results.rows.read, results.rows.analysed, account.scores.read, account.scores.analysed) == (5, 2, 10, 2)
    assert results.rows.excluded == {"unit is not ward": 1, "no score before the onset": 1, "missing score": 1}
    missing = {"missing episode": 1, "missing time": 1, "missing score": 2}
    assert account.scores.excluded == {"unit is not ward": 2, "at or after the onset": 2, **missing}
    assert account.onsets == Onsets(
        read=7, outside_where=1, empty=1, used=2, later=1, unmatched=2, unscored=1, undated=1
    )
    assert (results.find("lead_time").value, results.find("tn").value) == (6, 1)
    assert {"onsets_unmatched", "scores_excluded"} <= codes(results)


def as_files(rows, form):
    scores = "".join(f"{row['stay']},{at(row['hour']):{form}},{row['p']}\n" for row in rows)
    onsets = {f"{row['stay']},{at(row['onset']):{form}}\n" for row in rows if row["onset"] is not None}
    return f"stay,at,p\n{scores}", "stay,onset\n" + "".join(sorted(onsets))


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M:%S", "%d/%m/%Y %H:%M", "%b %d %Y %I:%M:%S %p", "%Y-%m-%d %H:%M+02:00"]
)
def test_times_in_any_form_give_the_same(of_files, form):
    assert found(of_files(*as_files(WARD, form))) == approx(figures(each_stay(WARD)))


@pytest.mark.parametrize("day", ["2026-03-21", "21/03/2026"])
def test_times_count_to_the_second(of_files, day):
    scores = f"stay,at,p\na,{day} 09:00:29,0.9\nb,{day} 09:00:30,0.9\n"
    results = of_files(scores, f"stay,onset\na,{day} 09:00:30\nb,{day} 09:00:30\n")
    assert (results.rows.analysed, results.find("lead_time").value) == (1, approx(1 / 3600))


@pytest.mark.parametrize("onset", ["2026-03-29 04:00", "2026-03-29T02:00Z", "2026-03-29 04:00+02:00"])
def test_an_hour_that_the_clocks_skip_is_no_notice(of_files, onset):
    results = of_files(
        "stay,at,p\na,2026-03-29 00:30,0.9\n", f"stay,onset\na,{onset}\n", data={"timezone": "Europe/Berlin"}
    )
    assert (results.find("lead_time").value, str(results.data.first_day)) == (2.5, "2026-03-29")


@pytest.mark.parametrize("unit", ["us", "ns"])
def test_a_zoned_column_beside_a_local_one(unit):
    times = {"at": pa.array([at(0)], pa.timestamp(unit, "UTC")), "onset": pa.array([at(4)], pa.timestamp(unit))}
    results = evalreport.evaluate(
        spec(data={"timezone": "Europe/Berlin"}), pa.table({"stay": [1], "p": [0.9], **times})
    )
    assert results.find("lead_time").value == 3


def test_a_local_time_beside_an_offset_needs_its_zone(of_files):
    with pytest.raises(DataError, match=r"Name the zone of those in data\.timezone"):
        of_files("stay,at,p\na,2026-03-01 00:30+05:00,0.9\n", "stay,onset\na,2026-03-01 04:00\n")


@pytest.mark.parametrize("zone", ["z", " GMT", " utc", "Z ", "-05", "+09:00[Asia/Tokyo]"])
@pytest.mark.parametrize("onset", ["01/14/2026 08:00 PM", "14Jan2026:20:00:00", "2026-01-15"])
def test_two_clocks_are_seen_however_they_are_written(of_files, zone, onset):
    with pytest.raises(DataError, match="Name the zone"):
        of_files(f"stay,at,p\na,2026-01-14 14:00:00{zone},0.9\n", f"stay,onset\na,{onset}\n")


def test_an_onset_that_is_missing_is_on_no_clock(of_files):
    scores = "stay,at,p\na,2026-01-14T14:00Z,0.9\nb,2026-01-14T14:00Z,0.1\n"
    assert of_files(scores, "stay,onset\na,2026-01-14 16:00 GMT\nb,NA\n").find("lead_time").value == 2


@pytest.mark.parametrize("unix", ["1772325000", "1772325000000"])
def test_a_local_time_beside_a_unix_time_needs_its_zone(of_files, unix):
    with pytest.raises(DataError, match=r"Name the zone of those in data\.timezone"):
        of_files(f"stay,at,p\na,{unix},0.9\n", "stay,onset\na,2026-03-01 04:00\n")
    assert of_files(f"stay,at,p\na,{unix},0.9\n", "stay,onset\na,2026-03-01 04:00Z\n").find("lead_time").value == 3.5


@pytest.mark.parametrize(("usual", "last"), [("", "-05:00"), ("+05:00", "")])
def test_the_other_clock_may_come_late_in_the_file(of_files, usual, last):
    scores = "stay,at,p\n" + f"a,2026-03-01 00:30{usual},0.9\n" * 1500 + f"a,2026-03-01 01:30{last},0.9\n"
    with pytest.raises(DataError, match="Name the zone"):
        of_files(scores, f"stay,onset\na,2026-03-01 09:00{usual}\n")


def test_a_timedelta_keeps_every_second():
    keys = load_spec(spec({"window": timedelta(days=100, seconds=1), "lead": timedelta(minutes=50)})).spec.episodes
    assert (keys.window, keys.lead) == (8_640_001, 3000)


@pytest.mark.parametrize(
    ("score", "event", "said"),
    [
        ("SECRET,soon,0.9", "SECRET,2026-03-02", r"scores.csv, line 3: .soon. in column .at."),
        ("SECRET,2026-03-01,", "SECRET,2026-03-02", r"scores.csv, line 3: the score is missing"),
        (",2026-03-01,0.9", "SECRET,2026-03-02", r"scores.csv, line 3: the episode is missing"),
        ("SECRET,2026-03-01,0.9", "SECRET,later", r"events.csv, line 2: .later. in column .onset."),
        ("SECRET,2026-03-01,0.9", ",2026-03-02", r"events.csv, line 2: the episode is missing"),
        ("SECRET,2026-03-01,0.9", "0SECRET,2026-03-02", r"No onset in events.csv belongs to an episode"),
    ],
)
def test_an_error_names_its_line_and_never_a_stay(of_files, score, event, said):
    with pytest.raises(DataError, match=said) as raised:
        of_files(f"stay,at,p\nSECRET,2026-02-28,0.1\n{score}\n", f"stay,onset\n{event}\n")
    assert "SECRET" not in str(raised.value)


def test_a_stay_takes_its_group_and_weight_from_its_earliest_row(of_files):
    scores = "stay,at,p,unit,w\na,2026-03-02,0.9,icu,5\na,2026-03-01,0.1,ward,{}\nb,2026-03-01,0.1,icu,1\n"
    keys = {"data": {"weight": "w"}, "subgroups": ["unit"], "min_group_size": 1}
    assert (
        of_files(scores.format(2), "stay,onset\na,2026-03-03\n", **keys).find("tp", group={"unit": "ward"}).value == 2
    )
    with pytest.raises(DataError, match=r"scores\.csv, line 3: the weight is missing"):
        of_files(scores.format(""), "stay,onset\na,2026-03-03\n", **keys)


def test_a_stay_with_no_end_and_no_onset_is_not_yet_due():
    rows = [row | {"left": at(999) if row["site"] == "A" else None} for row in WARD]
    results, stays = evaluate(rows, {"end": "left"}, trend="week"), list(each_stay(rows))
    due = [stay for stay in stays if stay["left"] or stay["ill"]]
    assert found(results) == approx(figures(due))
    assert sum(period.size for period in results.periods) == len(due)
    assert results.rows.excluded["outcome not yet due"] == len(stays) - len(due)
    assert results.episodes.account.scores.analysed == sum(len(stay["kept"]) for stay in due)


def test_a_feed_is_as_old_as_its_newest_score():
    rows = table([{"stay": 1, "hour": hour, "p": 0.1} for hour in (0, 240)])
    assert evalreport.evaluate(spec(data={"max_age": "1 day"}), rows, as_of="2026-03-12").rows.analysed == 1
    with pytest.raises(DataError, match="the newest score is dated 2026-03-11"):
        evalreport.evaluate(spec(data={"max_age": "1 day"}), rows, as_of="2026-03-13")


def test_no_answer_never_flags_and_a_stay_with_no_other_is_unanswered():
    rows = [row | {"p": 9 if row["who"] == 0 or row["hour"] % 5 == 0 else row["p"]} for row in WARD]
    results = evaluate(rows, model={"score": "p", "threshold": 0.5, "indeterminate": 9})
    stays = list(each_stay([row | {"p": -1 if row["p"] == 9 else row["p"]} for row in rows]))
    answered = [stay for stay in stays if max(stay["kept"]) >= 0]
    assert found(results) == approx(figures(answered))
    assert results.models[0].indeterminate == len(stays) - len(answered) > 0


def test_many_onsets_of_no_stay_leave_a_criterion_in_doubt(of_files):
    scores, events = as_files(WARD, "%Y-%m-%d %H:%M")
    events += "".join(f"lost-{number},2026-03-10 00:00\n" for number in range(9))
    acceptance = [{"metric": "sensitivity", "at_least": 0.1}]
    assert of_files(scores, events, acceptance=acceptance).acceptance[0].cause.code == "events_unscored"
    assert of_files(scores, events, data={"missing": "at_random"}, acceptance=acceptance).verdict == "met"


@pytest.mark.parametrize(
    ("onset", "stays", "listed", "expected"),
    [
        ("", range(100, 110), 0, "events_unscored"),
        ("", range(100, 110), 200, "met"),  # a row for each stay, in which an empty onset is no event
        ("", range(100, 101), 0, "met"),
        ("2026-03-01 00:00", range(100, 140), 0, "events_unscored"),
        ("2026-03-01 00:00", range(100, 120), 0, "met"),  # some are ill on arrival
        ("2026-03-01 02:00", range(900, 910), 0, "events_unscored"),
    ],
)
def test_events_that_were_left_out_may_be_the_misses(of_files, onset, stays, listed, expected):
    rows = (f"{stay},2026-03-01 0{hour}:00,{0.9 if stay < 100 else 0.1}\n" for stay in range(400) for hour in (1, 3))
    onsets = dict.fromkeys(range(100), "2026-03-01 05:00") | dict.fromkeys(range(200, 200 + listed), "")
    events = "".join(f"{stay},{time}\n" for stay, time in (onsets | dict.fromkeys(stays, onset)).items())
    acceptance = [{"metric": name, "at_least": 0.9} for name in ("sensitivity", "specificity")]
    results = of_files("stay,at,p\n" + "".join(rows), "stay,onset\n" + events, acceptance=acceptance)
    assert [row.cause.code if row.cause else row.verdict for row in results.acceptance] == [expected, "met"]


def test_copied_scores_are_warned_of():
    assert "scores_at_one_time" in codes(evaluate(WARD + WARD)) - codes(evaluate(WARD))


def test_hourly_rows_without_episodes_meet_nothing():
    rows = [row | {"y": int(row["onset"] is not None)} for row in ward(300)]
    keys = {"positive_class": 1, "model": {"score": "p"}, "acceptance": [{"metric": "auroc", "at_least": 0.1}]}
    results = evalreport.evaluate({"data": {"truth": "y", "time": "at"}, **keys}, table(rows), as_of=AS_OF)
    assert results.verdict == "inconclusive"
    assert "`episodes`" in results.warnings[0].message
    assert "`episodes.id`" in results.acceptance[0].reason


def test_a_tables_checksum_covers_every_score_but_not_their_order():
    def checksum(rows):
        return evaluate(rows).provenance.data_sha256

    lowest = min((row for row in WARD if row["onset"] is None), key=lambda row: row["p"])
    changed = [
        [row | change if row is lowest else row for row in WARD]
        for change in ({"p": 0.001}, {"hour": lowest["hour"] + 0.5})
    ]
    assert checksum(WARD[::-1]) == checksum(WARD) not in map(checksum, changed)


def test_a_database_gives_what_a_table_does(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ward.db")) as database, database:
        database.execute("CREATE TABLE scores (stay TEXT, at TEXT, onset TEXT, p REAL, site TEXT)")
        rows = [
            (row["stay"], str(at(row["hour"])), str(at(row["onset"]) or "") or None, row["p"], row["site"])
            for row in WARD
        ]
        database.executemany("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", rows)
    source = {"database": f"sqlite:///{tmp_path / 'ward.db'}", "query": "SELECT * FROM scores"}
    night, keys = {"last": "400 days"}, {"characteristics": ["site"], "subgroups": ["site"]}
    results = evalreport.evaluate(spec(data=source | night, **keys), as_of=AS_OF)
    usual = evaluate(WARD, data=night, **keys)
    assert (results.characteristics, results.checks) == (usual.characteristics, usual.checks)
    at_a = next(row for row in results.characteristics if row.level == "A")
    assert at_a.value == sum(stay["site"] == "A" for stay in each_stay(WARD))
    assert (found(results), results.provenance.data_sha256) == (found(usual), usual.provenance.data_sha256)


def test_findings_share_one_file_of_events(of_files):
    scores, events = as_files(WARD, "%Y-%m-%d %H:%M")
    rows = list(csv.reader(events.splitlines()))[1:]
    events = "stay,onset,event\n" + "".join(f"{a},{b},{('sepsis', 'arrest')[int(a[-1]) % 2]}\n" for a, b in rows)
    onset = FILE | {"where": {"event": "{finding}"}}
    results = of_files(scores, events, {"onset": onset}, findings=["sepsis", "arrest"], positive_class="{finding}")
    for name, site in (("sepsis", "A"), ("arrest", "B")):
        own = [row | {"onset": row["onset"] if row["site"] == site else None} for row in WARD]
        assert found(results.of_finding(name)) == approx(figures(each_stay(own)))


def test_a_threshold_is_tuned_on_other_stays(of_files, tmp_path):
    other = [row | {"stay": f"T{row['stay']}"} for row in ward(60, seed=5)]
    (scores, events), (tuning, more) = (as_files(rows, "%Y-%m-%d %H:%M") for rows in (WARD, other))
    (tmp_path / "tuning.csv").write_text(tuning)
    model = {"score": "p", "threshold": {"rule": "youden", "on": "tuning.csv"}}
    results = of_files(scores, events + more.partition("\n")[2], model=model)
    assert results.models[0].threshold.value == evaluate(other, model={"score": "p"}).models[0].threshold.value


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"episodes": {"window": 24}}, "with its unit"),
        ({"episodes": {"window": "4 hours", "snooze": "5 h"}}, "longer than the window"),
        ({"episodes": {"window": "1.5 hours", "lead": "2 hours"}}, "within 90 minutes"),
        ({"episodes": {"onset": "at"}}, "is also `data.time`"),
        ({"episodes": {"onset": FILE}, "data": {"database": "sqlite://", "query": "x"}}, "Select the onset in `query`"),
        ({"data": {"time": None}}, "needs `data.time`"),
        ({"data": {"truth": "y"}}, "positive if it has an onset"),
        ({"data": {"count": "n"}}, "a row for each score"),
        ({"data": {"reference_standard": False}}, "taken as true"),
        ({"data": {"where": {"stay": "STAY-1"}}}, "would be printed"),
        ({"subgroups": ["stay"]}, "would be printed"),
        ({"model": {"probability": "p"}, "metrics": ["brier"]}, "no calibration"),
        ({"model": {"probability": "p"}, "costs": {"miss": 9, "false_alarm": 1}}, "costs imply no threshold"),
        ({"model": {"prediction": "p"}}, "Give the column as `score`"),
        ({"model": {"score": "p", "threshold": "none"}}, "an alert needs a threshold"),
        ({"bands": [0.2]}, "bands give no risks"),
        ({"positive_class": None, "classes": ["a", "b", "c"]}, "Name the event"),
        ({"positive_class": ["a", "b"]}, "one name"),
        ({"findings": ["a", "b"], "positive_class": "{finding}"}, "the same onsets"),
        ({"follow_up": {"column": "years", "horizon": 5}}, "episodes: it cannot be combined"),
    ],
)
def test_what_has_no_sound_method_is_refused_by_name(keys, said):
    with pytest.raises(SpecError, match=said):
        evaluate(WARD, **keys)


def test_the_alerts_metrics_need_episodes():
    with pytest.raises(SpecError, match="lead_time needs `episodes`"):
        evalreport.evaluate(spec(data={"truth": "y"}, metrics=["lead_time"]) | {"episodes": None}, table(WARD))
