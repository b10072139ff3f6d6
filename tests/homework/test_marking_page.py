"""marking.html, opened from disk in headless Chromium, and worked by keyboard."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from netlab.homework.teach import Refusal
from netlab.homework.teach.connection import CellResult
from netlab.homework.teach.pages import write_pages
from tests.homework import classroom
from tests.homework.marking import Class

pytestmark = pytest.mark.slow
NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(shutil.which, NAMES), None)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH or in $CHROMIUM, so marking was not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium):
    return chromium.launch(executable_path=shutil.which(CHROMIUM))


class Marker:
    """Someone with a browser of their own, and no connection."""

    def __init__(self, context, name, out):
        self.context, self.name, self.out = context, name, out
        self.page = context.pages[0]
        self.reopen()

    def reopen(self, out=None):
        self.out = out or self.out
        self.page.goto((self.out / "marking.html").as_uri())
        self.page.wait_for_selector("#who:not(:empty)", state="attached")

    def keys(self, *keys):
        """Press each key, and type each text that is given in a list."""
        for key in keys:
            if isinstance(key, list):
                self.page.keyboard.insert_text(*key)
            else:
                self.page.keyboard.press(key)

    def save(self):
        """Save, and put the file in the folder, under a new name if need be."""
        with self.page.expect_download() as download:
            self.keys("Escape", "s")
            if not self.page.input_value("#marker"):
                self.keys([self.name], "Enter")
        path = self.out / download.value.suggested_filename
        while path.exists():
            path = path.with_stem(f"{path.stem} (1)")
        download.value.save_as(path)
        return path

    def sees(self):
        return self.page.input_value("#points"), self.page.input_value("#comment")


@pytest.fixture
def course(tmp_path):
    course = Class(tmp_path)
    course.grade()
    return course


@pytest.fixture(scope="module")
def desks(browser):
    """Two browsers' worth of storage, kept open: each class has a store of its own."""
    contexts = [browser.new_context(offline=True) for _ in range(2)]
    for context in contexts:
        context.new_page()
    return contexts


@pytest.fixture
def marker(desks, course):
    free, errors = iter(desks), []

    def note(error):
        errors.append(error.error)

    for context in desks:
        context.on("weberror", note)
    yield lambda name="Kim": Marker(next(free), name, course.out)
    for context in desks:
        context.remove_listener("weberror", note)
        for page in context.pages[1:]:
            page.close()
    assert not errors


@classroom.needs_sandbox
def test_no_mark_is_lost_by_closing_the_browser_or_by_grading_again(chromium, tmp_path):
    course = Class(tmp_path, ["ann", "bob", "cy"])

    roster = tmp_path / "roster.csv"
    roster.write_text("ID,Name\nann,Ann A\nbob,Bob B\ncy,Cy C\n")

    def grade():
        rows, _ = classroom.grade(
            course.source, course.folder, course.out, "--roster", roster
        )
        return [(row["score"], row["status"]) for row in rows.values()]

    def start():
        context = chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=shutil.which(CHROMIUM), offline=True
        )
        return Marker(context, "Kim", course.out)

    assert grade() == [("5", "to mark")] * 3
    kim = start()
    kim.keys("1", "3", "n", "p", ["1,5"], "Tab", "Tab", "Tab", ["Half a th"])
    kim.context.close()

    grade()
    kim = start()
    assert kim.sees() == ("1,5", "Half a th")
    kim.keys("c", "End", ["ought."], "Escape", "b")
    ticks = kim.page.locator("#rubric input").all()
    assert [box.is_checked() for box in ticks] == [True, False, True]
    kim.keys("u", "a", "f", "p", "Tab", "Tab", ["0"], "Tab", ["Not your own"])
    kim.save()
    kim.context.close()

    marked = [("7.5", "graded"), ("6.5", "graded"), ("8", "adjusted")]
    assert grade() == grade() == marked
    uploaded = classroom.rows(course.out / "upload.csv")
    assert [list(row.values())[-1] for row in uploaded] == ["7.5", "6.5", "8"]
    assert "Half a thought." in classroom.feedback(course.out, "bob")
    assert "q1 was set to 0: Not your own." in classroom.feedback(course.out, "cy")


