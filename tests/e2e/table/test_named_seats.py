"""Seats with names: ranking them in the lobby, dealing them, and calling them by name."""

import re

import pytest
from support.api import Client
from support.pages import signed_in
from support.post_office import PostOffice, words
from support.proving import Record, server_key, verify_in

POWERS = "Austria England France Germany Italy Russia Turkey".split()
WISHED = "France, England, Turkey"


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def post(served):
    return PostOffice(served)


def lobby(served, name, *options, players=0):
    return served.new_game(name, "seating=drawn", *options, players=players, start=False,
                           game="diplomacy")


def choice(mail):
    found = re.search(r"(?:best first|с лучшего|od najlepszego): (.*?)\.", words(mail))
    return found and found[1]


def test_a_ranking_is_read_as_people_type_it(served, post, name):
    player = lobby(served, name, players=1)[1]
    mail = post.latest(player)
    assert "as in “prefer Turkey, Russia”" in words(mail)
    for typed in ["Prefer f e t.", "I'd prefer France, then England, then Turkey",
                  "Preferences:\n1. France\n2. England\n3. Turkey", "prefer fra; eng; tur",
                  "prefer France > England >\nTurkey\n\nThanks"]:
        assert choice(post.do(mail, typed)) == WISHED, typed
    for typed, why in [("prefer France, Prussia", "No seat is called “prussia”"),
                       ("prefer FRA", "first letters of several")]:
        assert why in post.refusal(mail, typed)
    assert not choice(post.reply(mail, "I prefer to play slowly"))
    assert choice(post.do(mail, "status")) == WISHED
    for language, typed, read in [
        ("ru", "Предпочитаю Францию, потом Англию", "Франция, Англия"),
        ("ru", "предпочитаю ФГТ", "Франция, Германия, Турция"),
        ("pl", "Wolę Włochy, Francję i Niemcy", "Włochy, Francja, Niemcy"),
        ("pl", "wole FET", "Francja, Anglia, Turcja"),
        ("pl", "wolę FAT", None),
    ]:
        served.sql(f"UPDATE person SET language = '{language}' WHERE address = '{player}'")
        post.reply(mail, typed)
        assert choice(post.latest(player)) == read, typed
    assert "nazwy dwóch miejsc" in words(post.latest(player))


def test_a_ranking_comes_with_a_join_or_a_yes(served, post, name):
    lobby(served, name)
    ann, bob, cat, dan, eve = (f"{nick}.{name}@example.test" for nick in "a b c d e".split())
    served.run("gm", name, f"invite {ann} {bob}")
    assert "under your “yes”" in words(post.latest(ann))
    assert choice(post.reply(post.latest(ann), f"Yes please, and I prefer {WISHED}")) == WISHED
    assert choice(post.reply(post.latest(bob), f"join {name} as bob, prefer FET")) == WISHED
    for address, nick, wish in (cat, "cat", "FET"), (dan, "dan", "Prussia"):
        assert "kept with your request" in words(
            post.write(address, f"join {name} as {nick}\nprefer {wish}"))
        served.run("gm", name, f"admit {address}")
    assert choice(post.latest(cat)) == WISHED
    assert "“Prussia”, was not taken" in words(post.latest(dan))
    served.run("gm", name, "option entry=open")
    for nick in "Francja", "ltaly", "Real-Turkey2":
        assert "cannot be a nickname" in post.refusal(post.latest(ann), f"join {name} as {nick}")
    assert choice(post.write(eve, f"join {name} as Frank prefer {WISHED}")) == WISHED


def test_no_part_of_a_ranking_is_posted_at_the_table(served, post, name):
    players = lobby(served, name, players=2)
    post.do(post.latest(players[1]), "say Hello")
    thread = post.latest(players[2])
    assert choice(post.do(thread, "I prefer:\n1. France\n2. England\n3. Turkey")) == WISHED
    post.do(thread, "I prefer to start on Monday")
    assert "Monday" in post.heard(players[1]) and "2. England" not in post.heard(players[1])


def test_the_lobby_page_takes_a_ranking(served, post, name):
    player = lobby(served, name, players=1)[1]
    browser = signed_in(served, player)
    page = browser.play(browser.get(f"/games/{name}"), "prefer", rank1="3", rank2="3")
    assert "one seat twice" in page.answer and page.one(id="play").fields()["rank2"] == "3"
    assert WISHED in browser.play(page, "prefer", rank2="2", rank4="7").answer
    fields = browser.get(f"/games/{name}").one(id="play").fields()
    assert [fields[f"rank{place}"] for place in range(1, 5)] == ["3", "2", "7", ""]


def test_the_deal_is_secret_until_the_end_and_is_verified(served, post, name, tmp_path):
    players = lobby(served, name, players=7)
    clients = {number: Client(served, players[number]) for number in (1, 2, 3)}
    for number, wish in (1, "Turkey, Italy"), (2, "Turkey, Italy"), (3, "Germany"):
        assert clients[number].send(name, f"prefer {wish}").status == 200
    served.run("gm", name, "start")
    seats = [client.view(name)["seat"] for client in clients.values()]
    assert sorted(seats[:2]) == [5, 7] and seats[2] == 4
    assert clients[3].view(name)["seat_names"] == POWERS

    turn = post.latest(players[3])
    assert "You are Germany (p3)" in words(turn)
    for typed in "tell Turkey, italy: Hello", "tell Турции, Włochom: Hello":
        post.do(turn, typed)
    assert post.heard(players[1]).count("Hello") == 2
    assert "Germany (p3)" in words(post.latest(players[1]))
    assert "No seat is called “itly”" in words(post.reply(turn, "tell Turkey, Itly: Hello"))
    served.run("gm", name, "tell Germany: Well played")
    assert "asked for" not in post.heard(players[4])

    served.run("gm", name, "finish")
    assert "Germany (p3) had asked for: Germany." in post.heard(players[4])
    record = Record(served.run("export", name))
    assert record.entry(1)["preferences"] == ["7 5", "7 5", "4", "", "", "", ""]
    assert "Verified" in verify_in(tmp_path, record, status=0)
    record.entry(1)["preferences"][2] = "1"
    record.rebuild(server_key(served))
    assert "seats are not those" in verify_in(tmp_path, record)


def test_a_half_given_sheet_does_not_end_the_phase(served, post, name):
    england = served.new_game(name, players=2, bots=5, game="diplomacy")[2]
    austria = Client(served, f"p1.{name}@example.test")
    phase = austria.view(name)["phase_id"]
    assert austria.send(name, "A vie H; A bud H; F tri H").status == 200
    assert not austria.view(name)["awaited"]
    turn = post.latest(england)
    receipt = post.do(turn, "F lon - nth")
    assert "not finished" in words(receipt) and "do not count as ready" in words(receipt)
    assert signed_in(served, england).get(f"/games/{name}").one(id="unfinished")
    served.move_clock(19 * 3600)
    assert "only some of your orders" in words(post.latest(england))
    assert austria.view(name)["phase_id"] == phase
    assert "not finished" not in words(post.do(turn, "F edi - nwg\nready"))
    post.mails(england)
    assert austria.view(name)["phase_id"] != phase
