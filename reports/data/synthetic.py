"""Write the synthetic examples: hospital.csv and heights.csv. No row describes a real person.

The sepsis alert is given faults for the reports to find: it sees less at the East site, and it overstates high risks.
"""

from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

HERE = Path(__file__).parent
SITES = ("North", "South", "East")


def logistic(x):
    return 1 / (1 + np.exp(-x))


def admissions(rng, *, count, first_day, days):
    patients = round(count * 1.4)  # drawn with replacement, so that some come back
    patient = rng.integers(patients, size=count)
    site = rng.choice(SITES, size=patients, p=(0.45, 0.33, 0.22))[patient]
    sex = rng.choice(("Female", "Male"), size=patients)[patient]
    age = (18 + 80 * rng.beta(2.6, 1.9, size=patients)).astype(int)[patient]
    frailty = rng.normal(0, 0.6, size=patients)[patient]
    day = np.datetime64(first_day) + np.sort(rng.integers(days, size=count))

    illness = rng.normal(0, 2.0, size=count) + frailty + 0.015 * (age - 64)
    sepsis = rng.random(count) < logistic(illness - 3.2)

    seen = np.where(site == "East", 0.55, 1.0)
    noise = rng.normal(0, np.where(seen < 1, 1.1, 0.55))
    risk = logistic(1.05 * (seen * illness + noise) - 3.0)
    bedside = np.digitize(illness + rng.normal(0, 2.0, size=count), (-0.8, 1.7, 4.2))

    outcome = np.where(sepsis, "sepsis", "no sepsis")
    outcome[rng.random(count) < 0.008] = ""
    return {
        "patient": [f"SYN{number:05}" for number in patient],
        "admitted": day,
        "site": site,
        "sex": sex,
        "age": age,
        "outcome": outcome,
        "risk": [f"{value:.4f}" for value in risk.clip(0.0001, 0.9999)],
        "bedside_score": bedside,
    }


def heights(rng, *, count):
    names, cuts = np.array(["short", "medium", "tall"]), np.array([163, 178])
    true = rng.normal(170, 10, size=count)
    guess = 170 + 0.8 * (true + rng.normal(0, 5, size=count) - 170)
    below = logistic((cuts - guess[:, None]) / 2.6)
    chances = np.diff(below, prepend=0, append=1).clip(1e-5)
    return {
        "height": names[np.digitize(true, cuts)],
        "predicted": names[chances.argmax(axis=1)],
        **{f"p_{name}": [f"{value:.5f}" for value in column] for name, column in zip(names, chances.T, strict=True)},
    }


def main():
    write_csv(HERE / "hospital.csv", admissions(np.random.default_rng(1), count=4200, first_day="2025-01-01", days=181))
    write_csv(HERE / "heights.csv", heights(np.random.default_rng(3), count=600))


if __name__ == "__main__":
    main()
