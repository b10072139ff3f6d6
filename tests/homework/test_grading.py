"""One batch, with everything in it that a class hands in."""

import copy
import json
import signal
import subprocess
import time
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.connection import blank_result
from netlab.homework.teach.program import Cell, opening
from netlab.homework.teach.running import Runner
from netlab.homework.teach.sandbox import Limits
from tests.book import pages
from tests.homework import classroom
from tests.homework.classroom import RIGHT, attempt, grade, hand_in, named

pytestmark = [classroom.needs_sandbox, pytest.mark.slow]

STUBBORN = (
    "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
)
LONG = "é" * 124
CANVAS = "doejane_LATE_4711_900123_quiz-1.ipynb"
MOODLE = "Zoë O'Neil_52_assignsubmission_file_quiz.ipynb"
MARKUP = "<b>x</b> <script>x</script> $\\text{<b>x</b>}$ $a<b$"
MARKUP += " [x](javascript:x) ![](//x.invalid/x)"

# For each file: its status, its score, and its points for the two coding questions.
EXPECTED = {
    "correct.ipynb": ("graded", "5", "2", "3"),
    "blank.ipynb": ("blank", "0", "0", "0"),
    "hidden test fails.ipynb": ("graded", "2", "2", "0"),
    "endless loop.ipynb": ("timeout", "3", "0", "3"),
    "loop after the answer.ipynb": ("timeout", "5", "2", "3"),
    "ignores interrupts.ipynb": ("timeout", "2", "2", "0"),
    "endless output.ipynb": ("timeout", "3", "0", "3"),
    "many loops.ipynb": ("timeout; unfinished", "", "2", ""),
    "memory hog.ipynb": ("out of memory", "3", "0", "3"),
    "kills the kernel.ipynb": ("crashed", "3", "0", "3"),
    "early exception.ipynb": ("exception", "5", "2", "3"),
    "warns and asks.ipynb": ("exception", "5", "2", "3"),
    "edited tests.ipynb": ("restored", "3", "0", "3"),
    "deleted tests.ipynb": ("restored", "5", "2", "3"),
    "copied cell.ipynb": ("graded", "5", "2", "3"),
    "copied higher.ipynb": ("graded", "5", "2", "3"),
    "helper cell.ipynb": ("graded", "5", "2", "3"),
    "stripped metadata.ipynb": ("to mark", "5", "2", "3"),
    "deleted answer.ipynb": ("to mark", "5", "2", "3"),
    "misplaced answer.ipynb": ("to mark", "5", "2", "3"),
    "merged into the test.ipynb": ("restored", "5", "2", "3"),
    "answer as text.ipynb": ("not code; to mark", "3", "0", "3"),
    "exits.ipynb": ("exception", "5", "2", "3"),
    "warns in a hidden test.ipynb": ("graded", "2", "2", "0"),
    f"{LONG}.ipynb": ("graded", "5", "2", "3"),
    "invalid.ipynb": ("unreadable", "", "", ""),
    "odd cells.ipynb": ("unreadable", "", "", ""),
    "essay.pdf": ("unreadable", "", "", ""),
    "a folder": ("unreadable", "", "", ""),
    "other quiz.ipynb": ("wrong assignment", "", "", ""),
    "stripped other.ipynb": ("wrong assignment", "", "", ""),
    "hw1 (1).ipynb": ("duplicate", "5", "2", "3"),
    "hw1.ipynb": ("duplicate", "2", "2", "0"),
    "'=1+1.ipynb": ("to mark", "5", "2", "3"),
    "<b>.ipynb": ("to mark", "5", "2", "3"),
    CANVAS: ("late; no ID", "5", "2", "3"),
    MOODLE: ("graded", "5", "2", "3"),
}


def stripped(notebook):
    notebook.metadata = {}
    for i, cell in enumerate(notebook.cells):
        cell.metadata, cell.id = {}, str(i)
    return notebook


