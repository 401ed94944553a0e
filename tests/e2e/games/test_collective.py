"""Collective Conflict on a real service: by mail, by clicking, and under each clock."""

import re

import pytest
from support.clocked_game import ClockedGame
from support.pages import DESKTOP, port_of

SIEGE = [
    "place mothership 0,0", "place mothership 1,0", "Place Sprinter at -1, 0.", "place jumper 2,0",
    "place sprinter 0,1", "place decoy 2,1", "move 0,1 to 1,1", "place weaver 1,−1",
]


@pytest.fixture
def conflict(service, sink):
    def start(*options, players=2):
        return ClockedGame(service, sink, "2031-03-03 12:00", "first=1", "remind=0", *options,
                           players=players, game="collective")
    return start


def pictures(mail):
    return [part.get_content() for part in mail.message.walk()
            if part.get_content_maintype() == "image"]


def assert_verified(game, tmp_path):
    (tmp_path / "record").write_text(game.service.run("export", "saga"))
    assert "Verified" in game.service.run("verify", tmp_path / "record")


def test_a_whole_game_by_mail(conflict, tmp_path):
    game = conflict("powerups=off")
    assert "last network standing" in game.last(1).text
    assert game.last(1).example == "place sprinter 0,0"
    for turn, order in enumerate(SIEGE):
        (receipt,) = game.send(turn % 2 + 1, order)
        assert "Orders received" in receipt.subject, receipt.text

    turn = game.last(1)
    assert "(2) placed a Weaver on 1,-1." in turn.text and len(pictures(turn)) == 1
    assert "1S  1M  2O  2J" in turn.text and "Ship 1,0 (5 of 6 sides closed)" in turn.text
    assert not re.search(r"Decoy\s(on )?2,1", turn.text + turn.html)

    (refusal,) = game.send(1, "move 0,0 0,1")
    assert "would split the structure" in refusal.text and "-1,0 · 1,1" in refusal.text
    game.send(1, "move -1,0 0,-1")
    assert "(1) has won" in game.last(2).text and "Mothership 0,0" in game.last(2).text
    assert_verified(game, tmp_path)


def test_a_rivals_mail_is_the_same_whichever_ship_holds_the_mind(served):
    def mails_of_seat_2(name, ship, ending):
        players = served.new_game(name, "first=1", "clock=none", players=2, game="collective")
        other = "decoy" if ship == "mothership" else "mothership"
        served.run("gm", name, "set", "marker 0,0 = yes")
        orders = [f"place {ship} 0,0", "place mothership 1,0", f"place {other} -1,0",
                  "place jumper 2,0", f"transfer 0,0 decoy 0,1 {ending}"]
        for turn, order in enumerate(orders):
            served.drain()
            served.ingest(served.sink.to(players[turn % 2 + 1])[-1].reply(order))
        served.drain()
        mails = served.sink.to(players[2])
        assert "used a transfer" in mails[-1].text
        # No two games have the same keys, hashes or signatures.
        return [(re.sub(rf"{name}|{mail.key}|[0-9a-f]{{24,}}", "", mail.subject + mail.text),
                 pictures(mail)) for mail in mails]

    real = mails_of_seat_2("twin-a", "mothership", "stay")
    assert mails_of_seat_2("twin-b", "decoy", "mind 0,1") == real


def test_a_move_and_a_power_by_clicking(served, name, screen):
    players = served.new_game(name, "first=1", "powerups=off", players=2, game="collective")
    served.run("gm", name, "set", "marker 0,0 = yes")
    served.drain()
    screen.sign_in(served.run("login", players[1]))

    def take_turn(*clicks):
        screen.open(f"http://127.0.0.1:{port_of(served)}/games/{name}")
        screen.compose(*clicks)
        screen.check()
        orders = screen.send_draft()
        served.run("gm", name, "advance")
        return orders

    assert take_turn("ship", "mothership", "0,0") == "place mothership 0,0"
    assert take_turn("sprinter", "1,0") == "place sprinter 1,0"
    screen.resize(DESKTOP, "dark")
    assert take_turn("1,0", "-1,0") == "move 1,0 -1,0"
    assert take_turn("0,0", "transfer", "1,1", "1,1") == "transfer 0,0 decoy 1,1 mind 1,1"
    facts = served.facts(name)
    assert (facts["unit 1,1 1"], facts["unit -1,0 1"]) == ("1 mothership", "1 sprinter")


def test_the_move_clock_skips_the_turn(conflict):
    game = conflict("clock=move", "period=10h", "pool=1h")
    game.at("2031-03-03 21:50")
    assert game.phase == 1
    game.at("2031-03-03 22:10")
    facts = game.service.facts("saga")
    assert (facts["turn"], facts["moves 1"]) == ("2", "0") and "fallen 1" not in facts
    assert "(1) sent no order in time" in game.last(2).text


def test_the_game_clock_runs_in_a_seats_own_turns_and_fells_it(conflict):
    game = conflict("clock=game", "period=1h", "pool=10h", players=3)
    game.at("2031-03-03 18:00")
    game.send(1, "place decoy 1,0")
    game.at("2031-03-04 02:00")
    game.send(2, "place decoy 0,1")
    game.send(3, "place decoy -1,-1")
    game.at("2031-03-04 05:50")
    assert game.service.facts("saga")["turn"] == "1"
    game.at("2031-03-04 06:10")
    assert game.service.facts("saga")["fallen 1"] == "yes"
    assert "(1) ran out of time" in game.last(2).text
    game.at("2031-03-04 08:20")
    assert game.service.facts("saga")["winners"] == "3"


def test_with_no_clock_the_turn_waits(conflict):
    game = conflict("clock=none", "period=1h", "pool=1h")
    game.at("2032-03-03 12:00")
    assert game.phase == 1 and not game.deadline
    game.send(1, "place jumper 0,0")
    assert game.phase == 2


def test_a_new_game_with_no_clock_is_given_no_deadline(service):
    service.init()
    said = service.run("new", "collective", "saga", "--gm", "gm@example.test", "--start",
                       "--player=a=a@example.test", "--player=b=b@example.test", "clock=none")
    assert said.startswith("Started saga.") and "deadline" not in said


def test_a_seat_resigns_out_of_turn_and_the_game_goes_on(conflict, tmp_path):
    game = conflict(players=3)
    game.send(3, "resign")
    game.send(3, "yes")
    assert game.phase == 1 and game.service.facts("saga")["fallen 3"] == "yes"
    game.send(1, "place decoy 1,0")
    game.send(2, "place decoy 0,1")
    assert game.service.facts("saga")["turn"] == "1"
    game.send(2, "resign")
    game.send(2, "yes")
    assert game.service.facts("saga")["winners"] == "1"
    assert_verified(game, tmp_path)


def test_orders_in_polish_and_russian(conflict):
    game = conflict()
    game.send(1, "language pl")
    game.send(2, "language ru")
    game.send(1, "wystaw matke 0,0")
    game.send(2, "выставить приманку 1,0")
    facts = game.service.facts("saga")
    assert (facts["unit 0,0 1"], facts["unit 1,0 1"]) == ("1 mothership", "2 decoy")
    assert "przesuń 0,0 POLE" in game.last(1).text
