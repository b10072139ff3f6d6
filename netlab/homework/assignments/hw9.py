"""Homework 9, on centrality and mixing: a student's parameters, town and checks."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import netlab as nl
from netlab._support.arguments import Array
from netlab.homework.assignments.cases import Edges, edges_in_words
from netlab.homework.assignments.student import BaseStudent
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.verdicts import passed, require

_TOWN_SIZE = 300


def _is_table(value: Any, columns: int) -> bool:
    """Tell whether a value is a sequence of rows, each of this many whole numbers."""
    try:
        table = np.array(value, dtype=float)
    except (TypeError, ValueError):
        return False
    return table.shape[1:] == (columns,) and bool(np.all(table % 1 == 0))


def _after_proposal(edges: Edges, i: int, j: int, upward: bool) -> tuple[Edges, str]:
    """Return the edges after one proposal, and a hint for anyone who has others."""
    (s, t), (u, v) = edges[i], edges[j]
    if len({s, t, u, v}) < 4:
        return edges, "These two edges share a node."
    degree = np.bincount(np.ravel(edges))
    place = np.argsort(np.argsort(-degree, kind="stable"))
    pairings = [[(s, t), (u, v)], [(s, u), (t, v)], [(s, v), (t, u)]]
    pairings.sort(key=lambda pairs: place[np.array(pairs)].prod(axis=1).sum())
    new = pairings[-1] if upward else pairings[0]
    ranking = "Do you rank by degree, with the lower number first in a tie?"
    if any(set(pair) == set(edge) for pair in new for edge in edges):
        return edges, (
            f"{ranking} Then one of the new edges is there already. Do you look for "
            "it both ways round, and among the edges that you have made?"
        )
    after = list(edges)
    after[i], after[j] = sorted(new, key=lambda pair: place[list(pair)].min())
    return after, (
        f"{ranking} Does the first node's edge go to position i? An edge that was "
        "removed may be made again."
    )


def check_rewire(rewire: Callable[..., Any]) -> None:
    """Check `rewire(edges, proposals, upward)`, after each proposal in turn."""
    rng = np.random.default_rng(9)
    for n, m in (6, 6), (7, 8), (7, 10), (9, 14), (12, 20):
        shuffled = rng.permuted(nl.gnm(n, m, rng=rng).edges, axis=1)
        start = [(u, v) for u, v in shuffled.tolist()]
        proposals = [tuple(pair) for pair in rng.integers(m, size=(40, 2)).tolist()]
        for upward in True, False:
            before = start
            for done, (i, j) in enumerate(proposals):
                edges = list(start)
                given = from_scratch(rewire, edges, proposals[: done + 1], upward)
                require(edges == start, "Your function changed its list. Copy it.")
                require(
                    _is_table(given, 2) and len(given) == m,
                    "Return a list of pairs of nodes, one for each edge.",
                )
                after, hint = _after_proposal(before, i, j, upward)
                require(
                    np.array_equal(np.sort(given), np.sort(after)),
                    f"With upward={upward}, after {done} proposals, the edges are "
                    f"{before}. The proposal {(i, j)} should leave {after}; yours "
                    f"leaves {[(int(u), int(v)) for u, v in given]}. {hint}",
                )
                before = after
    passed("Every proposal that was tried left the right edges, upward and downward.")


def _check_rounds_on(core_rounds: Callable[..., Any], n: int, edges: Edges) -> None:
    graph, case = nl.Graph.from_edges(edges, n=n), edges_in_words(edges)
    matrix = graph.to_scipy().toarray() > 0
    given = from_scratch(core_rounds, [np.flatnonzero(row).tolist() for row in matrix])
    require(
        _is_table(given, n),
        "Return a list of rounds, each a list with a whole number for every node.",
    )
    rounds = np.array(given, dtype=int)
    require(
        np.array_equal(rounds[0], matrix.sum(axis=1)),
        f"{case}, your first list is not the degrees. Is each round a new list?",
    )
    for t in range(1, len(rounds)):
        for v, value in enumerate(rounds[t]):
            heard = rounds[t - 1, matrix[v]]
            require(
                np.sum(heard >= value) >= value and np.sum(heard > value) <= value,
                f"{case}, node {v} hears {heard.tolist()} in round {t}, and you give "
                f"it {value}. Is that the largest j with at least j values of j or "
                "more? Do you read only the values of the round before?",
            )
        require(
            np.any(rounds[t] != rounds[t - 1]),
            f"{case}, round {t} repeats the one before. Leave it out.",
        )
    require(
        np.array_equal(rounds[-1], nl.core_numbers(graph)),
        f"{case}, you stop too soon. Do you go on until nothing changes?",
    )


def check_core_rounds(core_rounds: Callable[..., Any]) -> None:
    """Check `core_rounds(neighbours)`, by whether each round follows from the last."""
    _check_rounds_on(core_rounds, 3, [(0, 1), (1, 2), (0, 2)])
    _check_rounds_on(core_rounds, 4, [(0, 1), (0, 2), (0, 3)])
    for n in 7, 60:
        _check_rounds_on(core_rounds, n, [(v, v + 1) for v in range(n - 1)])
    for n, m in (9, 9), (30, 40), (40, 160):
        edges = nl.gnm(n, m, rng=n).edges.tolist()
        _check_rounds_on(core_rounds, n, [(u, v) for u, v in edges])
    passed("Each round follows from the one before, and the last has the core numbers.")


def _total_distances(edges: Edges) -> Array:
    """Return the sum of each node's distances, in a town with these edges."""
    closeness = nl.closeness(nl.Graph.from_edges(edges, n=_TOWN_SIZE)).to_numpy()
    totals: Array = np.rint((_TOWN_SIZE - 1) / closeness)
    return totals


