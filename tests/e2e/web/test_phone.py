"""Every game, played by tapping on a phone's screen."""

import re
import struct
import time

import pytest
from support.pages import signed_in
from support.phone import Phone

SEND_MENUS = "[name=send][value=menus]"
# The server takes the next form, but its answer never arrives.
LOSE_NEXT_ANSWER = """
const real = fetch;
window.fetch = async (url, options) => {
    const response = await real(url, options);
    if (!options?.body?.has("send")) return response;
    window.fetch = real;
    throw new TypeError("no network");
}
"""


@pytest.fixture(scope="module")
def screen():
    with Phone() as phone:
        yield phone


def assert_readable(screen):
    cell, label = screen.smallest_cell_and_label()
    assert cell >= 40 and 11 <= label < 999
    assert screen.run("return document.documentElement.scrollWidth") <= screen.width


def spot(name):
    return f"[data-spot='{name}']"


def board_letters(screen):
    return screen.run("return Array.from(document.querySelectorAll('#board text'))"
                      ".filter((text) => text.getBoundingClientRect().width)"
                      ".map((text) => text.textContent)")


def type_in(browser, name, text):
    page = browser.play(browser.get(f"/games/{name}"), "typed", typed=text)
    assert page.status == 200, page.answer


def seats_with(served, name, key, value):
    return [int(fact.split()[1]) for fact, each in served.facts(name).items()
            if re.fullmatch(rf"{key} \d+", fact) and each == value]


def wide_conflict(served, name):
    """Ten networks in a row of twenty cells, with the first at its right end."""
    players = served.new_game(name, "first=1", "powerups=off", players=10, game="collective")
    facts = []
    for seat in players:
        facts += [f"reserve {seat} mothership = 0", f"unit {22 - 2 * seat},0 1 = {seat} sprinter",
                  f"unit {21 - 2 * seat},0 1 = {seat} mothership"]
    served.run("gm", name, "\n".join(f"set {fact}" for fact in facts))
    return players


