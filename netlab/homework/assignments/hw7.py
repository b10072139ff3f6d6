"""Homework 7, on telling nodes apart: a student's parameters, networks and checks."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

import netlab as nl
from netlab.homework.assignments.cases import (
    edges_in_words,
)
from netlab.homework.assignments.student import BaseStudent, renumbered
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.verdicts import passed, require


def _answer(
    function: Callable[..., Any], edges: Any, *more: int
) -> tuple[str, list[Any]]:
    """Return a graph in words, and the function's entry for each of its nodes."""
    rows = nl.Graph.from_edges(edges).to_scipy().tolil().rows
    given = from_scratch(function, [set(row) for row in rows], *more)
    case = edges_in_words(edges)
    require(
        isinstance(given, list | tuple | np.ndarray) and len(given) == len(rows),
        f"{case}, return a list with exactly one entry for each node, in order.",
    )
    return case, list(given)


def check_squares(squares: Callable[..., Any]) -> None:
    """Check `squares(neighbours)`."""
    square = [(0, 1), (1, 2), (2, 3), (3, 0)]
    for edges, hint in [
        (square, "Is each square counted once at each of its corners?"),
        ([*square, (0, 2)], "A square with either diagonal is not induced."),
        ([(u, v) for u in (0, 1) for v in (2, 3, 4)], "Squares may share edges."),
        (nl.gnm(30, 140, rng=0).edges.tolist(), "Have you ruled out both diagonals?"),
        (nl.gnm(1_500, 4_000, rng=0).edges.tolist(), ""),
    ]:
        case, given = _answer(squares, edges)
        counts = [number("Each entry", each) for each in given]
        right = nl.orbit_counts(nl.Graph.from_edges(edges))[8].tolist()
        require(
            counts == right,
            f"{case}, the counts should begin {right[:6]}; "
            f"yours begin {counts[:6]}. {hint}",
        )
    passed("Your counts of orbit 8 are right.")


def _fingerprints(edges: Any, rounds: int) -> dict[int, str]:
    """Return networkx's hash of what each node can see in so many steps."""
    import networkx as nx  # slow to load, so only when it is needed

    graph = nx.Graph(edges)
    nx.set_node_attributes(graph, "alike", "start")
    hashes = nx.weisfeiler_lehman_subgraph_hashes(
        graph, node_attr="start", iterations=rounds + 1, include_initial_labels=True
    )
    return {node: by_round[rounds] for node, by_round in hashes.items()}


def check_refine(refine: Callable[..., Any]) -> None:
    """Check `refine(neighbours, rounds)`, by which nodes share a colour."""
    path = [(v, v + 1) for v in range(6)]
    forks = [(0, 1), (0, 2), (0, 3), (1, 4), (2, 5), (6, 7), (6, 8), (6, 9), (7, 10)]
    for edges, rounds, hint in [
        (path, 0, "At first, all the nodes have one colour."),
        (path, 1, "After one round, the colours say only what the degrees are."),
        (
            path,
            2,
            "Do all the nodes change at once? Does the neighbours' order matter?",
        ),
        (path, 3, "Each round looks one step further."),
        (forks, 2, "It matters how many neighbours have each colour."),
        (
            nl.barabasi_albert(60, 1, rng=0).edges.tolist(),
            3,
            "A sum of colours can tie.",
        ),
    ]:
        case, given = _answer(refine, edges, rounds)
        fingerprint = _fingerprints(edges, rounds)
        for u, v in combinations(range(len(given)), 2):
            alike = fingerprint[u] == fingerprint[v]
            require(
                np.array_equal(given[u] == given[v], alike),
                f"{case}, with rounds = {rounds}, the nodes {u} and {v} should have "
                f"{'the same colour' if alike else 'different colours'}. {hint}",
            )
    passed("Your colours tell apart just the nodes that they should.")


def _thinned_count(piece: nl.Graph, q: float) -> float:
    """Return the mean total of orbit 2, over every way to thin a small graph."""
    mean = 0.0
    for kept in product([True, False], repeat=piece.m):
        chance = np.where(kept, q, 1 - q).prod()
        thinned = nl.Graph.from_edges(piece.edges[list(kept)], n=piece.n)
        mean += chance * nl.orbit_counts(thinned)[2].sum()
    return mean


class Student(BaseStudent):
    """One student's degree `k` and chance `q`, and their two copies of a network."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw7")
        rng = self._rng("parameters")
        self.k, self.q = 2 * int(rng.integers(3, 9)), round(rng.uniform(0.4, 0.9), 3)

    def __repr__(self) -> str:
        return f"k = {self.k}, q = {self.q}"

    @cached_property
    def _copies(self) -> tuple[nl.Graph, nl.Graph, dict[int, int]]:
        rng = self._rng("mystery")
        named = renumbered(nl.vertex_copying(2_000, 0.4, rng=rng), rng)[0]
        kept = named.edge_index[rng.random(named.m) > 0.01]
        anonymous, name = renumbered(nl.Graph.from_edges(kept, n=named.n), rng)
        busiest = nl.degrees(named).sort_values(kind="stable").index[-200:-40]
        targets = sorted(rng.choice(busiest, 20, False).tolist())
        return named, anonymous, {v: int(name[v]) for v in targets}

    @property
    def named(self) -> nl.Graph:
        """A network of 2,000 people."""
        return self._copies[0]

    @property
    def anonymous(self) -> nl.Graph:
        """The same network, with its nodes renumbered and 1% of its edges lost."""
        return self._copies[1]

    @property
    def targets(self) -> list[int]:
        """Twenty nodes of `named`."""
        return list(self._copies[2])

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the mean count of orbit 2 in a thinned ring lattice."""
        ring = nl.ring_lattice(99, self.k)
        census = nl.subgraph_census(ring, 3)
        right = 0.0
        for name, piece in nl.subgraph_classes(3, directed=False)["graph"].items():
            right += census[name] * _thinned_count(piece, self.q) / ring.n
        check_prediction(
            predicted,
            measured,
            right,
            within=0.006,
            runs=30,
            if_mispredicted=f"predicted is not the mean for {self}. Does a triangle "
            "that loses its far edge count too? How many edges must survive?",
            if_mismeasured="Is each edge kept with probability q, does your thinned "
            "graph still have all its nodes, and do you return the mean of column 2?",
        )
        passed("Your prediction is right, and your graphs bear it out.")

    def check_matches(self, matches: Any) -> None:
        """Check the number that each target has in the anonymous copy."""
        right = self._copies[2]
        require(
            isinstance(matches, Mapping | pd.Series)
            and set(matches.keys()) == set(right),
            "matches should be a dict with a key for each of me.targets, and no other.",
        )
        hits = sum(number("Each match", matches[v]) == right[v] for v in right)
        require(
            hits >= 14,
            "Fewer than 14 of your matches are right. Do you compare enough about each "
            "node, and on a scale on which the largest counts do not drown the rest?",
        )
        passed(f"You have identified {hits} of the 20.")
