"""The built site, served on loopback, in headless Chromium and Firefox."""

import functools
import http.server
import os
import shutil
import socket
import threading

import pytest
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

from tests.book.browsers import SETTLED
from tests.book.freshness import site_is_fresh
from tests.book.pages import SITE, require_page

OFFLINE = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"width": 390, "height": 844}
# An empty page has nothing to lay out again, and no place in it to come back to.
FORGET = """() => {
    document.documentElement.style.display = "none";
    if (location.host || location.protocol == "file:") {
        localStorage.clear();
        sessionStorage.clear();
    }
}"""


@pytest.fixture(scope="module")
def browser():
    found = filter(
        None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    )
    executable = os.environ.get("CHROMIUM") or next(found, None)
    if not executable:
        pytest.skip("no Chromium on PATH or in $CHROMIUM, so the site was not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE)


@pytest.fixture(scope="module")
def tab(browser):
    """Let a module's tests share a tab, as a new one compiles every script again."""
    return browser.new_page(viewport=PHONE, has_touch=True)


@pytest.fixture
def phone(tab):
    """Return a phone's screen, with a pointer and a keyboard as well."""
    yield tab
    tab.evaluate(FORGET)
    tab.mouse.move(0, 0)
    tab.emulate_media(media="null")
    tab.set_viewport_size(PHONE)


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """Drive Firefox with Mozilla's Marionette, as Playwright needs a patched build.

    What it downloads goes to the folder `firefox.downloads`.
    """
    found = filter(None, map(shutil.which, ["firefox-esr", "firefox"]))
    executable = os.environ.get("FIREFOX") or next(found, None)
    if not executable:
        pytest.skip("no Firefox on PATH or in $FIREFOX, so the site was not tested")
    folder, downloads = map(tmp_path_factory.mktemp, ["firefox", "downloads"])
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    preferences = {
        # Marionette turns off updates and telemetry. This stops whatever is left.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        # Smooth scrolling, spare processes and an emulated GPU only cost time.
        "general.smoothScroll": False,
        "ui.prefersReducedMotion": 1,
        "dom.ipc.processPrelaunch.enabled": False,
        "gfx.webrender.software": True,
    }
    driver = Marionette(
        bin=executable,
        app="fxdesktop",
        port=port,
        headless=True,
        prefs=preferences,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    try:
        driver.start_session()
        driver.timeout.script = 120
        driver.downloads = downloads
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(scope="module")
def address():
    """Serve the site, which must be newer than its sources."""
    if not site_is_fresh():
        pytest.fail("the site is missing or stale: run `make book`")

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            if self.path == "/favicon.ico":  # which a browser asks for unbidden
                self.send_response(204)
                self.end_headers()
            else:
                super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

    handler = functools.partial(Quiet, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(phone, address):
    """Open a page at a phone's width. Return it, and the list of what goes wrong."""
    faults = []

    def keep_to_the_site(request):
        if not request.url.startswith((address, "data:", "blob:")):
            faults.append(f"request to {request.url}")

    def open_page(name):
        require_page(name)
        phone.goto(f"{address}{name}.html")
        phone.evaluate(f"() => {SETTLED}")
        return phone, faults

    listeners = {
        "request": keep_to_the_site,
        "pageerror": lambda error: faults.append(f"script error: {error}"),
        "console": lambda line: line.type == "error" and faults.append(line.text),
        "response": lambda reply: reply.status >= 400 and faults.append(reply.url),
    }
    for event, listener in listeners.items():
        phone.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
