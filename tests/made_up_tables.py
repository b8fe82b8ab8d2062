"""Small tables for the tests of `prepare`."""

import numpy as np
import pandas as pd

import linreg_lessons as ll


def simulated(m, names="abc", seed=0):
    """Normal columns, and y, their sum plus noise. The rows are numbered from 2."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, len(names))).round(3)
    table = pd.DataFrame(X, columns=list(names), index=range(2, m + 2))
    return table.assign(y=(X[:, :3].sum(axis=1) + rng.normal(size=m)).round(3))


def saved(table, path, **reading):
    """The table as `read_table` finds it in a file."""
    (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False)
    return ll.read_table(path, **reading)