def fill(folder, source):
    def student(name, who=None, **answers):
        files[f"{name}.ipynb"] = attempt(
            source, name if who is None else who, **answers
        )
        return files[f"{name}.ipynb"]

    files = {"blank.ipynb": Assignment(source).released}
    student("correct")
    student("hidden test fails", square="square = lambda x: 2 * x")
    student("endless loop", double="def double(x):\n    while True: pass")
    student("loop after the answer", double=RIGHT["double"] + "\nwhile True: pass")
    student("ignores interrupts", square=STUBBORN)
    student("endless output", double="while True: print('x' * 99)")
    naps = [new_code_cell("import time; time.sleep(99)") for _ in range(12)]
    student("many loops").cells[5:5] = naps
    student("memory hog", double="hog = []\nwhile True: hog.append(bytes(10**10))")
    student("kills the kernel", double="import os; os._exit(1)")
    student("early exception").cells.insert(0, new_code_cell("nonesuch"))
    warns = "def double(x):\n    import warnings; warnings.warn('!')\n    return 2 * x"
    student("warns and asks", double=warns + "\ninput()")
    student("edited tests", double="double = abs", q1="assert True")
    notebook = student("deleted tests")
    notebook.cells = [c for c in notebook.cells if "assert" not in c.source]
    notebook = student("copied cell", double="double = abs")
    notebook.cells.insert(4, copy.deepcopy(notebook.cells[3]))
    notebook.cells[4].source = RIGHT["double"]
    notebook.cells.append(copy.deepcopy(named(notebook, "q1")))
    notebook = student("copied higher", double="double = lambda x: twice(x)")
    notebook.cells.insert(2, copy.deepcopy(named(notebook, "square")))
    notebook.cells[2].source = "twice = lambda x: 2 * x"
    notebook = student("helper cell", double="double = lambda x: TWO * x")
    notebook.cells.insert(3, new_code_cell("TWO = 2"))
    stripped(student("stripped metadata", q3="Because.")).cells.append(
        new_markdown_cell("And so.")
    )
    student("deleted answer").cells.pop()
    student("misplaced answer").cells.insert(1, new_markdown_cell("Because."))
    student("merged into the test", double="", q1=RIGHT["double"] + "\nassert 1")
    named(student("answer as text"), "double").cell_type = "raw"
    pause = "import time; time.sleep(0.5)"
    student("exits").cells[2:2] = [new_code_cell("exit()"), new_code_cell(pause)]
    warns = "import warnings\ndef square(x):\n    warnings.warn(f'{x}', stacklevel=2)"
    student("warns in a hidden test", square=warns + "\n    return 4")
    student(LONG, "long")
    student("other quiz").metadata.netlab.assignment = "Geometry"
    files["stripped other.ipynb"] = stripped(nbformat.read(pages.SOURCES[0], 4))
    student("hw1 (1)", "Twice")
    student("hw1", "twice ", square="")
    student("=1+1", "@sum(1)", q3="Yes.")
    notebook = student(
        "<b>", "<b>me", q3=MARKUP, double=f"{RIGHT['double']}\nprint('<b>')"
    )
    named(notebook, "q3").attachments = {"a.png": {"image/png": '"><b>'}}
    student(CANVAS.removesuffix(".ipynb"), "")
    student(MOODLE.removesuffix(".ipynb"), 1234)
    for file, notebook in files.items():
        hand_in(folder, file, notebook)
    (folder / "invalid.ipynb").write_text('{"cells": [')
    odd = {"nbformat": 4, "metadata": {}, "cells": [{"metadata": {}, "source": 5}]}
    (folder / "odd cells.ipynb").write_text(json.dumps(odd))
    (folder / "essay.pdf").write_bytes(b"%PDF\xff\xfe")
    (folder / "a folder").mkdir()
    (folder / ".DS_Store").touch()


def contents(folder):
    return {
        path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()
    }


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    source, folder, out = classroom.write_source(root), root / "in", root / "out"
    fill(folder, source)
    before = contents(folder)
    with pytest.MonkeyPatch.context() as patch:
        classroom.wait_less(patch)
        rows, printed = grade(source, folder, out, "--timeout", 1)
    return SimpleNamespace(**locals())


def page(batch, name):
    return BeautifulSoup((batch.out / name).read_bytes(), "html.parser")


