"""A turn of a campaign in headless Chromium: the player's box, and the game master's editor."""

import pytest
from support.harness import MASTER, wait_for
from support.pages import DESKTOP, PHONE, port_of
from support.workplace import WebCampaign

TABLE = "# Spring\n\n| " + "province | " * 12 + "\n|" + "---|" * 12 + "\n|" + " 1 |" * 12
BODY_BYTES = 4096


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_BODY_BYTES": BODY_BYTES}


def open_as(screen, game, address, path):
    screen.sign_in(game.service.run("login", address))
    screen.open(f"http://127.0.0.1:{port_of(game.service)}{path}")


def value(screen, selector):
    return screen.find(selector).get_property("value")


def paste(screen, selector, text):
    screen.run("const box = document.querySelector(arguments[0]); box.value += arguments[1];"
               "box.dispatchEvent(new Event('input', {bubbles: true}))", selector, text)


def sign_in_elsewhere(screen, game, address):
    here = screen.driver.current_window_handle
    screen.driver.switch_to.new_window("tab")
    screen.sign_in(game.service.run("login", address))
    screen.driver.close()
    screen.driver.switch_to.window(here)


def look_for_news(screen):
    screen.run("document.dispatchEvent(new Event('changed'))")
    screen.catch_up()


@pytest.fixture
def game(served, name, tmp_path):
    return WebCampaign(served, name, tmp_path)


def test_what_a_player_types_outlives_all_that_happens_meanwhile(game, screen, tmp_path):
    send = "[name=send][value=sheet]"
    open_as(screen, game, game.addresses[1], game.path)
    game.send(1, "by mail")
    look_for_news(screen)
    assert value(screen, "#sheet-text") == "by mail\n"
    screen.find("#sheet-text").send_keys("\n  end; status")
    screen.driver.refresh()
    typed = "by mail\n\n  end; status"
    assert value(screen, "#sheet-text") == typed and screen.is_shown("#sheet-unsent")

    # More than an ordinary form may hold, which must not keep a post from going.
    paste(screen, "#sheet-text", (more := "\n" + "move north\n" * (BODY_BYTES // 10)))
    screen.find("#talk").send_keys("Hello")
    screen.press("[name=send][value=talk]")
    screen.wait_for_text("#log", "Hello")

    game.play({1: b"You found gold.", "all": b"It rained."})
    look_for_news(screen)
    assert "You found gold." in screen.text("#board")
    screen.press(send)
    assert "now turn 2" in screen.text("#answer") and game.texts("sheets") == {}

    (tmp_path / "map.png").write_bytes(b"\0map")
    screen.find("#sheet-files").send_keys(str(tmp_path / "map.png"))
    game.send(1, "rekey")
    for address in None, game.addresses[2]:
        if address:
            sign_in_elsewhere(screen, game, address)
        screen.press(send)
        assert screen.is_shown("#signed-out") and game.texts("sheets") == {}
    sign_in_elsewhere(screen, game, game.addresses[1])
    screen.press(send)
    assert game.texts("sheets") == {1: typed + more} and not screen.is_shown("#sheet-unsent")
    assert "map.png" in screen.text("#sheet-has")
    screen.forget_errors()
    screen.check()
    screen.follow("#to-turns")
    screen.check()


def test_a_master_writes_a_turn_with_every_word_saved(game, screen, tmp_path):
    def await_draft(seat, text):
        wait_for(lambda: game.texts("reports").get(seat) == text, f"the draft {text!r}")
        screen.wait_for_text("#save-state", "Saved")

    game.send(1, "march north")
    game.gm("advance")
    open_as(screen, game, MASTER, game.turn_path)
    screen.check()
    screen.follow("#write")
    screen.click("#is-markdown")
    paste(screen, "#report", TABLE)
    await_draft(1, TABLE)
    (tmp_path / "map.png").write_bytes(b"\0map")
    screen.find("#report-files").send_keys(str(tmp_path / "map.png"))
    screen.wait_for_text("#preview .attached", "map.png")
    assert screen.text("#preview h1") == "Spring"
    screen.check()
    screen.resize(DESKTOP, "dark")
    assert screen.find("#sheet").rect["x"] < DESKTOP / 2 < screen.find("#report").rect["x"]
    screen.check()
    screen.resize(PHONE)

    # The server takes a save, but its answer is lost. That is no conflict.
    screen.run("const real = fetch; window.fetch = async (url, options) => {"
               "const response = await real(url, options); if (!options) return response;"
               "window.fetch = real; throw new TypeError() }")
    paste(screen, "#report", "\n\nOne.")
    wait_for(lambda: screen.is_shown("#offline"), "word of the lost answer")
    paste(screen, "#report", " Two.")
    screen.follow("[name=do][value=next]")
    assert game.texts("reports") == {1: TABLE + "\n\nOne. Two."}

    game.send("gm", "report p2: from my phone")
    screen.find("#report").send_keys("at my desk")
    screen.wait_for_text("#result", "from my phone")
    assert game.texts("reports")[2] == "from my phone\n"
    screen.forget_errors()
    screen.check()
    screen.click("[name=overwrite]")
    await_draft(2, "at my desk")

    screen.driver.delete_all_cookies()
    screen.find("#report").send_keys(", late")
    wait_for(lambda: screen.is_shown("#signed-out"), "word of the ended sign-in")
    sign_in_elsewhere(screen, game, MASTER)
    screen.find("#report").send_keys(".")
    screen.follow(".editor-nav > a")
    assert game.texts("reports")[2] == "at my desk, late."
    screen.follow("#release button")
    screen.follow("#confirm button")
    assert "at my desk, late." in game.latest(2).text

    screen.follow("#other-turns [rel=prev]")
    screen.follow("#reader-2 a")
    screen.find("#report").send_keys(" Sorry.")
    screen.wait_for_text("#preview", "Sorry.")
    assert "Sorry." not in game.texts("reports?turn=1")[2]
    screen.follow("[name=do][value=correct]")
    assert "Sorry." in game.latest(2).text
