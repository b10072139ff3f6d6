"""Work that is shared among threads is all done, once, wherever it is called from."""

import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest

from netlab._support.compiled import BLOCK_STEPS, in_threads

SHORT, LONG = BLOCK_STEPS, 100 * BLOCK_STEPS


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)


def items_by_thread(steps):
    """Share out 99 items. No thread goes on until a second one has begun."""
    both_began = threading.Barrier(2, timeout=30)

    def work(taken, first, last):
        if not taken:
            both_began.wait()
        taken.extend(range(first, last))

    return in_threads(work, list, items=99, steps=steps, task="listing")


@pytest.mark.parametrize("steps", [SHORT, LONG])
def test_each_item_goes_to_one_thread(steps):
    one, other = items_by_thread(steps)
    assert sorted(one + other) == list(range(99))


def test_callers_that_outnumber_the_helpers_all_finish():
    def total(items):
        def work(taken, first, last):
            taken.extend(range(first, last))

        return sum(map(sum, in_threads(work, list, items=items, steps=SHORT, task="")))

    with ThreadPoolExecutor(20) as callers:
        totals = list(callers.map(total, range(200)))
    assert totals == [n * (n - 1) // 2 for n in range(200)]


@pytest.mark.parametrize("steps", [SHORT, LONG])
def test_an_error_in_another_thread_reaches_the_caller(steps):
    caller, failed = threading.current_thread(), threading.Event()

    def work(*_):
        if threading.current_thread() is not caller:
            failed.set()
            raise MemoryError
        failed.wait(30)

    with pytest.raises(MemoryError):
        in_threads(work, list, items=99, steps=steps, task="failing")


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_helpers_of_its_own():
    items_by_thread(SHORT)
    forking = multiprocessing.get_context("fork")
    child = forking.Process(target=items_by_thread, args=[SHORT])
    child.start()
    child.join()
    assert child.exitcode == 0
