"""What each chapter needs, by its references, and the schedules that respect that."""

import re

import pytest

from tests.book import pages

INTRO = (pages.ROOT / "book" / "intro.md").read_text("utf-8")
TEACHING = (pages.ROOT / "book" / "reference" / "teaching.md").read_text("utf-8")
NUMBERED = r"(?<![\w\\])\((\d+)\.\d+\)|(?:Theorem|Result|Exercise) (\d+)\.\d+"


def numbers(text):
    """Read "1, 2 and 5" or "8 to 10", and pass over the addresses of links."""
    found = []
    for first, last in re.findall(r"(\d+)(?: to (\d+))?", re.sub(r"\(.*?\)", "", text)):
        found += range(int(first), int(last or first) + 1)
    return found


LISTED = {
    int(chapter): set(numbers(needs))
    for chapter, needs in re.findall(r"^\| \[(\d+)\..*\| (.*) \|$", INTRO, re.MULTILINE)
}
SCHEDULES = {
    title: [row.split("|")[1:-1] for row in re.findall(r"^\| \d.*", body, re.MULTILINE)]
    for title, body in re.findall(r"^### (.* weeks)\n([^#]*)", TEACHING, re.MULTILINE)
}
each_schedule = pytest.mark.parametrize("title", SCHEDULES)


def all_needs(chapter):
    return LISTED[chapter].union(*map(all_needs, LISTED[chapter]))


def core(text):
    """Leave out the sections that can be skipped."""
    skipped = r"^(#{2,3}) .*\n\n\*This section can be skipped(?s:.*?)(?=^(?:##|\1) )"
    return re.sub(skipped, "", text, flags=re.MULTILINE)


def chapters_cited(text):
    return {int(first or second) for first, second in re.findall(NUMBERED, text)}


def chapters_named(text):
    lists = re.findall(r"[Cc]hapters? (\d+(?:(?:,| and| to) \d+)*)", text)
    return {number for each in lists for number in numbers(each)}


@pytest.mark.parametrize("path", pages.KEPT_CHAPTERS, ids=pages.name)
def test_a_chapter_lists_what_its_references_show_that_it_needs(path):
    chapter, text = int(path.name[:2]), pages.prose(path).split("\n## Exercises")[0]
    # A reference to a later chapter is a promise, and not a need.
    assert {x for x in chapters_cited(core(text)) if x < chapter} <= all_needs(chapter)
    assert LISTED[chapter] <= chapters_cited(text) | chapters_named(text)


def test_there_are_three_schedules_of_the_lengths_that_they_claim():
    assert [len(weeks) for weeks in SCHEDULES.values()] == [14, 10, 14]


@each_schedule
def test_a_schedule_teaches_two_chapters_a_week_at_most_after_their_needs(title):
    taught = set()
    for _, chapters, *_ in SCHEDULES[title]:
        assert len(numbers(chapters)) <= 2
        for chapter in numbers(chapters):
            assert all_needs(chapter) <= taught, chapter
            taught.add(chapter)


@each_schedule
def test_an_assignment_is_set_after_its_chapters_and_due_two_weeks_later(title):
    weeks, taught = SCHEDULES[title], set()
    for week, (_, chapters, _, assigned, _) in enumerate(weeks):
        taught.update(numbers(chapters))
        for number in numbers(assigned):
            opening = pages.prose(pages.SOURCES[0].with_stem(f"hw{number}"))
            needs = re.search(r"You need (.*?) hours", opening)[1]
            assert numbers(needs)
            assert set(numbers(needs)) <= taught
            assert number in numbers(weeks[week + 2][-1])
        assert "project" not in assigned or 12 in taught
