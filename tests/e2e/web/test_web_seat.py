"""The lobby, the settings and a seat's controls, without JavaScript."""

import re

from support.harness import MASTER
from support.pages import Browser, signed_in


def press(browser, page, form, send, **fields):
    return browser.submit(page, {"send": send, **fields}, id=form)


def say_yes(served, address):
    served.ingest(served.sink.next(address, "confirm").reply("yes"))


def test_joining_from_the_lobby_leads_to_the_game_and_mails_a_key(served, name):
    served.new_game(name, "entry=open", players=3, start=False)
    address = f"newcomer.{name}@example.test"
    browser = signed_in(served, address)
    lobby = browser.get("/lobby")

    assert "3 of 9" in lobby.one(id=f"open-{name}").text and not lobby.one("a", href="/new")
    assert signed_in(served, MASTER).get("/lobby").one("a", href="/new")
    for nick in "p1", "ann; stop", "ann\nstop", "":
        refused = press(browser, lobby, f"open-{name}", "join", nick=nick)
        assert refused.status == 422 and refused.one("input", name="nick")["value"] == nick
    for _ in range(2):
        joined = press(browser, lobby, f"open-{name}", "join", nick="Żaneta")
        assert (joined.status, joined.headers["Location"]) == (303, f"/games/{name}")

    assert "p3, Żaneta." in browser.get(f"/games/{name}").one(id="task").text
    assert not browser.get("/lobby").one(id=f"open-{name}")
    served.drain()
    assert [bool(mail.key) for mail in served.sink.to(address)] == [True]


def test_a_running_game_is_watched_by_name_and_listed_only_for_a_vacant_seat(served, name):
    players = served.new_game(name, "entry=open")
    browser = signed_in(served, f"onlooker.{name}@example.test")
    lobby = browser.get("/lobby")

    assert not lobby.one(id=f"open-{name}")
    assert press(browser, lobby, "by-name", "watch", name="no-such-game").status == 200
    page = browser.get(press(browser, lobby, "by-name", "watch", name=name).headers["Location"])
    assert "spectator" in page.one(id="task").text and not page.one(id="secrets")

    player = signed_in(served, players[2])
    assert player.play(player.get(f"/games/{name}"), "resign").status == 202
    say_yes(served, players[2])
    offered = press(browser, browser.get("/lobby"), f"open-{name}", "join", nick="spare")
    assert offered.status == 200 and name in offered.answer
    assert "spare" in signed_in(served, MASTER).get(f"/games/{name}").one(id="news").text
    assert browser.get(f"/games/{name}?as=player").status == 404


def test_settings_change_the_zone_and_the_language_of_every_page(served, name):
    browser = signed_in(served, served.new_game(name)[1])
    page = browser.get("/settings")

    refused = press(browser, page, "set-zone", "timezone", timezone="Mars/Olympus")
    assert refused.status == 422 and refused.one(id="timezone")["value"] == "Mars/Olympus"
    done = press(browser, page, "set-zone", "timezone", timezone="asia/tokyo")
    assert done.one(id="timezone")["value"] == "Asia/Tokyo" and "JST" in browser.get("/").text

    for language, title in ("ru", "Настройки"), ("pl", "Ustawienia"):
        done = press(browser, page, "set-language", "language", language=language)
        assert done.one("h1").text == title
        assert done.one(id="set-language").fields()["language"] == language
        for path in "/", "/lobby", f"/games/{name}", f"/games/{name}/past":
            assert browser.get(path).one("html")["lang"] == language


