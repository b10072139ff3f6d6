"""A shuffle that stays fast when its array is larger than the processor's cache."""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import kernel

# Random numbers to draw at a time: few enough to stay in the cache.
BATCH = 16_384


def shuffled(items: Array, rng: np.random.Generator) -> Array:
    """Put the items in a uniformly random order, in place, and return them."""
    for start in range(0, len(items), BATCH):
        _swap(items, start, rng.random(min(BATCH, len(items) - start)))
    return items


# Fisher and Yates's shuffle. With the draws made ahead, the swaps need not wait for one
# another.
@kernel
def _swap(items: Array, start: int, draws: Array) -> None:
    for step, x in enumerate(draws):
        i = np.uint64(start + step)
        j = np.uint32(x * (start + step + 1))
        items[i], items[j] = items[j], items[i]
