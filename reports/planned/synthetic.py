"""Write screening.csv, at the size that the protocol gives. It is synthetic: no row describes a real person."""

import json
from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

HERE = Path(__file__).parent
PREVALENCE, SEPARATION = 0.2, 2.3

if __name__ == "__main__":
    size = json.loads((HERE / "out" / "study-protocol.json").read_text(encoding="utf-8"))["cases"]
    rng = np.random.default_rng(1)
    referable = rng.random(size) < PREVALENCE
    sign = rng.normal(SEPARATION * referable)
    risk = 1 / (1 + (1 - PREVALENCE) / PREVALENCE * np.exp(SEPARATION**2 / 2 - SEPARATION * sign))
    grade = np.where(referable, "referable", "not referable")
    grade[rng.random(size) < 0.02] = ""
    clinic = rng.choice(("Harbour", "Hill", "Market"), size)
    risks = [f"{value:.4f}" for value in risk.clip(0.0001, 0.9999)]
    write_csv(HERE / "screening.csv", {"clinic": clinic, "grade": grade, "risk": risks})
