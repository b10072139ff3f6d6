"""From a course system's download to its gradebook, with stand-ins for the systems."""

import csv
import re
from functools import partial

import nbformat
import pytest
from bs4 import BeautifulSoup

from netlab.homework.teach import records
from tests.homework import classroom, stand_ins
from tests.homework.stand_ins import Canvas, Moodle, Person, read_csv, read_zip

FORMULA = '=HYPERLINK("x")'
SYSTEMS = {
    "Canvas": Canvas,
    "Moodle": Moodle,
    "Moodle before 4.1": partial(Moodle, layout="_/"),
    "Moodle in German, flat": partial(Moodle, language="German", layout="_"),
    "Moodle in any language": partial(Moodle, language=list(stand_ins.LANGUAGES)[2]),
}
each_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
both_systems = pytest.mark.parametrize("system", [Canvas, Moodle])


class Course:
    """A class of seven. The quiz's code earns up to 5 points, and its words 5 more."""

    def __init__(self, root):
        self.root, self.out = root, root / "graded"
        self.source = classroom.write_source(root)
        self.flags = ["--no-sandbox"]
        self.jane = Person("Jane", "Doe", "S001", "jane_doe")
        self.namesake = Person("Jane", "Doe", "S002", "doe")
        self.zoe = Person("Zoë", "O'Neil", "S003", "zoe")
        self.wei = Person("伟", "王", "00404", "wei")
        self.formula = Person(FORMULA, "@SUM(1)", "S005", "sum")
        self.bob = Person("Bob", "Ray", "S006", "bob")
        self.absent = Person("Al", "Gone", "S007", "al")
        self.people = [p for p in vars(self).values() if isinstance(p, Person)]

    def hand_in(self, person, typed=None, file="quiz.ipynb", **answers):
        """Without `q3`, the written answer is blank, and so needs no mark."""
        typed = person.sis if typed is None else typed
        notebook = classroom.attempt(self.source, typed, **answers)
        person.files = {file: nbformat.writes(notebook).encode()}

    def run(self, download, roster, *flags):
        flags = [*self.flags, "--roster", roster, *flags]
        self.printed = classroom.grade(self.source, download, self.out, *flags)[1]
        self.rows = classroom.rows(self.out / "grades.csv")

    def grade(self, system, *flags):
        download = system.download(self.root / "download.zip")
        self.run(download, system.roster(self.root / "roster.csv"), *flags)

    def upload(self, system):
        self.grade(system)
        system.import_grades(self.out / "upload.csv")
        system.import_feedback(self.out / "feedback.zip")

    def mark(self, points):
        """Mark the answers of the students with these IDs, as in a spreadsheet."""
        rows = classroom.rows(self.out / "marks.csv")
        for row in rows:
            if row["student"] in points:
                row["points"] = points[row["student"]]
                row["comment"] = f"<b>For {row['student']}</b>"
        stand_ins.write_csv(
            self.out / "marks.csv", [rows[0], *(row.values() for row in rows)]
        )

    def adjust(self, change, student="", points="", file=""):
        with (self.out / "adjustments.csv").open("a", encoding="utf-8") as table:
            csv.writer(table).writerow([student, file, change, "", points, "Agreed."])

    def file_with(self, text):
        (file,) = [row["file"] for row in self.rows if text in row["file"]]
        return file

    def statuses(self):
        return {row["student"]: row["status"] for row in self.rows}

    def left_out(self, reason):
        """Return the names that the run gave for this reason, after its advice."""
        found = re.search(rf"Left out, {reason} \(.*\w.*\n((    .*\n)+)", self.printed)
        return [line.strip() for line in found[1].splitlines()] if found else []

    def gradebook(self):
        return {p.login: p.grade for p in self.people if p.grade is not None}


@pytest.fixture
def course(tmp_path, monkeypatch):
    classroom.without_kernels(monkeypatch)
    # Nothing is run for real, so no run needs a digest of netlab and the packages.
    monkeypatch.setattr(records, "PACKAGE", tmp_path)
    monkeypatch.setattr(records, "installed", lambda _: [])
    return Course(tmp_path)


def opened(person):
    """Return the text of the one file that came back, opened as its name says."""
    ((name, content),) = person.returned.items()
    if name.endswith(".ipynb"):
        notebook = nbformat.reads(content.decode(), 4)
        nbformat.validate(notebook)
        return "\n".join(cell.source for cell in notebook.cells)
    assert name.endswith(".html")
    page = BeautifulSoup(content, "html.parser")
    assert not page.select("b, script")
    return page.get_text()


