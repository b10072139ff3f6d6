"""Live-edge graphs, which chapter 19 calls worlds, and the searches within one.

A world is not stored. It is one random 64-bit key, and hashing the key with the number
of a coin gives that coin's value, from 0 to 2³¹ − 1. Each arc owns an interval of one
coin's values, as wide as its probability, and is live if the coin falls in it.

In an independent cascade each arc has a coin of its own (Theorem 19.1). Under linear
thresholds the arcs into a node divide one coin between them, so that at most one is
live (Theorem 19.2). So one search serves both models, forwards and backwards.
"""

from typing import Any, NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import inlined, kernel
from netlab._support.hashing import mixed

COIN_VALUES = 2**31
# The columns of an arc's row: its other end, its coin, and its interval.
END, COIN, LOW, WIDTH = range(4)


class Arcs(NamedTuple):
    """The arcs at node u are `rows[offsets[u] : offsets[u + 1]]`."""

    offsets: Array
    rows: Array


@kernel
def grouped_arcs(
    near: Array,
    far: Array,
    heads: Array,
    chances: Array,
    degree: Array,
    shared: bool,
    rows: Array,
) -> Arcs:
    """Group the arcs in `rows` by their `near` ends; node u has `degree[u]`.

    If `shared`, the arcs into a node lay their intervals end to end on one coin.
    """
    offsets = np.zeros(len(degree) + 1, np.uint32)
    for u in range(len(degree)):
        offsets[u + 1] = offsets[u] + degree[u]
    next_free, used = offsets.copy(), np.zeros(len(degree))
    for arc in range(len(near)):
        coin, start = arc, 0.0
        if shared:
            coin = heads[arc]
            start = used[coin]
            used[coin] += chances[arc]
        i = next_free[near[arc]]
        next_free[near[arc]] += 1
        rows[i, END], rows[i, COIN] = far[arc], coin
        rows[i, LOW] = round(start * COIN_VALUES)
        rows[i, WIDTH] = round((start + chances[arc]) * COIN_VALUES) - rows[i, LOW]
    return Arcs(offsets, rows)


def scratch(n: int) -> tuple[Array, Array]:
    """Return the `closed` marks and the `queue` for searches of n nodes."""
    return np.zeros(n, bool), np.empty(2 * n + 1, np.uint32)


@inlined
def _toss(world: np.uint64, coin: int) -> np.uint64:
    """Return a coin's value in this world: the top 31 of 64 random bits."""
    return mixed(world, coin) >> np.uint64(33)


@inlined
def _is_live(rows: Array, i: int | np.int64, value: np.uint64) -> bool:
    # Below the interval, the unsigned difference wraps round to a huge number.
    return bool(value - np.uint64(rows[i, LOW]) < rows[i, WIDTH])


# A breadth-first search, a level at a time. The processor cannot predict a coin, so the
# loops do not branch on one: each node is written at the end of the queue, and the end
# moves past it only if it counts. That takes a fifth less time than an `if`.
@inlined
def search(arcs: Arcs, world: np.uint64, closed: Array, queue: Array, size: int) -> int:
    """Extend `queue[:size]` by all that it reaches in a world, and return the new size.

    The search enters no `closed` node, and leaves the marks as it found them.
    """
    offsets, rows = arcs
    mark(closed, queue, size, True)
    done, kept = np.uint64(0), np.uint64(size)  # unsigned indices need no test of sign
    while done < kept:
        # List the far ends of the live arcs, while the queue has room for n more.
        listed = kept
        while done < kept and listed <= np.uint64(len(closed)):
            u = queue[done]
            done += np.uint64(1)
            for i in range(offsets[u], offsets[u + 1]):
                live = _is_live(rows, i, _toss(world, rows[i, COIN]))
                queue[listed] = rows[i, END]
                listed += np.uint64(live)
        # Keep those that are new.
        for j in range(kept, listed):
            v = queue[j]
            queue[kept] = v
            kept += np.uint64(not closed[v])
            closed[v] = True
        _prefetch(offsets, rows, queue, done, kept)
    mark(closed, queue, int(kept), False)
    return np.int64(kept)  # type: ignore[return-value]


@inlined
def _prefetch(offsets: Array, rows: Array, queue: Array, first: Any, last: Any) -> None:
    """Read the first arc of each node in line, so that memory fetches many at once."""
    total = np.uint32(0)
    if len(rows):
        for j in range(first, last):
            total ^= rows[min(offsets[queue[j]], len(rows) - 1), END]
    queue[last] = total  # a spare place: the compiler would drop a sum that is not used


@inlined
def reach(arcs: Arcs, world: np.uint64, closed: Array, queue: Array, v: int) -> int:
    """Put what node v reaches in the queue, and return its size: 0 if v is closed."""
    if closed[v]:
        return 0
    queue[0] = v
    return search(arcs, world, closed, queue, 1)


@inlined
def walk_back(arcs: Arcs, world: np.uint64, closed: Array, queue: Array, v: int) -> int:
    """Do what `reach` does, on the backward arcs of a linear threshold model.

    At most one arc into a node is live, so the search is a walk. It ends at a node with
    no live arc, or at one that it has met before.
    """
    offsets, rows = arcs
    size = 0
    while not closed[v]:
        closed[v] = True
        queue[size] = v
        size += 1
        first, last = np.int64(offsets[v]), np.int64(offsets[v + 1]) - 1
        if first > last:
            break
        # Find the last interval that starts at or below the coin's value. The first
        # guess is right if the arcs divide the whole coin equally.
        value = _toss(world, v)
        i = first + np.int64(value) * (last - first + 1) // COIN_VALUES
        while rows[i, LOW] > value:
            i -= 1
        while i < last and rows[i + 1, LOW] <= value:
            i += 1
        if _is_live(rows, i, value):
            v = rows[i, END]
    mark(closed, queue, size, False)
    return size


@inlined
def mark(marks: Array, nodes: Array, count: int, value: bool) -> None:
    """Set the marks of the first `count` nodes."""
    for i in range(count):
        marks[nodes[i]] = value
