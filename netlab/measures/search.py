"""Breadth-first search: from one place, and from 64 sources in one machine word."""

import math
from typing import NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import added, in_threads, kernel
from netlab.graph import Graph
from netlab.graph.adjacency import Adjacency, adjacency

WORD = 64


def breadth_first(neighbours: Adjacency, sources: Array) -> tuple[Array, Array]:
    """Search from each source in turn, unless an earlier search has reached it.

    Return each node's depth, or −1 if it is not reached, and the nodes as they are met.
    """
    return _breadth_first(*neighbours, sources.astype(np.uint32))


# A neighbour is written in the queue at once and kept only if it is new, since the
# processor would often guess an `if` wrong. The nodes from `deeper` on are a step
# farther from the source than those before.
@kernel
def _breadth_first(
    offsets: Array, targets: Array, sources: Array
) -> tuple[Array, Array]:
    n = len(offsets) - 1
    depth, queue = np.full(n, -1, np.int32), np.empty(n + 1, np.uint32)
    is_new = np.ones(n, np.uint8)
    head = tail = np.uint64(0)
    for source in sources:
        queue[tail] = source
        tail += is_new[source]
        is_new[source] = 0
        distance, deeper = 0, tail
        while head < tail:
            if head == deeper:
                distance, deeper = distance + 1, tail
            u = queue[head]
            head += np.uint64(1)
            depth[u] = distance
            if tail < np.uint64(n):
                for i in range(offsets[u], offsets[u + 1]):
                    v = queue[tail] = targets[i]
                    tail += is_new[v]
                    is_new[v] = 0
    return depth, queue[:tail]


class Tally(NamedTuple):
    """What searches from many sources found.

    `pairs[d]` is the number of pairs of a source and another node at distance d, up
    to the largest d met. If asked for, `reached[s]` is the number of other nodes that
    source s reaches, `total[s]` the sum of their distances from it, and `harmonic[s]`
    the sum of 1 over those distances.
    """

    pairs: Array
    reached: Array
    total: Array
    harmonic: Array


def search_from_all(graph: Graph, *, task: str, by_source: bool = False) -> Tally:
    """Search from every node. The figures by source are in the order of the nodes."""
    neighbours = adjacency(graph)
    # Searches from nearby sources reach most nodes in the same few rounds, and it is
    # only then that sharing a word saves work. So the sources go breadth first.
    _, nodes = breadth_first(neighbours, np.arange(graph.n))
    has_edge = np.diff(neighbours.offsets) > 0
    sources = nodes[has_edge[nodes]]
    pairs, *figures = search_from(neighbours, sources, task=task, by_source=by_source)
    by_node = np.zeros((3, graph.n if by_source else 0))
    if by_source:
        by_node[:, sources] = figures
    return Tally(pairs, *by_node)


def search_from(
    neighbours: Adjacency, sources: Array, *, task: str, by_source: bool = False
) -> Tally:
    """Search from each of some distinct sources (Then and others, 2014)."""
    n, sources = len(neighbours.offsets) - 1, sources.astype(np.uint32)
    words = math.ceil(len(sources) / WORD)
    figures = np.zeros((words * WORD if by_source else 0, 3))

    def new_state() -> tuple[Array, Array, Array]:
        bits, lists = np.zeros((3, n), np.uint64), np.empty((3, n + 1), np.uint32)
        return bits, lists, np.zeros(n + 1, np.int64)

    def work(state: tuple[Array, Array, Array], first: int, last: int) -> None:
        part = slice(first * WORD, last * WORD)
        _search_words(*neighbours, sources[part], *state, figures[part])

    steps = 8 * words * (n + len(neighbours.targets))
    states = in_threads(work, new_state, items=words, steps=steps, task=task)
    pairs = added(pairs for _, _, pairs in states)
    longest = np.count_nonzero(pairs)  # every distance from 1 to the longest occurs
    return Tally(pairs[: longest + 1], *figures[: len(sources)].T)