def test_a_wide_board_opens_on_the_action_and_pans_and_zooms(screen, served, name):
    players = wide_conflict(served, name)
    screen.visit(served, players[1], f"/games/{name}")
    screen.scroll_to("#viewport")
    assert_readable(screen)
    assert screen.is_in_view(spot("20,0")) and not screen.is_in_view(spot("1,0"))

    x, y = screen.centre("#viewport")
    before = screen.place(spot("19,0"))
    screen.slide(((x - 60, y), (x + 60, y)))
    assert screen.place(spot("19,0"))["x"] > before["x"] + 60
    screen.slide(((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert screen.place(spot("19,0"))["width"] > 1.4 * before["width"]

    # A cell that is too small to hit is enlarged, and not chosen.
    screen.tap("[data-zoom=whole]")
    assert screen.is_in_view(spot("1,0"))
    screen.tap_at(*screen.centre(spot("20,0")))
    assert_readable(screen)
    assert not screen.find("#clicks").get_property("value")

    # The view holds through taps, through a map that grows, and through Send.
    screen.tap("[data-zoom=in]")
    screen.compose("20,0")
    screen.scroll_to(spot("20,1"))
    held = screen.centre(spot("19,0"))
    screen.compose("20,1")
    assert screen.centre(spot("19,0")) == pytest.approx(held, abs=2)
    screen.run("document.getElementById('viewport').scrollIntoView()")
    held = screen.centre(spot("19,0"))
    assert screen.send_draft() == "move 20,0 20,1"
    assert screen.centre(spot("19,0")) == pytest.approx(held, abs=2)
    assert screen.is_in_view("#viewport") and screen.is_in_view("#answer")
    assert "move 20,0 20,1" in screen.glance()
    screen.check()

    screen.visit(served, players[3], f"/games/{name}")
    screen.scroll_to("#viewport")
    assert screen.is_in_view(spot("20,1")), "one who waits is shown the latest move"


def test_a_wide_board_is_mailed_in_parts(served, name):
    players = wide_conflict(served, name)
    served.drain()
    mail = served.sink.to(players[1])[-1]
    widths = [struct.unpack(">I", part.get_content()[16:20])[0] for part in mail.message.walk()
              if part.get_content_maintype() == "image"]
    assert widths == [640] * 4 and "Part 3 of 3" in mail.html


def test_ships_keep_their_secret_until_asked(screen, served, name):
    players = served.new_game(name, "first=1", players=2, game="collective")
    screen.visit(served, players[1], f"/games/{name}")
    assert "Mothership" not in screen.glance()
    screen.compose("ship", "mothership", "0,0")
    screen.send_draft()
    assert "place mothership 0,0" in screen.text("#answer")
    for _ in range(2):
        assert "mothership" not in screen.glance().lower() and "M" not in board_letters(screen)
        screen.reload()
    screen.tap("#show-secrets")
    assert "Your Mothership is on 0,0" in screen.glance()
    assert board_letters(screen).count("M") == 2, "on the board and in its key"


@pytest.mark.parametrize("game, size", [("vorcept", 7), ("pit", 5)])
def test_a_duel_keeps_its_board_and_its_answer_and_ends_with_the_winner(
        screen, served, name, game, size):
    players = served.new_game(name, f"size={size}", players=2, game=game)
    rival = signed_in(served, players[2])
    screen.visit(served, players[1], f"/games/{name}")
    assert_readable(screen)
    screen.compose(screen.offered()[0])
    screen.scroll_to("[value=draft]")
    orders = screen.send_draft()
    assert screen.is_in_view("#viewport") and screen.is_in_view("#answer")

    top = screen.place("#viewport")["top"]
    rival.play(rival.get(f"/games/{name}"), "resign")
    served.ingest(served.sink.next(players[2], "confirm").reply("yes"))
    screen.notice_news()
    assert orders in screen.glance()
    assert screen.place("#viewport")["top"] == pytest.approx(top, abs=1)
    notice = screen.text("#new-phase")
    assert "The game is over" in notice and "You win" in notice and "new phase" not in notice
    assert screen.is_in_view("#new-phase") and screen.covered_controls() == []
    for notice in "#new-phase", "#answer":
        screen.tap(f"{notice} .dismiss")
        assert not screen.is_shown(notice)


def test_neutronium_shows_the_plan_that_stands_and_the_last_rounds_battles(screen, served, name):
    def marks(where="#viewport"):
        return [screen.run(f"return document.querySelectorAll('{where} {mark}').length")
                for mark in ("polyline.stroke-text", "polygon.stroke-danger")]

    players = served.new_game(name, "races=terano,mito", players=2, game="neutronium")
    served.run("gm", name, "set segment 1a = 2 2")
    screen.visit(served, players[1], f"/games/{name}")
    assert_readable(screen)
    assert marks() == [0, 0]
    screen.compose("1c", "1a", "armies-3")
    screen.send_draft()
    assert marks() == [1, 0] and "move 3 1c 1a" in screen.text("#answer")
    screen.reload()
    assert marks() == [1, 0]

    served.run("gm", name, "advance")
    screen.notice_news()
    assert marks() == [0, 1] and screen.offered()
    screen.open(screen.driver.current_url + "/past?step=1")
    assert "1a" in screen.text("#news") and marks() == [0, 1]
    assert marks("#opening .viewport") == [0, 0]


def test_menus_show_what_stands_and_a_double_tap_counts_once(screen, served, name):
    players = served.new_game(name)
    browser = screen.visit(served, players[1], f"/games/{name}")
    assert_readable(screen)
    screen.choose("go council; accuse", "3", "blue", "blue")
    screen.tap(SEND_MENUS)
    refusal = screen.text("#answer")
    assert "Your move and action" in refusal and "two different colours" in refusal
    assert not re.search("form|written|SEAT|legal order", refusal)
    assert screen.is_in_view("#answer") and screen.covered_controls() == []

    screen.choose("go council; accuse", "3", "blue", "green")
    screen.tap(SEND_MENUS)
    assert "accuse p3 blue green" in screen.glance() and screen.is_in_view("#answer")
    screen.reload()
    assert "accuse" not in screen.glance()
    screen.tap("#sheet > summary")
    assert screen.chosen() == ["go council; accuse 3 blue green"]

    # Orders from elsewhere replace what the untouched menus show.
    type_in(browser, name, "go war; train")
    screen.notice_news()
    assert screen.chosen() == ["go war; train"]

    screen.scroll_to(SEND_MENUS)
    button = screen.centre(SEND_MENUS)
    screen.run("document.addEventListener('click', () => window.taps = (window.taps ?? 0) + 1)")
    now = time.time()
    for delay in 0, 0.3:
        screen.tap_at(*button, timestamp=now + delay)
    assert "go war; train" in screen.text("#answer") and screen.run("return window.taps") == 1

    # A slower second tap comes when the phase has ended, and the page does not know it yet.
    screen.run("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    served.run("gm", name, "advance")
    screen.tap(SEND_MENUS)
    assert "counted once" in screen.text("#answer.accepted") and "crisis" in screen.text("h1")
    screen.run("delete document.hidden")

    screen.choose("play crisis")
    screen.run("document.querySelectorAll('.menu select').forEach((list) => list.value = '')")
    screen.tap(SEND_MENUS)
    assert "at least one card" in screen.text("#answer") and "3y" not in screen.text("#answer")

    screen.choose("pass")
    screen.tap(SEND_MENUS)
    served.run("gm", name, "set destroyed info = yes")
    served.run("gm", name, "advance")
    screen.notice_news()
    assert "Day 1, crisis phase: pass" in screen.glance()
    assert "score is unknown, because the info room" in screen.text("#news")
    screen.tap("#evidence > summary")
    assert_readable(screen)
    screen.forget_errors()
    screen.check()


def test_a_post_that_is_sent_again_after_a_reload_is_posted_once(screen, served, name):
    players = served.new_game(name)
    screen.visit(served, players[1], f"/games/{name}")
    screen.find("#talk").send_keys("see you at the bridge")
    screen.run(LOSE_NEXT_ANSWER)
    screen.tap("[value=talk]")
    assert screen.is_in_view("#offline") and screen.covered_controls() == []
    # The post did arrive, and would move the notice from under the finger when it shows.
    screen.notice_news()
    screen.tap("#offline .dismiss")
    assert not screen.is_shown("#offline")

    screen.reload()
    screen.tap("[value=talk]")
    assert screen.text("#posts").count("see you") == 1
    screen.find("#talk").send_keys("see you at the bridge")
    screen.tap("[value=talk]")
    assert screen.text("#posts").count("see you") == 2, "to say it again is another post"


def test_mafia_shows_an_open_vote_hides_the_night_and_offers_the_dead_nothing(screen, served, name):
    players = served.new_game(name, "setup=c9", players=7, game="mafia")
    path = f"/games/{name}"
    goon = seats_with(served, name, "team", "Mafia")[0]
    victim, villager = seats_with(served, name, "team", "Town")[-2:]
    screen.visit(served, players[goon], path)
    assert_readable(screen)
    screen.choose("vote", str(victim))
    screen.tap(SEND_MENUS)
    assert f"vote p{victim}" in screen.glance()
    screen.reload()
    assert screen.chosen() == [f"vote {victim}"] and screen.is_shown(".menu select")

    served.run("gm", name, f"kill {victim}")
    served.run("gm", name, "advance")
    screen.notice_news()
    screen.tap("#secret-orders > summary")
    screen.tap("#secret-orders .choice:has(select) .pick")
    screen.tap(SEND_MENUS)
    assert "kill p" in screen.text("#answer") and not screen.has(".receipt[open]")
    screen.reload()
    other = signed_in(served, players[villager])
    type_in(other, name, "pass")
    assert other.get(path).one(id="orders").glance.split() == \
        signed_in(served, players[goon]).get(path).one(id="orders").glance.split()

    screen.visit(served, players[victim], path)
    assert not screen.has(f"{SEND_MENUS}, [value=ready], [value=wait]")


def test_a_playing_masters_dashboard_shows_none_of_their_cards(screen, served, name):
    master = f"p1.{name}@example.test"
    served.run("new", "lastjump", name, "--gm", master, f"--player=p1={master}", "--bots", 3,
               "blind=on", "--start")
    browser = screen.visit(served, master, f"/games/{name}/dashboard")
    told = [item.text for item in browser.get(f"/games/{name}?as=player").one(id="private-news")
            .all("li")]
    assert any("yellow" in line or "green" in line or "blue" in line for line in told)
    for tab in "", "/timeline", "/view?seat=1":
        screen.visit(served, master, f"/games/{name}/dashboard{tab}")
        assert not re.search(r"\d (yellow|green|blue|white)|You are (h|a c)", screen.glance())

    screen.visit(served, master, f"/games/{name}/dashboard")
    served.run("gm", name, "finish")
    screen.notice_news()
    assert "with no winner" in screen.text("#new-phase") and screen.is_shown("#new-phase")