def test_two_markers_split_the_work_and_each_then_sees_it_all(course, marker):
    kim, lee = marker("Kim"), marker("Lee")
    kim.keys("1", "c", ["Why?"])
    lee.keys("n", "c", "Control+Enter", "z")  # the last answer: z is still a key
    kim.save()
    lee.save().rename(course.out / "from Lee.csv")
    assert course.scores() == [4, 2]
    lee.reopen()
    lee.keys("b")
    assert lee.sees() == ("2", "Why?")
    assert lee.page.is_checked("#rubric input >> nth=0")
    assert lee.page.inner_text("#about") == "From Kim."


@pytest.mark.parametrize("second", ["Lee", "Kim"])
def test_markers_who_disagree_are_both_named_until_one_gives_way(
    second, course, marker
):
    one, other = marker("Kim"), marker(second)
    one.keys("a")
    other.keys("1")
    files = one.save(), other.save()
    with pytest.raises(Refusal, match="q3 of 'ann'") as refusal:
        course.grade()
    assert f"5 from 'Kim' in {files[0]}, line 2" in str(refusal.value)
    assert f"2 from {second!r} in {files[1]}, line 2" in str(refusal.value)
    other.keys("p", "Delete")
    other.save()
    assert course.scores() == [7, 2]


def test_a_marker_corrects_a_mark_however_often_they_have_saved(course, marker):
    kim = marker()
    kim.keys("n", "p", ["3.14159265"], "Escape", "b", "1")
    first, _ = kim.save(), kim.save()
    kim.keys("2")
    second = kim.save()
    assert course.scores() == [6.5, 5.14159265]
    at_home = marker()
    at_home.keys("1")
    newest = at_home.save()
    second.unlink()
    kim.reopen()
    kim.save()
    assert course.scores() == [4.5, 5.14159265]
    for path in set(first.parent.glob("marked-*")) - {newest}:
        path.unlink()
    assert course.scores() == [4.5, 5.14159265]
    kim.reopen()
    assert kim.sees() == ("2.5", "")


def test_the_page_corrects_a_typed_mark_but_not_one_that_is_typed_later(course, marker):
    marks = course.out / "marks.csv"
    marks.write_bytes(marks.read_bytes().replace(b",5,,", b",5,1,Thin", 1))
    course.grade()
    kim = marker()
    kim.keys("b")
    assert kim.sees() == ("1", "Thin")
    kim.keys("p", ["4"], "Enter")
    kim.save()
    ann = course.grade()["ann.ipynb"]
    assert (ann.score, ann.comments["q3"]) == (6, "Thin")
    marks.write_bytes(marks.read_bytes().replace(b",5,1,", b",5,3,"))
    with pytest.raises(Refusal, match=r"3 in .*marks.csv, line 2\n *4 from 'Kim'"):
        course.grade()


def test_a_mark_that_arrives_meanwhile_is_shown_beside_ones_own(course, marker):
    kim, lee = marker("Kim"), marker("Lee")
    kim.keys("1")
    lee.keys("a")
    lee.save()
    course.grade()
    kim.reopen()
    assert kim.sees() == ("2", "")
    assert "Lee gave 5" in kim.page.inner_text("#about")
    kim.keys("p", ["3"])
    kim.save()
    assert course.scores() == [5, 2]


def test_two_tabs_share_their_marks_and_two_classes_do_not(course, marker, tmp_path):
    kim = marker()
    first_tab = kim.page
    kim.page = kim.context.new_page()
    kim.reopen()
    kim.keys("a")
    first_tab.wait_for_selector("#rubric input:checked")
    first_tab.keyboard.press("n")
    first_tab.keyboard.press("1")
    first_tab.wait_for_selector("text=2 not yet saved")
    kim.page.wait_for_selector("text=2 not yet saved")
    kim.save()
    assert course.scores() == [7, 4]
    twin = Class(tmp_path / "next year")
    twin.grade()
    kim.reopen(twin.out)
    assert kim.sees() == ("", "")


def test_another_assignments_file_is_refused(course, marker):
    kim = marker()
    kim.keys("a")
    path = kim.save()
    path.write_bytes(path.read_bytes().replace(b"Arithmetic", b"Algebra"))
    with pytest.raises(Refusal, match="this is for 'Algebra'"):
        course.grade()


def test_a_slip_can_be_taken_back_and_a_wrong_number_is_not_saved(course, marker):
    kim = marker()
    kim.keys("p", ["4"], "Escape", "z", "n", "Control+z")
    assert kim.sees() == ("4", "")
    kim.page.fill("#marker", "Kim")
    kim.keys("Escape", "p", ["44"], "Enter", "s")
    assert "from 0 to 5" in kim.page.inner_text("#message")
    assert kim.sees() == ("44", "")


