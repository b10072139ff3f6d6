"""A set of pairs of nodes, for kernels that must ask whether an edge exists.

It is a hash table with linear probing: a key lives in the first free slot at or after
its home. Most slots are free, so a search seldom takes more than two looks.
Among a few nodes it can be a matrix instead, with a bit for each pair.
"""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import inlined, kernel
from netlab._support.hashing import GOLDEN

_FREE, _ONE, _HALF = np.uint64(0), np.uint64(1), np.uint64(32)


def empty_set(pairs: int, slots_each: int) -> Array:
    """Return a set with room for this many pairs. More slots make removal quicker."""
    return np.zeros(slots_each * pairs + 1, np.uint64)


def empty_matrix(n: int) -> Array:
    """Return a set with room for all the pairs of n nodes, eight to a byte."""
    return np.zeros((n, n // 8 + 1), np.uint8)


@inlined
def key_of(u: int, v: int, ordered: bool) -> np.uint64:
    """Pack two different nodes into one number, which is never that of a free slot."""
    first, second = (u, v) if ordered else (min(u, v), max(u, v))
    return (np.uint64(first) << _HALF) | np.uint64(second)


@inlined
def _home(table: Array, key: np.uint64) -> np.uint64:
    # Scramble the key by Fibonacci hashing, and scale its top half to the table.
    mixed = key * GOLDEN
    mixed = (mixed ^ (mixed >> _HALF)) * GOLDEN
    return ((mixed >> _HALF) * np.uint64(len(table))) >> _HALF


@inlined
def _after(table: Array, slot: np.uint64) -> np.uint64:
    return slot + _ONE if slot + _ONE < np.uint64(len(table)) else _FREE


@inlined
def _slot(table: Array, key: np.uint64) -> np.uint64:
    slot = _home(table, key)
    while table[slot] != key and table[slot] != _FREE:
        slot = _after(table, slot)
    return slot


@inlined
def _bit(key: np.uint64) -> tuple[np.uint64, np.uint32, np.uint8]:
    """Return a pair's row and column in the matrix, and its bit in that byte."""
    v = np.uint32(key)
    return key >> _HALF, np.uint32(v // 8), np.uint8(1 << v % 8)


# numba compiles these once for each kind of set, and so settles the `if` in advance.
@kernel
def holds(table: Array, key: np.uint64) -> bool:
    if table.ndim == 2:
        row, column, bit = _bit(key)
        return bool(table[row, column] & bit)
    return bool(table[_slot(table, key)] != _FREE)


@kernel
def add(table: Array, key: np.uint64) -> None:
    if table.ndim == 2:
        row, column, bit = _bit(key)
        table[row, column] |= bit
    else:
        table[_slot(table, key)] = key


@kernel
def remove(table: Array, key: np.uint64) -> None:
    if table.ndim == 2:
        row, column, bit = _bit(key)
        table[row, column] &= ~bit
        return
    # The gap might cut later keys off from their homes, so they are put in afresh.
    slot = _slot(table, key)
    table[slot] = _FREE
    slot = _after(table, slot)
    while table[slot] != _FREE:
        later, table[slot] = table[slot], _FREE
        table[_slot(table, later)] = later
        slot = _after(table, slot)
