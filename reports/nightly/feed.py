"""Write validated.csv and feed.csv. They are synthetic: no row describes a real person.

The feed is given two faults for the checks to find. From 27 October most lactate results fail to reach the model,
which then takes them to be normal and flags fewer people. From 4 November the South site sends nothing.
"""

from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

HERE = Path(__file__).parent
LACTATE_LOST, SOUTH_STOPS = np.datetime64("2025-10-27"), np.datetime64("2025-11-04")
NORMAL_LACTATE = 1.0
OUTCOME_DELAY = 7  # days


def chance_of_sepsis(age, lactate):
    return 1 / (1 + np.exp(3.7 - 2.4 * np.log(lactate) - 0.025 * (age - 64)))


def admissions(rng, first_day, last_day):
    days = np.arange(np.datetime64(first_day), np.datetime64(last_day) + 1)
    day = np.repeat(days, rng.poisson(np.where(np.is_busday(days), 120, 85)))
    count = len(day)
    site = rng.choice(("North", "South", "East"), size=count, p=(0.4, 0.35, 0.25))
    age = (18 + 80 * rng.beta(2.6, 1.9, size=count)).astype(int)
    lactate = rng.lognormal(0.4, 0.55, size=count).round(1).clip(0.3)
    sepsis = rng.random(count) < chance_of_sepsis(age, lactate)
    lost = rng.random(count) < np.where(day >= LACTATE_LOST, 0.7, 0.04)
    columns = {
        "admitted": day,
        "site": site,
        "age": age,
        "lactate": np.where(lost, "", lactate.astype(str)),
        "version": np.full(count, "2.1"),
        "risk": chance_of_sepsis(age, np.where(lost, NORMAL_LACTATE, lactate)).round(3).clip(0.001, 0.999),
        "sepsis": sepsis.astype(int).astype(str),
    }
    sent = (site != "South") | (day < SOUTH_STOPS)
    return {name: column[sent] for name, column in columns.items()}


def main():
    write_csv(HERE / "validated.csv", admissions(np.random.default_rng(1), "2025-06-02", "2025-06-29"))
    feed = admissions(np.random.default_rng(2), "2025-09-15", "2025-11-07")
    feed["sepsis"][feed["admitted"] > feed["admitted"][-1] - OUTCOME_DELAY] = ""
    write_csv(HERE / "feed.csv", feed)


if __name__ == "__main__":
    main()
