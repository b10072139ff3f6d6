"""How inner loops are compiled, and how long ones are shared among threads."""

import math
import operator
import os
import signal
import threading

# signal.signal wraps this in conversions that take longer than a small graph does.
from _signal import signal as set_handler  # type: ignore[import-not-found]
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from functools import cache, reduce
from typing import Any, TypeVar, cast

import joblib
import numba
from numba.core.registry import CPUDispatcher

from netlab._support.arguments import Array
from netlab._support.progress import progress_bar

Function = TypeVar("Function", bound=Callable[..., Any])
State = TypeVar("State")

# Loop steps in one block: some milliseconds, so that handing it out costs nothing.
BLOCK_STEPS = 4_000_000
# Every thread has its own arrays of length n, so memory grows with their number.
MAX_THREADS = 8

# In a thread of `in_threads`, this has the event that says when to stop.
_worker = threading.local()


def kernel(function: Function) -> Function:
    """Compile a loop on first use, keep it on disk, and run it without the GIL."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        compiled = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no folder that it may write to
        compiled = numba.njit(**options)(function)
    if "rng" in function.__annotations__:
        compiled.__class__ = _RandomKernel
    return cast(Function, compiled)


class _RandomKernel(CPUDispatcher):
    """A kernel that takes `rng`, and holds back an interrupt until it returns.

    numba crashes Python if KeyboardInterrupt is raised while it unpacks a Generator.
    """

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        must_compile = not self.overloads
        if must_compile or threading.current_thread() is not threading.main_thread():
            return super().__call__(*arguments, **keywords)
        interrupts = []
        handler = set_handler(signal.SIGINT, lambda *_: interrupts.append(True))
        try:
            return super().__call__(*arguments, **keywords)
        finally:
            set_handler(signal.SIGINT, handler)
            if interrupts:
                signal.raise_signal(signal.SIGINT)


def inlined(function: Function) -> Function:
    """Paste a small function into each kernel that calls it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def in_blocks(items: int, *, steps: float, task: str) -> Iterator[tuple[int, int]]:
    """Yield the first and last of blocks that cover `range(items)`, in order.

    This is for work that cannot be shared. `steps` is its rough cost. Between blocks
    the progress bar moves, and an interrupt is answered.
    """
    if steps <= BLOCK_STEPS:
        yield 0, items
        return
    size = max(1, int(items * BLOCK_STEPS / steps))
    stopped = getattr(_worker, "stopped", None)
    with progress_bar(items, task) as bar:
        for first in range(0, items, size):
            if stopped is not None and stopped.is_set():
                raise CancelledError
            yield first, min(first + size, items)
            bar.update(min(size, items - first))


# Starting threads takes as long as short work does, so the helpers for that are kept.
# A forked child inherits no threads, and so must have a pool of its own.
@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MAX_THREADS)


# Reading the container's quota of cores is slow too, and is done once.
@cache
def _cores(count: Callable[[], int]) -> int:
    return min(count(), MAX_THREADS)


def added(tallies: Iterable[Array]) -> Array:
    """Return the sum of the threads' tallies, in the array of the first."""
    return reduce(operator.iadd, tallies)


def in_threads(
    work: Callable[[State, int, int], None],
    new_state: Callable[[], State],
    *,
    items: int,
    steps: int,
    task: str,
) -> list[State]:
    """Call `work(state, first, last)` on blocks that together cover `range(items)`.

    Each thread makes one state, for its scratch space and its tallies, and the states
    are returned. Which thread takes which block is a matter of chance, so tallies must
    be integers, whose sum does not depend on the order. `steps` is the rough cost of
    all the work. If that is long, the calling thread only waits, and so answers an
    interrupt at once.
    """
    # Inside another `in_threads`, the cores are busy already.
    if steps <= BLOCK_STEPS // 8 or hasattr(_worker, "stopped"):
        state = new_state()
        for first, last in in_blocks(items, steps=steps, task=task):
            work(state, first, last)
        return [state]

    # Short work is cut finer, so that the threads finish together.
    size = max(1, items * BLOCK_STEPS // max(steps, 8 * BLOCK_STEPS))
    firsts = iter(range(0, items, size))
    stopped = threading.Event()
    begun = 0

    def take_blocks() -> State:
        nonlocal begun
        state = new_state()
        # The threads share one iterator, so each block goes to one of them.
        for first in firsts:
            if stopped.is_set():
                break
            begun = first
            work(state, first, min(first + size, items))
        return state

    def as_worker() -> State:
        _worker.stopped = stopped
        return take_blocks()

    threads = min(_cores(joblib.cpu_count), math.ceil(items / size))
    if steps <= 4 * BLOCK_STEPS:
        # The caller works too, and may finish before a helper has woken.
        futures = [_helpers(os.getpid()).submit(as_worker) for _ in range(threads - 1)]
        try:
            own = take_blocks()
            return [own, *(each.result() for each in futures if not each.cancel())]
        finally:
            stopped.set()

    pool = ThreadPoolExecutor(threads)
    try:
        with progress_bar(items, task) as bar:
            futures = [pool.submit(as_worker) for _ in range(threads)]
            while wait(futures, timeout=0.1).not_done:
                bar.update(begun - bar.n)
        return [future.result() for future in futures]
    finally:
        stopped.set()
        pool.shutdown(wait=False)
