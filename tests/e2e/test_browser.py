"""The players' pages in headless Chromium."""

from harness import wait_for
from pages import Demo


def test_a_move_by_clicking_and_a_new_phase_that_keeps_what_was_typed(screen, tmp_path):
    def wait_for_bots():
        wait_for(lambda: "bot" not in demo.browser.get(demo.path).one(id="task").text, "the bots")

    with Demo(tmp_path, "--port", 0) as demo:
        wait_for_bots()
        screen.open(demo.url)
        assert not screen.is_shown("#secrets li")
        screen.find("#secrets summary").click()
        assert screen.is_shown("#secrets li")

        screen.click("#orders fieldset summary")
        accuse = "input[value='go council; accuse']"
        assert not screen.is_shown(f"{accuse} ~ .fields")
        screen.find(f"{accuse} + label").click()
        assert screen.is_shown(f"{accuse} ~ .fields")
        screen.check()
        screen.press("button[value=menus]")
        screen.wait_for_text("h1", "Day 1, crisis phase")
        screen.wait_for_text("#news", "council")

        # The phase ends from elsewhere while the player is writing.
        wait_for_bots()
        screen.click("#box summary")
        screen.find("#typed").send_keys("play crisis")
        screen.find("#talk").send_keys("I was about to say")
        assert not screen.is_shown("#new-phase")
        crisis = demo.browser.get(demo.path)
        demo.browser.play(crisis, "typed", typed="pass")
        screen.wait_for_text("h1", "Day 2, action phase")

        assert screen.is_shown("#new-phase")
        assert screen.run("return document.activeElement.value") == "I was about to say"
        assert screen.find("#typed").get_property("value") == "play crisis"
        assert screen.find("#typed-phase").get_property("value") == crisis.phase
        screen.press("button[value=talk]")
        screen.wait_for_text("#news", "I was about to say")
        screen.check()
