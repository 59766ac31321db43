# Small enough to check by hand. Of the 4 × 6 pairs of an ill and a healthy patient, one is ranked wrongly
# (0.62 over 0.56), so AUROC is 23/24.
title: Ten patients (synthetic data)
data: {path: data/ten-patients.csv, truth: outcome}
positive_class: disease
model: {name: Risk, probability: risk, threshold: 0.5}
metrics: [sensitivity, specificity, ppv, npv, auroc, brier, observed_expected]
min_group_size: 1  # nobody here is real, so the curves may show each case
output: {unit: patients}
