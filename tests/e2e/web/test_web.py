"""The player's page under `serve`, as a browser without JavaScript uses it."""

import contextlib
import socket

import pytest
from support.database import everything
from support.harness import MASTER, PATIENCE, wait_for
from support.pages import Browser, port_of, signed_in


def seat(served, name, number=1, **options):
    """Starts a game, and returns one player's browser and page, and all the addresses."""
    players = served.new_game(name, **options)
    browser = signed_in(served, players[number])
    return browser, browser.get(f"/games/{name}"), players


def test_without_a_public_url_the_way_in_is_turnpost_login(served, name):
    browser = Browser(port_of(served))
    front = browser.get("/")

    assert f"http://127.0.0.1:{browser.port}/" in served.ready_line
    assert "turnpost login" in front.text and not front.one("form")
    done = browser.sign_in(served.run("login", served.new_game(name)[1]))
    assert "Secure" not in done.headers["Set-Cookie"]
    assert "nonsense" in served.run("login", "nonsense", status=1)


def test_my_games_puts_those_that_wait_for_me_first(served, name):
    browser, page, players = seat(served, name)
    served.run("new", "lastjump", f"{name}b", "--gm", MASTER, f"--player=me={players[1]}",
               "--bots", 3, "--start")

    def listed():
        return [(entry.one("strong").text, "Waiting for you" in entry.text)
                for entry in browser.get("/").all("li")]

    assert listed() == [(name, True), (f"{name}b", True)]
    browser.play(page, "typed", typed="pass")
    assert listed() == [(f"{name}b", True), (name, False)]
    served.run("gm", name, "pause")
    assert "paused" in browser.get("/").text and "Jan 1970" not in browser.get(page.path).text


def test_the_form_composes_orders_from_the_menus(served, name):
    browser, page, _ = seat(served, name)
    choice = page.choose("go council; accuse")
    blank = f"field.0.{choice['menu.0']}."

    assert page.sheet is None and not page.one(id="secrets").has("open")
    done = browser.play(page, "menus", {**choice, blank + "0": "3", blank + "1": "blue"})
    assert (done.status, done.sheet) == (200, "go council; accuse p3 blue white")
    assert browser.get(page.path).sheet == done.sheet
    assert browser.play(done, "menus", done.choose("pass")).sheet == "pass"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_choice_of_the_first_menu_is_legal_as_it_is_offered(served, name, language):
    browser, page, _ = seat(served, name)

    browser.play(page, "typed", typed=f"language {language}")
    for _ in "action", "crisis":
        page = browser.get(f"/games/{name}")
        radios = page.all("input", name="menu.0")
        assert len(radios) >= 2
        for radio in radios:
            done = browser.play(page, "menus", {"menu.0": radio["value"]})
            assert done.status == 200, done.answer
        served.run("gm", name, "advance")


def test_a_refusal_gives_its_reason_and_keeps_all_that_was_typed_or_chosen(served, name):
    browser, page, _ = seat(served, name)
    choice = page.choose("go council; accuse")
    blank = f"field.0.{choice['menu.0']}."
    draft = {**choice, blank + "1": "blue", blank + "2": "blue", "typed": "go war; dance",
             "talk": "half a thought"}

    for button, reason in ("menus", "two different colours"), ("typed", "dance"):
        refused = browser.play(page, button, draft)
        assert refused.status == 422 and reason in refused.answer and refused.sheet is None
        assert draft.items() <= refused.one(id="play").fields().items()
        assert refused.one(id="more-menu.0").has("open")

    said = browser.play(page, "talk", draft).one(id="play").fields()
    assert (said["talk"], said["typed"]) == ("", draft["typed"])
    nothing = browser.play(page, "menus")
    assert nothing.status == 422 and "Nothing was chosen" in nothing.answer


def test_a_form_sent_twice_counts_once(served, name):
    browser, page, _ = seat(served, name)

    for _ in range(2):
        again = browser.play(page, "talk", talk="only once")
    assert again.status == 200 and again.one(id="posts").text.count("only once") == 1

    browser.play(page, "typed", typed="go war; train")
    browser.play(browser.get(page.path), "typed", typed="go info; analyse")
    again = browser.play(page, "typed", typed="go war; train")
    assert again.sheet == "go info; analyse" and "already been sent" in again.answer