def two_runs(course, system):
    present = course.people[:-1]
    for person in present:
        course.hand_in(person, q3=f"So says {person.login}.")
    course.hand_in(course.namesake, file="links.ipynb", q3="No.", square="")
    course.hand_in(course.zoe, " ZOE", q3="Yes.")
    course.hand_in(course.wei, "404", q3="是。")
    course.absent.grade, course.bob.late, course.bob.comment = 1, True, "See me."
    course.upload(system)
    assert course.gradebook() == {"al": 1}
    assert not any(person.returned for person in course.people)
    assert len(course.left_out("to mark")) == 6

    marks = {"s001": 5, "s002": 4, "zoe": 2.5, "404": 0, "s005": 1, "s006": 3}
    course.mark(marks)
    course.upload(system)
    scores = [10, 6, 7.5, 5, 6, 8]
    assert [person.grade for person in course.people] == [*scores, 1]
    for person, typed, score in zip(present, marks, scores, strict=True):
        feedback = opened(person)
        assert f"{score} out of 10" in feedback
        assert re.findall("<b>For (.*?)</b>", feedback) == [typed]
        assert "SECRET" not in feedback
    assert (system.maximum, course.bob.comment) == (10, "See me.")
    assert not course.absent.returned
    assert course.printed.count("Left out") == 1


@each_system
def test_two_runs_give_each_student_their_own_score_and_feedback(system, course):
    two_runs(course, system(course.people))
    assert course.left_out("absent") in (["Gone, Al (S007)"], ["Al Gone (S007)"])
    assert course.statuses()["s007"] == "absent"
    assert course.statuses()["s006"] == "late"
    assert course.rows[-1]["score"] == ""
    for table in ("grades.csv", "upload.csv", "marks.csv"):
        cells = [cell for row in read_csv(course.out / table) for cell in row]
        assert not [cell for cell in cells if re.match("[-=+@].", cell)]
    assert FORMULA in "".join(row["name"] for row in course.rows)


@pytest.mark.slow
@classroom.needs_sandbox
def test_the_two_runs_work_in_the_sandbox_and_the_second_runs_nothing(tmp_path):
    course = Course(tmp_path)
    course.flags = []
    two_runs(course, Canvas(course.people))
    assert "6 file(s), 0 to run" in course.printed


@pytest.mark.parametrize("language", stand_ins.LANGUAGES)
def test_blind_marking_in_moodle_needs_no_names(language, course):
    two_runs(course, Moodle(course.people, language, blind=True))
    assert course.left_out("absent")[0].endswith("4717")
    assert "6 student(s) typed, so these were not checked" in course.printed


def test_markers_see_the_rosters_name_and_not_the_downloads(course):
    course.hand_in(course.bob)
    course.grade(Canvas(course.people))
    assert '"name": "Ray, Bob"' in (course.out / "marking.html").read_text("utf-8")


