"""A game master runs games on a phone's screen."""

import itertools
import re

import pytest
from support.chromium import Screen
from support.clocked_game import await_rest
from support.engines import Engine
from support.harness import MASTER
from support.mafia_table import SEANCE
from support.pages import port_of, signed_in

PROPER_NAMES = r"(\d · )?p\d( \(\d\))?|English|Polski|Matrix6|NewD3"

masters = (f"master{number}@example.test" for number in itertools.count(1))


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return Engine(tmp_path_factory.mktemp("engines") / "rig")


@pytest.fixture(scope="module")
def settings(engine):
    return {"ENGINES_RIG": engine.program}


@pytest.fixture(scope="module")
def screen():
    with Screen() as screen:
        yield screen


class Desk:
    """A game master with no other games, signed in on the screen."""

    def __init__(self, service, screen):
        self.service, self.screen = service, screen
        self.url = f"http://127.0.0.1:{port_of(service)}"
        self.address = next(masters)
        screen.sign_in(service.run("login", self.address))
        screen.forget_errors()

    def new(self, name, *options, game="lastjump", players=4):
        self.service.run(
            "new", game, name, "--gm", self.address, "--start", "seating=listed", "early=off",
            *options, *(f"--player=p{seat}=p{seat}.{name}@example.test"
                        for seat in range(1, players + 1)))

    def seance(self, name, folder):
        (folder / "seance.txt").write_text(SEANCE)
        self.new(name, f"setup={folder}/seance.txt", "deal=listed", game="mafia")

    def open(self, path):
        self.screen.open(self.url + path)

    def gm(self, name, *words):
        """Someone else gives a command, and the open page is left to notice."""
        self.service.run("gm", name, *words)
        if self.screen.run("return document.querySelector('[data-stamp]') != null"):
            self.screen.run("document.dispatchEvent(new Event('changed'))")
            self.screen.catch_up()

    def player_types(self, name, seat, text):
        browser = signed_in(self.service, f"p{seat}.{name}@example.test")
        assert browser.play(browser.get(f"/games/{name}"), "typed", typed=text).status == 200

    def texts(self, selector):
        return self.screen.run("return Array.from(document.querySelectorAll(arguments[0]),"
                               " (each) => each.textContent.trim())", selector)

    def value(self, selector):
        return self.screen.find(selector).get_property("value")

    def unfold(self):
        self.screen.run("for (const fold of document.querySelectorAll('details')) fold.open = true")


@pytest.fixture
def desk(served, screen):
    return Desk(served, screen)


def test_controls_follow_the_game_and_keep_what_is_typed(desk, screen, name, tmp_path):
    desk.seance(name, tmp_path)
    desk.open(f"/games/{name}/dashboard")
    desk.unfold()
    (tmp_path / "map.txt").write_text("A map")
    screen.find("#announce-files").send_keys(str(tmp_path / "map.txt"))
    screen.find("#extend-duration").send_keys("3h")
    screen.click("#order-kill-part0 option[value='2']")
    screen.find("#option-misses").send_keys("5")
    screen.find("#announce-text").send_keys("Good night")
    screen.run("document.activeElement.setSelectionRange(4, 4)")

    assert not desk.texts("#resume")
    desk.gm(name, "pause; option away=3; kill 2")
    assert screen.is_shown("#resume button") and not desk.texts("#pause, #deadline")
    assert screen.is_shown("#order-revive button")
    assert desk.value("#order-kill-part0") == ""
    assert (desk.value("#option-away"), desk.value("#option-misses")) == ("3", "25")
    assert desk.value("#extend-duration") == "3h" and not screen.is_shown("#extend button")
    assert screen.is_shown("#extend .withdrawn-note")
    screen.driver.switch_to.active_element.send_keys(" dark")
    assert desk.value("#announce-text") == "Good dark night"
    assert desk.value("#announce-files").endswith("map.txt")

    desk.gm(name, "resume; hold; advance")
    assert screen.is_shown("#order-release button") and "review" in screen.text("#needs")
    screen.check()
    screen.follow("#order-release button")
    if desk.texts("#confirm"):
        screen.follow("#confirm button")
    assert not desk.texts("#order-release") and desk.value("#announce-text") == "Good dark night"

    # It was typed for an earlier phase, so it is refused once.
    screen.follow("#extend button")
    assert "Too late" in screen.text("#answer") and desk.value("#extend-duration") == "3h"
    screen.follow("#extend button")
    assert "deadline" in screen.text("#answer.accepted") and desk.value("#extend-duration") == ""

    screen.follow("#option button")
    assert "misses to 25" in screen.text("#answer") and "away" not in screen.text("#answer")


