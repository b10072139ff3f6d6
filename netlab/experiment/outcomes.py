"""Tables of Estimates, and the Estimate that such a table holds."""

from typing import Any

import numpy as np
import pandas as pd

from netlab.experiment.estimate import Estimate


class Estimates(dict[Any, Any]):
    """The Estimates of a Series by label, with the `names` of its index."""

    names: list[Any]


def tabulate(results: list[Any], index: pd.Index) -> pd.DataFrame:
    """Return a row for each Estimate, or for each dict of them."""
    keys = {frozenset(each) if isinstance(each, dict) else None for each in results}
    if len(keys) > 1:
        raise ValueError("trial must return the same keys for every value")
    if keys == {None}:
        return pd.DataFrame([vars(estimate) for estimate in results], index)
    tables = {
        key: tabulate([each[key] for each in results], index) for key in results[0]
    }
    table = pd.concat(tables, axis=1)
    names = getattr(results[0], "names", [])
    table.columns.names = [*names, *table.columns.names[len(names) :]]
    return table


def gather(name: str, result: Any) -> tuple[Estimate, pd.Index | None]:
    """Return any result of `simulate` or `sweep` as one Estimate, with its labels."""
    if isinstance(result, Estimate):
        return result, None
    if isinstance(result, dict) and set(map(type, result.values())) == {Estimate}:
        names = getattr(result, "names", [])
        labels = pd.Index(result, tupleize_cols=False)
        labels.name = ", ".join(map(str, names)) if any(names) else None
        result = tabulate(list(result.values()), labels)
    is_table = isinstance(result, pd.DataFrame | pd.Series)
    if not is_table or not {"mean", "stderr", "runs"} <= set(result.keys()):
        raise TypeError(
            f"{name} must be an Estimate, a dict of them, or a table with the columns "
            f"mean, stderr and runs, not this {type(result).__name__}; "
            "from a sweep whose trial returns a dict, take table[key]"
        )
    if isinstance(result, pd.Series):  # one row
        return Estimate(result["mean"], result["stderr"], int(result["runs"])), None
    mean, stderr = (np.array(result[column].tolist()) for column in ("mean", "stderr"))
    return Estimate(mean, stderr, int(result["runs"].min())), result.index
