"""The players' pages in headless Chromium."""

import pytest
from support.harness import wait_for
from support.pages import DESKTOP, PHONE, Demo, port_of, signed_in

NEWCOMER = "ann@example.test"


@pytest.fixture(scope="module")
def settings():
    return {"GAMES_CREATORS": f"masters, {NEWCOMER}"}


@pytest.fixture(scope="module")
def site(served):
    served.stop()
    served.url = served.settings["WEB_PUBLIC_URL"] = f"http://127.0.0.1:{port_of(served)}"
    served.serve()
    return served


def first_move(names):
    return next((name for name in names if "draw" not in name), None)


def test_from_a_mailed_link_to_a_game_played_on_the_board_and_replayed(screen, site, name):
    def clicks():
        return screen.find("#clicks").get_property("value").split()

    def board_top():
        return screen.run("return document.querySelector('#board').getBoundingClientRect().top")

    def check_in_both_schemes(width):
        for scheme in "dark", "light":
            screen.resize(width, scheme)
            screen.check()

    rival = signed_in(site, site.new_game(name, "entry=open", players=1, game="vorcept",
                                          start=False)[1])
    screen.open(site.url)
    screen.find("#address").send_keys(NEWCOMER)
    screen.check()
    screen.follow("main button")
    screen.sign_in(site.sink.next(NEWCOMER, "sign-in link").find(r"(http://\S+/sign-in/\w+)"))
    screen.follow("main a[href='/lobby']")
    check_in_both_schemes(PHONE)
    screen.find(f"#nick-{name}").send_keys("ann")
    screen.follow(f"#open-{name} [value=join]")
    screen.wait_for_text("#task", "p1, ann")
    site.run("gm", name, "start")

    def rival_moves():
        page = rival.get(f"/games/{name}")
        while move := first_move(button["value"] for button in page.all("button", name="click")):
            page = rival.click(page, move)
        assert rival.play(page, "draft").status == 200

    def notice_news():
        screen.run("document.dispatchEvent(new Event('visibilitychange'))")

    notice_news()
    screen.catch_up()
    screen.run("window.isSamePage = true")
    screen.find("#talk").send_keys("well played")
    for width in PHONE, DESKTOP:
        screen.resize(width)
        rival_moves()
        notice_news()
        screen.wait_for_text("#state", "Your turn")
        screen.click("#new-phase .dismiss")

        spot = "#board .offered"
        screen.scroll_to(spot)
        top = board_top()
        screen.press(spot)
        assert len(clicks()) == 1 and board_top() == top

        # News that comes in the middle of a turn leaves the clicks alone.
        rival.play(rival.get(f"/games/{name}"), "talk", talk=f"hurry up, {width}")
        notice_news()
        screen.wait_for_text("#posts", f"hurry up, {width}")
        assert len(clicks()) == 1
        screen.press("[name=undo][value=last]")
        assert clicks() == []

        screen.find(".spots [name=click]").send_keys("\n")
        wait_for(lambda: screen.run("return document.activeElement.id") == "prompt", "the focus")
        while move := first_move(screen.offered()):
            screen.compose(move)
        check_in_both_schemes(width)
        screen.send_draft()
        assert "To move: p1" in screen.text("#state")
    assert screen.run("return window.isSamePage")
    assert screen.driver.current_url == f"{site.url}/games/{name}"
    assert screen.find("#talk").get_property("value") == "well played"

    board = screen.text("#board")
    screen.follow("#task a[href*='/past']")
    opening = screen.text("#board")
    screen.follow("[rel=next]")
    assert "Step 2 of 5" in screen.text("#steps") and screen.text("#board") != opening
    screen.follow("#last")
    assert screen.text("#board") == board
    check_in_both_schemes(PHONE)
    for path in "/", "/settings", "/rules/lastjump":
        screen.open(site.url + path)
        screen.check()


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
        screen.wait_for_text("#news", "opened a vote to send")

        # The phase ends from elsewhere while the player is writing.
        wait_for_bots()
        screen.catch_up()
        screen.click("#new-phase .dismiss")
        screen.click("#box summary")
        screen.find("#typed").send_keys("play crisis")
        screen.find("#talk").send_keys("I was about to say")
        assert not screen.is_shown("#new-phase")
        crisis = demo.browser.get(demo.path)
        demo.browser.play(crisis, "typed", typed="pass")
        screen.wait_for_text("h1", "Day 2, action phase")
        wait_for_bots()
        screen.catch_up()

        assert screen.is_shown("#new-phase")
        assert screen.run("return document.activeElement.value") == "I was about to say"
        assert screen.find("#typed").get_property("value") == "play crisis"
        assert screen.find("#typed-phase").get_property("value") == crisis.phase
        screen.press("button[value=talk]")
        screen.wait_for_text("#posts", "I was about to say")
        screen.check()