def test_a_browser_that_stores_nothing_says_so_and_still_saves(course, marker):
    kim = marker()
    kim.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error() } }")
    kim.keys("a", "n")
    assert "keeping nothing" in kim.page.inner_text("#unsaved")
    kim.save()
    assert course.scores() == [7, 2]


# Chromium's fault comes on a few loads in a hundred. This brings it on for certain.
LATE_STORAGE = """
const real = Object.getOwnPropertyDescriptor(window, "localStorage").get.bind(window);
const query = navigator.locks.query.bind(navigator.locks);
let isKnown = false, given;
navigator.locks.query = () => query().finally(() => (isKnown = true));
const empty = { getItem: () => null, setItem() {} };
const get = () => (given ??= isKnown ? real() : empty);
Object.defineProperty(window, "localStorage", { get });
"""


def test_the_page_waits_for_the_browser_before_it_turns_to_its_storage(course, marker):
    kim = marker()
    kim.keys("a")
    kim.page = kim.context.new_page()
    kim.page.add_init_script(LATE_STORAGE)
    kim.reopen()
    assert kim.sees() == ("5", "")


def test_held_files_are_settled_one_by_one_until_they_change(course, marker):
    course.hand_in("ann2.ipynb", "ann")
    course.flags = {
        file: {"duplicate": "Twice."} for file in ("ann.ipynb", "ann2.ipynb")
    }
    (course.folder / "cy.pdf").write_text("A scan.")
    course.grade()
    kim = marker()
    kim.keys("l", "n", "p", "Space", "Tab", ["The later one"], "Control+Enter")
    kim.page.get_by_label("Whole score: points").fill("7")
    kim.keys("Tab", ["On paper"])
    kim.save()

    def settled():
        return {
            file: each.score for file, each in course.grade().items() if each.settled
        }

    assert settled() == {"ann2.ipynb": 2, "cy.pdf": 7}
    course.flags["ann2.ipynb"]["review"] = "It looks odd."
    assert settled() == {"cy.pdf": 7}
    assert len(course.unused) == 1
    del course.flags["ann2.ipynb"]["review"]
    course.hand_in("ann2.ipynb", "ann", double="double = None")
    assert "lapsed" in course.grade()["ann2.ipynb"].status
    (course.folder / "cy.pdf").write_text("A better scan.")
    cy = course.grade()["cy.pdf"]
    assert (cy.score, cy.status) == (None, "unreadable; lapsed")


def test_only_held_files_wait_and_one_of_a_students_two_settles_both(course, marker):
    twins = ["cy_11_9001_quiz.ipynb", "cy_11_9002_quiz.ipynb"]
    for file in twins:
        course.hand_in(file, "cy")
        course.flags[file] = {"duplicate": "Twice."}
    course.flags["bob.ipynb"] = {"late": "By a day."}
    course.grade()
    kim = marker()

    def states():
        options = kim.page.locator("#student option").all_text_contents()
        return [re.search(r"\((.*?)[;)]", each)[1] for each in options]

    kim.keys("l")
    assert states() == ["held", "held"]
    kim.keys("p", "Space")
    assert states() == ["settled", "passed over"]
    assert "Held files: 2 of 2 settled" in kim.page.inner_text("#lists")
    kim.keys("n", "p", "Space")
    assert states() == ["another is accepted too"] * 2
    assert "Held files: 0 of 2 settled" in kim.page.inner_text("#lists")
    kim.keys("l")
    assert kim.page.inner_text("#who") == "bob"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("cy.ipynb", "renamed.ipynb"),
        ("cy_11_9001_quiz.ipynb", "cy_LATE_11_9002_quiz.ipynb"),
        ("anon_a1B2c_9001_quiz.ipynb", "cy_11_9001_quiz.ipynb"),
    ],
)
def test_a_penalty_follows_its_student_until_withdrawn(before, after, course, marker):
    course.hand_in(before, "cy")
    place = list(course.grade()).index(before)
    kim = marker()
    kim.keys(*"n" * place, "f")
    kim.page.get_by_label("Penalty: points").fill("1")
    kim.keys("Tab", ["Late"])
    kim.save()
    (course.folder / before).unlink()
    course.hand_in(after, "cy", q3="Thus.")
    assert course.scores() == [2, 2, 1]
    kim.reopen()
    kim.keys("n", "n")
    for field in ("points", "reason"):
        kim.page.get_by_label(f"Penalty: {field}").fill("")
    kim.save()
    assert course.scores() == [2, 2, 2]
    assert course.unused == []


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [("cy.ipynb", "cy-1.ipynb"), ("cy_11_9001_quiz.ipynb", "cy_11_9002_quiz.ipynb")],
)
def test_a_penalty_that_was_never_graded_shows_on_the_new_file(
    before, after, is_saved, course, marker
):
    course.hand_in(before, "cy")
    course.grade()
    kim = marker()
    kim.keys("n", "n", "f")
    kim.page.get_by_label("Penalty: points").fill("1")
    kim.keys("Tab", ["Late"])
    if is_saved:
        kim.save().unlink()
    (course.folder / before).unlink()
    course.hand_in(after, "cy", q3="Thus.")
    course.grade()
    kim.reopen()
    kim.keys("n", "n")
    points = kim.page.get_by_label("Penalty: points")
    assert points.input_value() == "1"
    points.fill("0.5")
    kim.save()
    assert course.scores() == [2, 2, 1.5]
    assert course.unused == []


