"""The two models of influence: independent cascade and linear threshold."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import ClassVar

import numpy as np

from netlab._support.arguments import Array, one_of, probability
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import edge_array
from netlab.graph.labels import positions_of
from netlab.influence.worlds import Arcs, grouped_arcs
from netlab.measures.degrees import degree_array


class Model:
    """A `graph`, whose arcs have `_tails`, `_heads` and `_chances` of being live."""

    # Whether the arcs into one node share a coin, so that at most one of them is live.
    _shares_coins: ClassVar[bool]

    def __init__(self, graph: GraphLike, name: str, rule: float | str) -> None:
        if isinstance(rule, str):
            one_of(f"{name}, unless it is a number,", rule, "weights", "in-degree")
        elif isinstance(rule, Iterable):
            raise TypeError(
                f"{name} must be one number, not a {type(rule).__name__}; for a number "
                'on each edge, give the graph those weights, and pass "weights"'
            )
        graph = as_graph(graph, weight="weight" if rule == "weights" else None)
        tails, heads = edge_array(graph).T
        if graph.directed:
            tails, heads = tails.copy(), heads.copy()
        else:
            tails, heads = np.append(tails, heads), np.append(heads, tails)
        self.graph, self._tails, self._heads = graph, tails, heads
        if rule == "in-degree":
            self._chances: Array = 1 / degree_array(graph, "in")[heads]
        elif rule == "weights":
            # Repeated, if each edge is two arcs.
            self._chances = np.resize(_weights(graph, name), len(heads))
        else:
            self._chances = np.full(len(heads), probability(name, rule))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.graph}>"

    @cached_property
    def _forward(self) -> Arcs:
        return self._grouped(self._tails, self._heads, degree_array(self.graph, "out"))

    @cached_property
    def _backward(self) -> Arcs:
        return self._grouped(self._heads, self._tails, degree_array(self.graph, "in"))

    def _grouped(self, near: Array, far: Array, degree: Array) -> Arcs:
        shared = self._shares_coins
        # numpy asks for large pages of memory, which are quicker. numba does not.
        rows = np.empty((len(near), 4), np.uint32)
        return grouped_arcs(near, far, self._heads, self._chances, degree, shared, rows)


class IndependentCascade(Model):
    """A node that becomes active has one chance to activate each node it points to.

    An undirected edge acts both ways, with a separate chance each way. The model is
    from Kempe, Kleinberg and Tardos (2003), and is the subject of chapter 19.

    Parameters
    ----------
    graph : Graph or networkx graph
        Who can influence whom.
    p : float, "weights" or "in-degree"
        The chance that an attempt succeeds: one number for every edge, or each edge's
        own weight, or 1 over the in-degree of the edge's head.

    Attributes
    ----------
    graph : Graph
        The graph that was given.

    See Also
    --------
    LinearThreshold : The model in which influence adds up.
    spread : The expected number of nodes that some seeds activate.

    Examples
    --------
    >>> edges = [("a", "b"), ("b", "c")]
    >>> path = nl.Graph.from_edges(edges, directed=True, weights=[0.5, 0.25])
    >>> nl.exact_spread(nl.IndependentCascade(path, "weights"), ["a"])
    1.625
    """

    _shares_coins = False

    def __init__(self, graph: GraphLike, p: float | str) -> None:
        super().__init__(graph, "p", p)


class LinearThreshold(Model):
    """A node becomes active when the weight from active nodes reaches its threshold.

    Thresholds are uniform from 0 to 1, and drawn afresh for each cascade. An undirected
    edge acts both ways. The model is from Kempe, Kleinberg and Tardos (2003), and is
    the subject of chapter 19.

    Parameters
    ----------
    graph : Graph or networkx graph
        Who can influence whom.
    weights : float, "weights" or "in-degree"
        One number for every edge, or each edge's own weight, or 1 over the in-degree of
        the edge's head. Those into one node must add up to at most 1.

    Attributes
    ----------
    graph : Graph
        The graph that was given.

    See Also
    --------
    IndependentCascade : The model in which each attempt stands alone.
    spread : The expected number of nodes that some seeds activate.

    Examples
    --------
    Two halves are sure to reach any threshold.

    >>> pair = nl.Graph.from_edges([("a", "c"), ("b", "c")], directed=True)
    >>> nl.exact_spread(nl.LinearThreshold(pair, 0.5), ["a", "b"])
    3.0
    """

    _shares_coins = True

    def __init__(self, graph: GraphLike, weights: float | str) -> None:
        super().__init__(graph, "weights", weights)
        totals = np.bincount(self._heads, self._chances)
        if totals.max(initial=0) > 1 + 1e-6:  # float32 rounds this much
            node = self.graph.labels.tolist()[totals.argmax()]
            raise ValueError(
                "the weights into a node must add up to at most 1, but those into "
                f"{node!r} add up to {totals.max():.8g}"
            )


def _weights(graph: Graph, name: str) -> Array:
    """Return the graph's weights, if they can serve as probabilities."""
    if graph.weights is None:
        raise ValueError(f'{name} is "weights", but the graph has none')
    allowed = (graph.weights >= 0) & (graph.weights <= 1)
    if not allowed.all():
        i = allowed.argmin()
        raise ValueError(
            "each weight must be a number from 0 to 1, but the edge "
            f"{tuple(graph.edges[i].tolist())} has {graph.weights[i]}"
        )
    return graph.weights


def checked(model: Model) -> Model:
    """Return the model, if it is one."""
    if not isinstance(model, Model):
        raise TypeError(
            "model must be an IndependentCascade or a LinearThreshold, "
            f"not {model!r:.60}"
        )
    return model


def seed_positions(model: Model, seeds: Iterable[Hashable]) -> Array:
    """Return the positions of the seeds, each once."""
    return np.unique(positions_of(checked(model).graph.labels, seeds))
