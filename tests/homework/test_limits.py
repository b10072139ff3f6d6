"""Floods of every kind. Each ends by itself, so it is harmless if a guard fails."""

import tempfile
import tracemalloc
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell

from netlab.homework.teach import running
from netlab.homework.teach.sandbox import MAX_THREADS
from tests.homework import classroom
from tests.homework.classroom import attempt, feedback, grade, hand_in

pytestmark = [classroom.needs_sandbox, pytest.mark.slow]

APPENDS = """
def double(x):
    edges = []
    while len(edges) < 10**7:
        edges.append([len(edges)])
"""
PROCESSES = """
import subprocess
for _ in range(150):
    subprocess.Popen(["sleep", "60"])
"""
THREADS = """
import threading
threading.stack_size(2**16)
done = threading.Event()
try:
    for count in range(400):
        threading.Thread(target=done.wait, args=[60]).start()
finally:
    done.set()
    print(f"started {count} threads")
"""
NAMELESS = """
import tempfile
held = [tempfile.TemporaryFile() for _ in range(6)]
for file in held:
    file.truncate(9 * 10**7)
"""
DEEP = """
import os
start = os.getcwd()
for _ in range(2100):
    os.mkdir("a")
    os.chdir("a")
"""
# Only the garbage collector frees these, which come to 400 MB.
CYCLES = """
for _ in range(20_000):
    ring = [b"x" * 20_000 + str(_).encode()]
    ring.append(ring)
"""
PICTURE = "display({'image/png': 'A' * 600_000}, raw=True)"
FLOODS = {
    "prints": ("for _ in range(100): print('x' * 10**7)", "graded"),
    "displays": (f"for _ in range(50): {PICTURE}", "graded"),
    "long error": ("raise ValueError('x' * 10**7)", "exception"),
    "appends": (APPENDS + "double(1)", "out of memory"),
    "processes": (PROCESSES, "too many processes"),
    "threads": (THREADS, "exception"),
    "forks": ("import os; os.fork()", "graded"),
    "cycles": (CYCLES, "graded"),
    "files": ("for i in range(2100): open(f'{i}', 'w').close()", "out of disk"),
    "bytes": ("for i in 'abcdef': open(i, 'w').truncate(9 * 10**7)", "out of disk"),
    "nameless": (NAMELESS, "out of disk"),
    "deep": (DEEP, "out of disk"),
}


@pytest.fixture(scope="module")
def floods(tmp_path_factory):
    root, scratch = tmp_path_factory.mktemp("floods"), tmp_path_factory.mktemp("s")
    source = classroom.write_source(root)
    cells = {name: [code] for name, (code, _) in FLOODS.items()}
    cells["many cells"] = [PICTURE] * 5
    for name, codes in cells.items():
        notebook = attempt(source, name)
        notebook.cells[2:2] = [new_code_cell(code) for code in codes]
        hand_in(root / "in", f"{name}.ipynb", notebook)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(scratch))
        patch.setattr(running, "MAX_OUTPUT", 1_500_000)
        tracemalloc.start()
        rows, _ = grade(source, root / "in", root / "out", "--memory", 0.2)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return SimpleNamespace(rows=rows, out=root / "out", peak=peak, scratch=scratch)


@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_is_stopped_and_the_rest_is_scored(name, floods):
    row = floods.rows[f"{name}.ipynb"]
    assert (row["status"], row["score"]) == (FLOODS[name][1], "5")


def test_the_grader_holds_little_and_says_what_it_left_out(floods):
    assert floods.peak < 50_000_000
    for name in ("prints", "displays", "many cells"):
        assert "left out" in feedback(floods.out, name)
        assert len(feedback(floods.out, name)) < 1_500_000
    assert not list(floods.scratch.iterdir())


def test_linux_itself_limits_the_threads_and_processes(floods):
    count = feedback(floods.out, "threads").rpartition("started ")[2].split()[0]
    assert MAX_THREADS / 2 < int(count) < MAX_THREADS


@pytest.mark.parametrize("tries", [1, pytest.param(10, marks=pytest.mark.repeat)])
def test_a_loop_that_appends_is_graded_alike_every_time(tries, tmp_path):
    source = classroom.write_source(tmp_path)
    for i in range(tries):
        hand_in(tmp_path / "in", str(i), attempt(source, str(i), double=APPENDS))
    rows, _ = grade(source, tmp_path / "in", tmp_path / "out", "--memory", 0.2)
    seen = [(row["status"], row["q1"], row["q2"]) for row in rows.values()]
    assert seen == [("out of memory", "0", "3")] * tries
