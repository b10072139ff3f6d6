"""Which columns of a table hold an edge's ends, its weight and its time."""

import re
from itertools import combinations, product

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.warning import warn_caller
from netlab.graph.column_names import name_two_kinds, role_of
from netlab.io import header, listing, values
from netlab.io.questions import Doubt, Options, Reading
from netlab.io.table import Table

_KINDS = {"flags": r"[01](\.0)?|true|false|yes|no", "years": r"(18|19|20)\d\d"}
_KINDS["Unix"] = r"(\d{9,10}|\d{13})(\.\d+)?"
_KINDS["dates"] = f"{values.DATE.pattern}|{values.CLOCK.pattern}"


def columns_for(table: Table, role: str | None, given: object = None) -> list[int]:
    """Return the column that the user names for a role, or those named like it.

    The role None is that of columns whose names, if they have any, say nothing.
    """
    names, every = [name.casefold() for name in table.names], list(table.rows)
    if given is None or given is False:
        roles = list(map(role_of, table.names)) or [None] * len(every)
        alike = [i for i in every if roles[i] == role]
        return [i for i in alike if names and names[i] == role] or alike
    found = [i for i in every if i == given and given is not True]
    if isinstance(given, str):
        found = [i for i, name in enumerate(names) if name == given.casefold()]
    if len(found) != 1:
        message = f"{role}= must pick one column of {table.names or every}"
        raise Doubt(message, {"header": True})
    return found


