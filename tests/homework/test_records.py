"""What a second run remembers, and what it runs again."""

import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from netlab.homework.teach.files import write_whole
from tests.homework import classroom
from tests.homework.classroom import RIGHT, attempt, grade, hand_in

# These kernels have no sandbox, so that the test and they can share files.
WAITS = """
import os, pathlib, time
def double(x):
    if os.path.exists({gate!r}):
        pathlib.Path({gate!r}).write_text(str(os.getpid()))
        for _ in range(3000):
            if os.path.exists({gate!r}):
                time.sleep(0.01)
    return 2 * x
"""


@pytest.fixture
def room(tmp_path):
    return classroom.write_source(tmp_path), tmp_path / "in", tmp_path / "out"


def results(rows):
    return {file: (row["status"], row["score"]) for file, row in rows.items()}


@pytest.mark.slow
def test_trouble_from_outside_is_not_final_but_the_codes_own_is(
    room, tmp_path, monkeypatch
):
    source, folder, _ = room
    trouble, packages = tmp_path / "trouble", tmp_path / "packages"
    classroom.wait_less(monkeypatch)
    trouble.touch()
    packages.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(packages))
    troubles = {
        "killed": "os.kill(os.getpid(), 9)",
        "paused": "os.kill(os.getpid(), 19)",
        "full disk": "raise OSError(28, os.strerror(28))",
    }
    for name, code in troubles.items():
        double = f"import os\nif os.path.exists({str(trouble)!r}): {code}\n"
        hand_in(folder, name, attempt(source, name, double=double + RIGHT["double"]))
    endless = "def double(x):\n    while True: pass"
    hand_in(folder, "endless", attempt(source, "endless", double=endless))
    borrows = "def double(x):\n    import extra\n    return 2 * x"
    hand_in(folder, "borrows", attempt(source, "borrows", double=borrows))
    flags = ["--no-sandbox", "--timeout", 1]

    rows, printed = grade(*room, *flags)
    assert results(rows) == {
        "borrows": ("missing package", "3"),
        "endless": ("timeout", "3"),
        "full disk": ("exception", "3"),
        "killed": ("crashed", "3"),
        "paused": ("timeout", "3"),
    }
    assert "3 file(s) met trouble" in printed
    trouble.unlink()
    rows, printed = grade(*room, *flags)
    assert "3 to run" in printed
    for name in troubles:
        assert results(rows)[name] == ("graded", "5")
        (folder / name).unlink()
    (folder / "endless").unlink()
    assert "0 to run" in grade(*room, *flags)[1]
    (packages / "extra.py").touch()
    assert results(grade(*room, *flags)[0]) == {"borrows": ("graded", "5")}
    assert "1 to run" in grade(*room, *flags, "--rerun")[1]


@pytest.mark.slow
def test_a_pause_of_the_whole_machine_is_no_timeout(room, tmp_path):
    source, folder, out = room
    gate = tmp_path / "gate"
    gate.touch()
    hand_in(folder, "ann", attempt(source, "ann", double=WAITS.format(gate=str(gate))))
    flags = ["--out", out, "--no-sandbox", "--timeout", 2]
    with subprocess.Popen(classroom.command("grade", source, folder, *flags)) as grader:
        while grader.poll() is None and not gate.read_text():
            time.sleep(0.01)
        kernel = psutil.Process(int(gate.read_text()))
        grader.send_signal(signal.SIGSTOP)
        kernel.suspend()
        time.sleep(2.5)
        grader.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        gate.unlink()
        kernel.resume()
    (row,) = classroom.rows(out / "grades.csv")
    assert (row["status"], row["score"]) == ("graded", "5")


@pytest.mark.slow
def test_a_folder_left_with_an_empty_title_or_half_a_run_is_used_again(room):
    source, folder, out = room
    hand_in(folder, "ann", attempt(source, "ann"))
    grade(*room, "--no-sandbox")
    for file in (out / ".runs").iterdir():
        file.write_bytes(b"")
    assert results(grade(*room, "--no-sandbox")[0]) == {"ann": ("graded", "5")}
    source.write_text(source.read_text().replace("Arithmetic", "Geometry"))
    with pytest.raises(SystemExit, match="holds the grades of 'Arithmetic'"):
        grade(*room, "--no-sandbox")


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text("ne")
        raise OSError(28, os.strerror(28))

    write_whole(tmp_path / "file", b"old")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "file", b"new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
