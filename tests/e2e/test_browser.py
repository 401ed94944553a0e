"""The demo in headless Chromium, at the width of a phone."""

import os
import shutil

import pytest
from harness import wait_for
from pages import Demo

webdriver = pytest.importorskip("selenium.webdriver", reason="python3-selenium is not installed")

WIDTH = 360
FLAGS = """--headless=new --disable-background-networking --disable-component-update --disable-sync
--no-first-run --disable-quic --disable-dev-shm-usage""".split()


@pytest.fixture
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.skip("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": WIDTH, "height": 740, "touch": False}}
    )
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(driver)
    try:
        browser = webdriver.Chrome(service=service, options=options)
    except webdriver.remote.errorhandler.SessionNotCreatedException:
        if os.geteuid() == 0:
            raise
        pytest.skip("Chromium did not start; its sandbox cannot in most containers and chroots")
    yield browser
    browser.quit()


def test_a_move_by_clicking_and_a_new_phase_that_keeps_what_was_typed(chromium, tmp_path):
    def find(selector):
        return chromium.find_element("css selector", selector)

    def is_shown(selector):
        return chromium.execute_script("return arguments[0].checkVisibility()", find(selector))

    def wait_for_bots():
        wait_for(lambda: "bot" not in demo.browser.get(demo.path).one(id="task").text, "the bots")

    def wait_for_text(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        wait_for(lambda: text in chromium.execute_script(script, selector), f"'{text}'")

    with Demo(tmp_path, "--port", 0) as demo:
        wait_for_bots()
        chromium.get(demo.url)
        assert not is_shown("#secrets li")
        find("#secrets summary").click()
        assert is_shown("#secrets li")

        find("#orders summary").click()
        accuse = "input[value='go council; accuse']"
        assert not is_shown(f"{accuse} ~ .fields")
        find(f"{accuse} + label").click()
        assert is_shown(f"{accuse} ~ .fields")
        assert chromium.execute_script("return document.documentElement.scrollWidth") == WIDTH
        find("button[value=menus]").click()
        wait_for_text("h1", "Day 1, crisis phase")
        wait_for_text("#news", "council")

        # The phase ends from elsewhere while the player is writing.
        wait_for_bots()
        find("#typed").send_keys("play crisis")
        find("#talk").send_keys("I was about to say")
        assert not is_shown("#new-phase")
        crisis = demo.browser.get(demo.path)
        demo.browser.play(crisis, "typed", typed="pass")
        wait_for_text("h1", "Day 2, action phase")

        assert is_shown("#new-phase")
        assert chromium.switch_to.active_element.get_property("value") == "I was about to say"
        assert find("#typed").get_property("value") == "play crisis"
        assert find("#typed-phase").get_property("value") == crisis.phase
        find("button[value=talk]").click()
        wait_for_text("#news", "I was about to say")
        assert chromium.get_log("browser") == []
