"""Running sums of what a trial returns, so that no outcome need be kept."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netlab.experiment.estimate import Estimate
from netlab.experiment.outcomes import Estimates

OTHER_KEYS = (
    "trial must return the same keys on every run; "
    "give a Series a fixed index with .reindex(index, fill_value=0)"
)


class Tally(NamedTuple):
    """Some runs' outcomes in brief. Those that are dicts have a dict of Tallies."""

    runs: int
    total: Any  # exact for counts, so that 5 runs in 100 are exactly 0.05
    mean: Any  # exact for a constant, so that its error is exactly 0
    squares: Any  # the sum of the squared deviations from the mean
    labels: pd.Index | None = None  # those of the entries, if the outcomes are Series


def tally_of(outcome: Any) -> Any:
    """Return the tally of one run. It copies arrays, which the trial may reuse."""
    if isinstance(outcome, float | int | np.integer | np.floating | np.bool_):
        return Tally(1, float(outcome), float(outcome), 0.0)
    if isinstance(outcome, Estimate):
        return tally_of(outcome.mean)
    if isinstance(outcome, pd.Series) and not outcome.index.is_unique:
        raise ValueError("trial returned a Series in which a label occurs twice")
    if isinstance(outcome, pd.Series) and outcome.dtype.kind in "biuf":
        values: Any = outcome.to_numpy(float, copy=True, na_value=np.nan)
        return Tally(1, values, values, np.zeros(len(values)), outcome.index)
    if isinstance(outcome, Mapping | pd.Series | pd.DataFrame):
        return {key: tally_of(value) for key, value in outcome.items()}
    if isinstance(outcome, np.ma.MaskedArray):
        outcome = np.ma.filled(outcome.astype(float), np.nan)
    array = np.asarray(outcome)
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"trial must return a number, an array or a dict of them, not {outcome!r}"
        )
    values = array.astype(float) if array.ndim else float(array)
    return Tally(1, values, values, 0.0)


def merged(a: Any, b: Any) -> Any:
    """Return the tally of the runs of both `a`, which may be None, and `b`.

    The squares within each part are added to those between the two means. No large sums
    are subtracted, so a large mean does not swamp a small spread.
    """
    if a is None:
        return b
    if isinstance(a, dict) or isinstance(b, dict):
        if type(a) is not type(b) or a.keys() != b.keys():
            raise ValueError(OTHER_KEYS)
        return {key: merged(a[key], b[key]) for key in a}
    if a.labels is not None or b.labels is not None:
        b = _in_order_of(a.labels, b)
    shapes = getattr(a.mean, "shape", ()), getattr(b.mean, "shape", ())
    if shapes[0] != shapes[1]:
        raise ValueError(
            "trial must return one shape on every run, "
            f"not {min(shapes)} and {max(shapes)}"
        )
    runs, gap = a.runs + b.runs, b.mean - a.mean
    mean = a.mean + gap * (b.runs / runs)
    between = gap * gap * (a.runs * b.runs / runs)
    squares = a.squares + b.squares + between
    return Tally(runs, a.total + b.total, mean, squares, a.labels)


def _in_order_of(labels: pd.Index | None, tally: Tally) -> Tally:
    """Put a tally's entries in the order of these labels, which must be its own."""
    if labels is None or tally.labels is None:
        raise ValueError(OTHER_KEYS)
    if labels.equals(tally.labels):
        return tally
    at = tally.labels.get_indexer(labels)
    if len(labels) != len(tally.labels) or (at < 0).any():
        raise ValueError(OTHER_KEYS)
    return Tally(tally.runs, tally.total[at], tally.mean[at], tally.squares[at], labels)


def varies(tally: Any) -> bool:
    """Tell whether any two of the runs differ."""
    if isinstance(tally, dict):
        return any(varies(each) for each in tally.values())
    return bool(np.any(tally.squares > 0))


def estimate_of(tally: Any) -> Any:
    """Return the Estimate of a tally, or a dict of them."""
    if isinstance(tally, dict):
        return {key: estimate_of(each) for key, each in tally.items()}
    runs, mean = tally.runs, tally.total / tally.runs
    variance = tally.squares / (runs - 1) if runs > 1 else mean * math.nan
    stderr = (variance / runs) ** 0.5
    if tally.labels is None:
        return Estimate(mean, stderr, runs)
    entries = zip(tally.labels, mean.tolist(), stderr.tolist(), strict=True)
    estimates = Estimates({key: Estimate(x, error, runs) for key, x, error in entries})
    estimates.names = list(tally.labels.names)
    return estimates