def kind_of(column: pd.Series) -> str:
    """Say what a column holds, going by a thousand of its rows."""
    sample = column.iloc[:: len(column) // 1_000 + 1].tolist()
    texts = {str(x).strip().casefold() for x in sample} - values.MISSING
    for kind, pattern in _KINDS.items():
        if all(re.fullmatch(pattern, text, re.I) for text in texts):
            return kind
    return "words" if 2 * sum(map(values.is_word, texts)) >= len(texts) else "numbers"


def end_columns(table: Table, options: Options, is_open: bool) -> list[int]:
    """Return the two ends. If the format `is_open`, a question may offer others."""
    sources = columns_for(table, "source", options.source)
    targets = columns_for(table, "target", options.target)
    chosen = options.source is not None or options.target is not None
    spare, width = columns_for(table, None), table.rows.shape[1]
    if width == 2:
        sources = sources or [1 - targets[0] if targets else 0]
        targets = targets or [1 - sources[0]]
    if width < 2 or (sources and sources == targets):
        raise ValueError("it needs two different columns, for source and target")
    if len(sources) == len(targets) == 1:
        # "from" and "to" may head years or flags, beside the true ends.
        kinds = (kind_of(table.rows[i]) for i in sources + targets)
        sure = chosen or width == 2 or len(spare) < 2
        if sure or not set(kinds) <= {"flags", "dates", "years"}:
            return sources + targets
    elif not (chosen or (sources and targets)) and _begin_with_ends(table, spare):
        return spare[:2]

    likely = sorted(spare + columns_for(table, "id"))
    likely = [i for i in likely if width < 4 or kind_of(table.rows[i]) != "flags"][:5]
    pairs = list(product(sources or likely, targets or likely))
    if not chosen:
        pairs = [*combinations(likely, 2), *product(sources, targets)]
    # The ends of edges mostly have nodes in common.
    pairs.sort(key=lambda pair: -_overlap(table, *pair))
    readings = [
        {"source": table.key(u), "target": table.key(v)} | sides
        for u, v in pairs
        for sides in ways_to_number(table, u, v, options) or [{}]
    ]
    formats = [{"format": x} for x in _other_formats(table) if is_open]
    raise Doubt("source= and target= must say which are the ends", *formats, *readings)


def ways_to_number(table: Table, u: int, v: int, options: Options) -> list[Reading]:
    """Return both readings, if one number may stand for two kinds of node."""
    if options.bipartite is not None or not table.names or table.notes:
        return []
    numbered = values.is_value(str(table.rows[u].iloc[0]).strip())
    if not numbered or not name_two_kinds(table.names[u], table.names[v]):
        return []
    left, right = (pd.to_numeric(table.rows[i], errors="coerce") for i in (u, v))
    shared = left.dropna().isin(right).any()
    return [{"bipartite": True}, {"bipartite": False}] if shared else []


def _other_formats(table: Table) -> list[str]:
    kinds = [kind_of(table.rows[i]) for i in table.rows.columns[:5]]
    if "words" not in kinds[1:] and (kinds[0] == "words" or "flags" in kinds[:2]):
        return ["matrix", "incidence"]
    return ["adjlist"] if _overlap(table, 0, 1) > 0 else []


def _begin_with_ends(table: Table, spare: list[int]) -> bool:
    """Tell whether the ends can only be the first two of these columns."""
    if len(spare) < 2 or any(i < spare[0] for i in columns_for(table, "id")):
        return False
    first, second, *rest = (kind_of(table.rows[i]) for i in spare[:5])
    if (first == "words") != (second == "words"):
        # "1 pp 2" has a kind of tie in the middle, and "Ann 2 0" may be of a matrix.
        return not rest
    if first != "words" and spare[0] > 0 and kind_of(table.rows[0]) == "words":
        return False  # a matrix, beside the names of its rows
    if table.notes or not rest or header.is_numbered_pair(table.names[spare[0] :]):
        return True
    timed = first != second and first in ("dates", "Unix")
    if len(rest) > 2 or "words" in rest or timed or first == second == "flags":
        return False
    # Tell "u v w" from "t i j" and "row u v", by which columns share their entries.
    u, v, w = spare[:3]
    row_numbers = np.diff(pd.to_numeric(table.rows[u][:100], errors="coerce")) == 1
    if len(row_numbers) > 2 and row_numbers.all():
        return _overlap(table, v, w) == 0
    return _overlap(table, v, w) <= max(_overlap(table, u, v), 0.2)


def _overlap(table: Table, *columns: int) -> float:
    """Return the Jaccard similarity of two columns' first 5,000 entries."""
    first, second = (set(map(str, table.rows[i][:5_000].tolist())) for i in columns)
    return len(first & second) / len(first | second)


def weights_of(table: Table, ends: list[int], options: Options) -> Array | None:
    """Return the column that is named as weights, or that can be nothing else."""
    named = [i for i in columns_for(table, "weight", options.weight) if i not in ends]
    if len(named) == 1:
        return listing.read_weights(table.rows[named[0]], options, table.separator)
    if options.weight is False or "unweighted" in table.notes:
        return None
    spare = [i for i in columns_for(table, None) if i not in ends]
    if not table.names:
        spare = [i for i in spare if i > max(ends)][:1]
    kinds = {i: kind_of(table.rows[i]) for i in spare}
    spare = [i for i in spare if kinds[i] not in ("words", "dates")]
    doubtful = named or [i for i in spare if kinds[i] == "flags" and len(spare) > 1]
    if len(spare) == 1 and not named:
        column, kind = spare[0], kinds[spare[0]]
        if kind == "Unix" and not table.notes:
            warn_caller(f"column {column} looks like times; weight={column} takes it")
            return None
        weights = listing.read_weights(table.rows[column], options, table.separator)
        steps = np.diff(weights)
        rising = (steps > 0).sum() > 5 + 4 * (steps < 0).sum()
        if table.notes or not (kind == "years" or rising or (weights == 0).any()):
            return weights
        doubtful = spare
    if doubtful:
        readings = [{"weight": x} for x in [*map(table.key, doubtful), False]]
        raise Doubt("a column may hold weights, of which 0 means no tie", *readings)
    return None


def times_of(table: Table, ends: list[int], options: Options) -> pd.Series:
    """Return the times as they are written. A time of day gets its date."""
    others = [i for i in table.rows if i not in ends]
    if table.notes & {"sym", "asym", "bip"}:
        others = others[1:]  # KONECT's third column is always a weight
    kinds = {i: kind_of(table.rows[i]) for i in others}
    dates = [i for i in others if kinds[i] == "dates"]
    found = columns_for(table, "time", options.time)
    if not found and not table.names:
        found = dates or [i for i in others if kinds[i] == "Unix"] or others
    if len(dates) == 2 and set(found) & set(dates):
        day, clock = (table.rows[i] for i in dates)
        if values.CLOCK.fullmatch(clock.iloc[0]):
            return day + " " + clock
    if len(found) != 1:
        raise Doubt("time= must be given", *({"time": table.key(i)} for i in others))
    return table.rows[found[0]]
