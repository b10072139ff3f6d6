"""Homework 10, on modularity as a likelihood: parameters, hidden teams and checks."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

import netlab as nl
from netlab._support.arguments import Array
from netlab.homework.assignments.cases import Edges, edges_in_words
from netlab.homework.assignments.student import BaseStudent, renumbered
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.verdicts import passed, require

Division = frozenset[frozenset[int]]

_TRIANGLES = [(0, 1), (2, 0), (1, 2), (3, 2), (3, 4), (5, 3), (4, 5)]
_GROUP_SIZE = 100


def _ring_with_chords(n: int, chords: int, rng: np.random.Generator) -> Edges:
    """Return the edges of a connected graph, whose nodes are numbered at random."""
    ring = [(v, (v + 1) % n) for v in range(n)]
    others = [(u, v) for u, v in combinations(range(n), 2) if 1 < v - u < n - 1]
    edges = np.vstack([ring, rng.choice(others, chords, replace=False)])
    return [(u, v) for u, v in rng.permutation(n)[edges].tolist()]


def _greedy_endings(n: int, edges: Edges, gamma: float) -> set[Division]:
    """Return every division at which greedy merging can stop, however it breaks ties.

    Rounding can make a gain of 0 look positive, so such a merger may be made or not.
    """

    @cache
    def score(group: frozenset[int]) -> float:
        # The group's term of Q, times 4m², which leaves nothing to be rounded.
        ends = [(u in group) + (v in group) for u, v in edges]
        return 4 * len(edges) * ends.count(2) - gamma * sum(ends) ** 2

    @cache
    def endings(division: Division) -> set[Division]:
        gains = {
            (g, h): score(g | h) - score(g) - score(h)
            for g, h in combinations(division, 2)
        }
        best = max(gains.values(), default=-1)
        found = {division} if best <= 0 else set()
        for (g, h), gain in gains.items():
            if gain == best and gain >= 0:
                found |= endings((division - {g, h}) | {g | h})
        return found

    return endings(frozenset(frozenset([v]) for v in range(n)))


def check_merging(merge_greedily: Callable[..., Any]) -> None:
    """Check `merge_greedily(n, edges, gamma)`, with any rule for ties."""
    cases = [
        (6, _TRIANGLES, 1.0, "Compare your gain with (25.4), and stop when none pays."),
        (6, _TRIANGLES, 0.25, "Do you use gamma, and go on while a merger pays?"),
        (6, _TRIANGLES, 4.0, "Do you use gamma, and stop if no merger pays?"),
    ]
    rng = np.random.default_rng(0)
    hint = (
        "Do you make the best merger of all, and then bring the total degrees and the "
        "edges between groups up to date?"
    )
    for gamma in [0.5, 1.0, 1.5] * 3:
        cases.append((14, _ring_with_chords(14, 12, rng), gamma, hint))
    for n, edges, gamma, hint in cases:
        given = from_scratch(merge_greedily, n, list(edges), gamma)
        require(
            isinstance(given, Collection)
            and all(isinstance(group, Collection) for group in given),
            "Return a list of sets, with one set of nodes for each group.",
        )
        require(
            sorted(v for group in given for v in group) == list(range(n)),
            "Each node should be in exactly one group, even if it is alone there.",
        )
        division = frozenset(frozenset(group) for group in given if len(group) > 0)
        require(
            division in _greedy_endings(n, edges, gamma),
            f"{edges_in_words(edges)}, with gamma = {gamma:g}, greedy merging cannot "
            f"end at {[sorted(map(int, group)) for group in division]}. {hint}",
        )
    passed("Your mergers end where they should, in every case that was tried.")


def _resolution(graph: nl.Graph, group: Array) -> float:
    """Return the resolution that fits a division, from two of its modularities."""
    groups = pd.Series(group)
    inside = nl.modularity(graph, groups, resolution=0)
    by_chance = inside - nl.modularity(graph, groups)
    rate_in, rate_out = inside / by_chance, (1 - inside) / (1 - by_chance)
    return float((rate_in - rate_out) / np.log(rate_in / rate_out))


def check_resolution(fitted_resolution: Callable[..., Any]) -> None:
    """Check `fitted_resolution(edges, group)`."""
    halves = (
        "Is each rate a number of edges, over the number that chance would give? Does "
        "each edge count once, and are your logarithms natural?"
    )
    unequal = "Does chance go by the groups' total degrees, and not by their sizes?"
    cases = [
        (_TRIANGLES, [0, 0, 0, 1, 1, 1], halves),
        (_TRIANGLES, [0, 0, 1, 1, 2, 2], f"There may be many groups. {unequal}"),
    ]
    rng = np.random.default_rng(0)
    for q in 2, 3, 7:
        group = rng.integers(q, size=40).tolist()
        cases.append((_ring_with_chords(40, 61, rng), group, unequal))
    for edges, group, hint in cases:
        given = from_scratch(fitted_resolution, list(edges), list(group))
        gamma = number("The resolution", given)
        right = _resolution(nl.Graph.from_edges(edges, n=len(group)), np.array(group))
        groups = group if len(group) <= 10 else f"of {len(group)} nodes"
        require(
            abs(gamma - right) < 1e-4,
            f"{edges_in_words(edges)}, with the groups {groups}, the resolution is "
            f"not {gamma:.4f}. {hint}",
        )
    passed("Your resolution is right, in every case that was tried.")


def _pairs_together(*divisions: Array) -> int:
    """Return the number of pairs of nodes that share a group in every division."""
    sizes = np.unique(np.column_stack(divisions), axis=0, return_counts=True)[1]
    return int(np.sum(sizes * (sizes - 1) // 2))


class Student(BaseStudent):
    """One student's `q` groups and chances `p_in` and `p_out`, and their `company`."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw10")
        rng = self._rng("parameters")
        self.q = int(rng.integers(4, 9))
        self.p_in = round(float(rng.uniform(0.1, 0.2)), 3)
        self.p_out = round(float(rng.uniform(0.01, 0.03)), 4)

    def __repr__(self) -> str:
        return f"q = {self.q}, p_in = {self.p_in}, p_out = {self.p_out}"

    @cached_property
    def _planted(self) -> tuple[nl.Graph, Array]:
        rng = self._rng("mystery")
        sizes = rng.integers(10, 17, size=rng.integers(130, 230))
        team = np.repeat(np.arange(len(sizes)), sizes)
        n = len(team)
        pairs = np.argwhere(np.triu(team[:, None] == team, k=1))
        inside = pairs[rng.random(len(pairs)) < 0.8]
        pairs = rng.integers(n, size=(rng.integers(n, 3 * n // 2), 2))
        across = pairs[team[pairs[:, 0]] != team[pairs[:, 1]]]
        edges = np.unique(np.sort(np.vstack([inside, across])), axis=0)
        graph, name = renumbered(nl.Graph.from_edges(edges, n=n), rng)
        return graph, team[np.argsort(name)]

    @property
    def company(self) -> nl.Graph:
        """An undirected graph of people, numbered from 0, who work in hidden teams."""
        return self._planted[0]

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the resolution at which a merger breaks even, in theory and by runs."""
        group = np.repeat(np.arange(self.q), _GROUP_SIZE)
        chances = np.where(group[:, None] == group, self.p_in, self.p_out)
        np.fill_diagonal(chances, 0)
        degrees = chances.sum(axis=1)
        right = float(self.p_out * degrees.sum() / (degrees[0] * degrees[-1]))
        check_prediction(
            predicted,
            measured,
            right,
            within=0.001,
            runs=100,
            slack=0.005,
            if_mispredicted="predicted is not where the merger breaks even, for "
            f"{self}. Set (25.4) to zero. How many possible neighbours has a node in "
            "its own group, and how many outside it?",
            if_mismeasured="Do you count each edge between groups 0 and 1 once, and "
            "no others? Does a total degree include the edges that leave the group?",
        )
        passed("Your prediction is right, and your graphs bear it out.")

    def check_teams(self, teams: Any, settled: Any) -> None:
        """Check the teams that are found, and the resolution that fits them."""
        graph, truth = self._planted
        form = "teams should give a team for each node of me.company, as a Series does."
        require(isinstance(teams, pd.Series | Mapping | list | np.ndarray), form)
        require(np.ndim(teams) <= 1 and len(teams) == graph.n, form)
        found = pd.factorize(pd.Series(teams).reindex(range(graph.n)))[0]
        require(found.min() >= 0, form)
        rightly_together = _pairs_together(found, truth)
        require(
            rightly_together >= 0.97 * _pairs_together(found),
            "Your groups put people of different teams together. Do you search again "
            "with each new resolution, until it settles?",
        )
        require(
            rightly_together >= 0.97 * _pairs_together(truth),
            "Your groups split some teams. Is your resolution the fitted one?",
        )
        require(
            abs(number("settled", settled) / _resolution(graph, truth) - 1) < 0.02,
            "You have the teams, but settled is not the resolution that fits them.",
        )
        passed("You have found the teams, and the resolution that fits them.")
