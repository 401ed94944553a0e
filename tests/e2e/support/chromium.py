"""A real browser, for the tests of what needs JavaScript or a screen."""

import atexit
import contextlib
import functools
import os
import shutil
from pathlib import Path

import pytest
from support.harness import PATIENCE, wait_for
from support.pages import PHONE

AXE = Path(__file__).parents[3] / ".axe/node_modules/axe-core/axe.min.js"
CHROMIUM_FLAGS = """--headless=new --disable-background-networking --disable-component-update
--disable-sync --no-first-run --disable-quic --disable-dev-shm-usage --disable-gpu""".split()
# What Chromium would load ahead of time, for a window that nobody sees.
UNUSED_FEATURES = """SpareRendererForSitePerProcess WebUIOmniboxPopup WebUIOmniboxAimPopup
PreloadTopChromeWebUI InitialWebUI OptimizationHints MediaRouter""".split()


@functools.cache
def shared_driver():
    """It skips the test where Chromium cannot be had."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium")
    program, driver_program = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver_program:
        pytest.skip("chromium and chromedriver are not both on PATH")
    if not AXE.exists():
        pytest.skip("axe-core is missing; contrib/helpers/install-axe gets it")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_argument(f"--disable-features={','.join(UNUSED_FEATURES)}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(driver_program)
    try:
        driver = webdriver.Chrome(service=service, options=options)
    except webdriver.remote.errorhandler.SessionNotCreatedException:
        if os.geteuid() == 0:
            raise
        pytest.skip("Chromium did not start; its sandbox cannot in most containers and chroots")
    atexit.register(driver.quit)
    driver.set_script_timeout(PATIENCE)
    return driver


class Screen:
    """A new tab of headless Chromium with no cookies, for a `with` block. One at a time."""

    def __enter__(self):
        self.driver = shared_driver()
        self.blank_tab = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.resize(PHONE)
        return self

    def __exit__(self, *failure):
        try:
            self.driver.switch_to.window(self.blank_tab)
            for tab in set(self.driver.window_handles) - {self.blank_tab}:
                self.driver.execute_cdp_cmd("Target.closeTarget", {"targetId": tab})
            wait_for(lambda: len(self.driver.window_handles) == 1, "the tabs to close")
            self.driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
            self.forget_errors()
        except Exception:
            # Later tests get another browser.
            shared_driver.cache_clear()
            raise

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