def test_orders_are_entered_and_corrected_and_the_timeline_tells_all(desk, screen, served, name):
    desk.new(name, "seed=1")
    desk.player_types(name, 3, "go war")
    desk.open(f"/games/{name}/dashboard")
    screen.follow("#seat-2 .seat-orders")
    screen.check()
    screen.find("#orders-typed").send_keys("go nowhere")
    screen.follow("#seat-orders > button")
    assert "nowhere" in screen.text("#answer.refused") and desk.value("#orders-typed")
    screen.forget_errors()
    screen.find("#orders-typed").clear()
    desk.unfold()
    screen.click("[value^='go council'] + .pick")
    screen.follow("#seat-orders > button")
    assert "go council" in screen.text("#seat-2") and "Ready" in screen.text("#seat-2")

    screen.follow("#seat-2 .seat-orders")
    assert "go council" in screen.text("#sheet")
    screen.find("#orders-typed").send_keys("go war; train")
    screen.follow("#seat-orders > button")
    assert "go war; train" in screen.text("#seat-2")

    screen.follow("#nudge button")
    population = served.facts(name)["population"]
    served.run("gm", name, "set population = 5; replace 3 bot as Robin")
    await_rest(served)
    served.run("gm", name, "advance; nudge")
    screen.follow(".dashboard-tabs a[href$='/timeline']")
    screen.check()
    assert desk.texts("#log h2")[:2] == ["Day 1, crisis phase", "Day 1, action phase"]
    rows = desk.texts("#log li")
    for wanted in ("The game master sent a reminder to p1 (1), p4 (4).",
                   f"population: from {population} to 5",
                   "The game master entered the orders of p2 (2).",
                   "for p2 (2): go war; trainBefore that: go council",
                   "p3 (3): go war", "the seat of p3 to Robin (3)", "Robin (3): go",
                   "The replaced player's orders were dropped."):
        assert any(wanted in row for row in rows), (wanted, rows)


def test_my_games_opens_with_what_needs_the_master(desk, screen, served, engine, name, tmp_path):
    def needs():
        desk.open("/")
        return dict(screen.run(
            "return Array.from(document.querySelectorAll('.entries > li:has(.needs)'), (game) =>"
            " [game.querySelector('strong').textContent.split('-')[1],"
            "  game.querySelector('.needs').textContent.trim()])"))

    served.run("new", "pit", f"{name}-mine", "--gm", MASTER, "--bots=1", "--start",
               "seating=listed", f"--player=me={desk.address}")
    desk.new(f"{name}-notes")
    desk.new(f"{name}-hand", game="campaign", players=2)
    desk.seance(f"{name}-story", tmp_path)
    assert needs() == {}

    desk.player_types(f"{name}-notes", 2, "gm May I swap seats?")
    desk.player_types(f"{name}-story", 1, "use Зов: Is anybody there?")
    served.run("gm", f"{name}-hand", "advance")
    desk.new(f"{name}-engine", "engine=rig", game="campaign", players=2)
    engine.behave(before_turn="exit 1")
    await_rest(served)
    served.sink.next(f"p1.{name}-engine@example.test", "Turn 1")
    served.run("gm", f"{name}-engine", "advance")
    served.sink.next(desk.address, "fail")
    assert needs() == {
        "notes": "Unread notes to you from p2 (2).",
        "story": "Actions that wait for your answer: p1 (1).",
        "hand": "Turn 1 has closed, and 2 reports are missing.",
        "engine": "The engine failed on turn 1.",
    }
    assert desk.texts("main h2")[:2] == ["Needs you as game master", "Your move"]
    screen.check()

    screen.follow(".needs a[href*='notes-2']")
    screen.wait_for_text("main", "May I swap seats?")
    served.run("gm", f"{name}-notes", "tell 2 No")
    desk.open(f"/games/{name}-story/dashboard")
    assert "Is anybody there?" in screen.text("#unanswered")
    screen.click("#order-answer-part0 option[value='1']")
    screen.find("#order-answer-text").send_keys("Knock, knock")
    screen.follow("#order-answer button")
    served.run("gm", f"{name}-hand", "report 1: Rain")
    assert needs().keys() == {"hand", "engine"} and "1 report is" in needs()["hand"]

    served.run("gm", f"{name}-hand", "report 2: Sun")
    served.run("gm", f"{name}-story", "hold; advance")
    stranger = signed_in(served, MASTER)
    stranger.submit(stranger.get("/lobby"), {"name": f"{name}-notes", "send": "watch"},
                    id="by-name")
    now = needs()
    assert "release" in now["hand"] and "review" in now["story"] and "come in" in now["notes"]


def test_every_page_has_one_menu_and_labels_in_words(desk, screen, served, name):
    """In Russian, a raw key stands out by its letters."""
    desk.new(name, "dice=on", "alliances=master", "newspaper=on")
    served.run("new", "mafia", f"{name}-lobby", "--gm", desk.address)
    desk.open("/settings")
    screen.click("#language option[value=ru]")
    screen.follow("#set-language button")
    game = f"/games/{name}"
    for path in ("/", "/dashboard", "/lobby", "/settings", "/new", "/rules/pit", "/nowhere", game,
                 f"{game}/talk", f"{game}/past", f"{game}/dashboard", f"{game}-lobby/dashboard",
                 *(f"{game}/dashboard/{tab}" for tab in ("view", "timeline", "orders?seat=1"))):
        desk.open(path)
        desk.unfold()
        menu = screen.run("return Array.from(document.querySelectorAll('.bar nav a'))"
                          ".filter((link) => link.checkVisibility()).map((link) => link.pathname)")
        assert menu == ["/", "/dashboard", "/lobby", "/settings"], path
        assert screen.run("return document.documentElement.scrollWidth") <= screen.width, path
        assert screen.run(
            "return Array.from(document.querySelectorAll('input:not([type=hidden]), select,"
            " textarea')).filter((field) => !field.labels.length && !field.ariaLabel)"
            ".map((field) => field.name)") == [], path
        words = desk.texts("form :is(label, legend, button, summary, option), #settings dt")
        raw = {text for text in words if re.search("[a-z]", text) and not re.search("[а-я]", text)
               and not re.fullmatch(PROPER_NAMES, text)}
        assert raw == set(), path
