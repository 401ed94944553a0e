"""Signing in by a mailed link, behind a proxy that serves https://games.example.test/play."""

from urllib.parse import urlencode, urlsplit

import pytest
from support.api import Client
from support.pages import Browser, port_of, signed_in
from support.uploads import multipart

PUBLIC_URL = "https://games.example.test/play"


@pytest.fixture(scope="module")
def site(served):
    served.stop()
    served.settings["WEB_PUBLIC_URL"] = PUBLIC_URL
    served.serve()
    return served


def ask_for_link(site, address, path="/"):
    browser = Browser(port_of(site))
    return browser.submit(browser.get(path), {"address": address})


def mailed_link(site, address):
    return site.sink.next(address, "sign-in link").find(r"(https://\S+/sign-in/\w+)")


def test_the_link_in_a_turn_mail_leads_to_the_game_only_by_way_of_a_mailed_link(site, name):
    address = site.new_game(name)[1]
    game_path = urlsplit(site.sink.next(address).find(r"(https://\S+/games/\w+)")).path
    browser = Browser(port_of(site))

    sign_in = browser.get(game_path)
    assert sign_in.status == 401 and not sign_in.one(id="secrets")
    assert sign_in.html.count(name) == 1
    assert browser.submit(sign_in, {"address": address.upper()}).status == 200
    link = mailed_link(site, address)
    done = browser.sign_in(link)

    assert done.headers["Location"] == game_path == f"/play/games/{name}"
    assert "You are p1" in browser.get(game_path).text
    assert "You are p1" in browser.get(f"/games/{name}").text
    for trait in "HttpOnly", "SameSite=Lax", "Secure", "Path=/play":
        assert trait in done.headers["Set-Cookie"].split("; ")
    site.drain()
    kept = site.log + "".join(
        site.sql(f"SELECT row::text FROM {table} AS row")
        for table in ("cookie", "sign_in", "outbox")
    )
    assert browser.cookies["turnpost_session"] not in kept
    assert link.rsplit("/", 1)[1] not in kept


def test_a_scanner_that_opens_a_link_neither_signs_in_nor_spends_it(site, name):
    link = site.run("login", site.new_game(name)[1]).strip()
    path, scanner = urlsplit(link).path, Browser(port_of(site))

    for method in "GET", "HEAD", "GET":
        assert scanner.request(method, path).status == 200
    assert scanner.get(f"/games/{name}").status == 401
    assert scanner.post(path, {}).status == 403

    opened_earlier = scanner.get(path)
    Browser(port_of(site)).sign_in(link)
    assert scanner.get(path).status == 410
    assert scanner.submit(opened_earlier).status == 410
    assert scanner.get(f"/games/{name}").status == 401


def test_a_reply_key_or_an_altered_link_signs_nobody_in(site, name):
    address = site.new_game(name)[1]
    key = site.run("login", address).strip().rsplit("/", 1)[1]
    browser = Browser(port_of(site))
    token = browser.get("/").one("form").fields()

    for wrong in site.sink.next(address).key, ("b" if key[0] == "a" else "a") + key[1:], "x":
        assert browser.post(f"/sign-in/{wrong}", token).status == 410
    assert browser.post(f"/sign-in/{key}", token).status == 303


def test_known_and_unknown_addresses_get_one_answer_and_links_are_limited(site, name):
    address = site.new_game(name)[1]
    unknown = ask_for_link(site, "nobody@example.test")

    for _ in range(6):
        known = ask_for_link(site, address)
        assert (known.status, known.html) == (unknown.status, unknown.html)
    site.drain()
    assert sum("sign-in" in mail.subject for mail in site.sink.to(address)) == 5
    assert not site.sink.to("nobody@example.test")
    assert ask_for_link(site, "no address").status == 422