def test_every_file_has_its_row_its_status_and_the_credit_that_it_earned(batch):
    columns = ("status", "score", "q1", "q2")
    seen = {file: tuple(map(row.get, columns)) for file, row in batch.rows.items()}
    assert seen == EXPECTED
    assert "100%" in batch.printed


def test_no_submission_is_changed(batch):
    assert contents(batch.folder) == batch.before


def test_a_written_answer_is_zero_only_if_it_is_blank(batch):
    assert batch.rows["correct.ipynb"]["q3"] == "0"
    assert batch.rows["stripped metadata.ipynb"]["q3"] == ""
    assert batch.rows["deleted answer.ipynb"]["q3"] == ""
    text = " ".join(page(batch, "marking.html").get_text().split())
    assert "The SECRET rubric." in text
    assert "Because. And so." in text


def test_students_are_known_by_id_or_else_by_the_course_sites_name(batch):
    who = {file: (row["student"], row["name"]) for file, row in batch.rows.items()}
    assert who[CANVAS] == ("doejane_4711", "doejane")
    assert who[MOODLE] == ("1234", "Zoë O'Neil")
    assert who["hw1.ipynb"] == who["hw1 (1).ipynb"] == ("twice", "")


def test_names_and_answers_stay_text(batch):
    for table in ("grades.csv", "marks.csv"):
        cells = [
            cell for row in classroom.rows(batch.out / table) for cell in row.values()
        ]
        assert "'@sum(1)" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert "<b>me" in page(batch, "feedback/<b>.ipynb.html").get_text()
    for name in ("feedback/<b>.ipynb.html", "marking.html"):
        soup = page(batch, name)
        assert not soup.select("b, a[href^=javascript], img:not([src^='data:'])")
        assert len(soup("script")) == (2 if name == "marking.html" else 0)
        assert "<script>x</script>" in soup.get_text()
        assert "a<b" in [math.get_text() for math in soup("math")]


def test_every_file_has_feedback_that_gives_nothing_away(batch):
    files = list((batch.out / "feedback").iterdir())
    assert len(files) == len(EXPECTED)
    assert not [file for file in files if b"SECRET" in file.read_bytes()]
    assert max(file.stat().st_size for file in files) < 20_000
    assert "hw1 (1)" not in page(batch, "feedback/hw1.ipynb.html").get_text()
    assert "Not graded" in page(batch, "feedback/invalid.ipynb.html").get_text()
    assert "time limit" in page(batch, "feedback/endless loop.ipynb.html").get_text()


def test_marks_survive_and_only_new_code_is_run_again(tmp_path):
    source = classroom.write_source(tmp_path, new_markdown_cell("Teh end."))
    folder, out = tmp_path / "in", tmp_path / "out"
    for who in ("ann", "bob"):
        hand_in(folder, f"{who}.ipynb", attempt(source, who, q3="Because."))
    assert "2 to run" in grade(source, folder, out)[1]
    marks = out / "marks.csv"
    marks.write_bytes(marks.read_bytes().replace(b",5,,", b",5,4.5,<b>Good"))
    with (out / "grades.csv").open("a") as file:
        file.write("my own sums")
    rows, printed = grade(source, folder, out)
    assert "0 to run" in printed
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        ("graded", "9.5")
    ] * 2
    assert "&lt;b&gt;Good" in (out / "feedback/ann.ipynb.html").read_text()
    assert (out / "grades-edited-1.csv").read_text().endswith("my own sums")

    (folder / "ann.ipynb").unlink()
    hand_in(folder, "ann 2.ipynb", attempt(source, "ann", q3="Because.", double=""))
    hand_in(folder, "bob.ipynb", attempt(source, "bob", q3="On second thoughts."))
    hand_in(folder, "late.ipynb", attempt(source, "late"))
    marked = marks.read_bytes()
    rows, printed = grade(source, folder, out)
    assert "2 to run" in printed
    assert "1 mark(s) or adjustment(s) are for work that has changed" in printed
    assert [row["q3"] for row in rows.values()] == ["4.5", "", "0"]
    assert marks.read_bytes().startswith(marked)
    assert not (out / "feedback/ann.ipynb.html").exists()

    source.write_text(source.read_text().replace("square(3) == 9", "square(4) == 16"))
    source.write_text(source.read_text().replace("Teh end", "The end"))
    rows, printed = grade(source, folder, out)
    assert "3 to run" in printed
    assert [row["q3"] for row in rows.values()] == ["4.5", "", "0"]


