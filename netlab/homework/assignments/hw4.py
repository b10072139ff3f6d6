"""Homework 4, on a growing forum: a student's parameters, mysteries and checks."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

import netlab as nl
from netlab.homework.assignments.student import BaseStudent, renumbered
from netlab.homework.selfcheck.answers import number, simulated
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.samplers import check_outcomes
from netlab.homework.selfcheck.verdicts import NotYet, passed, require


def _histories(steps: int, p: float) -> dict[tuple[int, ...], float]:
    """Return the chance of each list of degrees, by following every history."""
    law: dict[tuple[int, ...], float] = {(1, 1): 1.0}
    for _ in range(steps):
        following: dict[tuple[int, ...], float] = defaultdict(float)
        for degrees, chance in law.items():
            shares = np.array(degrees) / sum(degrees)
            for u, share in enumerate(shares):
                with_u = _one_more(degrees, u)
                following[(*with_u, 1)] += chance * share * p
                for v, other in enumerate(shares):
                    following[_one_more(with_u, v)] += chance * share * (1 - p) * other
        law = following
    return {degrees: chance for degrees, chance in law.items() if chance > 0}


def _one_more(degrees: tuple[int, ...], node: int) -> tuple[int, ...]:
    return (*degrees[:node], degrees[node] + 1, *degrees[node + 1 :])


def _degrees(steps: int, edges: Any) -> list[int]:
    try:
        ends = np.array([tuple(edge) for edge in edges], dtype=int)
        degrees = np.bincount(ends.ravel())
    except (TypeError, ValueError):
        raise NotYet(f"Return a list of pairs of nodes, not {edges!r:.80}.") from None
    require(
        ends.shape == (steps + 1, 2),
        f"With steps = {steps}, return {steps + 1} pairs: the first edge, and one for "
        "each step, loops and repeats included.",
    )
    return [int(k) for k in degrees]


def check_forum(forum: Callable[..., Any]) -> None:
    """Check `forum(steps, p, rng)`, by the degrees that its short histories give."""
    of_coin = "Does a newcomer join with probability p, and get the next number?"
    of_ends = "Are both ends drawn by degree, independently, before either is counted?"
    for steps, p, hint in [
        (1, 1.0, of_coin),
        (3, 1.0, "Is the newcomer's partner drawn by degree, from the old members?"),
        (2, 0.0, of_ends),
        (1, 0.3, of_coin),
        (3, 0.6, of_ends),
    ]:
        _check_histories(forum, steps, p, hint)
    passed("Your forum gives every short history its right chance.")


def _check_histories(
    forum: Callable[..., Any], steps: int, p: float, hint: str
) -> None:
    def words(degrees: list[int]) -> str:
        return f"the degrees {degrees} (steps = {steps}, p = {p})"

    check_outcomes(
        partial(forum, steps, p),
        lambda edges: words(_degrees(steps, edges)),
        {words(list(k)): chance for k, chance in _histories(steps, p).items()},
        hint,
    )


def check_distance(ks_distance: Callable[..., Any]) -> None:
    """Check `ks_distance(values, alpha, k_min)`, at the exponents that netlab fits."""
    many = nl.sample_power_law(300, 2.2, k_max=2_000, rng=0).tolist()
    for values, k_min, hint in [
        ([1, 1, 1, 2, 2, 3], 1, 'Do both tails mean "k or more"?'),
        ([0, 1, 2, 3, 3, 4, 4, 5, 9], 3, "Are both tails shares of the tail alone?"),
        (
            [1, 1, 1, 1, 1, 30, 31],
            1,
            "Do you take the size of each gap, whatever its sign, and at every k?",
        ),
        ([7, 8, 8, 9, 9, 9], 2, "Do you look at the k that are not in the data?"),
        ([2, 2, 2, 2, 3, 4], 2, "Do you look one step beyond the largest value?"),
        (many, 2, "Does the order of the values matter to your function?"),
    ]:
        fit = nl.fit_power_law(values, k_min=k_min)
        given = from_scratch(ks_distance, np.array(values), fit.alpha, k_min)
        case = f"the values {values}" if len(values) < 10 else f"{len(values)} values"
        require(
            abs(number("The distance", given) - fit.distance) < 1e-6,
            f"For {case}, alpha = {fit.alpha:.3f} and k_min = {k_min}, the distance "
            f"should be {fit.distance:.4f}; yours is {given:.4f}. {hint}",
        )
    passed("Your distance is right on every sample that was tried.")


def _log_likelihood(history: pd.DataFrame, tau: float) -> float:
    """Return how well tau explains a history in which each newcomer makes one edge."""
    ends = pd.Series(history.sort_values("time")[["source", "target"]].values.ravel())
    had = ends.groupby(ends).cumcount().to_numpy().reshape(-1, 2)
    # The weight of each end before its edge, and of all the nodes after each edge.
    weights = np.where(had > 0, np.maximum(had, 1) ** tau, 0)
    totals = np.cumsum(((had + 1) ** tau - weights).sum(axis=1))
    return float(np.log(weights.sum(axis=1)[1:] / totals[:-1]).sum())


class Student(BaseStudent):
    """One student's chance `p` of a newcomer, their `citations` and their `history`."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw4")
        rng = self._rng("parameters")
        self.p = round(float(rng.uniform(0.3, 0.8)), 3)

    def __repr__(self) -> str:
        return f"p = {self.p}"

    @cached_property
    def citations(self) -> nl.Graph:
        """A graph from Price's model, with its nodes and edges in random order."""
        rng = self._rng("citations")
        c = int(rng.integers(2, 6))
        graph = nl.price(100_000, c, a=c * rng.uniform(1.2, 2.5), rng=rng)
        return renumbered(graph, rng)[0]

    @cached_property
    def history(self) -> pd.DataFrame:
        """Edges that attached by a power of the degree, with times, in random order."""
        rng = self._rng("history")
        edges = nl.barabasi_albert(50_000, 1, tau=rng.uniform(0.3, 0.9), rng=rng).edges
        table = pd.DataFrame(
            rng.permutation(50_000)[edges], columns=["source", "target"]
        )
        table["time"] = table.index
        return table.sample(frac=1, random_state=rng, ignore_index=True)

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the shares of degrees 1, 2 and 3, predicted and measured."""
        require(np.shape(predicted) == (3,), "predicted should hold three numbers.")
        shares = np.array([number("Each share", share) for share in predicted])
        shape = 2 / (2 - self.p)  # of the Yule–Simon distribution
        for k, tolerance in [(1, 1.5e-3), (2, 1e-3), (3, 8e-4)]:
            gap = shares[k - 1] - shape * special.beta(k, shape + 1)
            require(
                abs(gap) < tolerance,
                f"Your share of degree {k} is too {'high' if gap > 0 else 'low'} to "
                "stay the same as the forum grows. Is yours a share of the members, "
                "for your own p?",
            )
        require(not isinstance(measured, dict), "Your trial should return a list.")
        seen = simulated("measured", measured)
        require(np.shape(seen.mean) == (3,), "Your trial should return three shares.")
        require(
            (abs(seen.mean - shares) < 0.005).all(),
            f"measured is {seen}, which is too far from predicted. Does your trial run "
            "20,000 steps, and divide by the number of members?",
        )
        passed("Your three shares are right, and your forum bears them out.")

    def check_inference(
        self, hidden_a: Any, hidden_alpha: Any, hidden_tau: Any
    ) -> None:
        """Check the parameters, by seeing what data they would give."""
        a, c = number("hidden_a", hidden_a), round(self.citations.m / self.citations.n)
        require(a > 0, "The allowance hidden_a must be positive.")
        uncited = nl.degree_distribution(self.citations, "in")[0]
        expected = nl.theory.price_degrees(0, c, a)
        require(
            abs(expected - uncited) < 0.004,
            f"With a = {a:.2f}, {expected:.1%} of your papers would never be cited, "
            f"but {uncited:.1%} are. That share gives a more precisely than a fitted "
            "exponent, or any other degree.",
        )
        far = nl.theory.price_degrees([10**6, 10**7], c, a)
        fall_per_decade = np.log10(far[0] / far[1])
        require(
            abs(number("hidden_alpha", hidden_alpha) - fall_per_decade) < 0.06,
            "hidden_alpha is not the exponent of the tail that your hidden_a gives.",
        )
        tau = number("hidden_tau", hidden_tau)
        require(
            self._is_near_the_likeliest(tau),
            f"tau = {tau:.2f} does not fit your history. Are its edges taken in order "
            "of time, with each degree's exposure allowed for?",
        )
        passed("Your parameters would give just these data.")

    def _is_near_the_likeliest(self, tau: float) -> bool:
        """Tell whether the likelihood rises at tau − 0.02, and falls at tau + 0.02."""

        def rises(at: float) -> bool:
            here = _log_likelihood(self.history, at)
            return _log_likelihood(self.history, at + 1e-5) > here

        return abs(tau) < 5 and rises(tau - 0.02) and not rises(tau + 0.02)
