"""The one graph type."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, flag, whole_number
from netlab._support.limits import MAX_NODES
from netlab._support.warning import counted
from netlab.graph import edge_lists as lists
from netlab.graph.labels import as_labels, positions_in, positions_of
from netlab.graph.networkx_edges import UnusableWeights, networkx_edges

if TYPE_CHECKING:
    import networkx as nx
    import scipy.sparse

GraphLike: TypeAlias = Union["Graph", "nx.Graph"]


class Graph:
    """A graph that never changes, with no loops and no repeated edges.

    It is directed or not, its nodes have labels, and its edges may have weights. Make
    one with `from_edges`, `from_networkx`, a generator or `datasets.load`. Chapter 1
    introduces it.

    Attributes
    ----------
    n, m : int
        The numbers of nodes and of edges.
    directed : bool
        Whether an edge runs from its first node to its second.
    labels : pandas Index
        The nodes.
    edges, edge_index : array of shape (m, 2)
        The ends of each edge, as labels and as positions in `labels`.
    weights : array or None
        The weight of each edge.

    See Also
    --------
    Graph.from_edges : Make a graph from pairs of nodes.
    read_graph : Read one from a file or a table.

    Examples
    --------
    >>> nl.Graph.from_edges([("a", "b"), ("b", "c")])
    <Graph: undirected, 3 nodes, 2 edges>
    """

    __slots__ = ("_directed", "_edges", "_labelled_edges", "_labels", "_n", "_weights")
    _n: int
    _edges: Array
    _directed: bool
    _labels: pd.Index | None
    _weights: Array | None
    _labelled_edges: Array | None  # made when `edges` is first read

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("make a Graph with Graph.from_edges or Graph.from_networkx")

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._n, self._edges, self._directed, self._labels, self._weights
        return from_positions, parts

    @classmethod
    def from_edges(
        cls,
        edges: Any,
        *,
        n: int | None = None,
        nodes: Iterable[Hashable] | None = None,
        directed: bool = False,
        weights: Any = None,
    ) -> Graph:
        """Make a graph from pairs of nodes.

        Loops and repeats are removed, with one warning that counts them, and the
        weights of repeats add up. An undirected list that gives every edge in both
        directions, with equal weights, counts as giving it once. Chapter 1 builds its
        first graph in this way.

        Parameters
        ----------
        edges : collection of pairs, array or DataFrame
            A source and a target for each edge. A table has two columns, in that order
            unless their names say otherwise, as "target, source" or "cited, citing" do.
        n : int, optional
            The number of nodes, which are then 0 to n − 1.
        nodes : collection of labels, optional
            The nodes, in order. Without `n` or `nodes`, they are the labels that the
            edges mention: integers in rising order, others in the order met.
        directed : bool, default False
            Whether an edge runs from its source to its target.
        weights : sequence of float, optional
            A finite number for each edge, in the order of `edges`.

        Returns
        -------
        Graph
            The graph of these edges.

        See Also
        --------
        read_graph : For a file, or a table with more columns.
        Graph.from_networkx : For a networkx graph.

        Examples
        --------
        >>> nl.Graph.from_edges([(0, 1)], n=3, directed=True, weights=[2.5])
        <Graph: directed, 3 nodes, 1 edge, weighted>
        """
        directed = flag("directed", directed)
        if n is not None and nodes is not None:
            raise ValueError("give n or nodes, not both")
        ends = lists.edge_ends(edges)
        if n is not None:
            labels = pd.RangeIndex(whole_number("n", n, 0, MAX_NODES), name="node")
            positions = positions_in(labels, ends)
        elif nodes is not None:
            labels = as_labels(nodes)
            positions = positions_in(labels, ends)
        else:
            positions, labels = lists.number_nodes(ends)
        pairs = positions.astype(np.int32).reshape(-1, 2)
        if weights is not None:
            weights = lists.as_weights(weights, edges, ends)
        pairs, weights = lists.simplify(pairs, weights, len(labels), directed)
        return from_positions(len(labels), pairs, directed, labels, weights)

    @classmethod
    def from_networkx(cls, graph: nx.Graph, *, weight: str | None = "weight") -> Graph:
        """Copy a networkx graph, with its labels, direction and isolated nodes.

        Loops and repeats go as in `from_edges`. Every function converts a networkx
        graph by itself, on each call; this does it once. Chapter 1 introduces `Graph`.

        Parameters
        ----------
        graph : networkx graph
            Any of networkx's four kinds, or a view of one.
        weight : str or None, default "weight"
            The edge attribute that holds the weights, if any edge has it; an edge
            without it then gets NaN. None leaves the weights out.

        Returns
        -------
        Graph
            A copy, with the nodes in the same order.

        See Also
        --------
        Graph.to_networkx : The way back.

        Examples
        --------
        >>> import networkx as nx
        >>> nl.Graph.from_networkx(nx.karate_club_graph())
        <Graph: undirected, 34 nodes, 78 edges, weighted>
        """
        import networkx as nx

        if not isinstance(graph, nx.Graph):
            raise TypeError(
                f"graph must be a netlab or networkx graph, not {type(graph).__name__}"
            )
        labels, directed = as_labels(graph), graph.is_directed()
        pairs, weights = networkx_edges(graph, labels, weight)
        pairs, weights = lists.simplify(pairs, weights, len(labels), directed)
        return from_positions(len(labels), pairs, directed, labels, weights)

    @property
    def n(self) -> int:
        """The number of nodes."""
        return self._n

    @property
    def m(self) -> int:
        """The number of edges. In a directed graph, u → v and v → u are two."""
        return len(self._edges)

    @property
    def directed(self) -> bool:
        """Whether an edge runs from its first node to its second."""
        return self._directed

    @property
    def labels(self) -> pd.Index:
        """The nodes' labels, as a pandas Index."""
        if self._labels is None:
            return pd.RangeIndex.from_range(range(self._n), name="node")
        return self._labels.view()

    @property
    def weights(self) -> Array | None:
        """The weight of each edge, or None."""
        return self._weights

    @property
    def edges(self) -> Array:
        """The edges, as a read-only (m, 2) array of labels."""
        if self._labelled_edges is None:
            if self._labels is None:
                edges = self._edges.astype(np.int64)
            else:
                edges = np.asarray(self._labels)[self._edges]
            edges.setflags(write=False)
            self._labelled_edges = edges
        return self._labelled_edges.view()

    @property
    def edge_index(self) -> Array:
        """The edges, as an (m, 2) array of 32-bit positions in `labels`."""
        return self._edges

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        parts = [kind, counted(self.n, "node"), counted(self.m, "edge")]
        if self.weights is not None:
            parts.append("weighted")
        return f"<Graph: {', '.join(parts)}>"

    def to_networkx(self) -> nx.Graph:
        """Copy the graph into networkx, as chapter 1 does.

        Returns
        -------
        networkx Graph or DiGraph
            The same nodes and edges, with any weights in the attribute "weight".

        See Also
        --------
        Graph.from_networkx : The way back.

        Examples
        --------
        >>> list(nl.ring_lattice(5, 2).to_networkx().neighbors(0))
        [1, 4]
        """
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_nodes_from(self.labels.tolist())
        tails, heads = self.edges.T.tolist()
        if self.weights is None:
            graph.add_edges_from(zip(tails, heads, strict=True))
        else:
            data = (
                {} if math.isnan(w) else {"weight": w} for w in self.weights.tolist()
            )
            graph.add_edges_from(zip(tails, heads, data, strict=True))
        return graph

    def to_scipy(self, *, weighted: bool = False) -> scipy.sparse.csr_array:
        """Return the sparse adjacency matrix, in the order of `labels`.

        Chapters 14 and 17 compute with it.

        Parameters
        ----------
        weighted : bool, default False
            Whether an edge's entry is its weight, and not 1.

        Returns
        -------
        scipy.sparse.csr_array
            An n × n matrix, with an edge from u to v in row u and column v.

        See Also
        --------
        Graph.to_networkx : The graph for networkx.

        Examples
        --------
        >>> nl.Graph.from_edges([(0, 1)], directed=True).to_scipy().toarray()
        array([[0, 1],
               [0, 0]])
        """
        import scipy.sparse

        values = self.weights if flag("weighted", weighted) else np.ones(self.m, int)
        if values is None:
            raise ValueError(
                "weighted is True, but the graph has no weights that are numbers"
            )
        matrix = scipy.sparse.csr_array((values, self._edges.T), shape=(self.n, self.n))
        return matrix if self.directed else matrix + matrix.T

    def to_undirected(self) -> Graph:
        """Forget direction: u → v and v → u become one edge, whose weights add up.

        Chapter 1 does so to measure a directed network.

        Returns
        -------
        Graph
            An undirected graph of the same nodes; this one, if it is undirected.

        See Also
        --------
        Graph.from_edges : Choose the direction at the start.

        Examples
        --------
        >>> nl.gnp(4, 1, directed=True).to_undirected()
        <Graph: undirected, 4 nodes, 6 edges>
        """
        if not self.directed:
            return self
        edges, weights = lists.merge_repeats(self._edges, self.weights, self.n, False)
        return from_positions(self.n, edges, False, self._labels, weights)

    def subgraph(self, nodes: Iterable[Hashable]) -> Graph:
        """Return the graph of these nodes and all the edges among them.

        Chapter 13 removes nodes in this way.

        Parameters
        ----------
        nodes : collection of labels
            The nodes to keep. Of a Series by node, pass the index.

        Returns
        -------
        Graph
            The induced subgraph. The nodes keep their labels and the order that they
            have in this graph, and the edges their weights.

        See Also
        --------
        largest_component : The subgraph on the largest component.

        Examples
        --------
        >>> nl.Graph.from_edges([(5, 6), (6, 7), (7, 8)]).subgraph([6, 7]).edges
        array([[6, 7]])
        """
        chosen = np.zeros(self.n, bool)
        chosen[positions_of(self.labels, nodes)] = True
        return induced_subgraph(self, chosen)


