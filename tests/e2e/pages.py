"""A browser with no JavaScript, Chromium, and the demo as a process. All keep to loopback."""

import base64
import contextlib
import http.client
import os
import re
import shutil
import signal
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from harness import PATIENCE, TURNPOST, clean_environment, wait_for

VOID_TAGS = {"meta", "link", "img", "input", "br", "hr"}
PHONE, DESK = 390, 1280
AXE = Path(__file__).parents[2] / ".axe/node_modules/axe-core/axe.min.js"
CHROMIUM_FLAGS = """--headless=new --disable-background-networking --disable-component-update
--disable-sync --no-first-run --disable-quic --disable-dev-shm-usage""".split()


class Element:
    def __init__(self, tag, attributes=()):
        self.tag = tag
        self.attributes = dict(attributes)
        self.children = []

    def __getitem__(self, name):
        return self.attributes.get(name)

    def has(self, name):
        return name in self.attributes

    def all(self, tag=None, **wanted):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and wanted.items() <= child.attributes.items():
                    found.append(child)
                found += child.all(tag, **wanted)
        return found

    def one(self, tag=None, **wanted):
        return next(iter(self.all(tag, **wanted)), None)

    @property
    def text(self):
        return "".join(getattr(child, "text", child) for child in self.children)

    @property
    def glance(self):
        """The text that shows while no closed fold is opened."""
        if self.tag == "details" and not self.has("open"):
            return self.one("summary").text
        return "".join(getattr(child, "glance", child) for child in self.children)

    def fields(self):
        """What a browser would send for this form, untouched."""
        values = {
            field["name"]: field["value"]
            for field in self.all("input")
            if field["type"] != "radio" or field.has("checked")
        }
        for select in self.all("select"):
            options = select.all("option")
            picked = [option for option in options if option.has("selected")] or options
            values[select["name"]] = picked[0]["value"]
        return values | {box["name"]: box.text for box in self.all("textarea")}


class Page(Element):
    def __init__(self, path, response):
        super().__init__("document")
        self.path = path
        self.status = response.status
        self.headers = response.headers
        self.html = response.read().decode()
        assert "⟦" not in self.html, "a message has no wording"
        TreeBuilder(self).feed(self.html)

    @property
    def answer(self):
        return self.one(id="answer").text

    @property
    def phase(self):
        return self.one(id="task")["data-phase"]

    @property
    def sheet(self):
        orders = self.one(id="sheet") and self.one(id="sheet").one("code")
        return orders and orders.text

    def choose(self, opening):
        """The fields that a click on the choice that opens with these words sets."""
        _, menu, number = self.one("input", type="hidden", value=opening)["name"].split(".")
        return {f"menu.{menu}": number}


class TreeBuilder(HTMLParser):
    def __init__(self, root):
        super().__init__()
        self.open = [root]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"</{tag}> closes something else"

    def handle_data(self, text):
        self.open[-1].children.append(text)


class Browser:
    def __init__(self, port):
        self.port = port
        self.cookies = {}

    def request(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, {"Cookie": cookies, **(headers or {})})
            page = Page(path, connection.getresponse())
        finally:
            connection.close()
        for cookie in page.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name] = value
        return page

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, fields, headers=None):
        form = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.request("POST", path, urlencode(fields), form)

    def submit(self, page, changes=None, headers=None, **which):
        form = page.one("main").one("form", **which) or page.one("form", **which)
        return self.post(form["action"] or page.path, form.fields() | (changes or {}), headers)

    def play(self, page, send, changes=None, **boxes):
        """Presses one of the buttons of a game's page."""
        return self.submit(page, {"send": send, **(changes or {}), **boxes}, id="play")

    def click(self, page, name, field="click"):
        """Makes one click of a draft; or with "undo" as the field, takes back "last" or "all"."""
        button = page.one("button", name=field, value=name)
        assert button, (name, page.one(id="orders").text)
        fields = page.one(id="play").fields() | {field: name}
        return self.post(button["formaction"].split("#")[0], fields)

    def sign_in(self, link):
        done = self.submit(self.get(urlsplit(link.strip()).path))
        assert done.status == 303
        return done


