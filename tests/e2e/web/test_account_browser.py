"""Getting in, and a sign-in that ends, on a phone."""

import pytest
from support.api import Client
from support.harness import MASTER, wait_for
from support.pages import port_of, signed_in


@pytest.fixture(scope="module")
def site(served):
    served.stop()
    served.url = served.settings["WEB_PUBLIC_URL"] = f"http://127.0.0.1:{port_of(served)}"
    served.serve()
    return served


def sign_in_by_mail(site, screen, address):
    screen.find("#address").send_keys(address)
    screen.follow("main button")
    screen.sign_in(site.sink.next(address, "sign-in").find(r"(http://\S+/sign-in/\w+)"))


def sign_in_in_new_tab(site, screen, link, address):
    """Returns where that tab ended up."""
    driver, tab = screen.driver, screen.driver.current_window_handle
    old_tabs = set(driver.window_handles)
    screen.click(link)
    driver.switch_to.window(wait_for(lambda: set(driver.window_handles) - old_tabs, "a tab").pop())
    screen.wait_for_text("main", "Mail me a link")
    sign_in_by_mail(site, screen, address)
    reached = driver.current_url
    driver.close()
    driver.switch_to.window(tab)
    return reached


def take_cookie_of(site, screen, address):
    for key, value in signed_in(site, address).cookies.items():
        screen.driver.add_cookie({"name": key, "value": value})


def come_back_to_tab(screen, is_signed_out):
    screen.run("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for(lambda: screen.is_shown("#signed-out") == is_signed_out, "word of the sign-in")


def test_a_newcomer_finds_the_invitation_the_lobby_and_the_calendar(site, screen, name):
    site.new_game(name, start=False, players=2)
    site.run("gm", name, "invite", "guest@example.test")
    site.run("new", "pit", "full", "--gm", MASTER, "entry=open", "--bots=2")
    screen.open(site.url)
    assert screen.is_shown("#how-to-begin")
    screen.check()
    sign_in_by_mail(site, screen, "guest@example.test")
    screen.check()
    screen.follow(f"#invitation-{name} [value=yes]")
    assert screen.driver.current_url == f"{site.url}/games/{name}"

    screen.open(f"{site.url}/lobby?page=2")
    screen.follow("[rel=prev]")
    assert "Full" in screen.text("#open-full") and "Join" not in screen.text("#open-full")
    screen.check()
    screen.open(f"{site.url}/settings")
    screen.follow("#calendar button")
    assert screen.text("#new-calendar").startswith(f"{site.url}/calendar/")
    screen.check()


def test_nothing_typed_is_lost_when_a_sign_in_ends(site, screen, name, tmp_path):
    players = site.new_game(name)
    page = f"{site.url}/games/{name}?as=player"
    (tmp_path / "map.png").write_bytes(b"\0map")

    def posts():
        return Client(site, players[2]).call("GET", f"/games/{name}/posts").json["posts"]

    screen.open(page)
    sign_in_by_mail(site, screen, players[1])
    assert screen.driver.current_url == page
    screen.find("#talk").send_keys("A long speech")
    screen.find("#talk-files").send_keys(str(tmp_path / "map.png"))
    site.sql("DELETE FROM cookie")
    screen.run("document.dispatchEvent(new Event('changed'))")
    wait_for(lambda: screen.is_shown("#signed-out"), "the live update to notice")
    screen.forget_errors()
    screen.check()
    assert screen.run("return document.getElementById('signed-out').getBoundingClientRect().y") == 0

    take_cookie_of(site, screen, players[3])
    screen.press("[name=send][value=talk]")
    assert screen.is_shown("#signed-out") and not posts() and "You are p1" in screen.text("main")
    assert sign_in_in_new_tab(site, screen, "#signed-out a", players[1]) == page
    screen.press("[name=send][value=talk]")
    assert [(post["from"], post["text"], len(post["files"])) for post in posts()] == [
        ("p1", "A long speech", 1)]
    assert not screen.is_shown("#signed-out")

    # A page with no live updates, whose form leaves it.
    screen.open(f"{site.url}/settings")
    screen.find("#label").send_keys("my bot")
    screen.driver.delete_all_cookies()
    come_back_to_tab(screen, is_signed_out=True)
    screen.click("#add-token button")
    wait_for(lambda: screen.run("return document.activeElement.matches('#signed-out a')"), "focus")
    take_cookie_of(site, screen, players[1])
    come_back_to_tab(screen, is_signed_out=False)

    # It ends again, and the form is sent before the page has noticed.
    screen.driver.delete_all_cookies()
    screen.follow("#add-token button")
    assert "has ended" in screen.text("#held h1")
    screen.forget_errors()
    screen.check()
    assert sign_in_in_new_tab(site, screen, "#held a", players[1]) == f"{site.url}/settings"
    screen.follow("#held button")
    assert screen.text("#new-token") and "my bot" in screen.text("#tokens ul")
