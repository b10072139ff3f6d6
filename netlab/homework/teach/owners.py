"""Whose each file is. It belongs to whoever handed it in, whatever ID was typed."""

from functools import cache

from netlab.homework.personal import plain_id
from netlab.homework.teach import Refusal
from netlab.homework.teach.students import Roster, Student, id_key, squashed, words
from netlab.homework.teach.submission import Submission


def find_owners(submissions: list[Submission], roster: Roster) -> list[str]:
    """Give each file its owners, and flag wrong IDs. Return what was not checked."""
    by_id_alone = 0
    for each in submissions:
        named = _senders(each, roster)
        if not named and not each.sender.system:
            named = _holders(each.student_id, roster.students)
            by_id_alone += len(named) == 1
        is_team = roster.system == each.sender.system == "Moodle"
        if len(named) > 1 and not is_team:  # namesakes
            named = _holders(each.student_id, named)
        each.owners = named if is_team or len(named) == 1 else []

        if each.sender.anonymous and not each.owners:
            each.flags["anonymous"] = "Canvas has hidden who handed this in."
        elif not each.owners:
            each.flags["not on roster"] = (
                "The roster does not show who handed this in. "
                f"The ID in it is {each.student_id!r:.60}."
            )
            if _holders(each.student_id, roster.students):
                each.student_id = ""  # or it would be listed and marked as theirs
        if any(owner.late for owner in each.owners):
            each.flags["late"] = "Moodle says that this was handed in late."
    if all("not on roster" in each.flags for each in submissions):
        raise Refusal(
            f"no file, such as {submissions[0].file!r}, is from anyone on the roster. "
            "Is it this class's? Moodle has a worksheet for each assignment, and blind "
            "marking needs that worksheet."
        )

    remarks = _check_ids([each for each in submissions if each.owners], roster)
    if by_id_alone:
        remarks += [
            f"{by_id_alone} file(s) have no student's name or ID in their own name, so "
            "the typed ID was taken on trust."
        ]
    return remarks


def flag_duplicates(submissions: list[Submission]) -> None:
    """Flag files that share an ID or a sender. A person decides which one counts."""
    for each in submissions:
        others = [
            other.file
            for other in submissions
            if other is not each
            and (other.student == each.student or same_sender(each, other))
        ]
        if others:
            listed = ", ".join(others[:5]) + (" and more" if len(others) > 5 else "")
            each.flags["duplicate"] = f"The same ID or sender is on {listed}."


def same_sender(one: Submission, other: Submission) -> bool:
    return one.number == other.number != "" or bool({*one.owners} & {*other.owners})


def _senders(submission: Submission, roster: Roster) -> list[Student]:
    """Return who the file's name says handed it in: one, a team, or some namesakes."""
    sender, students = submission.sender, roster.students
    name = squashed(sender.name)
    if sender.anonymous:
        return []
    if not sender.system:
        return _named_in(submission.file, students)
    if sender.system == "Blackboard":
        # The user name follows the title, and both may hold underscores.
        parts = sender.number.split("_")
        ends = (_holders("_".join(parts[i:]), students) for i in range(1, len(parts)))
        return next(filter(None, ends), [])
    if sender.system != roster.system:
        return [each for each in students if name in _spellings(each.name)]
    numbered = [each for each in students if each.number == sender.number]
    if any(name in _spellings(each.name) for each in numbered):
        return numbered
    # A team has a number of its own, which may be some other participant's too.
    team = [each for each in students if name and name in map(squashed, each.groups)]
    return team or numbered


def _named_in(file: str, students: list[Student]) -> list[Student]:
    """Return those whose name or ID is among the words of a file's path."""
    parts = words(file.removesuffix(".ipynb"))[:40]
    runs = {"".join(parts[i:j]) for j in range(len(parts) + 1) for i in range(j)}
    runs = {run for run in runs if len(run) > 2}  # "hw1 (2)" is not by student 2
    return [
        each
        for each in students
        if runs & {*_spellings(each.name), *map(squashed, each.ids)}
    ]


@cache
def _spellings(name: str) -> frozenset[str]:
    """Return a name's letters from each of its words on: "janedoe" and "doejane"."""
    parts = words(name)
    return frozenset("".join(parts[i:] + parts[:i]) for i in range(len(parts)))


def _holders(typed: str, students: list[Student]) -> list[Student]:
    """Return those who have this ID, or an address that begins with it."""
    key = id_key(typed)
    exact = [each for each in students if key in map(id_key, each.ids)]
    return exact or [
        each
        for each in students
        if key and any(plain_id(own).startswith(f"{key}@") for own in each.ids)
    ]


def _check_ids(submissions: list[Submission], roster: Roster) -> list[str]:
    """Flag each typed ID that is not its sender's, and put theirs in its place."""
    typed = [each for each in submissions if each.student_id]
    foreign = [each for each in typed if not _holders(each.student_id, each.owners)]
    unknown = [
        each for each in foreign if not _holders(each.student_id, roster.students)
    ]
    # A roster may have only addresses, where the class was told to type numbers.
    if len(unknown) > max(3, len(typed) / 2):
        unchecked = unknown
    else:
        unchecked = [each for each in unknown if not each.owners[0].ids]

    for each in submissions:
        is_wrong = each in foreign and each not in unchecked
        if is_wrong:
            each.borrowed_id = each.student_id
            each.flags["wrong ID"] = (
                f"The ID in this notebook, {each.student_id!r:.60}, is not that of the "
                "student who handed it in."
            )
        # Marks are kept by ID, so a classmate's must not stay on the file.
        if each.owners[0].ids and (is_wrong or not each.student_id):
            each.student_id = plain_id(each.owners[0].ids[0])
        elif is_wrong:
            each.student_id = ""
    if not unchecked:
        return []
    return [
        f"The roster lacks the IDs that {len(unchecked)} student(s) typed, so these "
        "were not checked. Each file still counts for whoever handed it in."
    ]