# The population count. Add neighbouring bits, then pairs, then fours; the product sums
# the eight bytes.
@kernel
def _count_bits(word: np.uint64) -> int:
    ones, twos = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    fours, eights = np.uint64(0x0F0F0F0F0F0F0F0F), np.uint64(0x0101010101010101)
    word -= (word >> np.uint64(1)) & ones
    word = (word & twos) + ((word >> np.uint64(2)) & twos)
    word = (word + (word >> np.uint64(4))) & fours
    return int(np.int64((word * eights) >> np.uint64(56)))


# Each byte of `sums[j]` counts the words in which bit j of that byte is set. So one
# addition serves eight sources, and 255 words can be added before a byte overflows.
@kernel
def _count_each_bit(words: Array, nodes: Array, counts: Array) -> None:
    lowest_bits = np.uint64(0x0101010101010101)
    counts[:] = 0
    for start in range(0, len(nodes), 255):
        sums = np.zeros(8, np.uint64)
        for v in nodes[start : start + 255]:
            word = words[v]
            for j in range(8):
                sums[j] += (word >> np.uint64(j)) & lowest_bits
        for byte in range(8):
            for j in range(8):
                counts[8 * byte + j] += np.uint8(sums[j] >> np.uint64(8 * byte))


# One round: set `coming` to the bits that are new at each node, and list those nodes.
# A node is written down at once and kept only if it counts, since the processor would
# often guess an `if` wrong.
@kernel
def _advance(
    offsets: Array, targets: Array, front: Array, bits: Array, listed: Array
) -> int:
    seen, fresh, coming = bits[0], bits[1], bits[2]
    n, found = len(seen), np.uint64(0)
    if 16 * len(front) < n:
        for u in front:
            word = fresh[u]
            for i in range(offsets[u], offsets[u + 1]):
                v = targets[i]
                new, before = word & ~seen[v], coming[v]
                coming[v] = before | new
                listed[found] = v
                found += np.uint64((new != 0) & (before == 0))
    else:  # the front is wide, and it is cheaper to sort out the nodes afterwards
        for u in front:
            word = fresh[u]
            for i in range(offsets[u], offsets[u + 1]):
                coming[targets[i]] |= word
        for v in range(n):
            coming[v] &= ~seen[v]
            listed[found] = v
            found += np.uint64(coming[v] != 0)
    return int(np.int64(found))


# Bit b of a node's word stands for source b. `seen` says which searches have reached
# the node, `fresh` which did so in the last round, `coming` which do so in this one.
# One pass along an edge advances all 64. `seen` and `coming` end as zeros again.
@kernel
def _search_words(
    offsets: Array,
    targets: Array,
    sources: Array,
    bits: Array,
    lists: Array,
    pairs: Array,
    figures: Array,
) -> None:
    reached, total, harmonic = figures[:, 0], figures[:, 1], figures[:, 2]
    seen, fresh, coming = bits[0], bits[1], bits[2]
    front, next_front, touched = lists[0], lists[1], lists[2]
    own = np.empty(WORD, np.int64)
    for base in range(0, len(sources), WORD):
        width = visited = min(WORD, len(sources) - base)
        for b in range(width):
            u = sources[base + b]
            front[b] = touched[b] = u
            seen[u] = fresh[u] = np.uint64(1) << np.uint64(b)

        distance = 0
        while width:
            distance += 1
            width = _advance(offsets, targets, front[:width], bits, next_front)
            count = 0
            for f in range(width):
                v = next_front[f]
                word = coming[v]
                front[f], fresh[v], coming[v] = v, word, 0
                touched[visited] = v  # kept only if this is the first visit
                visited += int(seen[v] == 0)
                seen[v] |= word
                count += _count_bits(word)
            pairs[distance] += count
            if len(reached):
                _count_each_bit(fresh, front[:width], own)
                for b in range(WORD):
                    reached[base + b] += own[b]
                    total[base + b] += own[b] * distance
                    harmonic[base + b] += own[b] / distance

        for f in range(visited):
            seen[touched[f]] = 0
