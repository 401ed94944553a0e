"""Building a game of Mafia on the dashboard, and what is shown of it before and during play."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.dashboard import Dashboard
from support.harness import MASTER, wait_for
from support.mafia_table import Table
from support.pages import PHONE, Browser, port_of, signed_in

FORM = "/new?game=mafia"
SMALL = {"source": "cast", "option.cast": "Goon, 2 Townie"}


@pytest.fixture(scope="module")
def browser(served):
    served.new_game("earlier", start=False)
    return signed_in(served, MASTER)


def press(browser, page, button, changes=None):
    edit = page.one("button", id=button)["value"]
    return browser.submit(page, {"edit": edit, **(changes or {})}, id="new-game")


def check(browser, changes, headers=None):
    return browser.submit(browser.get(FORM), {"edit": "check", **changes}, headers, id="new-game")


def typed(page, field):
    return page.one(id="new-game").fields()[field].strip()


def words(text):
    return " ".join(text.split())


def test_a_cast_is_clicked_together_without_scripts_and_mails_as_shown(served, browser, name):
    page = browser.get(FORM)
    for role in "Goon", "Doctor", "Townie", "Townie":
        page = press(browser, page, "add", {"role": role})
    page = press(browser, page, "row-1-extend", {"extension.1": "2-shot"})
    assert typed(page, "option.cast") == "Goon, Town 2-shot Doctor, 2 Townie"
    assert "exactly 4 players" in page.one(id="verdict").text

    stale = press(browser, page, "row-0-fewer", {"option.cast": "Town Cop, Goon"})
    assert typed(stale, "option.cast") == "Town Cop, Goon"
    assert "did nothing" in stale.one(id="edit-note").text

    shown = [words(line.text) for line in page.one(id="mail-2").one("ul").all("li")]
    doctor = f"doctor.{name}@example.test"
    fields = {"name": name, "bots": "1", "option.deal": "listed", "option.seating": "listed",
              "option.day": "48h", "option.night": "12h", "addresses": doctor}
    terms = words(browser.submit(page, fields | {"edit": "check"}).one(id="terms").one("p").text)
    assert "exactly 4 players" in terms and "“Day” (2 days), “Night” (12 hours)" in terms
    assert browser.submit(page, fields).status == 303
    invitation = served.sink.next(doctor)
    assert terms in words(invitation.text)
    served.ingest(invitation.reply("yes"))

    dashboard = Dashboard(served, name)
    assert "enough players" not in dashboard.do("bot").one("main").text
    assert "enough players" in dashboard.do("bot").one(id="needs").text
    assert "is full" in dashboard.press("bot").answer
    page = dashboard.do("start")
    assert "2-shot Doctor" in page.one(id="cast").text and not page.one(id="document")
    mail = words(served.sink.next(doctor, "Day").text)
    assert "Uses left: 2" in " ".join(shown) and all(line in mail for line in shown)


def test_only_the_chosen_source_counts_and_the_others_are_kept(served, browser, name):
    drafts = {"option.setup": "c9", "option.cast": "Goon, 3 Townie", "document.setup": "[what"}
    for source, verdict in ("shipped", "exactly 7"), ("cast", "exactly 4"), ("file", "line 1"):
        page = check(browser, drafts | {"source": source})
        assert verdict in page.one(id="verdict").text
        assert {field: typed(page, field) for field in drafts} == drafts

    page = press(browser, page, "from-file")
    assert "[variant D]" in typed(page, "document.setup")
    assert "replaced" in page.one(id="edit-note").text
    assert typed(press(browser, page, "undo"), "document.setup") == "[what"

    empty = browser.submit(browser.get(FORM), {"name": name, "source": "cast"})
    assert empty.status == 422 and "no roles yet" in empty.one(id="trouble").text


@pytest.mark.parametrize("changes, place, said", [
    ({"option.cast": "Goon, <b>wizard</b>"}, "row-1", "<b>wizard</b>"),
    ({"option.cast": "2 Goon, 2 Townie"}, "verdict", "won before it began"),
    ({"option.cast": "Goon, " * 400}, "verdict", "at most 2000"),
    ({"option.cast": "Goon\nTown Witch\n3 Townie", "option.roles": "closed"}, "verdict", "dawn"),
    ({"option.cast": "Goon, Town Mason, 3 Townie"}, "hints", "nobody to talk to"),
    ({"option.day": "soon"}, "verdict", "“Length of a day” takes a duration"),
    ({"option.misses": "0"}, "verdict", "” takes a whole number from 1 to 1000, not “0”."),
    ({"bots": "3", "nick": "me"}, "terms", "more players (4)"),
])
def test_a_mistake_is_named_before_the_game_is_created(browser, changes, place, said):
    assert said in check(browser, SMALL | changes).one(id=place).text


@pytest.mark.parametrize("language, mail", [("ru", "Ваша роль"), ("pl", "Twoja rola")])
def test_every_form_is_in_words(browser, language, mail):
    headers = {"Accept-Language": language}
    assert mail in check(browser, SMALL, headers).one(id="mails").text
    for link in browser.get("/new").one("main").all("a"):
        page = browser.get(link["href"], headers)
        labels = {label["for"]: label.text for label in page.all("label")}
        options = [field for field in page.all() if (field["name"] or "").startswith("option.")]
        assert options and page.one(id="terms").one("p")
        for field in options:
            assert labels[field["id"]][0].isupper()
            assert all(choice.text != choice["value"] for choice in field.all("option"))


def test_bots_play_as_in_simulate_and_one_person_gets_one_run(served, browser):
    page = browser.submit(browser.get(FORM), SMALL | {"edit": "rates"})
    games = re.search(r"Games played: (\d+)", page.one(id="rates").text)[1]
    printed = served.run("simulate", "mafia", f"cast={SMALL['option.cast']}", "--games", games)
    rates = {row.one("dt").text: int(row.one("meter")["value"])
             for row in page.one(id="rates").one("dl").all("div")}
    assert rates == pytest.approx(
        {side: float(share) for side, share in re.findall(r"(\w+) ([\d.]+)%", printed)}, abs=0.6)
    assert "do not talk" in page.one(id="rates").text

    # A thousand of these games would take far longer than a run may.
    long = {"edit": "rates", "option.cast": "Goon, 14 Town Doctor, 15 Town Watcher"}
    with ThreadPoolExecutor(8) as pool:
        pages = list(pool.map(lambda _: browser.submit(page, long), range(8)))
    assert {each.status for each in pages} == {200, 429}
    assert not any("played: 1000" in each.text for each in pages)
    assert any("bots are busy" in each.text for each in pages)
    held = next(each for each in pages if each.one(id="held"))
    assert typed(browser.submit(held), "option.cast") == long["option.cast"]


def test_the_form_outlives_its_sign_in(served, browser, name):
    draft = SMALL | {"name": name, "addresses": "a@example.test\nb@example.test"}
    visitor, form = Browser(port_of(served)), browser.get(FORM)
    held = visitor.submit(form, draft)
    assert held.status == 401 and visitor.submit(held).status == 401
    assert not visitor.submit(form, draft, {"Sec-Fetch-Site": "cross-site"}).one(id="held")

    visitor.sign_in(served.run("login", MASTER))
    back = visitor.submit(held)
    assert back.status == 403 and back.one(id="held").fields().items() >= draft.items()
    assert served.sql(f"SELECT count(*) FROM game WHERE name = '{name}'") == "0"
    assert visitor.submit(back).status == 303


def test_the_lobby_tells_the_size_unless_it_is_secret(served, browser, name):
    served.run("new", "mafia", name, "--gm", MASTER, "setup=f11", "entry=open", "night=12h")
    served.run("new", "mafia", f"{name}-closed", "--gm", MASTER, "entry=open", "roles=closed",
               "cast=3 Goon, rest Townie")
    lobby = browser.get("/lobby")
    assert "0 of 9" in lobby.one(id=f"open-{name}").text
    assert "“Night” (12 hours)" in lobby.one(id=f"open-{name}").text
    assert "7 to 30" not in lobby.one(id=f"open-{name}-closed").text

    served.run("gm", name, "option", "setup=c9")
    assert "0 of 7" in browser.get("/lobby").one(id=f"open-{name}").text

    dashboard = Dashboard(served, f"{name}-closed")
    assert "7 to 30" in dashboard.get().one(id="roll").text and "3 Goon" in dashboard.get().text
    served.run("gm", f"{name}-closed", "option", "blind=on")
    assert not re.search("7 to 30|3 Goon", dashboard.get().html)


@pytest.mark.parametrize("blind", ["off", "on"])
def test_ties_and_the_dead_are_marked_without_secrets(served, name, blind):
    def overview():
        table.rest()
        return dashboard.get()

    table = Table(served, name, "setup=werewolf", "deal=listed", "death=nothing", "early=off",
                  f"blind={blind}", players=8)
    dashboard = Dashboard(served, name)
    table.order(1, "vote 8")
    assert "Tied" not in overview().one(id="ballots").text
    table.order(2, "vote 7")
    assert "Tied" in overview().one(id="ballots").text
    table.order(2, "vote 8")
    table.gm("advance")

    # The two wolves disagree.
    table.order(1, "vote 5")
    table.order(2, "vote 6")
    page = overview()
    assert "Dead" in page.one(id="seat-8").text and "Dead" not in page.one(id="seat-7").text
    assert ("Tied" in page.one(id="ballots").text) == (blind == "off")
    assert ("Villager" in page.one(id="seats").text) == (blind == "off")


def test_building_on_a_phone(served, browser, screen, name):
    def settle():
        wait_for(lambda: not screen.run("return document.querySelector('[data-pending]')"), "rest")

    def pick(select, value):
        screen.click(f"{select} option[value='{value}']")

    def line():
        settle()
        return screen.find("#option-cast").get_property("value")

    screen.sign_in(served.run("login", MASTER))
    screen.open(f"http://127.0.0.1:{port_of(served)}{FORM}")
    pick("#option-setup", "c9")
    screen.wait_for_text("#lineups", "Cop")
    screen.click(".lineup button")
    assert line() == "2 Mafia Goon, Town Cop, Town Doctor, 3 Vanilla Townie"
    assert screen.is_shown("#add") and not screen.is_shown("#option-setup")

    screen.find("#name").send_keys(name)
    screen.run("for (const _ of [1, 2]) document.querySelector('#row-3-more').click()")
    screen.wait_for_text("#verdict", "exactly 9 players")
    pick("#role", "Roleblocker")
    pick("#side", "Mafia")
    screen.wait_for_text("#role-about", "“Roleblocker”, in the team “Mafia”")
    screen.click("#add")
    screen.click("#row-0-fewer")
    settle()
    assert screen.run("return document.activeElement.id") == "row-0-fewer"

    screen.click("#row-3-summary")
    pick("#row-3-extension", "Loyal")
    screen.click("#row-3-extend")
    screen.wait_for_text("#row-3", "fits none")
    screen.check()
    screen.click("#undo")
    screen.wait_for_text("#verdict", "exactly 9 players")
    cast = "Mafia Goon, Town Cop, Town Doctor, 5 Vanilla Townie, Mafia Roleblocker"
    assert line() == cast

    screen.driver.refresh()
    screen.wait_for_text("#cast", "Roleblocker")
    assert line() == cast and screen.find("#name").get_property("value") == name

    served.sql("DELETE FROM cookie")
    screen.click("#try")
    wait_for(lambda: screen.is_shown("#signed-out"), "the notice")
    for key, value in signed_in(served, MASTER).cookies.items():
        screen.driver.add_cookie({"name": key, "value": value})
    screen.click("#try")
    screen.wait_for_text("#rates", "What bots cannot show")
    screen.forget_errors()

    screen.find("#bots").send_keys("9")
    screen.wait_for_text("#terms", "with bots: 9")
    screen.click("#mail-2 > summary")
    assert "You learn whether the target is town" in screen.text("#mail-2")
    assert "Town" in screen.text("#rates") and not screen.is_shown("#signed-out")
    screen.resize(PHONE, "dark")
    screen.check()
    screen.follow("#new-game > button")
    assert "enough players" in screen.text("#needs")
    served.run("gm", name, "start")
    assert "Mafia Roleblocker" in served.facts(name).values()
