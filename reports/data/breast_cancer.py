"""Write breast-cancer.csv: out-of-fold predictions on the Wisconsin Diagnostic Breast Cancer data.

The data is by William H. Wolberg, W. Nick Street and Olvi L. Mangasarian (1995), from the UCI Machine Learning
Repository, in the copy that scikit-learn ships. Run this with scikit-learn installed.
"""

from pathlib import Path

from evalreport.reports.csv_file import write_csv
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def out_of_fold_risk(features, malignant):
    """Each sample's probability, from a model that was scaled and fitted without it."""
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(n_splits=10, shuffle=True, random_state=1)
    risk = cross_val_predict(model, features, malignant, cv=folds, method="predict_proba")[:, 1]
    # Rounding alone would turn the surest predictions into exactly 0 or 1, which have no log odds.
    return [f"{value:.10f}" for value in risk.clip(1e-10, 1 - 1e-10)]


def main():
    data = load_breast_cancer()
    diagnosis = data.target_names[data.target]
    radius = data.data[:, list(data.feature_names).index("mean radius")]
    columns = {
        "diagnosis": diagnosis,
        "risk": out_of_fold_risk(data.data, diagnosis == "malignant"),
        "risk_from_radius": out_of_fold_risk(radius[:, None], diagnosis == "malignant"),
    }
    write_csv(Path(__file__).with_name("breast-cancer.csv"), columns)


if __name__ == "__main__":
    main()
