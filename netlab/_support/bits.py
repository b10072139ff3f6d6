"""Going through the bits of a 64-bit word, in a kernel.

`lowest_bit(word)` is the place of its lowest 1, and `word &= word - ONE` clears that.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

ONE = np.uint64(1)
lowest_bit: Any = trailing_zeros
