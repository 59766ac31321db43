"""Write the synthetic imaging study: a model's scores, the studies' details, three readers and an adjudicator.

No row describes a real person or image. The model is given a fault for the report to find: it misses nodules. Faint
findings are hard for the readers and for the model alike, so it does worse where they disagree.
"""

from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

STUDIES = 1500
# How common each finding is, and how much noise the model sees it through.
FINDINGS = {
    "Effusion": (0.22, 0.30),
    "Cardiomegaly": (0.18, 0.32),
    "Consolidation": (0.14, 0.45),
    "Pneumothorax": (0.06, 0.35),
    "Nodule": (0.13, 1.10),
}


def write(name, columns, rows):
    write_csv(Path(__file__).with_name(name), {head: column[rows] for head, column in columns.items()})


def main():
    rng = np.random.default_rng(12)
    study = np.array([f"X{number:04}" for number in range(STUDIES)])
    patient = rng.integers(3 * STUDIES, size=STUDIES)
    split = rng.choice(("test", "tuning"), size=3 * STUDIES, p=(0.85, 0.15))[patient]
    age = (8 + 85 * rng.beta(2.2, 1.8, size=3 * STUDIES)).astype(int)[patient]
    scores, readers, senior = {}, [{}, {}, {}], {}
    for finding, (prevalence, noise) in FINDINGS.items():
        present = rng.random(STUDIES) < prevalence
        visible = np.where(present, rng.normal(1.0, 0.5, STUDIES), rng.normal(-1.1, 0.45, STUDIES))
        seen = visible + rng.normal(0, noise, STUDIES)
        log_odds = np.log(prevalence / (1 - prevalence)) + 2.1 * (seen + 0.05) / (0.33 + noise**2)
        scores[finding] = np.clip(1 / (1 + np.exp(-log_odds)), 0.001, 0.999).round(3)
        answers = (visible + rng.normal(0, 0.4, (3, STUDIES)) > 0).astype(int)
        for reader, answer in zip(readers, answers, strict=True):
            reader[finding] = answer
        settled = (visible + rng.normal(0, 0.2, STUDIES) > 0).astype(int).astype(str)
        senior[finding] = np.where(answers.min(axis=0) == answers.max(axis=0), "", settled)

    write("scores.csv", {"study": study, **scores}, slice(None))
    write("studies.csv", {"study": study, "patient": patient, "age": age, "split": split}, slice(None))
    tested = np.flatnonzero(split == "test")
    for number, reader in enumerate(readers, start=1):
        write(f"reader{number}.csv", {"study": study, **reader}, rng.permutation(tested))
    disputed = np.any([answers != "" for answers in senior.values()], axis=0)
    write("adjudicator.csv", {"study": study, **senior}, disputed & (split == "test"))


if __name__ == "__main__":
    main()
