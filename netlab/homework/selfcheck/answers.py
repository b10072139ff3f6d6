"""Answers that are numbers, or the results of a simulation."""

import math
import numbers
from typing import Any

import numpy as np

from netlab.experiment.estimate import Estimate
from netlab.homework.selfcheck.verdicts import NotYet, require


def number(name: str, value: Any) -> float:
    """Return an answer as a float, if it is one finite number or an Estimate.

    Anything else raises NotYet. The teaching page says how such checks are graded.

    Parameters
    ----------
    name : str
        What the message calls the answer, such as the name of its variable.
    value : object
        The student's answer.

    Returns
    -------
    float
        The number, or the mean of the Estimate.

    See Also
    --------
    homework.simulated : For an answer that must come from a simulation.

    Examples
    --------
    >>> from netlab import homework
    >>> homework.number("measured", nl.Estimate(2.5, 0.1, 30))
    2.5
    """
    if isinstance(value, Estimate):
        value = value.mean
    is_number = isinstance(value, numbers.Real) and math.isfinite(value)
    require(is_number, f"{name} should be one finite number, but it is {value!r:.80}.")
    return float(value)


def simulated(name: str, value: Any, runs: int = 30) -> Estimate:
    """Return an answer, if it is an Estimate from this many runs that really differ.

    Anything else raises NotYet. The teaching page says how such checks are graded.

    Parameters
    ----------
    name : str
        What the message calls the answer, such as the name of its variable.
    value : object
        The student's answer.
    runs : int, default 30
        The least number of runs that is accepted.

    Returns
    -------
    Estimate
        The answer itself.

    See Also
    --------
    simulate : Makes such an answer.
    homework.number : For an answer that may be a plain number.

    Examples
    --------
    >>> from netlab import homework
    >>> measured = nl.simulate(lambda rng: rng.random(), runs=50, rng=1)
    >>> homework.simulated("measured", measured).runs
    50
    """
    if not isinstance(value, Estimate) or value.runs < runs:
        raise NotYet(
            f"{name} should be the Estimate from nl.simulate, with {runs} runs or more."
        )
    require(
        np.any(np.abs(value.stderr) > 1e-12 * np.abs(value.mean)),
        "Every run gave the same number. Pass the trial's rng on.",
    )
    return value


def check_prediction(
    predicted: Any,
    measured: Any,
    right: float,
    *,
    within: float,
    runs: int,
    slack: float = 0,
    if_mispredicted: str,
    if_mismeasured: str,
) -> None:
    """Raise NotYet unless a prediction is right, and an Estimate bears it out."""
    require(abs(number("predicted", predicted) - right) < within, if_mispredicted)
    require_borne_out(measured, right, runs=runs, hint=if_mismeasured, slack=slack)


def require_borne_out(
    measured: Any, right: float, *, runs: int, hint: str, slack: float = 0
) -> None:
    """Raise NotYet unless an Estimate is near the right value, with a share of `slack`.

    A huge error bar is no excuse: the gap may never pass a quarter of the value.
    """
    estimate = simulated("measured", measured, runs)
    gap = abs(number("measured", estimate) - right)
    require(
        gap < min(6 * estimate.stderr + slack * right, right / 4),
        f"measured is {measured}, which is too far from predicted. {hint}",
    )