def test_an_alias_needs_a_mailed_yes_and_only_its_owner_removes_it(served, name):
    players = served.new_game(name)
    browser, other = signed_in(served, players[1]), signed_in(served, players[2])
    alias = f"work.{name}@example.test"

    def is_listed():
        return alias in browser.get("/settings").one(id="addresses").text

    assert press(browser, browser.get("/settings"), "add-alias", "alias", alias=alias).status == 202
    assert not is_listed()
    say_yes(served, players[1])
    assert not is_listed()
    say_yes(served, alias)
    press(other, other.get("/settings"), "add-alias", "forget", address=alias)
    assert is_listed()
    form = browser.get("/settings").one(id="addresses").one("form")
    assert browser.post("/settings", form.fields() | {"send": "forget"}).status == 303
    assert not is_listed()


def test_signing_out_everywhere_leaves_other_people_signed_in(served, name):
    players = served.new_game(name)
    browsers = [signed_in(served, players[seat]) for seat in (1, 1, 2)]

    assert press(browsers[0], browsers[0].get("/settings"), "leaving", "sign-out").status == 303
    assert [each.get("/settings").status for each in browsers] == [401, 401, 200]
    assert Browser(browsers[0].port).get("/lobby").status == 401


def test_the_controls_hold_a_phase_and_take_a_seat_away_and_back(served, name):
    browser = signed_in(served, served.new_game(name)[1])
    page = browser.get(f"/games/{name}")

    def controls(page):
        return [button["value"] for button in page.one(id="presence").all("button")]

    assert controls(page) == ["wait", "ready", "away"]
    held = browser.play(page, "wait", talk="half a thought")
    assert "holding" in held.one(id="state").text and controls(held) == ["ready", "away"]
    assert held.one(id="talk").text == "half a thought"
    ready = browser.play(held, "ready")
    assert "You are ready" in ready.one(id="state").text and controls(ready) == ["wait", "away"]

    served.run("gm", name, "advance")
    late = browser.play(ready, "ready")
    assert late.status == 409 and "Waiting for you" in late.one(id="state").text

    assert browser.play(late, "away", days="3; rekey").status == 422
    away = browser.play(late, "away", days="3")
    assert "back" in controls(away) and "You are away" in away.one(id="news").text
    assert "away" in controls(browser.play(away, "back"))

    for final in "rekey", "resign", "pin":
        assert page.one("button", value=final).text not in page.one(id=final).glance
    assert browser.play(page, "pin", public_key="nonsense").status == 422
    assert browser.play(page, "rekey").status == 200 and browser.get(page.path).status == 401


def test_a_glance_at_the_page_does_not_tell_a_cyborg(served, name):
    players = served.new_game(name)
    facts = served.facts(name)
    cyborg, human = (
        signed_in(served, next(players[seat] for seat in players if facts[f"loyalty {seat}"] == it))
        for it in ("cyborg", "human")
    )
    path = f"/games/{name}"

    def folds(page):
        return [fold["id"] for fold in page.all("details") if "secret" in (fold["class"] or "")]

    pages = [cyborg.get(path)]
    pages.append(cyborg.play(pages[0], "typed", typed="go war; train; mine 3"))
    cyborg.play(pages[0], "typed", typed="team swordfish")
    served.run("gm", name, "advance")
    pages += [cyborg.get(path), cyborg.get(f"{path}/past"), cyborg.get(f"{path}/past?step=2")]

    for page in pages:
        for telltale in "only cyborg", "bomb", "mine 3", "swordfish":
            assert telltale not in page.glance.lower(), page.path
    assert "only cyborg" in pages[0].one(id="secrets").text
    assert "Plant a bomb" in pages[0].one(id="secret-orders").text
    assert "swordfish" in pages[3].one(id="private-news").text
    assert "The team" in pages[2].one(id="secret-channels").text
    assert "bomb" in pages[2].one(id="evidence").text
    assert folds(pages[2]) == folds(human.get(path))
    news = [re.sub(r"\b[Yy]ou\b|p\d \(\d\)", "a seat", page.one(id="news").glance)
            for page in (pages[2], human.get(path))]
    assert news[0] == news[1]
    for part in "chat", "to-talk":
        assert pages[2].one(id=part).glance == human.get(path).one(id=part).glance