class Screen:
    """Headless Chromium, for a `with` block. It skips the test where it cannot be had."""

    def __enter__(self):
        webdriver = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium")
        program, driver = shutil.which("chromium"), shutil.which("chromedriver")
        if not program or not driver:
            pytest.skip("chromium and chromedriver are not both on PATH")
        if not AXE.exists():
            pytest.skip("axe-core is missing; contrib/install-axe gets it")
        options = webdriver.ChromeOptions()
        options.binary_location = program
        for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = webdriver.chrome.service.Service(driver)
        try:
            self.driver = webdriver.Chrome(service=service, options=options)
        except webdriver.remote.errorhandler.SessionNotCreatedException:
            if os.geteuid() == 0:
                raise
            pytest.skip("Chromium did not start; its sandbox cannot in most containers and chroots")
        self.driver.set_script_timeout(PATIENCE)
        self.resize(PHONE)
        return self

    def __exit__(self, *failure):
        self.driver.quit()

    def resize(self, width, scheme="light", height=800):
        self.width = width
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, url):
        self.driver.get(url.strip())

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def is_shown(self, selector):
        return self.run("return document.querySelector(arguments[0]).checkVisibility()", selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: text in self.text(selector), f"'{text}' in {selector}")

    def scroll_to(self, selector):
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)

    def click(self, selector):
        from selenium.common import ElementClickInterceptedException, StaleElementReferenceException

        def try_to_click():
            self.scroll_to(selector)
            # A live part can be replaced, or move others, between finding it and clicking it.
            with contextlib.suppress(ElementClickInterceptedException,
                                     StaleElementReferenceException):
                self.find(selector).click()
                return True

        wait_for(try_to_click, f"a click on {selector}")

    def follow(self, selector):
        """Clicks a link or button that leads to another page, and waits for that page."""
        from selenium.common import WebDriverException

        def is_loaded():
            # A script fails if its page goes away under it.
            with contextlib.suppress(WebDriverException):
                return self.run("return !window.isOld && document.readyState == 'complete'")

        self.run("window.isOld = true")
        self.click(selector)
        wait_for(is_loaded, "the next page")

    def catch_up(self):
        """Waits until the page has shown all that has happened, so that nothing moves later."""
        script = (
            "const {stamp, stampUrl} = document.querySelector('[data-stamp]').dataset;"
            "return fetch(stampUrl).then((answer) => answer.text()).then((now) => now == stamp)"
        )
        wait_for(lambda: self.run(script), "the page to be up to date")

    def press(self, selector):
        """Clicks something on a game's page that sends its form, and waits for the answer."""
        self.click(selector)
        wait_for(lambda: not self.run("return document.querySelector('[aria-busy]')"), "an answer")

    def offered(self):
        """The names of the clicks that the draft offers now."""
        return self.run("return Array.from(document.getElementsByName('click'), (b) => b.value)")

    def compose(self, *names):
        """Makes these clicks, each on the picture's spot if it has one and else on its button."""
        for name in names:
            assert name in self.offered(), (name, self.text("#prompt"), self.offered())
            spot = f"#board .offered[data-spot='{name}']"
            has_spot = self.run("return document.querySelector(arguments[0]) != null", spot)
            self.press(spot if has_spot else f"[name=click][value='{name}']")

    def send_draft(self):
        """Sends the orders that were clicked together, and returns them."""
        orders = self.text("#drafted")
        self.press("[name=send][value=draft]")
        assert not self.text("#answer:not(.accepted)"), self.text("#answer")
        return orders

    def sign_in(self, link):
        self.open(link)
        self.follow("main button")

    def check(self):
        """Fails on a serious finding of axe-core, a console error or a page wider than the screen.

        Chromium logs an error for a page with a status of 400 or more; `forget_errors` drops it.
        """
        if not self.run("return 'axe' in window"):
            self.run(AXE.read_text())
        findings = self.driver.execute_async_script(
            "axe.run({resultTypes: ['violations'], preload: false, iframes: false})"
            ".then((result) => arguments[0](result.violations))"
        )
        serious = [
            (finding["id"], node["html"], node["failureSummary"])
            for finding in findings if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"]
        ]
        assert serious == [], serious
        errors = self.forget_errors()
        assert errors == [], errors
        assert self.run("return document.documentElement.scrollWidth") <= self.width, "too wide"

    def forget_errors(self):
        return [line["message"] for line in self.driver.get_log("browser")]

    def photograph(self, path):
        """Saves the whole page as a PNG."""
        height = self.run("return document.documentElement.scrollHeight")
        clip = {"x": 0, "y": 0, "width": self.width, "height": height, "scale": 1}
        shot = self.driver.execute_cdp_cmd(
            "Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True}
        )
        Path(path).write_bytes(base64.b64decode(shot["data"]))


def port_of(service):
    return int(re.search(r"^port = (\d+)", (service.folder / "turnpost.conf").read_text(), re.M)[1])


def signed_in(service, address):
    browser = Browser(port_of(service))
    browser.sign_in(service.run("login", address))
    return browser


class Demo:
    """`turnpost demo`, for a `with` block. Its temporary folder is made under `scratch`."""

    def __init__(self, scratch, *words, stop_by=signal.SIGINT, **environment):
        self.stop_by = stop_by
        self.process = subprocess.Popen(
            [TURNPOST, "demo", *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            text=True, env={**clean_environment(), "TMPDIR": str(scratch), **environment},
        )

    def __enter__(self):
        self.output = self.process.stdout.readline() + self.process.stdout.readline()
        assert self.output, self.process.communicate()[1]
        self.url = self.output.split()[-1]
        self.path = urlsplit(self.url).path
        self.browser = Browser(urlsplit(self.url).port)
        return self

    def __exit__(self, *failure):
        self.process.send_signal(self.stop_by)
        self.output += "".join(self.process.communicate(timeout=PATIENCE))
        assert self.process.returncode == 0, self.output
