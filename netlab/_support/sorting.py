"""Grouping items by a small whole number, in linear time."""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import kernel


def counting_sort(keys: Array, n: int) -> tuple[Array, Array]:
    """Sort items by their keys, which are from 0 to n − 1. Ties keep their order.

    Return `offsets` and `order`: the items with key k are those at the positions
    `order[offsets[k] : offsets[k + 1]]`.
    """
    offsets = np.zeros(n + 1, np.uint32)
    order = np.empty(len(keys), np.uint32)
    _counting_sort(keys.astype(np.uint32), offsets, order)
    return offsets, order


@kernel
def _counting_sort(keys: Array, offsets: Array, order: Array) -> None:
    for key in keys:
        offsets[key + 1] += 1
    for key in range(1, len(offsets)):
        offsets[key] += offsets[key - 1]
    next_free = offsets.copy()
    for item, key in enumerate(keys):
        slot = next_free[key]
        order[slot], next_free[key] = item, slot + 1
