"""Clicking orders together and stepping through the past, without JavaScript."""

from support.database import everything
from support.harness import MASTER
from support.pages import signed_in


def offered(page):
    return [button["value"] for button in page.all("button", name="click")]


def clicked(page):
    return page.one(id="clicks")["value"].split()


def click_until_ready(browser, page):
    while not page.one(id="drafted"):
        page = browser.click(page, offered(page)[0])
    return page


def duel(served, name):
    players = served.new_game(name, players=2, game="vorcept")
    return signed_in(served, players[1]), signed_in(served, players[2])


def watcher(served, name):
    browser = signed_in(served, f"onlooker.{name}@example.test")
    browser.submit(browser.get("/lobby"), {"send": "watch", "name": name}, id="by-name")
    served.run("gm", name, "admit", f"onlooker.{name}@example.test")
    return browser


def test_clicks_change_nothing_until_they_are_sent_and_can_be_taken_back(served, name):
    first, second = duel(served, name)
    start = first.get(f"/games/{name}")
    before = everything(served)

    assert "Your turn" in start.one(id="state").text and not start.one(id="sheet")
    assert not start.one("button", value="ready") and not start.one("button", name="undo")
    spots = {spot["data-spot"] for spot in start.all("polygon", **{"class": "spot offered"})}
    assert spots and spots <= set(offered(start))

    one = first.click(start, offered(start)[0])
    ready = click_until_ready(first, one)
    assert clicked(first.click(ready, "last", "undo")) == clicked(ready)[:-1]
    assert offered(first.click(ready, "all", "undo")) == offered(start)
    assert ready.one(id="board").text != start.one(id="board").text
    assert everything(served) == before

    talked = first.play(ready, "talk", talk="your move soon", typed="half an order")
    assert clicked(talked) == clicked(ready)
    assert first.click(talked, "all", "undo").one(id="typed").text == "half an order"

    for _ in range(2):
        done = first.play(ready, "draft")
        assert done.status == 200 and int(done.phase) == int(start.phase) + 1
    assert "To move: p2" in done.one(id="state").text
    assert "Your turn" in second.get(start.path).one(id="state").text
    assert first.play(talked, "draft").status == 409


def test_a_draft_and_the_masters_view_name_a_seat_by_its_nickname(served, name):
    players = served.new_game(name, "races=terano,iit,mito", "universes=7", players=3,
                              game="neutronium")
    served.run("gm", name, "set variant = diplomacy")
    terano = signed_in(served, players[1])
    page = terano.get(f"/games/{name}")
    drafted = terano.click(page, next(click for click in offered(page) if "offer" in click))
    assert "offer p2" in drafted.one(id="drafted").text
    assert terano.play(drafted, "draft").status == 200
    assert "offer p2" in signed_in(served, MASTER).get(f"/games/{name}").text


def test_a_click_that_was_not_offered_or_comes_late_is_not_followed(served, name):
    first, _ = duel(served, name)
    start = first.get(f"/games/{name}")
    one = first.click(start, offered(start)[0])
    fields = one.one(id="play").fields()

    for wrong in {"click": "<b>z99"}, {"click": "a " * 9000}:
        page = first.post(f"{start.path}/draft", fields | wrong)
        assert page.one(id="lost-clicks") and clicked(page) == clicked(one)
    assert clicked(first.post(f"{start.path}/draft", fields | {"clicks": "a1 " * 9000})) == []
    assert clicked(first.get(f"{start.path}/draft?click={clicked(one)[0]}")) == []

    onlooker = watcher(served, name)
    watching = onlooker.get(start.path)
    assert watching.one("svg") and not offered(watching)
    token = watching.one(id="play").fields()["csrf"]
    assert not offered(onlooker.post(f"{start.path}/draft", fields | {"csrf": token}))

    first.play(click_until_ready(first, one), "draft")
    assert first.click(start, offered(start)[0]).one(id="lost-clicks")


def step(browser, name, number):
    return browser.get(f"/games/{name}/past?step={number}")


def secrets(page):
    return page.one(id="secrets") and page.one(id="secrets").one("ul").text


def test_the_past_is_what_each_saw_then_until_the_game_is_over(served, name):
    players = served.new_game(name, "blind=on")
    one, two, three = (signed_in(served, players[seat]) for seat in (1, 2, 3))
    outsiders = watcher(served, name), signed_in(served, MASTER)
    then = one.get(f"/games/{name}")
    one.play(then, "typed", typed="go war; train")
    one.play(then, "typed", typed="tell 2 swordfish")
    served.run("gm", name, "advance")
    now = one.get(then.path)

    first = step(one, name, 1)
    assert first.one("h1").text == then.one("h1").text and "swordfish" in first.text
    assert secrets(first) == secrets(then) != secrets(now) == secrets(step(one, name, 2))
    assert first.one(id="position").text == then.one(id="position").text
    assert not first.one(id="play") and "swordfish" not in step(one, name, 2).text
    assert [step(one, name, number).status for number in (0, 3, "x")] == [404] * 3
    told = [item.text for item in first.all("li", **{"class": "event private"})]
    for browser in outsiders:
        page = step(browser, name, 1)
        assert told and not secrets(page) and not [each for each in told if each in page.text]

    served.run("gm", name, "finish")
    for browser in (*outsiders, two, three):
        page = step(browser, name, 1)
        assert "cyborg" in secrets(page) and "Told only to p1 (1)" in page.text
        assert secrets(page) == secrets(step(one, name, 1))
        assert ("swordfish" in page.text) == (browser is two)
    assert "ended" in step(one, name, 2).one(id="task").text


def test_the_past_marks_what_a_rollback_undid_and_goes_with_the_seat(served, name):
    players = served.new_game(name, players=3, start=False)
    address = f"late.{name}@example.test"
    old, onlooker = signed_in(served, address), watcher(served, name)
    old.submit(old.get("/lobby"), {"send": "join", "nick": "late", "name": name}, id="by-name")
    served.run("gm", name, "admit late")
    assert step(old, name, 1).status == 404
    for command in "start", "advance", "advance", "rollback", "advance":
        served.run("gm", name, command)

    pages = [step(old, name, number) for number in range(1, 6)]
    assert ["Undone" in page.one(id="steps").text for page in pages] == [
        False, True, True, False, False
    ]
    assert pages[3].one("h1").text == pages[1].one("h1").text

    served.run("gm", name, "replace", 4, f"new.{players[1]}")
    assert step(old, name, 1).status == 404
    assert secrets(step(signed_in(served, f"new.{players[1]}"), name, 1)) == secrets(pages[0])

    served.run("gm", name, "finish")
    assert address in step(signed_in(served, MASTER), name, 1).text
    assert address not in step(onlooker, name, 1).text
