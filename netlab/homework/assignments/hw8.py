"""Homework 8, on greedy by samples: a student's parameters, cascades and checks."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

import netlab as nl
from netlab.homework.assignments.student import BaseStudent
from netlab.homework.selfcheck.answers import check_prediction, number
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.samplers import check_outcomes
from netlab.homework.selfcheck.verdicts import passed, require


def check_thresholds(final_active: Callable[..., Any]) -> None:
    """Check `final_active(weights, thresholds, seeds)`."""
    pair = {(0, 2): 0.25, (1, 2): 0.25}
    chain = {(v, v - 1): 0.5 for v in range(1, 6)}
    circuit = {(0, 1): 0.5, (1, 0): 0.5, (1, 2): 0.25, (2, 3): 1.0}
    for weights, thresholds, seeds, right, hint in [
        (pair, [1, 1, 0.4], [0, 1], {0, 1, 2}, "Weights add up, and seeds are active."),
        (pair, [1, 1, 0.4], [0], {0}, "Only the arcs from active nodes count."),
        (pair, [1, 1, 0.5], [0, 1], {0, 1, 2}, "It is enough to reach the threshold."),
        (pair, [0.1, 0.1, 1], [2], {2}, "An arc acts only in its own direction."),
        (chain, [0.3] * 6, [5], set(range(6)), "Do you go on until nothing changes?"),
        (circuit, [0.1, 0.1, 0.4, 0.1], [0], {0, 1}, "Does an arc ever count twice?"),
        (
            {**pair, (0, 1): 1.0},
            [1, 1, 0.4],
            [0],
            {0, 1, 2},
            "Old weight still counts.",
        ),
    ]:
        given = from_scratch(final_active, dict(weights), list(thresholds), list(seeds))
        require(
            isinstance(given, Iterable), "Return the active nodes, as a set or list."
        )
        require(
            set(given) == right,
            f"With the weights {weights}, the thresholds {thresholds} and the seeds "
            f"{seeds}, the active nodes should be {right}; "
            f"yours are {set(given)}. {hint}",
        )
    passed("Your cascade ends with the right nodes, in every case that was tried.")


# Wherever there is a choice between two of these, they do not tie.
_SETS = [set(range(9)), set(range(1, 8)), {0, *range(20, 24)}, {1, 2, 30}]
# The other sets, best first, once each one has been chosen.
_PREFERRED_AFTER = {0: [2, 3, 1], 1: [2, 0, 3], 2: [0, 1, 3], 3: [0, 1, 2]}


def _in_words(s: int, chosen: Any) -> str:
    require(np.shape(chosen) == (2,), "With k = 2, return a list of two positions.")
    return f"{[int(v) for v in chosen]} for the sets {_SETS} (k = 2, s = {s})"


def check_sampled_greedy(sampled_greedy: Callable[..., Any]) -> None:
    """Check `sampled_greedy(sets, k, s, rng)`, by how often it makes each choice."""
    sets = [set(each) for each in _SETS]
    chosen = from_scratch(sampled_greedy, sets, 3, 9, np.random.default_rng(0))
    require(sets == _SETS, "Your function changed the sets. Does it use |= on one?")
    require(
        np.array_equal(chosen, [0, 2, 3]),
        f"For the sets {_SETS}, with k = 3 and s = 9, the choice should be [0, 2, 3]; "
        f"yours is {chosen}. With so large an s, look at every set that is left. Is a "
        "gain the number of items that are not yet covered by any chosen set?",
    )
    for s, hint in [
        (1, "Do you sample, and only among the sets that have not been chosen?"),
        (2, "Do you draw a fresh sample in each step, without replacement?"),
    ]:
        outcomes: Counter[str] = Counter()
        for one in combinations(range(4), s):
            first = min(one)  # the sets are in order of size
            for two in combinations(set(range(4)) - {first}, s):
                second = min(two, key=_PREFERRED_AFTER[first].index)
                outcomes[_in_words(s, [first, second])] += 1
        law = {words: count / outcomes.total() for words, count in outcomes.items()}
        check_outcomes(
            partial(sampled_greedy, sets, 2, s),
            partial(_in_words, s),
            law,
            hint,
        )
    passed(
        "Your choices have the right chances, for each size of sample that was tried."
    )


def _spread_by_walks(graph: nl.Graph, q: float) -> float:
    """Return the total weight of the walks from node 0 that never turn straight back.

    A walk weighs q for each step. There is one such walk for each node of the tree that
    the graph unfolds into.
    """
    tails, heads = np.vstack([graph.edges, graph.edges[:, ::-1]]).T
    follows = (heads[:, None] == tails) & (tails[:, None] != heads)
    onward = np.linalg.solve(np.eye(len(tails)) - q * follows, np.ones(len(tails)))
    return float(1 + q * onward[tails == 0].sum())


class Student(BaseStudent):
    """One student's degree `d` and chance `q`, and their `network` and `record`."""

    def __init__(self, student_id: str | int) -> None:
        super().__init__(student_id, "hw8")
        rng = self._rng("parameters")
        self.d = int(rng.integers(3, 8))
        self.q = round(float(rng.uniform(0.3, 0.7)) / (self.d - 1), 3)

    def __repr__(self) -> str:
        return f"d = {self.d}, q = {self.q}"

    @cached_property
    def _observed(self) -> tuple[nl.Graph, pd.DataFrame, float]:
        rng = self._rng("mystery")
        graph, p = nl.gnm(300, 1_500, rng=rng), rng.uniform(0.22, 0.4)
        model = nl.IndependentCascade(graph, p)
        runs = [
            nl.cascade(model, rng.choice(300, 3, False), rng=rng) for _ in range(300)
        ]
        record = pd.DataFrame([run.reindex(graph.labels).to_numpy() for run in runs])
        return graph, record, p

    @property
    def network(self) -> nl.Graph:
        """An undirected graph on the nodes 0 to 299."""
        return self._observed[0]

    @property
    def record(self) -> pd.DataFrame:
        """For each cascade, the round in which each node became active, or NaN."""
        return self._observed[1]

    def check_experiment(self, predicted: Any, measured: Any) -> None:
        """Check the spread of one seed, predicted and measured."""
        complete = nl.Graph.from_edges(list(combinations(range(self.d + 1), 2)))
        right = _spread_by_walks(complete, self.q)
        check_prediction(
            predicted,
            measured,
            right,
            within=0.006,
            runs=10_000,
            slack=0.02,
            if_mispredicted=f"predicted is not the spread for {self}. How many arcs "
            "can the seed try, and how many can each later node? Is the seed counted?",
            if_mismeasured="Does every node of your graph have degree d, and is there "
            "just one seed?",
        )
        passed("Your prediction is right, and your cascades bear it out.")

    def check_probability(self, hidden_p: Any) -> None:
        """Check the probability that is inferred from the record."""
        gap = number("hidden_p", hidden_p) - self._observed[2]
        hint = (
            "Do you count an attempt on a node that was already active, or count "
            "several attempts at once as one success out of several?"
            if gap < 0
            else "Do you count failures, also on nodes that were activated later? Two "
            "attempts at once are likelier to succeed than one."
        )
        require(
            abs(gap) < 0.01, f"hidden_p is too {'low' if gap < 0 else 'high'}. {hint}"
        )
        passed("That is the probability with which these cascades were run.")
