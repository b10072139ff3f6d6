"""Following references and searching, from disk and over HTTP, in both browsers."""

import re
from urllib.parse import urlencode

import pytest
from marionette_driver import By, Wait
from playwright.sync_api import expect

from tests.book.browsers import SETTLED
from tests.book.pages import SITE, require_page

CHAPTER = "book/chapters/05-connectivity-distance"
GIANT = "book/chapters/04-giant-component"
LINK = 'article p a[href$="#equation-4-6"]'
TYPESET = "#netlab-preview mjx-container"
# A query, and the page and anchor of its first result.
SEARCHES = [
    ("Erdos", "book/chapters/02-erdos-renyi", "the-erdosrenyi-models"),
    ("Erdos-Renyi", "book/chapters/02-erdos-renyi", "the-erdosrenyi-models"),
    (
        "Barabasi",
        "book/chapters/09-preferential-attachment",
        "the-barabasialbert-model",
    ),
    ("nl.watts_strogatz", "book/reference/api", "netlab.watts_strogatz"),
    ("Theorem 4.1", GIANT, "theorem-4-1"),
    ("(4.3)", GIANT, "equation-4-3"),
    ("Exercise 4.2", GIANT, "exercise-4-2"),
    ("branching process", "book/reference/glossary", "term-branching-process"),
]
# Whether the target is on the screen, and has an outline or marked words.
HAS_LANDED = """(() => {
    let target = document.getElementById(location.hash.slice(1));
    if (target?.matches("span.target")) target = target.nextElementSibling;
    if (!target?.checkVisibility()) return false;
    const top = target.getBoundingClientRect().top;
    const isMarked = getComputedStyle(target).outlineStyle === "solid"
        || target.querySelector(".highlighted") !== null;
    return isMarked && top >= 0 && top < innerHeight - 20;
})()"""
RAW_TEX = re.compile(r"\\[a-z(\[]|\$")


@pytest.fixture(params=["disk", "http"])
def site(request, address):
    require_page(GIANT)
    return address if request.param == "http" else f"{SITE.as_uri()}/"


@pytest.fixture
def page(phone):
    errors = []

    def note(error):
        errors.append(error)

    phone.on("pageerror", note)
    yield phone
    phone.remove_listener("pageerror", note)
    assert errors == []


def search(page, site, query):
    page.goto(f"{site}search.html?{urlencode({'q': query})}")
    page.locator(".search-summary", has_text="found.").wait_for()
    assert not RAW_TEX.search(page.locator("#search-results").inner_text())
    return page.locator("ul.search li").first


def test_an_equation_is_shown_on_hover_focus_and_tap_and_can_be_followed(page, site):
    require_page(CHAPTER)
    page.goto(f"{site}{CHAPTER}.html")
    page.evaluate("MathJax.startup.promise")
    link, box = page.locator(LINK).first, page.locator("#netlab-preview")

    def tab_to_it():
        link.focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")

    for reach in link.hover, tab_to_it, link.tap:
        page.keyboard.press("Escape")
        expect(box).to_be_hidden()
        reach()
        expect(page.locator(TYPESET)).to_contain_text("outside")
        expect(box).to_be_in_viewport(ratio=1)
        page.mouse.move(0, 0)
    box.get_by_role("link").tap()
    page.wait_for_url(f"**/{GIANT}.html#equation-4-6")
    page.wait_for_function(HAS_LANDED)


@pytest.mark.parametrize(("query", "name", "anchor"), SEARCHES)
def test_a_search_puts_what_is_named_first(query, name, anchor, page, site):
    require_page(name)
    link = search(page, site, query).locator("a").get_attribute("href")
    assert re.sub(r"\?[^#]*", "", link) == f"{name}.html#{anchor}"


def test_a_search_lands_on_words_that_are_folded_away(page, site):
    first = search(page, site, "unvaccinated nodes form a random graph")
    expect(first.locator("mjx-container").first).to_be_visible()
    first.locator("a").click()
    page.wait_for_url(f"**/{GIANT}.html*")
    page.wait_for_function(HAS_LANDED)
    expect(page.locator(":target .highlighted").first).to_have_text("unvaccinated")


def test_a_query_is_only_ever_text(page, site):
    search(page, site, "<img src=x> (constructor) \\ [")
    assert page.locator("#search-results img").count() == 0


def test_the_magnifying_glass_does_not_cover_the_query(page, site):
    search(page, site, "Erdos")
    form = page.locator("form.bd-search:visible")
    glass = form.locator(".fa-magnifying-glass").bounding_box()
    field = form.locator("input").bounding_box()
    assert glass["x"] + glass["width"] <= field["x"]


def test_firefox_searches_lands_and_follows_a_reference(firefox, site):
    def when_there(selector):
        wait = Wait(firefox, timeout=60)
        return wait.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))[0]

    def lands_on(anchor):
        script = f"return location.hash === '#{anchor}' && {HAS_LANDED}"
        Wait(firefox, timeout=60).until(lambda _: firefox.execute_script(script))

    firefox.navigate(f"{site}search.html?q=Exercise+4.1")
    when_there("ul.search mjx-container")
    assert not RAW_TEX.search(when_there("#search-results").text)
    when_there("ul.search a").click()
    lands_on("exercise-4-1")
    # Until it is typeset, the page may move from under the pointer.
    firefox.execute_script(f"return {SETTLED}", sandbox=None)
    link = when_there('#exercise-4-1 + p a[href="#equation-4-2"]')
    # The driver remembers where an earlier test left its pointer, even on another page,
    # and makes no move to that same place. Releasing makes it forget.
    firefox.actions.release()
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=link).perform()
    assert when_there(TYPESET).is_displayed()
    link.click()
    lands_on("equation-4-2")