def test_partial_credit_the_sources_last_word_and_an_interactive_figure(tmp_path):
    ends = [
        "np.float64(square(1))",
        "2 * square(1) - 4",
        "square(1) == 4",
        "k * square(1)",
    ]
    tests = [classroom.cell(f"t{i}", end, 4) for i, end in enumerate(ends)]
    given = classroom.cell("given", "import numpy as np; k = 1; square = answer")
    answer = classroom.cell("answer", "answer = lambda x: 4", answer=True)
    source = classroom.write_source(tmp_path, answer, given, *tests)
    edited = "import numpy as np; k = 4; square = answer"
    notebook = attempt(source, "ann", answer="answer = abs", given=edited)
    figure = "%matplotlib notebook\nimport matplotlib.pyplot as plt\nplt.plot([1]);"
    notebook.cells.append(new_code_cell(figure))
    hand_in(tmp_path / "in", "ann.ipynb", notebook)
    row = grade(source, tmp_path / "in", tmp_path / "out")[0]["ann.ipynb"]
    assert [row[f"t{i}"] for i in range(4)] == ["1", "0", "0", "1"]
    assert "data:image/png" in classroom.feedback(tmp_path / "out", "ann")


def test_an_empty_cell_after_a_hidden_test_costs_no_second_run(tmp_path, monkeypatch):
    source, runs = classroom.write_source(tmp_path), []
    runner = Runner(opening(Assignment(source)), tmp_path, Limits(60, 3, sandbox=True))

    def run(cells):
        runs.append(cells)
        return [blank_result() for _ in cells]

    monkeypatch.setattr(runner, "_run", run)
    for last, expected in [("", 1), ("print(1)", 2)]:
        runs.clear()
        runner.run([Cell("test", "hidden", "shown", "q"), Cell("own", last, last)])
        assert len(runs) == expected


def test_an_interrupted_run_carries_on_where_it_stopped(tmp_path):
    source, folder, out = (
        classroom.write_source(tmp_path),
        tmp_path / "in",
        tmp_path / "out",
    )
    for i in range(4):
        slow = f"{RIGHT['double']}\nimport time; time.sleep({min(i, 1)})"
        hand_in(folder, f"{i}.ipynb", attempt(source, str(i), double=slow))
    with subprocess.Popen(
        classroom.command("grade", source, folder, "--out", out),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        while child.poll() is None and not list(out.glob(".runs/*.json")):
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert b"Run the same command again" in child.communicate(timeout=60)[1]
    left = 4 - len(list(out.glob(".runs/*.json")))
    rows, printed = grade(source, folder, out)
    assert 0 < left < 4
    assert f"{left} to run" in printed
    assert [row["score"] for row in rows.values()] == ["5"] * 4


@pytest.mark.parametrize(
    "source",
    [
        pages.SOURCES[0],
        *(pytest.param(each, marks=pytest.mark.repeat) for each in pages.SOURCES[1:]),
    ],
    ids=pages.name,
)
def test_the_books_solutions_earn_everything_and_untouched_notebooks_nothing(
    source, tmp_path, monkeypatch
):
    classroom.share_compiled_kernels(monkeypatch)
    folder, untouched = tmp_path / "in", Assignment(source).released
    hand_in(folder, "untouched.ipynb", untouched)
    hand_in(folder, "solved.ipynb", classroom.solved(source, "someone else"))
    expected = {"solved.ipynb": ("to mark", "60"), "untouched.ipynb": ("blank", "0")}
    if source.stem == "hw1":
        named(untouched, "student-id").source = "import sys; sys.stdout = None"
        hand_in(folder, "silent.ipynb", untouched)
        expected["silent.ipynb"] = ("no ID; review", "0")
    rows, _ = grade(source, folder, tmp_path / "out")
    assert {
        file: (row["status"], row["score"]) for file, row in rows.items()
    } == expected
    assert "data:image/svg" in classroom.feedback(tmp_path / "out", "solved")
