"""A class that is marked and adjusted, without running anyone's code."""

import nbformat

from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.marks import Marks
from netlab.homework.teach.pages import write_pages
from netlab.homework.teach.scoring import Grade
from netlab.homework.teach.submission import read_submission
from tests.homework import classroom

RUBRIC = """The SECRET answer.

- 2 points: the figure rises.
- 2.5 points: the reason.
- 0.5 points: the units."""


class Class:
    """Everyone whose file can be read has 2 points for q1, and 0 for q2."""

    def __init__(self, root, students=("ann", "bob"), rubric=RUBRIC):
        root.mkdir(exist_ok=True)
        self.folder, self.out = root / "in", root / "out"
        self.out.mkdir()
        self.source = classroom.write_source(root)
        notebook = nbformat.read(self.source, 4)
        classroom.named(notebook, "q3").source = rubric
        nbformat.write(notebook, self.source)
        self.assignment = Assignment(self.source)
        #: Any status that the run would have given a file.
        self.flags = {}
        #: Who handed a file in, where a roster would show that its ID is another's.
        self.senders = {}
        for student in students:
            self.hand_in(f"{student}.ipynb", student)

    def hand_in(self, file, student, **answers):
        notebook = classroom.attempt(self.source, student, **{"q3": "So."} | answers)
        classroom.hand_in(self.folder, file, notebook)

    def grade(self):
        """Return the grades by file. `unused` names the marks that fit nothing."""
        grades = []
        for path in sorted(self.folder.iterdir()):
            submission = read_submission(path, self.assignment)
            submission.flags |= self.flags.get(path.name, {})
            if path.name in self.senders:
                submission.borrowed_id = submission.student_id
                submission.student_id = self.senders[path.name]
            points = {"q1": 2.0, "q2": 0.0} if submission.steps else {}
            grades.append(Grade(submission, points=points, complete=bool(points)))
        self.unused = Marks(self.out / "marks.csv").apply(grades, self.assignment)
        write_pages(grades, self.assignment, self.out)
        return {grade.submission.file: grade for grade in grades}

    def scores(self):
        return [grade.score for grade in self.grade().values()]
