"""Homework 6, on the Z-score: a student's parameters, network and checks."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

import netlab as nl
from netlab.homework.assignments.cases import (
    expected_triangles,
)
from netlab.homework.assignments.student import BaseStudent, renumbered
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.verdicts import passed, require


def check_loops(feed_forward_loops: Callable[..., Any]) -> None:
    """Check `feed_forward_loops(arcs)`."""
    loop = [(2, 0), (2, 1), (0, 1)]
    cases = [
        (loop, "Is each triple in the order source, go-between, target?"),
        ([(0, 1), (1, 2), (2, 0)], "A cycle is not a feed-forward loop."),
        *(([*loop, (v, u)], "The subgraph must be induced.") for u, v in loop),
        ([*loop, (2, 3), (0, 3)], "Loops may share an arc."),
        (nl.gnm(25, 170, directed=True, rng=0).edges.tolist(), "Is each one induced?"),
        (nl.gnm(1_500, 3_000, directed=True, rng=0).edges.tolist(), ""),
    ]
    for pairs, hint in cases:
        arcs = [(u, v) for u, v in pairs]
        graph = nl.Graph.from_edges(arcs, directed=True)
        right = sorted(nl.instances(graph, "feed-forward loop").to_numpy().tolist())
        given = from_scratch(feed_forward_loops, list(arcs))
        require(
            isinstance(given, Iterable) and all(np.shape(x) == (3,) for x in given),
            "Return a list of triples of nodes.",
        )
        given = sorted([int(v) for v in triple] for triple in given)
        require(len(set(map(tuple, given))) == len(given), "List each loop only once.")
        case = f"for the arcs {arcs}" if len(arcs) < 9 else f"on {len(arcs)} arcs"
        require(
            given == right,
            f"There should be {len(right)} {case}: {right!s:.60}. "
            f"You have {len(given)}: {given!s:.60}. {hint}",
        )
    passed("You find every induced feed-forward loop, once.")


def check_p_values(p_values: Callable[..., Any]) -> None:
    """Check `p_values(scores)`."""
    for scores, plain, corrected, hint in [
        (
            [[5], [1], [2], [3]],
            [1],
            [1],
            "The real network counts as one of the graphs.",
        ),
        ([[2], [2], [1], [3]], [3], [3], "A tie counts as scoring at least as high."),
        (
            [[3, 0], [1, 4], [2, -1], [-5, 1]],
            [1, 3],
            [2, 4],
            "To correct, compare with the highest score in each row.",
        ),
        (
            [[1, 6, 2], [3, 0, 3], [0, 1, 1], [0, 2, 0], [-1, -1, -2]],
            [2, 1, 2],
            [4, 1, 3],
            "The real network's own highest score counts too, and no row counts twice.",
        ),
    ]:
        right = np.array([plain, corrected]) / len(scores)
        given = from_scratch(p_values, np.array(scores, float))
        require(
            isinstance(given, Iterable)
            and [np.shape(each) for each in given] == [(len(plain),)] * 2,
            "Return two lists or arrays, each with one number for each column.",
        )
        require(
            np.allclose(np.array(given, float), right),
            f"For the scores {scores}, the result should be {right.tolist()}; yours is "
            f"{np.round(np.array(given, float), 3).tolist()}. {hint}",
        )
    passed("Your p-values are right, both plain and corrected.")


class Student(BaseStudent):
    """One student's `n` and `p`, and their `network` with something planted in it."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw6")
        rng = self._rng("parameters")
        self.n, self.p = int(rng.integers(30, 70)), round(rng.uniform(0.15, 0.4), 3)

    def __repr__(self) -> str:
        return f"n = {self.n}, p = {self.p}"

    @cached_property
    def _planted(self) -> tuple[nl.Graph, int, set[int]]:
        rng, n, hubs = self._rng("mystery"), 3_000, 2
        arcs = {(0, 1), *((0, v) for v in rng.choice(range(2, n), 400, False).tolist())}
        arcs |= {(1, v) for v in rng.choice(range(2, n), 200, False).tolist()}
        arcs |= {
            (u, v) for u, v in rng.integers(hubs, n, (1_500, 2)).tolist() if u != v
        }
        arcs |= {(u, 1) for u in rng.choice(range(2, n), 12, False).tolist()}
        classes = nl.subgraph_classes(4, directed=True)
        shapes = classes["graph"][classes["edges"] == 5]
        chosen = int(shapes.index[rng.choice([11, 20, 21, 29, 34, 36])])
        groups = rng.choice(np.arange(hubs, n), (rng.integers(25, 40), 4), False)
        arcs |= set(map(tuple, groups[:, shapes[chosen].edges].reshape(-1, 2).tolist()))
        arcs = {(u, v) for u, v in arcs if (v, u) not in arcs}
        graph, name = renumbered(
            nl.Graph.from_edges(sorted(arcs), n=n, directed=True), rng
        )
        return graph, chosen, set(name[groups].ravel().tolist())

    @property
    def network(self) -> nl.Graph:
        """A directed graph on 3,000 nodes."""
        return self._planted[0]

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the variance of the number of triangles."""
        # The mean of T² is the mean of T, times its mean given one certain triangle.
        chances = self.p * (1 - np.eye(self.n))
        mean = expected_triangles(chances)
        chances[:3, :3] = 1 - np.eye(3)
        right = mean * expected_triangles(chances) - mean**2
        check_prediction(
            predicted,
            measured,
            right,
            within=0.002 * right,
            runs=2_000,
            if_mispredicted=f"predicted is not the variance for {self}. Have you "
            "included the pairs of triangles that share an edge, in both orders?",
            if_mismeasured="Does your trial return the squared gap between the count "
            "and its expectation? The sum of nl.triangles counts each triangle three "
            "times.",
        )
        passed("Your variance is right, and your graphs bear it out.")

    def check_plant(self, planted_class: Any, suspects: Any) -> None:
        """Check the planted class, and the nodes of its copies."""
        _, chosen, nodes = self._planted
        require(
            number("planted_class", planted_class) == chosen,
            "planted_class is not the one. The commonest class may be common only "
            "because of the hubs, and a Z-score is NaN if the null never has the "
            "class. Which column of the table survives both? Does your null model "
            "keep the degrees?",
        )
        form = "suspects should be one flat list or set of nodes."
        require(isinstance(suspects, Iterable), form)
        suspects = list(suspects)
        require(all(np.isscalar(node) for node in suspects), form)
        found = len(nodes & set(suspects))
        require(
            found >= 0.9 * len(nodes) and found >= 0.6 * len(set(suspects)),
            f"suspects has {len(set(suspects))} nodes, and either misses too many of "
            "the planted ones or has too many others. Have you taken all four columns "
            "of the instances, with size=4?",
        )
        passed("That is the class that was planted, and those are its nodes.")
