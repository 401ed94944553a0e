"""Talk that a game's press allows or forbids, and talk among anonymous players."""

import pytest
from support.api import Client
from support.harness import MASTER, free_port
from support.pages import signed_in
from support.talkers import NICKS, Talkers, flat


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}", "LIMITS_ANSWERS_PER_HOUR": 1000}


def test_an_unsigned_letter_is_proofread_and_then_has_no_writer(served, name):
    game = Talkers(served, name, "press=unsigned")
    turn = game.turn("ann")
    assert "tell SEAT unsigned: TEXT" in flat(turn)
    for typed, word in [
        ("tell bob, cat unsigned: Beware", "yes"),
        ("Tell Bob and Cat anonymously:\nBeware", "unsigned"),
        ("unsigned to bob, cat: Beware", "yes"),
        ("unsigned bob & cat: Beware", "yes"),
        ("tell bob, cat: anon: Beware", "unsigned"),
    ]:
        draft = game.answer(turn, typed)
        assert "bob (2), cat (3) will read" in flat(draft), typed
        posts, _ = game.reply(draft, word)
        assert posts == [("unsigned-2-3", "Beware", {2, 3}), ("unsigned-to-2-3", "Beware", {1})]

    letter = game.thread("bob", "Beware")
    assert "Unsigned letters to you, cat (3)" in letter.text and "ann" not in flat(letter).split()
    reply = game.answer(letter, "Who are you?")
    assert "no sender to reply to" in flat(reply) and "Who are you?" in reply.text

    # No slip of a word signs it or prints it.
    again = game.answer(game.answer(turn, "tell bob unsigned: Psst"), "table")
    assert game.reply(again, "yes")[0][0] == ("unsigned-2", "Psst", {2})
    for typed, why in [("tell bob anonymously beware of dan", "Put a colon"),
                       ("unsigned to bob, kate: Beware", "No seat is called “kate”")]:
        assert why in flat(game.answer(turn, typed))
    assert "message of its own" in Client(served, game.addresses["ann"]).send(
        name, "vote bob\ntell cat unsigned: Hi").text

    posts, _ = game.reply(game.answer(turn, "unsigned Dear all: dan lies"), "yes")
    assert posts == [("newspaper", "Dear all: dan lies", set())]


def test_the_page_sends_an_unsigned_letter(served, name):
    game = Talkers(served, name, "press=unsigned")
    ann = signed_in(served, game.addresses["ann"])
    assert ann.get(f"/games/{name}/talk").one("input", name="unsigned")
    page = ann.get(f"/games/{name}/talk?with2=on&unsigned=on")
    assert "without your name" in page.one(id="who-reads").text
    assert "Beware" in ann.play(page, "talk", talk="Beware").one(id="posts").text
    read = signed_in(served, game.addresses["bob"]).get(f"/games/{name}/talk?in=unsigned-2")
    assert read.one(id="posts").one("b").text == "Unsigned"
    cat = signed_in(served, game.addresses["cat"])
    assert cat.get(f"/games/{name}/talk?in=unsigned-2").status == 404
    assert "Beware" not in cat.get(f"/games/{name}/talk?in=unsigned-to-2").html
    game.gm("finish")
    assert "ann wrote the unsigned letter to bob (2)" in cat.get(f"/games/{name}/past").text


def test_what_was_meant_to_be_unsigned_is_neither_signed_nor_printed(served, name):
    game = Talkers(served, name, "newspaper=on")
    for typed in "tell bob unsigned: Beware", "unsigned to bob: Beware":
        answer = flat(game.answer(game.turn("ann"), typed))
        assert "none can be sent unsigned" in answer and "Beware" in answer


@pytest.mark.parametrize("press, why", [("off", "has no talk between players"),
                                        ("public", "has no private talk")])
def test_forbidden_talk_is_refused_with_its_text(served, name, press, why):
    game = Talkers(served, name, f"press={press}", "dice=on", "alliances=players", "newspaper=on")
    wolf = game.holders("Werewolf")[0]
    turn, other = game.turn(wolf), next(nick for nick in NICKS if nick != wolf)
    assert "“tell”" not in turn.text
    private = [f"tell {other} Truce", "team Truce", f"alliance new Truce: {other}"]
    public = ["say Truce", "unsigned Truce", "roll d6: Truce"]
    for typed in private + public * (press == "off"):
        answer = flat(game.answer(turn, typed))
        assert why in answer and "Truce" in answer, typed
    assert game.posted(turn, "gm May I?") == (f"notes-{NICKS.index(wolf) + 1}", "May I?")
    if press == "public":
        assert game.posted(turn, "say Hello") == ("table", "Hello")
    else:
        assert "cannot carry text" in flat(game.answer(turn, f"use kill {other}: Truce"))
    game.gm("finish")
    assert game.posted(game.mails(wolf)[-1], f"tell {other}: Good game")[1] == "Good game"


def test_a_master_who_plays_is_no_way_round_it(served, name):
    served.run("new", "lastjump", name, "--gm", MASTER, f"--player=boss={MASTER}",
               "--player=ann=ann@example.test", "--bots", 2, "press=off", "--start")
    assert "plays too" in Client(served, "ann@example.test").send(name, "gm Truce?").text
    for command in "announce Truce?", "tell ann Truce?":
        assert "plays too" in served.run("gm", name, command, status=1)
    assert "cannot change the press" in served.run("gm", name, "option press=on", status=1)


def test_anonymous_players_go_by_number_and_do_not_sign_by_mistake(served, name):
    game = Talkers(served, name, "anonymous=on", "seating=drawn")
    turn = game.turn("ann")
    own = int(turn.find(r"You are Seat (\d)"))
    one, two = [seat for seat in range(1, 9) if seat != own][:2]
    assert game.posted(turn, f"tell seat {one} Hello")[1] == "Hello"
    posts, _ = game.reply(turn, f"tell Seat {one} and seat {two}: Hi")
    assert posts[0][1:] == ("Hi", {own, one, two})
    assert "No seat is called “bob”" in flat(game.answer(turn, "tell bob: Hello"))
    draft = game.answer(turn, "say Trust me, says Ann")
    assert "has your nickname or address" in flat(draft)
    assert game.posted(draft, "yes") == ("table", "Trust me, says Ann")
    table = game.thread("bob", "Trust me")
    assert f"Seat {own}" in str(table.message["From"])
    assert game.posted(table, f"Tell seat {own}: I do")[0].startswith("private-")
    for typed in f"PM seat {own} I do", f"To seat {own}: I do", f"Bad plan.\ntell seat {own} Go":
        assert "Your draft" in game.answer(table, typed).text
    assert f"{own}. ann: {game.addresses['ann']}" in served.run("gm", name, "status")
    assert "cannot be changed" in served.run("gm", name, "option anonymous=off", status=1)
    game.gm("finish")
    assert f"Seat {own} was played by ann." in flat(game.mails("bob")[-1])


@pytest.mark.parametrize("kind, option, why", [("mafia", "seating=listed", "order of joining"),
                                               ("campaign", "seating=drawn", "its reports")])
def test_anonymity_is_refused_where_it_could_not_hold(served, name, kind, option, why):
    assert why in served.run("new", kind, name, "--gm", MASTER, "anonymous=on", option, status=1)
