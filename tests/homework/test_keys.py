"""A mark stays with its answer, and goes to nobody else."""

import csv
import itertools

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from netlab.homework.teach import Refusal
from netlab.homework.teach.assignment import Assignment, digest
from netlab.homework.teach.marks import Marks
from netlab.homework.teach.scoring import Grade
from netlab.homework.teach.submission import read_submission
from tests.homework import classroom

# Two students whose names cannot be told apart, and a later file of the first.
DOWNLOADS = {
    "Canvas": (
        "doejane_11_9001_quiz.ipynb",
        "doejane_12_9002_quiz.ipynb",
        "doejane_LATE_11_9003_quiz-1.ipynb",
    ),
    "Canvas, with an underscore": (
        "doe_jane_11_9001_quiz.ipynb",
        "doe_jane_12_9002_quiz.ipynb",
        "doe_jane_11_9003_quiz.ipynb",
    ),
    "Canvas, anonymous": (
        "anon_a1B2c_9001_quiz.ipynb",
        "anon_77777_9002_quiz.ipynb",
        "LATE_anon_a1B2c_9003_quiz.ipynb",
    ),
    "Moodle, blind": (
        "Participant_11_assignsubmission_file_quiz.ipynb",
        "Participant_12_assignsubmission_file_quiz.ipynb",
        "Participant_11_assignsubmission_file_final.ipynb",
    ),
    "Blackboard": (
        "hw_1_2027_jane_doe_attempt_2027-01-02-10-00-00_quiz.ipynb",
        "hw_1_2027_john_doe_attempt_2027-01-02-10-00-00_quiz.ipynb",
        "hw_1_2027_jane_doe_attempt_2027-01-03-09-00-00_quiz.ipynb",
    ),
    "Brightspace": (
        "11-500 - Jane Doe - Sep 24, 2024 926 PM - quiz.ipynb",
        "12-500 - Jane Doe - Sep 24, 2024 926 PM - quiz.ipynb",
        "11-500 - Jane Doe - Sep 25, 2024 800 AM - quiz.ipynb",
    ),
}
each_download = pytest.mark.parametrize("files", DOWNLOADS.values(), ids=DOWNLOADS)


class Course:
    """The marking of a class, without running anyone's code."""

    def __init__(self, root):
        self.source, self.folder = classroom.write_source(root), root / "in"
        self.assignment, self.marks = Assignment(self.source), root / "marks.csv"

    def set_rubric(self, rubric):
        notebook = nbformat.read(self.source, 4)
        classroom.named(notebook, "q3").source = rubric
        nbformat.write(notebook, self.source)
        self.assignment = Assignment(self.source)

    def hand_in(self, file, student, answer="Because.", more=(), at=10, **code):
        notebook = classroom.attempt(self.source, student, q3=answer, **code)
        notebook.cells[at:at] = more
        classroom.hand_in(self.folder, file, notebook)

    def withdraw(self, file):
        (self.folder / file).unlink()

    def points(self):
        paths = sorted(self.folder.iterdir())
        grades = [Grade(read_submission(path, self.assignment)) for path in paths]
        Marks(self.marks).apply(grades, self.assignment)
        return {grade.submission.file: grade.points.get("q3") for grade in grades}

    def save(self, rows):
        with self.marks.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    def mark(self, points):
        self.points()
        rows = classroom.rows(self.marks)
        self.save([row | {"points": points.get(row["file"], "")} for row in rows])


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@each_download
def test_namesakes_with_the_same_answer_are_marked_apart(files, course):
    first, second, _ = files
    course.hand_in(first, "")
    course.hand_in(second, "")
    course.mark({first: 4})
    assert course.points() == {first: 4, second: None}
    assert len({row["student"] for row in classroom.rows(course.marks)}) == 2


@each_download
@pytest.mark.parametrize("before", ["", "mistyped"])
def test_a_mark_follows_its_sender_when_the_id_is_put_right(files, before, course):
    first, second, again = files
    course.hand_in(first, before)
    course.mark({first: 4})
    course.withdraw(first)
    course.hand_in(again, "ann")
    course.hand_in(second, "bob")
    assert course.points() == {again: 4, second: None}


@pytest.mark.parametrize(
    ("again", "stays"), [("a.ipynb", False), ("b.ipynb", False), ("b.ipynb", True)]
)
@pytest.mark.parametrize("in_place", [True, False])
def test_adding_only_the_id_keeps_the_mark(again, stays, in_place, course):
    moved = {
        "answer": "YOUR ANSWER HERE",
        "more": [new_markdown_cell("Because.")],
        "at": 1,
    }
    work = {} if in_place else moved
    course.hand_in("a.ipynb", "", **work)
    course.mark({"a.ipynb": 4})
    if not stays:
        course.withdraw("a.ipynb")
    course.hand_in(again, "ann", **work)
    assert course.points()[again] == 4
    assert len(classroom.rows(course.marks)) == 1


