"""Write credit-rating.csv: a year of a synthetic loan book. No row describes a real borrower.

The rating is given one fault for the report to find: grade BBB defaults three times as often as its probability says.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from evalreport.reports.csv_file import write_csv

LOANS = 24_000
# Each grade's share of the book, its stated probability of default, and its true one.
GRADES = {
    "AAA": (0.05, 0.0003, 0.0002),
    "AA": (0.11, 0.0008, 0.0006),
    "A": (0.20, 0.002, 0.0016),
    "BBB": (0.25, 0.004, 0.012),
    "BB": (0.21, 0.022, 0.02),
    "B": (0.13, 0.07, 0.06),
    "CCC": (0.04, 0.18, 0.17),
    "CC": (0.01, 0.35, 0.33),
}
SECTORS = ("construction", "manufacturing", "retail", "services")


def loans(generator: np.random.Generator) -> Counter[tuple[str, float, str, str]]:
    shares, stated, true = map(np.array, zip(*GRADES.values(), strict=True))
    grades = generator.choice(len(GRADES), LOANS, p=shares)
    sectors = generator.choice(SECTORS, LOANS, p=(0.15, 0.25, 0.25, 0.35))
    outcomes = np.where(generator.random(LOANS) < true[grades], "default", "repaid")
    names = np.array(list(GRADES))[grades]
    return Counter(zip(names.tolist(), stated[grades].tolist(), sectors.tolist(), outcomes.tolist(), strict=True))


def main() -> None:
    counted = loans(np.random.default_rng(1))
    rows = [(*row, counted[row]) for row in sorted(counted, key=lambda row: row[1:])]
    columns = zip(("grade", "pd", "sector", "outcome", "loans"), zip(*rows, strict=True), strict=True)
    write_csv(Path(__file__).with_name("credit-rating.csv"), dict(columns))


if __name__ == "__main__":
    main()
