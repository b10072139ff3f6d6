"""Every public callable has a whole entry in the manual."""

import doctest
import inspect
import re
from operator import attrgetter

import pytest
from numpydoc.docscrape import NumpyDocString

import netlab as nl
import netlab.homework
from tests.book.pages import ALL_CHAPTERS, ROOT

# Users get these from a function, or catch them, and never call them.
NOT_CALLED = {"CheckFailed", "Graph", "PowerLawFit", "Roles", "Selection"}
NOT_CALLED |= {"homework.NotYet"}


def public_names():
    """Yield each public name as it is typed after `nl.`, methods included."""
    names = [name for name in nl.__all__ if not inspect.ismodule(getattr(nl, name))]
    for part in "theory", "datasets", "plot", "homework":
        names += [f"{part}.{name}" for name in getattr(nl, part).__all__]
    for name in names:
        thing = attrgetter(name)(nl)
        if callable(thing):
            yield name
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            for method, member in inspect.getmembers(thing, inspect.isroutine):
                if not method.startswith("_") and not inspect.isbuiltin(member):
                    yield f"{name}.{method}"


each_name = pytest.mark.parametrize("name", list(public_names()))


def entry(name):
    thing = attrgetter(name)(nl)
    return thing, NumpyDocString(inspect.getdoc(thing))


@each_name
def test_every_argument_and_the_result_are_described(name):
    thing, doc = entry(name)
    assert doc["Summary"]
    if name in NOT_CALLED:
        return
    signature = inspect.signature(thing)
    listed = [
        x.lstrip("*") for each in doc["Parameters"] for x in each.name.split(", ")
    ]
    assert listed == [each for each in signature.parameters if each != "self"]
    assert all(each.desc for each in doc["Parameters"])
    assert all(each.type or "*" in each.name for each in doc["Parameters"])
    if not inspect.isclass(thing) and signature.return_annotation not in (None, "None"):
        results = doc["Returns"] + doc["Yields"]
        assert results
        assert all(each.desc for each in results)


@each_name
def test_an_entry_leads_to_its_relatives_and_its_chapter(name):
    thing, doc = entry(name)
    relatives = [x for names, _ in doc["See Also"] for x, _ in names]
    assert relatives
    assert name not in relatives
    assert all(attrgetter(relative)(nl) for relative in relatives)
    text = " ".join(inspect.getdoc(thing).lower().split())
    chapters = [int(x) for x in re.findall(r"chapters? (\d+)", text)]
    assert chapters or (name.startswith("homework.") and "teaching page" in text)
    assert all(1 <= chapter <= len(ALL_CHAPTERS) for chapter in chapters)


@each_name
def test_an_example_can_be_pasted_after_importing_netlab(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(attrgetter(name)(nl))
    example = doctest.DocTestParser().get_doctest(text, {"nl": nl}, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, tried = runner.run(example)
    assert tried > 0
    assert failed == 0


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "book/reference/api.md").read_text("utf-8")
    listed = set(re.findall(r".. auto\w+:: netlab\.(\w+)", page))
    assert listed == {*nl.__all__, "plot", "homework"}