def test_a_form_from_a_past_phase_changes_nothing(served, name):
    browser, page, _ = seat(served, name)
    stamp = browser.get(f"/games/{name}/stamp").html

    assert stamp == page.one(id="task")["data-stamp"]
    served.run("gm", name, "advance")
    assert browser.get(f"/games/{name}/stamp").html != stamp
    for button in "menus", "typed":
        late = browser.play(page, button, page.choose("pass"), typed="pass")
        assert (late.status, late.sheet) == (409, None) and late.phase != page.phase
    assert "menu.0" not in late.one(id="play").fields()
    assert browser.play(late, "typed").sheet == "pass"
    assert browser.play(page, "talk", talk="talk has no phase").status == 200


def test_a_form_without_this_browsers_token_changes_nothing(served, name):
    browser, page, players = seat(served, name)
    others = signed_in(served, players[2]).get(page.path).one(id="play").fields()["csrf"]
    orders = {"send": "typed", "typed": "pass"}
    before = everything(served)

    for token in "", others:
        assert browser.submit(page, {**orders, "csrf": token}, id="play").status == 403
    assert browser.submit(page, orders, {"Sec-Fetch-Site": "same-site"}, id="play").status == 403
    assert Browser(browser.port).submit(page, orders, id="play").status == 401
    assert everything(served) == before
    assert browser.submit(page, orders, id="play").status == 200
    assert everything(served) != before


def test_a_get_changes_nothing(served, name):
    browser, page, _ = seat(served, name)
    fields = page.one(id="play").fields()
    query = "&".join(f"{key}={fields[key]}" for key in ("csrf", "request_id", "typed_phase"))
    before = everything(served)

    for path in "/", f"{page.path}?send=typed&typed=pass&{query}", f"{page.path}/stamp":
        assert browser.get(path).status == 200
    assert everything(served) == before


def test_nobody_else_sees_a_seats_secrets(served, name):
    players = served.new_game(name)
    path = f"/games/{name}"
    facts = served.facts(name)
    cyborg = next(number for number in players if facts[f"loyalty {number}"] == "cyborg")
    human, listener = [number for number in players if number != cyborg][:2]
    browsers = {number: signed_in(served, players[number]) for number in (cyborg, human, listener)}
    outsider = signed_in(served, served.new_game(f"{name}b")[1])
    stamp = browsers[human].get(f"{path}/stamp").html

    own = browsers[cyborg].get(path)
    own = browsers[cyborg].play(own, "typed", typed=f"tell {listener} swordfish")
    assert "swordfish" in browsers[listener].get(f"{path}/talk?with{cyborg}=on").text
    assert browsers[human].get(f"{path}/stamp").html == stamp
    own = browsers[cyborg].play(own, "typed", typed="go war; train; mine 3")
    secrets = own.one(id="secrets").one("li").text, "mine 3", "Plant a bomb", "swordfish"
    assert "cyborg" in secrets[0] and all(secret in own.text for secret in secrets[:-1])

    elsewhere = outsider.get(f"{path}b")
    missing = outsider.get("/games/no-such-game")
    for page in outsider.get(path), outsider.get(f"{path}/stamp"), outsider.post(
        path, elsewhere.one(id="play").fields() | {"send": "typed"}
    ):
        assert (page.status, page.html) == (404, missing.html)
    assert browsers[human].get(f"{path}?as=master").status == 404

    assert outsider.play(elsewhere, "typed", typed=f"watch {name}").status == 200
    served.run("gm", name, "admit", f"p1.{name}b@example.test")
    watching = outsider.get(f"{path}?show=all")
    assert "The crew" in watching.text and not watching.one(id="secrets")
    assert not watching.one("fieldset") and not watching.one(id="talk")
    for page in watching, browsers[human].get(f"{path}?show=all"), Browser(outsider.port).get(path):
        assert not [secret for secret in secrets if secret in page.text]


def test_a_replaced_player_loses_the_page(served, name):
    browser, page, _ = seat(served, name)

    served.run("gm", name, "replace", 1, "bot")
    assert browser.get(page.path).status == 404
    assert browser.play(page, "typed", typed="status").status == 404


