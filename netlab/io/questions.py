"""How the reader asks, when the data can be read in more ways than one.

Any step of the reader may raise a `Doubt`, with the readings that it could go on with.
Each reading is then tried to the end, through any further doubts, so that the calls
which the user is shown are known to work.
"""

import csv
import math
import os
import warnings
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeAlias

import pandas as pd

# The arguments of `read_graph` or `read_events`, by name.
Options: TypeAlias = SimpleNamespace
# The options that choose one way to read the data.
Reading: TypeAlias = dict[str, Any]
Reader: TypeAlias = Callable[[Options], Any]
# The most calls that one question shows.
MAX_CALLS = 12


class Doubt(ValueError):
    """The data can be read in more ways than one, or only with another option."""

    def __init__(self, message: str, *readings: Reading) -> None:
        super().__init__(message)
        self.readings = readings


def read_or_ask(function: str, read: Reader, show: Reader, options: Options) -> Any:
    """Return what `read` makes of the data, or raise an error that shows the way on."""
    name, argument = "the table", "table"
    if not isinstance(options.path, pd.DataFrame):
        name, argument = os.path.basename(options.path), repr(os.fspath(options.path))
    try:
        return read(options)
    except (ValueError, OverflowError, csv.Error) as error:
        message = f"cannot read {name}: {error}"
        readings: tuple[Reading, ...] = getattr(error, "readings", ())

    with warnings.catch_warnings(action="ignore"):
        working = _try_each(read, options, readings, MAX_CALLS)
    if not working and len(readings) > 1:  # a fault lies beyond the doubt, so show that
        return read_or_ask(function, read, show, Options(**vars(options) | readings[0]))
    if working:
        message += f". It begins:\n\n{show(working[0][0])}\n\nChoose one of these:"
    for chosen, summary in working:
        keywords = ", ".join(f"{key}={x!r}" for key, x in given(chosen).items())
        message += f"\n\n    # {summary}\n    nl.{function}({argument}, {keywords})"
    raise ValueError(message)


def given(options: Options) -> Reading:
    """Return the keywords that are not at their defaults."""
    keywords = vars(options) | {"path": None, "skip": options.skip or None}
    return {key: value for key, value in keywords.items() if value is not None}


def _try_each(
    read: Reader, options: Options, readings: tuple[Reading, ...], room: int
) -> list[tuple[Options, str]]:
    """Return the options of up to `room` readings that work, each with its result."""
    working: list[tuple[Options, str]] = []
    for count, reading in enumerate(readings, 1):
        left = room - len(working)
        if left == 0:
            break
        chosen = Options(**vars(options) | reading)
        if given(chosen) == given(options):
            continue
        try:
            working.append((chosen, _summary(read(chosen))))
        except (ValueError, OverflowError, csv.Error) as error:
            # The further doubts of one reading must leave room for the other readings.
            share = left if count == len(readings) else math.ceil(left / 2)
            working += _try_each(read, chosen, getattr(error, "readings", ()), share)
    return working


def _summary(result: Any) -> str:
    if isinstance(result, pd.DataFrame):
        return f"times from {result['time'].min()} to {result['time'].max()}"
    edges = [tuple(result.labels[ends].tolist()) for ends in result.edge_index[:3]]
    return f"{result}, beginning {str(edges)[1:-1]:.100}"