def test_a_link_leads_to_the_page_that_was_asked_for_and_nowhere_else(site, name):
    players = site.new_game(name)
    for path in "/settings", f"/games/{name}/talk?in=private-1-2&from=%D0%AF":
        ask_for_link(site, players[1], path)
        link = mailed_link(site, players[1])
        assert Browser(port_of(site)).sign_in(link).headers["Location"] == f"/play{path}"
        assert Browser(port_of(site)).get(urlsplit(link).path).one(name="next")["value"] == path

    browser = Browser(port_of(site))
    for elsewhere in ("//elsewhere.test", "/\\elsewhere.test", "https://elsewhere.test", "/a/../..",
                      "/%2e%2e/a", "/a\nb", "@elsewhere.test", "/sign-in/key"):
        form = browser.get(f"/sign-in?{urlencode({'next': elsewhere})}")
        assert form.one(name="next")["value"] == ""
    browser.submit(form, {"address": players[2], "next": "//elsewhere.test"})
    assert browser.sign_in(mailed_link(site, players[2])).headers["Location"] == "/play/"


def test_a_form_outlives_its_sign_in_and_only_its_writer_can_send_it(site, name):
    players = site.new_game(name)
    browser = signed_in(site, players[1])
    page = browser.get(f"/games/{name}/talk?in=private-1-2")
    speech = '\nA "long" <speech>\n\nof two parts'

    browser.cookies.clear()
    held = browser.play(page, "talk", talk=speech)
    assert held.status == 401 and browser.submit(held).status == 401
    sign_in = browser.get(held.one(id="held").one("a")["href"])
    assert sign_in.one(name="next")["value"].startswith(f"/games/{name}/talk?")
    assert not browser.submit(held, {}, {"Sec-Fetch-Site": "cross-site"}).one(id="held")

    # Files past what a stranger may send are dropped, but not the text after them.
    body, headers = multipart({}, {"big": b"x" * 900000})
    tail, tail_headers = multipart(held.one(id="held").fields(), {})
    boundary, other = (each["Content-Type"].split("=")[1].encode()
                       for each in (headers, tail_headers))
    body = body[:body.rindex(b"--" + boundary)] + tail.replace(other, boundary)
    large = browser.request("POST", held.one(id="held")["action"], body, headers)
    assert large.one(name="talk")["value"] == speech and "Only the files" in large.text

    browser.sign_in(site.run("login", players[3]))
    for _ in range(2):
        held = browser.submit(held)
        assert held.status == 403 and "someone else" in held.text
    browser.sign_in(site.run("login", players[1]))
    assert browser.submit(browser.submit(held)).status == 200
    posts = Client(site, players[2]).call("GET", f"/games/{name}/posts?conversation=private-1-2")
    assert [(post["from"], post["text"]) for post in posts.json["posts"]] == [
        ("p1", speech.strip())]


def test_signing_out_ends_the_cookie_on_the_server_too(site, name):
    browser = signed_in(site, site.new_game(name)[1])
    cookies = dict(browser.cookies)

    assert browser.get("/sign-out").status == 405
    assert browser.submit(browser.get("/"), action="/play/sign-out").status == 303
    browser.cookies = cookies
    assert browser.get(f"/games/{name}").status == 401


def test_rekey_ends_cookies_and_links_and_mails_the_new_key(site, name):
    players = site.new_game(name)
    here, there, other = (signed_in(site, players[seat]) for seat in (1, 1, 2))
    link = urlsplit(site.run("login", players[1]).strip()).path
    old_key = site.sink.next(players[1]).key
    page = there.get(f"/games/{name}")

    assert here.play(here.get(f"/games/{name}"), "typed", typed="rekey").status == 200
    assert [each.get(f"/games/{name}").status for each in (here, there, other)] == [401, 401, 200]
    assert here.get(link).status == 410
    assert site.sink.next(players[1]).key not in (old_key, None)

    turned_away = there.play(page, "talk", talk="a long speech")
    assert turned_away.status == 401 and turned_away.one(id="unsent").text == "a long speech"


def test_links_and_cookies_expire(site, name):
    address = site.new_game(name, "period=365d")[1]
    browser = signed_in(site, address)
    link = urlsplit(site.run("login", address).strip()).path

    site.sql("UPDATE game SET due_at = NULL")
    try:
        site.move_clock(3700)
        assert browser.get(link).status == 410
        assert browser.get(f"/games/{name}").status == 200
        site.move_clock(31 * 24 * 3600)
        ended = browser.get(f"/games/{name}")
        assert ended.status == 401 and "has ended" in ended.one(id="ended").text
    finally:
        site.move_clock(0)
