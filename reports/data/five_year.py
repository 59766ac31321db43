"""Write five-year.csv, a synthetic cohort followed after surgery. No row describes a real person.

The model overstates the highest risks a little. The West centre opened later, so more of its follow-up is short.
"""

from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

PATIENTS = 2000
YEAR = 365.25


def cohort(rng):
    centre = rng.choice(("North", "South", "West"), PATIENTS, p=(0.4, 0.35, 0.25))
    severity = rng.normal(size=PATIENTS)
    relapse_rate, death_rate = 0.04 * np.exp(0.95 * severity), 0.02
    relapse, death = rng.exponential(1 / relapse_rate), rng.exponential(1 / death_rate, PATIENTS)
    closed = np.where(centre == "West", rng.uniform(1, 7, PATIENTS), rng.uniform(3, 10, PATIENTS))
    ends = np.stack([relapse, death, np.minimum(closed, rng.exponential(40, PATIENTS))])
    assumed_rate = 0.04 * np.exp(1.05 * severity + rng.normal(0, 0.15, PATIENTS))
    either = assumed_rate + death_rate
    return {
        "centre": centre,
        "risk": np.round(assumed_rate / either * (1 - np.exp(-5 * either)), 4),
        "stage": 1 + np.digitize(severity + rng.normal(0, 0.9, PATIENTS), (-0.6, 0.6, 1.6)),
        "days": np.ceil(ends.min(axis=0) * YEAR).astype(int),
        "status": np.array(["relapse", "died", "well"])[ends.argmin(axis=0)],
    }


if __name__ == "__main__":
    write_csv(Path(__file__).with_name("five-year.csv"), cohort(np.random.default_rng(6)))
