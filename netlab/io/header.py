"""Which row of a table, if any, names its columns."""

import re

import pandas as pd

from netlab.graph.column_names import role_of
from netlab.io.questions import Doubt, Reading
from netlab.io.values import is_value, is_word


def names_the_ends(fields: list[str]) -> bool:
    """Tell whether a row is a header, by its words for source and target."""
    wordy = not any(is_value(field.strip()) for field in fields)
    return wordy and {"source", "target"} <= set(map(role_of, fields))


def is_numbered_pair(names: list[str]) -> bool:
    """Tell whether the first two names are like node1, node2 or id_a, id_b or u, v."""
    both = "\n".join(names[:2]).casefold()
    return bool(re.fullmatch(r"(\D+)(1\n(?:\1)2|a\n\1b)|u\nv|i\nj", both))


def find_header(cells: pd.DataFrame, named: bool | None, by_pandas: bool) -> int | None:
    """Return the position of the header among the rows, or None if there is none.

    `named` says whether a DataFrame had names of its own, and is None for a file.
    `by_pandas` says that pandas, which heads columns 0, 1, …, may have written it.
    """
    rows = [[x.strip() for x in row] for row in cells.head(30).to_numpy().tolist()]
    for i, row in enumerate(rows):
        # Titles may stand above a header. "from to" may be an edge between words.
        above = [j for j in range(i) if rows[j].count("") == row.count("")]
        if names_the_ends(row) and not any(_recurs(cells, j, rows[j]) for j in above):
            return i
    first = rows[0]
    positions = first == [str(i) for i in range(len(first))]
    if named is False or len(rows) == 1:
        return None
    if len(first) > 2 and first[0] in ("", "Unnamed: 0") and all(first[1:]):
        return 0  # an empty corner, above the rows' own names
    over_words = positions and all(is_word(x) for row in rows[1:] for x in row[:2])
    if over_words and by_pandas:
        return 0
    start = next((i for i in range(len(rows)) if _is_edge(cells, rows, i)), 1)
    if start == 0 and not named and not over_words and not (positions and by_pandas):
        return None
    if start > 0 and (named or _can_only_be_a_header(first, rows[1:])):
        return 0

    readings: list[Reading] = [{"header": True}, {"header": False}]
    if named and any(f"{name}.1" in first for name in first):
        readings.pop()  # pandas has changed a repeated name, so the row is lost
    if start > 1:  # there may be titles, with a header below them or without
        readings.append({"skip": int(cells.index[start - 1]) - 1, "header": True})
    if start > 1 or "" in first:
        readings.append({"skip": int(cells.index[start]) - 1, "header": False})
    raise Doubt(f"line {cells.index[0]} may be a heading or an edge", *readings)


def _recurs(cells: pd.DataFrame, i: int, labels: list[str]) -> bool:
    """Tell whether any of these labels is found again, below row i."""
    columns = (cells[column].to_numpy()[i + 1 :] for column in cells.columns[:3])
    wanted = set(labels) - {""}
    return any(not wanted.isdisjoint(map(str.strip, column)) for column in columns)


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    """Return the columns that hold numbers or dates, and no words."""
    columns = enumerate(zip(*rows, strict=True))
    return [i for i, x in columns if any(map(is_value, x)) and not any(map(is_word, x))]


def _is_edge(cells: pd.DataFrame, rows: list[list[str]], i: int) -> bool:
    """Tell whether a row has numbers where the others do, or shares their nodes."""
    middle = (i + 1 + len(rows)) // 2  # well below any titles
    above_numbers = [rows[i][column] for column in _numeric_columns(rows[middle:])]
    words = list(filter(is_word, above_numbers))
    if words:  # several may head a matrix, whose rows have the same names
        return len(words) < 2 and _recurs(cells, i, list(filter(is_word, rows[i][:2])))
    return any(map(is_value, above_numbers)) or _recurs(cells, i, rows[i][:3])


def _can_only_be_a_header(first: list[str], below: list[list[str]]) -> bool:
    """Judge a first row that shares no node with another."""
    if not all(map(is_word, first[:2])) or any(map(is_value, first)):
        return False
    # node1, node2 is a header, unless the other nodes have such names too.
    stem = first[0][:-1]
    alike = any(is_word(row[0]) and row[0].startswith(stem) for row in below)
    if (is_numbered_pair(first) and not alike) or role_of(first[0]) == "id":
        return True
    # A word is no weight. It may be a node, but hardly in a long list of numbers.
    worded = [i for i in _numeric_columns(below) if is_word(first[i])]
    return any(i > 1 or (len(below) >= 5 and all(first)) for i in worded)