def from_positions(
    n: int,
    edges: Array,
    directed: bool,
    labels: pd.Index | None = None,
    weights: Array | None = None,
) -> Graph:
    """Take over arrays that are known to describe a simple graph, without checks."""
    graph = object.__new__(Graph)
    graph._n, graph._directed, graph._labels = n, directed, labels
    graph._edges, graph._weights = np.ascontiguousarray(edges, np.int32), weights
    graph._labelled_edges = None
    graph._edges.setflags(write=False)
    if weights is not None:
        weights.setflags(write=False)
    return graph


def with_edges(graph: Graph, edges: Array) -> Graph:
    """Return an unweighted graph of the same nodes, with other edges, by position."""
    return from_positions(graph.n, edges, graph.directed, graph._labels)


def induced_subgraph(graph: Graph, chosen: Array) -> Graph:
    """Return the subgraph of the nodes at which the mask `chosen` is true."""
    inside = chosen[graph._edges[:, 0]] & chosen[graph._edges[:, 1]]
    renumber = np.cumsum(chosen, dtype=np.int32) - 1
    edges = renumber[graph._edges.compress(inside, axis=0)]
    weights = None if graph.weights is None else graph.weights[inside]
    labels = graph.labels[chosen]
    return from_positions(len(labels), edges, graph.directed, labels, weights)


def as_graph(graph: GraphLike, *, weight: str | None = None) -> Graph:
    """Return a Graph as it is, and convert a networkx graph, by default unweighted.

    Weights that are not numbers are left out, so they stop only what needs weights.
    """
    if isinstance(graph, Graph):
        return graph
    try:
        return Graph.from_networkx(graph, weight=weight)
    except UnusableWeights:
        return Graph.from_networkx(graph, weight=None)
