"""Homework 11, on the speed of an epidemic: a student's town, case counts, checks."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

import netlab as nl
from netlab._support.arguments import Array
from netlab.homework.assignments.student import BaseStudent
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.samplers import check_outcomes
from netlab.homework.selfcheck.verdicts import NotYet, passed, require

TOWN = 300_000
COUNTRY = 50_000_000
STEPS_PER_DAY = 20

Attempts = dict[int, list[tuple[int, float]]]


def _run(
    first_cases: Callable[..., Any], table: Attempts, seeds: list[int], limit: int
) -> dict[int, float]:
    """Return the student's cases, if no node's attempts were asked for twice."""
    asked = set()

    def attempts(v: int) -> list[tuple[int, float]]:
        require(
            v not in asked,
            f"You call attempts({v}) twice. A node has one illness, so skip an entry "
            "of the heap if its node is infected already.",
        )
        asked.add(v)
        return list(table.get(v, []))

    cases = from_scratch(first_cases, attempts, list(seeds), limit)
    require(isinstance(cases, Mapping), "Return a dict from each case to its time.")
    require(
        asked <= set(cases),
        "You call attempts on a node that is not among your cases. Does your search "
        "stop as soon as it has `limit` of them?",
    )
    return {v: round(number("A time", time), 9) for v, time in cases.items()}


def check_first_cases(first_cases: Callable[..., Any]) -> None:
    """Check `first_cases(attempts, seeds, limit)`."""
    chain: Attempts = {0: [(1, 2)], 1: [(2, 0.5)], 3: [(0, 1)]}
    detour: Attempts = {0: [(1, 5), (2, 1)], 2: [(1, 1), (0, 1)], 1: [(3, 4)]}
    fork: Attempts = {0: [(1, 9), (2, 1)], 2: [(3, 1)], 3: [(4, 1)]}
    for table, seeds, limit, right, hint in [
        (chain, [0], 9, {0: 0, 1: 2, 2: 2.5}, "A delay counts from the sender's time."),
        (chain, [0, 1], 9, {0: 0, 1: 0, 2: 0.5}, "Every seed has the time 0."),
        (detour, [0], 9, {0: 0, 2: 1, 1: 2, 3: 6}, "The first attempt to land wins."),
        (fork, [0], 3, {0: 0, 2: 1, 3: 2}, "Return the earliest, seeds included."),
    ]:
        given = _run(first_cases, table, seeds, limit)
        require(
            given == right,
            f"With the attempts {table}, the seeds {seeds} and the limit {limit}, the "
            f"cases should be {right}; yours are {given}. {hint}",
        )

    # Whole delays add up exactly. After n rounds, no time can be lowered any more.
    n, rng = 60, np.random.default_rng(11)
    delays = np.where(rng.random((n, n)) < 0.1, rng.integers(1, 10**6, (n, n)), np.inf)
    np.fill_diagonal(delays, np.inf)
    times = np.where(np.arange(n) < 2, 0, np.inf)
    for _ in range(n):
        times = np.minimum(times, (times[:, None] + delays).min(axis=0))
    table = {
        v: [(w, delay) for w, delay in enumerate(row) if delay < math.inf]
        for v, row in enumerate(delays.tolist())
    }
    require(
        _run(first_cases, table, [0, 1], 40)
        == {v: times[v] for v in times.argsort()[:40]},
        f"The small cases are right, but one with {n} nodes is not. Do you always take "
        "the earliest entry next, and do only new cases count towards the limit?",
    )
    passed("Your cases come at the right times, in every epidemic that was tried.")


_FATES = ["no attempt", "a delay from 3 to 4", "a delay from 4 to 5"]
_NEIGHBOURS = [4, 7]


def _in_words(fates: Any) -> str:
    return "{} for node 4 and {} for node 7".format(*fates)


def _outcome(attempts: Any) -> str:
    try:
        delays = {w: float(delay) for w, delay in attempts}
    except (TypeError, ValueError):
        raise NotYet("Return a list of pairs (neighbour, delay).") from None
    require(
        len(delays) == len(attempts) and set(delays) <= set(_NEIGHBOURS),
        f"With the neighbours {_NEIGHBOURS}, name each at most once, and nobody else.",
    )
    require(
        all(3 <= delay <= 5 for delay in delays.values()),
        "With latent = 3 and length = 2, every delay should be from 3 to 5. Do you add "
        "the latent period, and leave out the clocks that ring too late?",
    )
    fates = [1 + (delays[w] > 4) if w in delays else 0 for w in _NEIGHBOURS]
    return _in_words(_FATES[fate] for fate in fates)


def check_attempts(draw_attempts: Callable[..., Any]) -> None:
    """Check `draw_attempts(neighbours, beta, latent, length, rng)`, by its chances."""
    silent = np.exp([-0.6, -1.2])  # for one infectious day, and for both
    chances = [silent[1], 1 - silent[0], silent[0] - silent[1]]
    law = {
        _in_words([_FATES[i], _FATES[j]]): chances[i] * chances[j]
        for i, j in product(range(3), repeat=2)
    }
    check_outcomes(
        lambda rng: draw_attempts(list(_NEIGHBOURS), 0.6, 3, 2, rng),
        _outcome,
        law,
        "This was with beta = 0.6, latent = 3 and length = 2. Has each edge a clock of "
        "its own, whose wait is exponential? rng.exponential takes the mean wait, and "
        "not the rate.",
    )
    passed("Your attempts have the right chances and the right delays.")


def _break_even_rate(nu: float, beta: float, latent: float, length: float) -> float:
    """Return the rate of discount at which a case just replaces itself."""
    from scipy import integrate, optimize  # slow to import, and needed only here

    def discounted(rate: float) -> float:
        def weight(wait: float) -> float:
            return beta * math.exp(-beta * wait - rate * (latent + wait))

        return float(nu * integrate.quad(weight, 0, length)[0])

    return float(optimize.brentq(lambda rate: discounted(rate) - 1, 0, nu * beta))


def check_growth_rate(growth_rate: Callable[..., Any]) -> None:
    """Check `growth_rate(nu, beta, latent, length)`."""
    for arguments, hint in [
        ((4, 0.3, 0, 80), "An edge transmits once at most. Is its chance falling?"),
        ((4, 0.3, 0, 2), "Does the integral stop when the illness ends?"),
        ((4, 0.3, 3, 2), "The latent period delays every attempt."),
        ((2.1, 0.2, 1.5, 3.3), "Can you find a rate that is close to 0?"),
        ((60, 2.5, 0.01, 1), "Can you find a rate that is very large?"),
    ]:
        rate = number("The growth rate", from_scratch(growth_rate, *arguments))
        require(
            abs(rate - _break_even_rate(*arguments)) < 1e-6,
            f"growth_rate{arguments} gives {rate:.7g}, which does not solve the "
            f"equation of 1(b) to six decimal places. {hint}",
        )
    passed("Your rates solve the equation, for every disease that was tried.")


def _daily_shares(degrees: pd.Series, beta: float, latent: float, length: int) -> Array:
    """Return the share of a huge configuration graph that is infected on each day.

    This follows the chance that an edge has not yet brought the infection, in small
    steps of time. The seeds are so few that their first waves have evened out long
    before there is a case to count.
    """
    k, p = degrees.index.to_numpy(), degrees.to_numpy()
    ends = k * p / (k @ p)
    ages = np.arange((latent + length + 1) * STEPS_PER_DAY) + 0.5
    waits = np.clip(ages / STEPS_PER_DAY - latent, 0, length)
    # The chance that an edge transmits 1, 2, ... steps after infection, oldest first.
    transmits = np.diff(-special.expm1(-beta * waits))[::-1]
    memory, steps, seeds = len(transmits), 1_000 * STEPS_PER_DAY, 1e-12
    reached, by_degree = np.zeros(memory + steps), np.zeros((steps, len(k)))
    for step in range(steps):
        # Logarithms keep the digits of chances that are as small as the seeds' share.
        log_escape = math.log1p(-transmits @ reached[step : step + memory])
        by_others = ends @ -np.expm1((k - 1) * log_escape)
        reached[step + memory] = seeds + (1 - seeds) * by_others
        by_degree[step] = -np.expm1(k * log_escape)
    return np.diff(by_degree[::STEPS_PER_DAY] @ p)


class Student(BaseStudent):
    """One student's `degrees` and `town`, their disease, and the mystery's `cases`."""

    population = COUNTRY

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw11")
        rng = self._rng("parameters")
        hub, percent = int(rng.integers(10, 17)), int(rng.integers(15, 31))
        self.degrees = pd.Series({3: (100 - percent) / 100, hub: percent / 100})
        self.latent = round(float(rng.uniform(1, 3)), 1)
        self.length = int(rng.integers(5, 9))
        self.beta = round(self._beta_for(rng.uniform(2, 3)), 3)

    def __repr__(self) -> str:
        return (
            f"{self.degrees.iloc[1]:.0%} have degree {self.degrees.index[1]} and the "
            f"rest 3; beta = {self.beta}, L = {self.latent}, D = {self.length}"
        )

    @property
    def _nu(self) -> float:
        return float(nl.theory.excess_degree(self.degrees))

    def _beta_for(self, reproduction: float) -> float:
        return -math.log1p(-reproduction / self._nu) / self.length

    @cached_property
    def town(self) -> nl.Graph:
        """A configuration graph with these degrees, on the nodes 0 to 299,999."""
        counts = (TOWN * self.degrees).round().astype(int)
        degrees = np.repeat(self.degrees.index, counts)
        return nl.erased_configuration(degrees, rng=self._rng("town"))

    @cached_property
    def _hidden(self) -> tuple[float, float]:
        rng = self._rng("mystery")
        return self._beta_for(rng.uniform(1.7, 2.8)), float(rng.uniform(1, 5))

    @cached_property
    def cases(self) -> pd.Series:
        """The number of people in the country who were infected on each day."""
        expected = COUNTRY * _daily_shares(self.degrees, *self._hidden, self.length)
        first, last = np.flatnonzero(expected > 1)[[0, -1]]
        counts = self._rng("cases").poisson(expected[first : last + 1])
        return pd.Series(counts, name="cases").rename_axis("day")

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the growth rate in the town, predicted and measured."""
        rate = _break_even_rate(self._nu, self.beta, self.latent, self.length)
        check_prediction(
            predicted,
            measured,
            rate,
            within=1e-4,
            runs=30,
            slack=0.04,
            if_mispredicted="predicted is not the growth rate in your town, to four "
            "decimal places. How many other edges has a node that is reached along an "
            "edge?",
            if_mismeasured="Do you time the rise from case 300 to case 3,000, with "
            "the latent period, and take the natural logarithm?",
        )
        passed("Your prediction is right, and your epidemics bear it out.")

    def check_disease(self, hidden_beta: Any, hidden_latent: Any) -> None:
        """Check the rate and the latent period that are inferred from the cases."""
        beta, latent = self._hidden
        require(
            abs(number("hidden_beta", hidden_beta) / beta - 1) < 0.01,
            "hidden_beta is not right. What does the final size tell you about T, for "
            "your degrees? And what is T when every illness has the same length?",
        )
        require(
            abs(number("hidden_latent", hidden_latent) - latent) < 0.25,
            "hidden_beta is right, but hidden_latent is not. Do you fit only days on "
            "which the counts are large and still grow exponentially? The latent "
            "period is only a part of the time from one case to the next.",
        )
        passed("Those are the rate and the latent period of this disease.")