class Student(BaseStudent):
    """One student's `a`, `b` and `f`, and their `town` and `published` closeness."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw9")
        rng = self._rng("parameters")
        self.b = int(rng.integers(2, 7))
        self.a = self.b + int(rng.integers(2, 7))
        self.f = int(rng.integers(4, 25))

    def __repr__(self) -> str:
        return f"a = {self.a}, b = {self.b}, f = {self.f}"

    @cached_property
    def _mystery(self) -> tuple[Edges, Array]:
        """The known edges, and the total distances once the secret one is added."""
        rng = self._rng("mystery")
        # Each newcomer befriends the two nearest residents, so the town is connected.
        homes, name = rng.random((_TOWN_SIZE, 2)), rng.permutation(_TOWN_SIZE).tolist()
        edges = []
        for v in range(1, _TOWN_SIZE):
            nearest = np.argsort(np.sum((homes[:v] - homes[v]) ** 2, axis=1))[:2]
            edges += [(min(name[u], name[v]), max(name[u], name[v])) for u in nearest]
        edges.sort()
        without = _total_distances(edges)
        for _ in range(1_000):
            u, v = rng.choice(_TOWN_SIZE, 2, replace=False).tolist()
            if (min(u, v), max(u, v)) in edges:
                continue
            totals = _total_distances([*edges, (u, v)])
            saved = without - totals
            # One end must stand out, and the other be hidden in the crowd.
            stands_out = np.sum(saved == saved.max()) == 1
            if stands_out and np.sum(saved > min(saved[u], saved[v])) >= 6:
                return edges, totals
        raise RuntimeError("No pair in this town makes a secret tie.")

    @property
    def town(self) -> nl.Graph:
        """A connected graph on the nodes 0 to 299, which lacks one edge."""
        return nl.Graph.from_edges(self._mystery[0], n=_TOWN_SIZE)

    @property
    def published(self) -> pd.Series:
        """The closeness of each node of the town, with the missing edge in place."""
        closeness = (_TOWN_SIZE - 1) / self._mystery[1]
        return pd.Series(closeness, self.town.labels, name="closeness")

    def check_experiment(self, predicted_r: Any, predicted: Any, measured: Any) -> None:
        """Check the assortativity, and the hubs' share, predicted and measured."""
        a, b, f = self.a, self.b, self.f
        # For each hub, the ends of edges by their own kind and that of the other end.
        ends = np.array([[a, f], [f, f * b]])
        degree = np.array([a + f, b + 1])
        pairs = [np.repeat(degree, 2), np.tile(degree, 2)]
        covariance = np.cov(pairs, fweights=ends.ravel())
        r = covariance[0, 1] / covariance[0, 0]
        require(
            abs(number("predicted_r", predicted_r) - r) < 0.001,
            f"predicted_r is not the assortativity for {self}. Do you count ends of "
            "edges, and not nodes? An edge within a kind gives that kind two ends.",
        )
        # Scaled by the roots of the kinds' sizes, the matrix of the kinds is symmetric.
        _, vectors = np.linalg.eigh(ends / np.sqrt(np.outer([1, f], [1, f])))
        share = vectors[0, -1] ** 2
        check_prediction(
            predicted,
            measured,
            share,
            within=0.001,
            runs=30,
            slack=0.01,
            if_mispredicted=f"predicted is not the hubs' share for {self}. Do you "
            "square the scores, and count f followers for each hub? Did you take the "
            "larger root?",
            if_mismeasured="Are the followers numbered after the hubs, in both kinds "
            "of edge that they have? Do you add up the squares of the hubs' scores?",
        )
        passed("Both predictions are right, and your graphs bear out the share.")

    def check_secret(self, secret: Any) -> None:
        """Check the missing edge, by whether it gives the published closeness."""
        ends = list(secret) if isinstance(secret, Iterable) else []
        require(
            _is_table([ends], 2) and ends[0] != ends[1],
            "secret should be a pair of different nodes, such as (3, 14).",
        )
        u, v = sorted(map(int, ends))
        require(u >= 0 and v < _TOWN_SIZE, "The nodes are numbered from 0 to 299.")
        edges, totals = self._mystery
        require((u, v) not in edges, "That edge is in me.town, so it is no secret.")
        require(
            np.array_equal(_total_distances([*edges, (u, v)]), totals),
            "With that edge, the closeness is not as published. Compare total "
            "distances, and not their reciprocals. The node that saves the second "
            "most may be only a neighbour of the first, so test your candidates.",
        )
        passed("With that edge, every node has its published closeness.")