def test_an_unused_mark_is_named_by_the_file_that_holds_it(course, marker):
    kim = marker()
    kim.keys("a")
    saved = kim.save()
    course.hand_in("ann.ipynb", "ann", q3="On second thoughts.")
    course.grade()
    (unused,) = course.unused
    assert saved.name in unused


def test_the_page_says_when_one_mark_counts_for_a_pair(course, marker):
    for file in ("ann.ipynb", "bob.ipynb"):
        course.hand_in(file, "ann", q3="We agree.")
    course.hand_in("cy.ipynb", "cy", q3="We agree.")
    course.senders = {"bob.ipynb": "bob"}
    course.grade()
    kim = marker()
    assert "bob has the same answer in bob.ipynb" in kim.page.inner_text("#notes")
    kim.keys("a", "n")
    assert kim.sees() == ("5", "")
    kim.keys("n")
    assert "same answer" not in kim.page.inner_text("#notes")


def test_the_newest_file_keeps_a_penalty_that_two_files_inherit(course, marker):
    kim = marker()
    kim.keys("f")
    kim.page.get_by_label("Penalty: points").fill("1")
    kim.keys("Tab", ["Late"])
    first = kim.save()
    (course.folder / "ann.ipynb").unlink()
    for file in ("a1.ipynb", "a2.ipynb"):
        course.hand_in(file, "ann")
    assert course.scores() == [1, 1, 2]
    kim.reopen()
    first.unlink()
    kim.save()
    assert course.scores() == [1, 1, 2]


def test_names_answers_and_comments_stay_text(course, marker):
    name, comment = "=</script><b>é", '@x, "<b>y</b>"\n-2;'
    course.hand_in("+<b>.ipynb", name, q3="</div><script>x</script> $title")
    course.grade()
    kim = marker("-<b>Kim")
    kim.keys("1", "c", [comment])
    (row,) = classroom.rows(kim.save())
    assert not [cell for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert course.grade()["+<b>.ipynb"].comments["q3"] == comment
    kim.reopen()
    assert kim.sees() == ("2", comment)
    assert kim.page.inner_text("#who") == name
    assert kim.page.inner_text("#about") == "From -<b>Kim."
    assert "</div><script>x</script> $title" in kim.page.inner_text("#answer")
    assert kim.page.locator("b").count() == 0


@pytest.mark.parametrize(("rubric", "shown"), [("See the plot.", 1), ("Be fair.", 0)])
def test_figures_are_open_if_the_rubric_refers_to_one(rubric, shown, marker, tmp_path):
    course = Class(tmp_path / "other", rubric=rubric)
    grades = list(course.grade().values())
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    pictures = [("image/svg+xml", drawing)]
    grades[0].ran[3] = CellResult(stop="", error="", text="", pictures=pictures)
    write_pages(grades, course.assignment, course.out)
    kim = marker()
    kim.reopen(course.out)
    assert "Explain." in kim.page.inner_text("#question")
    assert kim.page.get_by_role("img").count() == shown
    kim.keys("p", ["4.5"], "Enter")
    assert kim.page.locator("#figures img").count() == 0
    assert kim.page.is_visible("text=drew no figure") == shown
    kim.save()
    assert course.scores() == [6.5, 2]


def test_axe_finds_no_fault_in_marking_or_in_adjusting(marker):
    kim = marker()
    for key in "1f":
        kim.keys(key)
        faults = Axe().run(kim.page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in faults] == []
