"""The dashboard in headless Chromium."""

import pytest
from support.clocked_game import await_rest
from support.harness import MASTER, free_port
from support.pages import DESKTOP, PHONE


@pytest.fixture(scope="module")
def settings():
    port = free_port()
    return {"WEB_PORT": port, "WEB_PUBLIC_URL": f"http://127.0.0.1:{port}"}


@pytest.mark.parametrize("width, scheme", [(PHONE, "dark"), (DESKTOP, "light")])
def test_from_signing_in_to_a_second_phase(served, settings, screen, name, width, scheme):
    def confirm():
        """The bots' orders would move the page about under the next click, so it waits for them."""
        screen.follow("#confirm button")
        await_rest(served)
        screen.open(screen.driver.current_url)

    served.new_game(f"{name}-earlier", start=False)
    screen.resize(width, scheme)
    screen.open(settings["WEB_PUBLIC_URL"])
    screen.find("[name=address]").send_keys(MASTER)
    screen.follow("main button")
    screen.sign_in(served.sink.next(MASTER, "ign").find(r"(http\S+/sign-in/\w+)"))

    screen.follow("a[href='/dashboard']")
    screen.check()
    screen.follow("main a[href='/new']")
    screen.follow("a[href='/new?game=lastjump']")
    guest, heir = f"guest.{name}@example.test", f"heir.{name}@example.test"
    for field, text in ("name", name), ("addresses", guest), ("bots", "3"):
        screen.find(f"#{field}").send_keys(text)
    screen.check()
    screen.follow("#new-game > button")

    # The page notices the newcomer by itself, and leaves what is being typed.
    screen.find("#typed").send_keys("announce Welcome")
    served.ingest(served.sink.next(guest).reply("yes"))
    screen.wait_for_text("#seats", guest)
    assert screen.find("#typed").get_property("value") == "announce Welcome"
    screen.follow("#start button")
    screen.check()
    confirm()

    deadline = screen.text("#clock")
    screen.find("#extend-duration").send_keys("2d")
    screen.follow("#extend button")
    assert "Deadline" in deadline and screen.text("#clock") != deadline
    screen.run("for (const fold of document.querySelectorAll('details')) fold.open = true")
    screen.check()

    screen.find("#replace-seat option[value='1']").click()
    screen.find("#replace-address").send_keys(heir)
    screen.follow("#replace button")
    confirm()
    assert heir in screen.text("#guests") and heir not in screen.text("#seat-1")
    served.ingest(served.sink.next(heir).reply("yes"))
    screen.open(screen.driver.current_url)
    assert heir in screen.text("#seat-1") and served.sink.next(heir, "Day 1")

    screen.follow("#advance button")
    confirm()
    assert screen.text("h1") == "Day 1, crisis phase"
    for tab in "view", "timeline", "inbox", "outbox":
        screen.follow(f".dashboard-tabs a[href$='/{tab}']")
        screen.check()