def test_a_name_that_python_cannot_give_a_file_stops_the_run(course, monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    course.hand_in(course.bob)
    course.grade(Moodle(course.people))
    course.hand_in(course.zoe)
    with pytest.raises(SystemExit, match=r"Zo\\xeb.*PYTHONUTF8=1"):
        course.grade(Moodle(course.people))


def test_under_blind_marking_one_id_on_two_files_holds_both(course):
    course.hand_in(course.jane)
    course.hand_in(course.bob, "S001", square="")
    moodle = Moodle(course.people, blind=True)
    course.upload(moodle)
    assert course.left_out("duplicate") == ["Participant 4711", "Participant 4716"]
    course.adjust("accept", file=course.file_with("4716"))
    course.upload(moodle)
    assert course.gradebook() == {"bob": 2}
    assert course.left_out("duplicate") == ["Participant 4711"]


def test_anonymous_canvas_gets_feedback_at_once_and_scores_once_posted(course):
    course.hand_in(course.jane, q3="Because.")
    course.jane.late = True
    canvas = Canvas(course.people, anonymous=True)
    course.grade(canvas)
    course.mark({"s001": 4})
    course.upload(canvas)
    assert "9 out of 10" in opened(course.jane)
    assert len(course.left_out("anonymous")) == 1
    assert not course.left_out("absent")
    canvas.anonymous = False
    course.upload(canvas)
    assert course.gradebook() == {"jane_doe": 9}


@both_systems
@pytest.mark.parametrize("typed", ["S007", "al", "S060"])
def test_a_wrong_id_waits_and_then_credits_only_its_sender(typed, system, course):
    system = system(course.people)
    course.hand_in(course.bob, typed)
    course.upload(system)
    assert course.gradebook() == {}
    assert course.statuses()["s006"] == "wrong ID"
    assert course.statuses()["s007"] == "absent"
    assert "(S006)" in course.left_out("wrong ID")[0]
    course.adjust("accept", "s006")
    course.upload(system)
    assert course.gradebook() == {"bob": 5}
    assert [p.login for p in course.people if p.returned] == ["bob"]
    assert "Gone" not in opened(course.bob)


@both_systems
def test_a_pair_who_share_a_file_are_marked_once_and_settled_apart(system, course):
    system = system(course.people)
    course.hand_in(course.jane, q3="We agree.")
    course.bob.files = course.jane.files
    course.grade(system)
    assert len(classroom.rows(course.out / "marks.csv")) == 1
    course.mark({"s001": 4})
    course.upload(system)
    assert course.gradebook() == {"jane_doe": 9}
    course.adjust("accept", "s006")
    course.adjust("penalty", "s006", 1)
    course.upload(system)
    assert course.gradebook() == {"jane_doe": 9, "bob": 8}
    assert "8 out of 10" in opened(course.bob)


@pytest.mark.parametrize("typed", ["S001", "S006", "S001 and S006"])
def test_a_shared_mark_stays_with_the_partner_whose_answer_is_unchanged(typed, course):
    canvas = Canvas(course.people)
    for person in (course.jane, course.bob):
        course.hand_in(person, typed, q3="We agree.")
    course.grade(canvas)
    (row,) = classroom.rows(course.out / "marks.csv")
    course.mark({row["student"]: 4})
    course.hand_in(course.jane, typed, q3="I have changed my mind.")
    course.grade(canvas)
    points = {row["student"]: row["q3"] for row in course.rows}
    assert (points["s001"], points["s006"]) == ("", "4")


def test_a_pair_keep_their_mark_when_they_change_to_the_other_id(course):
    canvas = Canvas(course.people)
    for typed in ("S001", "S006"):
        for person in (course.jane, course.bob):
            course.hand_in(person, typed, q3="We agree.")
        course.grade(canvas)
        course.mark({"s001": 4})
    points = {row["student"]: row["q3"] for row in course.rows}
    assert (points["s001"], points["s006"]) == ("4", "4")


@pytest.mark.parametrize("typed", ["S001", "S006"])
def test_a_partner_who_hands_in_the_marked_revision_shares_its_mark(typed, course):
    canvas = Canvas(course.people)
    course.hand_in(course.jane, typed, q3="A draft.")
    course.hand_in(course.bob, typed, q3="The revision.")
    course.grade(canvas)
    course.mark({"s006": 4})
    course.jane.files = course.bob.files
    course.grade(canvas)
    points = {row["student"]: row["q3"] for row in course.rows}
    assert (points["s001"], points["s006"]) == ("4", "4")


def test_a_pair_who_were_marked_apart_keep_their_own_marks(course):
    canvas = Canvas(course.people)
    for person in (course.jane, course.bob):
        course.hand_in(person, q3="We agree.")
    course.grade(canvas)
    course.mark({"s001": 4, "s006": 3})
    course.bob.files = course.jane.files
    course.grade(canvas)
    points = {row["student"]: row["q3"] for row in course.rows}
    assert (points["s001"], points["s006"]) == ("4", "3")


@pytest.mark.parametrize("blind", [False, True])
def test_a_moodle_team_is_not_taken_for_the_participant_of_its_number(blind, course):
    course.zoe.team = course.bob.team = "Team_1"
    course.jane.team = course.namesake.team = "Blue"
    course.hand_in(course.bob, course.zoe.sis)
    course.upload(Moodle(course.people, blind=blind))
    assert course.gradebook() == {"zoe": 5, "bob": 5}
    assert [p.login for p in course.people if p.returned] == ["zoe", "bob"]


def test_moodles_default_team_gets_its_score_and_no_one_elses_feedback(course):
    for person in course.people[:-2]:
        person.team = "Blue"
    course.hand_in(course.bob)
    course.upload(Moodle(course.people))
    assert course.gradebook() == {"bob": 5, "al": 5}
    assert not any(person.returned for person in course.people)
    assert len(course.left_out("no way back")) == 2


def test_a_canvas_group_is_scored_under_the_member_that_canvas_names(course):
    course.zoe.team = course.bob.team = "Team 1"
    course.hand_in(course.bob)
    course.upload(Canvas(course.people))
    assert course.gradebook() == {"bob": 5}
    assert opened(course.zoe) == opened(course.bob)


@both_systems
def test_a_resubmission_keeps_its_mark_and_replaces_its_score(system, course):
    system = system(course.people)
    course.hand_in(course.bob, q3="Because.", square="")
    course.grade(system)
    course.mark({"s006": 4})
    course.upload(system)
    assert course.gradebook() == {"bob": 6}
    course.bob.returned.clear()
    course.hand_in(course.bob, file="quiz-1.ipynb", q3="Because.")
    course.upload(system)
    assert course.gradebook() == {"bob": 9}
    assert "9 out of 10" in opened(course.bob)

    course.hand_in(course.bob, q3="On second thoughts.")
    course.upload(system)
    assert course.gradebook() == {"bob": 9}, "a score that waits must not wipe it"


def test_an_old_worksheet_is_warned_of_and_cannot_wipe_a_comment(course):
    moodle = Moodle(course.people)
    course.hand_in(course.bob)
    course.upload(moodle)
    course.bob.comment = "Typed into Moodle."
    course.adjust("bonus", "s006", 1)
    course.run(course.root / "download.zip", course.root / "roster.csv")
    assert "grade with a new worksheet" in course.printed
    moodle.import_grades(course.out / "upload.csv")
    assert course.bob.grade == 5
    moodle.import_grades(course.out / "upload.csv", override=True)
    assert (course.bob.grade, course.bob.comment) == (6, "Typed into Moodle.")


@both_systems
def test_of_two_notebooks_the_accepted_one_counts(system, course):
    system = system(course.people)
    course.hand_in(course.bob, file="draft.ipynb", square="", q3="Unmarked.")
    draft = course.bob.files
    course.hand_in(course.bob, "bob", file="final.ipynb")
    course.bob.files |= draft
    course.upload(system)
    assert len(course.left_out("duplicate")) == 1
    course.adjust("accept", file=course.file_with("final"))
    course.upload(system)
    assert course.gradebook() == {"bob": 5}
    assert not course.left_out("duplicate") + course.left_out("to mark")
    assert course.left_out("passed over") == [course.file_with("draft")]
    course.adjust("penalty", points=1, file=course.file_with("draft"))
    course.grade(system)
    assert course.left_out("passed over")[0].endswith("adjustments do not count)")

    course.bob.grade = None
    course.adjust("score", points=1, file=course.file_with("draft"))
    course.upload(system)
    assert course.gradebook() == {}
    assert len(course.left_out("duplicate")) == 1


@both_systems
def test_only_what_is_final_is_sent_and_each_hold_can_be_settled(system, course):
    system = system(course.people)
    course.jane.files = {"quiz.ipynb": b"{"}
    course.namesake.files = {"quiz.pdf": b"%PDF"}
    course.hand_in(course.zoe, square="### BEGIN SOLUTION\nsquare = lambda x: x * x")
    course.hand_in(course.wei, square="import nonesuch")
    course.hand_in(course.formula, square="raise MemoryError")
    course.hand_in(course.bob, "", double="", square="")
    course.upload(system)
    assert course.gradebook() == {"bob": 0}
    held = ["unreadable", "review", "missing package", "to run again"]
    assert [len(course.left_out(reason)) for reason in held] == [2, 1, 1, 1]
    assert sum("it is a PDF, not a" in row["notes"] for row in course.rows) == 1

    for student in ("s003", "00404", "s005"):
        course.adjust("accept", student)
    course.adjust("score", "s001", 0)
    course.adjust("score", "s002", 7)
    course.upload(system)
    assert [person.grade for person in course.people] == [0, 7, 5, 2, 2, 0, None]
    assert all(opened(person) for person in course.people if person.returned)
    # Canvas would give the feedback the name quiz.pdf.
    assert len(course.left_out("no way back")) == isinstance(system, Canvas)


@each_system
@pytest.mark.parametrize(("maximum", "expected"), [(100, 20), (1 / 0.8, 0.25)])
def test_scores_are_scaled_to_the_gradebook(maximum, expected, system, course):
    system = system(course.people, maximum=maximum)
    course.hand_in(course.bob, square="")
    course.upload(system)
    assert (course.bob.grade, system.maximum) == (expected, maximum)
    assert "scaled" in course.printed


@pytest.mark.parametrize(("system", "expected"), [(Canvas, 12), (Moodle, 10)])
def test_a_bonus_passes_the_maximum_where_that_is_allowed(system, expected, course):
    system = system(course.people)
    course.hand_in(course.bob)
    course.grade(system)
    course.adjust("bonus", "s006", 7)
    course.upload(system)
    assert course.bob.grade == expected
    assert ("(S006) gets 10, not 12" in course.printed) == (expected == 10)


def test_a_score_waits_when_an_adjustment_was_for_other_work(course):
    canvas = Canvas(course.people)
    course.hand_in(course.bob)
    course.grade(canvas)
    row = {"key": "k" + "0" * 12, "file": course.file_with("ray"), "student": "s006"}
    row |= {"change": "score", "points": 9, "comment": "Appeal.", "id": "saved"}
    stand_ins.write_csv(course.out / "marked-kim.csv", [row, row.values()])
    course.upload(canvas)
    assert (course.bob.grade, course.left_out("lapsed")) == (None, ["Ray, Bob (S006)"])
    course.adjust("accept", "s006")
    course.upload(canvas)
    assert course.bob.grade == 5


@pytest.mark.parametrize(
    ("change", "key", "status", "score"),
    [("penalty", "", "adjusted", "3"), ("score", "k" + "0" * 12, "lapsed", "5")],
)
def test_an_adjustment_is_not_lost_when_two_files_replace_its_own(
    change, key, status, score, course
):
    canvas = Canvas(course.people)
    course.hand_in(course.bob)
    course.hand_in(course.jane)
    course.grade(canvas)
    row = {"key": key, "file": course.file_with("ray"), "student": "s006"}
    row |= {"change": change, "points": 2, "comment": "Late.", "id": "saved"}
    stand_ins.write_csv(course.out / "marked-kim.csv", [row, row.values()])
    (notebook,) = course.bob.files.values()
    course.bob.files = {"one.ipynb": notebook, "two.ipynb": notebook}
    course.grade(canvas)
    bobs = [(r["status"], r["score"]) for r in course.rows if r["student"] == "s006"]
    assert bobs == [(f"duplicate; {status}", score)] * 2
    course.adjust("accept", file=course.file_with("two"))
    course.upload(canvas)
    assert course.bob.grade == int(score)

    course.bob.files = {}
    (course.out / "adjustments.csv").unlink()
    course.grade(canvas)
    assert f"    {change} of 's006', in marked-kim.csv, line 2" in course.printed


def test_an_excused_or_locked_grade_stands_and_the_run_says_so(course):
    course.hand_in(course.bob)
    course.bob.grade = "EX"
    course.upload(Canvas(course.people))
    assert (course.bob.grade, course.left_out("excused")) == ("EX", ["Ray, Bob (S006)"])
    course.bob.grade, course.bob.locked = 1, True
    course.upload(Moodle(course.people, "German"))
    assert (course.bob.grade, course.left_out("locked")) == (1, ["Bob Ray (S006)"])


@both_systems
def test_a_file_named_like_a_classmates_download_is_still_its_senders(system, course):
    name = "Al Gone_4717_assignsubmission_file_goneal_12007_678901_quiz.ipynb"
    course.hand_in(course.bob, file=name)
    course.upload(system(course.people))
    assert course.gradebook() == {"bob": 5}


@both_systems
def test_a_sender_who_is_not_on_the_roster_credits_nobody(system, course):
    course.hand_in(course.jane)
    course.hand_in(course.absent, course.bob.sis)
    download = system(course.people).download(course.root / "download.zip")
    system = system(course.people[:-1])
    course.run(download, system.roster(course.root / "roster.csv"))
    system.import_grades(course.out / "upload.csv")
    assert course.gradebook() == {"jane_doe": 5}
    assert len(course.left_out("not on roster")) == 1
    assert course.statuses()["s006"] == "absent"
    assert [row["student"] for row in course.rows].count("s006") == 1


def test_another_assignments_worksheet_is_refused_before_anything_is_run(course):
    course.hand_in(course.bob)
    moodle = Moodle(course.people)
    download = moodle.download(course.root / "download.zip")
    moodle.ids = {person: number + 100 for person, number in moodle.ids.items()}
    with pytest.raises(SystemExit, match="a worksheet for each assignment"):
        course.run(download, moodle.roster(course.root / "roster.csv"))
    assert not course.out.exists()


def test_ids_of_a_kind_that_the_roster_lacks_hold_nobody_back(course):
    for number, person in enumerate(course.people[:5]):
        course.hand_in(person, f"card {number}")
    course.hand_in(course.bob, course.absent.sis)
    course.upload(Canvas(course.people))
    assert [person.grade for person in course.people] == [5] * 5 + [None] * 2
    assert "5 student(s) typed, so these were not checked" in course.printed


@pytest.mark.parametrize(
    "download",
    [
        stand_ins.blackboard,
        stand_ins.brightspace,
        partial(stand_ins.brightspace, layout=" - "),
        lambda people, path: Canvas(people).download(path),
        lambda people, path: Moodle(people).download(path),
    ],
    ids=["Blackboard", "Brightspace", "Brightspace, flat", "Canvas", "Moodle"],
)
def test_a_plain_list_serves_with_any_systems_download(download, course):
    for person in course.people[:-1]:
        course.hand_in(person)
    course.hand_in(course.namesake, square="")
    course.hand_in(course.bob, course.absent.sis)
    course.zoe.files["data.csv"] = b"1,2"
    roster = stand_ins.plain_list(course.people, course.root / "class.csv")
    course.run(download(course.people, course.root / "download.zip"), roster)
    assert [
        list(row.values()) for row in classroom.rows(course.out / "upload.csv")
    ] == [
        ["S001", "Doe, Jane", "5"],
        ["S002", "Doe, Jane", "2"],
        ["S003", "O'Neil, Zoë", "5"],
        ["00404", "王, 伟", "5"],
        ["S005", f"'@SUM(1), {FORMULA}", "5"],
    ]
    assert len(course.rows) == 7
    assert course.statuses()["s003"] == "other files"
    assert course.left_out("wrong ID") == ["Ray, Bob (S006)"]
    assert course.left_out("absent") == ["Gone, Al (S007)"]
    assert len(read_zip(course.out / "feedback.zip")) == 5


def test_files_from_no_system_go_by_their_names_and_else_by_the_typed_id(course):
    typed = {
        "Bob Ray/quiz.ipynb": "S007",
        "quiz_s001.ipynb": "",
        "quiz (1).ipynb": "S003",
        "Jane Doe.ipynb": "S002",
        "Doe, Jane.ipynb": "S007",
        "quiz.ipynb": "nobody",
    }
    files = {
        file: nbformat.writes(classroom.attempt(course.source, student))
        for file, student in typed.items()
    }
    download = stand_ins.write_zip(course.root / "download.zip", files)
    course.run(download, stand_ins.plain_list(course.people, course.root / "class.csv"))
    pages = ["S001.html", "S002.html", "S003.html"]
    assert sorted(read_zip(course.out / "feedback.zip")) == pages
    assert course.left_out("wrong ID") == ["Ray, Bob (S006)"]
    assert course.left_out("not on roster") == ["Doe, Jane.ipynb", "quiz.ipynb"]
    assert "1 file(s) have no student's name or ID" in course.printed


def test_marks_last_when_a_roster_comes_and_stale_uploads_go_when_it_goes(course):
    for person, typed in [(course.jane, ""), (course.zoe, "S030"), (course.bob, "bob")]:
        course.hand_in(person, typed, q3="Because.")
    canvas = Canvas(course.people)
    download = canvas.download(course.root / "download.zip")
    arguments = [course.source, download, course.out, "--no-sandbox"]
    classroom.grade(*arguments)
    course.mark({"doejane_12001": 1, "s030": 2, "bob": 3})
    course.grade(canvas)
    assert [row["q3"] for row in course.rows if row["file"]] == ["1", "2", "3"]

    (course.out / "upload.csv").write_text("my own")
    course.grade(canvas)
    assert (course.out / "upload-edited-1.csv").read_text() == "my own"
    rows, _ = classroom.grade(*arguments)
    assert [row["q3"] for row in rows.values()] == ["1", "2", "3"]
    assert not (course.out / "upload.csv").exists()
    assert not (course.out / "feedback.zip").exists()