def test_a_classmate_does_not_inherit_the_mark_of_a_file_with_no_id(course):
    course.hand_in("a.ipynb", "")
    course.mark({"a.ipynb": 4})
    course.hand_in("b.ipynb", "bob", more=[new_code_cell("his_own = 1")], at=2)
    assert course.points() == {"a.ipynb": 4, "b.ipynb": None}


def test_a_stub_in_its_former_wording_is_not_the_students_work(course):
    notebook = nbformat.read(course.source, 4)
    handout = course.assignment.released
    classroom.named(handout, "double").source = "def double(x):\n    ..."
    classroom.hand_in(course.folder, "blank.ipynb", handout)
    reworded = classroom.named(notebook, "double")
    reworded.source = "def double(y):\n    ### BEGIN SOLUTION\n    ### END SOLUTION"
    statuses = []
    for formerly in ([], [digest(classroom.named(handout, "double"))]):
        reworded.metadata.netlab = {"formerly": formerly}
        nbformat.write(notebook, course.source)
        blank = read_submission(
            course.folder / "blank.ipynb", Assignment(course.source)
        )
        statuses.append(list(blank.flags))
    assert statuses == [["no ID"], ["blank"]]


def test_files_that_swap_names_keep_their_own_marks(course):
    course.hand_in("1.ipynb", "ann")
    course.hand_in("2.ipynb", "bob")
    course.mark({"1.ipynb": 4})
    course.hand_in("1.ipynb", "bob")
    course.hand_in("2.ipynb", "ann")
    assert course.points() == {"1.ipynb": None, "2.ipynb": 4}


@pytest.mark.parametrize(
    ("before", "after"), list(itertools.permutations([[], ["1 + 1"], ["2 + 2", ""]], 2))
)
def test_scratch_cells_come_and_go_without_costing_a_mark(before, after, course):
    course.hand_in("a.ipynb", "ann", more=map(new_code_cell, before))
    course.mark({"a.ipynb": 4})
    course.hand_in("a.ipynb", "ann", more=map(new_code_cell, after))
    assert course.points() == {"a.ipynb": 4}


@pytest.mark.parametrize(
    ("rubric", "points"), [("The figure rises.", None), ("The reason.", 4)]
)
def test_new_code_costs_a_mark_only_if_its_figure_was_marked(rubric, points, course):
    course.set_rubric(rubric)
    course.hand_in("a.ipynb", "ann", square="plot(x)")
    course.mark({"a.ipynb": 4})
    course.hand_in("a.ipynb", "ann", square="plot(y)")
    assert course.points() == {"a.ipynb": points}


def test_the_mark_for_a_figure_survives_an_id_scratch_and_a_new_rubric(course):
    course.set_rubric("The figure rises.")
    course.hand_in("a.ipynb", "")
    course.mark({"a.ipynb": 4})
    course.hand_in("a.ipynb", "ann", more=[new_code_cell("1 + 1")])
    assert course.points() == {"a.ipynb": 4}
    course.set_rubric("It rises.")
    assert course.points() == {"a.ipynb": 4}


@pytest.mark.parametrize(
    ("answer", "cell"), [("Because.", new_markdown_cell), ("", new_code_cell)]
)
def test_an_answer_that_changes_in_any_of_its_cells_is_marked_again(
    answer, cell, course
):
    course.hand_in("a.ipynb", "ann", answer, [cell("one")])
    course.mark({"a.ipynb": 4})
    course.hand_in("a.ipynb", "ann", answer, [cell("two")])
    assert course.points() == {"a.ipynb": None}


@pytest.mark.parametrize(
    "students",
    [
        {"a.ipynb": "ann", "b.ipynb": "bob"},
        {"a.ipynb": "", "b.ipynb": ""},
        dict.fromkeys(DOWNLOADS["Moodle, blind"][:2], ""),
    ],
)
def test_sorting_every_column_but_the_key_stops_the_run(students, course):
    for file, student in students.items():
        course.hand_in(file, student, f"Because of {file}.")
    course.mark(dict(zip(students, [1, 5], strict=True)))
    one, two = classroom.rows(course.marks)
    course.save([two | {"key": one["key"]}, one | {"key": two["key"]}])
    with pytest.raises(Refusal, match=r"line 2: .* sorted without the others"):
        course.points()
    course.save([two, one])
    assert list(course.points().values()) == [1, 5]


@pytest.mark.parametrize(
    ("student", "saved"),
    [("00123", "123"), ("202701234567", "2.02701E+11"), ("=ann", "=ann")],
)
def test_an_id_that_a_spreadsheet_has_rewritten_still_fits(student, saved, course):
    course.hand_in("a.ipynb", student)
    course.mark({"a.ipynb": 4})
    course.save([row | {"student": saved} for row in classroom.rows(course.marks)])
    assert course.points() == {"a.ipynb": 4}