def test_a_game_master_has_the_text_box_and_a_blind_one_no_secrets(served, name):
    served.new_game(name, start=False)
    served.new_game(f"{name}b", "blind=on")
    browser = signed_in(served, MASTER)

    started = browser.play(browser.get(f"/games/{name}"), "typed", typed="start")
    assert started.one(id="secrets") and not started.one("fieldset")
    assert " = cyborg" in browser.play(started, "typed", typed="facts").answer
    for _ in range(2):
        advanced = browser.play(started, "typed", typed="advance")
    assert int(advanced.phase) == int(started.phase) + 1
    blind = browser.get(f"/games/{name}b")
    assert blind.status == 200 and not blind.one(id="secrets")


def test_markup_in_talk_stays_text(served, name):
    browser, page, players = seat(served, name)
    talk = "</textarea><b id='bold' title=\"x\">żółw</b> &amp; {{site.csrf}} 100% +1"

    refused = browser.play(page, "typed", typed=talk, talk=talk)
    assert refused.one(id="talk").text == talk and not refused.one(id="bold")
    assert not browser.play(page, "talk", talk=talk).one(id="bold")
    heard = signed_in(served, players[2]).get(page.path)
    assert talk in heard.one(id="posts").text and not heard.one(id="bold")


def test_a_command_that_needs_a_yes_has_its_question_mailed(served, name):
    browser, page, players = seat(served, name)

    assert browser.play(page, "typed", typed="resign").status == 202
    question = wait_for(
        lambda: [mail for mail in served.sink.to(players[1]) if "needs your word" in mail.text],
        "the question",
    )[0]
    assert browser.get(page.path).status == 200
    served.ingest(question.reply("yes"))
    assert browser.get(page.path).status == 404


def test_bad_requests_get_the_right_status_and_a_readable_page(served, name):
    browser, page, _ = seat(served, name)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    before = everything(served)

    too_large = [
        browser.play(page, "talk", talk="x" * 300000),
        browser.request("POST", page.path, iter([b"x" * 100000] * 3), form),
        browser.request("POST", page.path, b"", {**form, "Content-Length": str(10**12)}),
    ]
    for refused in too_large:
        assert refused.status == 413 and "262144" in refused.text and "body_bytes" in refused.text
    for status, refused in (
        (400, browser.play(page, "typed", typed="pass", typed_phase="-1")),
        (400, browser.play(page, "nothing")),
        (404, browser.get("/games/%ff%27")),
        (404, browser.get("/static/..%2fen.po")),
        (404, browser.get("/rules/chess")),
        (405, browser.request("DELETE", page.path)),
        (415, browser.request("POST", page.path, b"{}", {"Content-Type": "application/json"})),
        (415, browser.request("POST", page.path, b"a=b&" * 5000, form)),
    ):
        assert refused.status == status and refused.one("h1").text == "That did not work"
    assert everything(served) == before
    mended = browser.play(page, "talk", talk=b"a\x00b\xffc")
    assert "a\ufffdb\ufffdc" in mended.one(id="posts").text


def test_pages_are_private_and_load_nothing_from_elsewhere(served, name):
    browser, page, _ = seat(served, name)
    links = [each["href"] or each["src"] for each in page.all() if each["href"] or each["src"]]

    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Referrer-Policy"] == "no-referrer"
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert "/rules/lastjump" in links
    for link in links:
        path, _, part = link.partition("#")
        target = browser.get(path) if path else page
        assert target.status == 200 and (not part or target.one(id=part))
    rulebook = Browser(browser.port).get("/rules/lastjump")
    assert rulebook.one("h1").text == "Last Jump" and rulebook.one("table")


def test_serve_has_no_mailroom(served, name):
    browser, page, _ = seat(served, name)

    assert browser.get("/mailroom").status == 404 and not page.one(id="master-side")
    assert browser.post("/demo/games", page.one(id="play").fields()).status == 404


def test_a_silent_connection_is_closed_and_a_busy_port_reported(service):
    service.settings["WEB_TIMEOUT"] = "1s"
    service.init()
    service.serve()

    def front_page():
        # On a busy machine this connection, too, can be silent for a second.
        with contextlib.suppress(ConnectionError):
            return Browser(port_of(service)).get("/")

    with socket.create_connection(("127.0.0.1", port_of(service)), PATIENCE) as silent:
        assert wait_for(front_page, "the front page").status == 200
        assert silent.recv(1) == b""
    assert "cannot listen" in service.run("serve", status=1)
