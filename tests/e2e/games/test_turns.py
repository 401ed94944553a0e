"""What the platform does for any game played in turns: mail, clocks, absence and the record."""

import pytest
from support.clocked_game import ClockedGame
from support.harness import MASTER
from support.proving import Player


@pytest.fixture
def duel(service, sink):
    def start(*options, players=2, bots=0):
        return ClockedGame(service, sink, "2031-03-03 12:00", *options, players=players, bots=bots,
                           game="vorcept")
    return start


def place_hosts(game):
    game.send(1, "host a1")
    game.send(2, "host i9")


def verified(game, tmp_path):
    (tmp_path / "record").write_text(game.service.run("export", "saga"))
    return game.service.run("verify", tmp_path / "record")


def test_a_seat_is_mailed_when_its_turn_comes_and_onlookers_once_a_period(duel, sink):
    game = duel("remind=0")
    place_hosts(game)
    told = len(game.mails(2))

    (half,) = game.send(1, "а1-в2")
    assert "You played: a1-b2" in half.text and half.example
    assert len(game.mails(2)) == told and game.deadline == "2031-03-04 12:00"

    game.at("2031-03-03 20:00")
    (receipt,) = game.send(1, "drone c3")
    assert "waiting for p2" in receipt.text and not receipt.example
    (turn,) = game.mails(2)[told:]
    assert "b2" in turn.text and "c3" in turn.text and game.deadline == "2031-03-04 20:00"

    assert "refused" in game.send(1, "b2-b3")[0].subject
    assert "nothing to hold" in game.send(2, "wait")[0].text
    assert len(sink.to(MASTER)) == 1
    game.at("2031-03-04 13:00")
    assert "c3" in sink.to(MASTER)[1].text


def test_a_move_beside_a_refused_command_is_not_played(duel):
    game = duel()
    assert "refused" in game.send(1, "host a1\ntell nobody hello")[0].subject
    assert game.phase == 1
    game.send(1, "host a1\nsay Good luck")
    assert game.phase == 2 and game.entries("orders") == 1 and "Good luck" in game.last(2).text


def test_a_pool_runs_only_in_its_seats_turn_and_not_in_an_outage(duel, tmp_path):
    game = duel("pool=10h", "remind=0")
    assert game.deadline == "2031-03-03 22:00"
    game.at("2031-03-03 16:00")
    game.send(1, "host a1")
    game.at("2031-03-03 17:00")
    game.send(2, "host i9")
    assert game.deadline in ("2031-03-03 22:59", "2031-03-03 23:00")

    game.at("2031-03-03 18:00")
    game.at("2031-03-03 20:00", asleep=True)
    game.at("2031-03-03 23:30")
    assert game.phase == 3 and game.deadline[:13] in ("2031-03-04 00", "2031-03-04 01")
    game.at("2031-03-05 12:00")
    assert game.service.facts("saga")["winners"] == "2"
    assert "Verified" in verified(game, tmp_path)


def test_a_turn_whose_loss_would_end_the_game_waits_for_one_who_is_away(duel):
    game = duel()
    game.send(2, "away 5")
    game.send(1, "host a1")
    game.at("2031-03-07 12:00")
    assert game.phase == 2 and game.column("paused_at")
    game.at("2031-03-08 12:30")
    assert not game.column("paused_at") and game.deadline.startswith("2031-03-09")
    assert any(mail.example for mail in game.mails(2)[-2:])


def test_a_signed_game_with_a_resignation_verifies(duel, sink, tmp_path):
    game = duel()
    game.service.sink = sink
    player = Player(game.service, game.players[1], tmp_path)
    player.pin()
    player.turn = player.send(player.sign("host a1"))
    player.send(player.sign("resign"))
    assert game.service.facts("saga")["winners"] == "2"
    assert "signatures: 2" in verified(game, tmp_path)


def test_a_bot_answers_each_turn_and_a_rollback_gives_it_back(duel):
    game = duel(players=1, bots=1)
    receipt, turn = game.send(1, "host a1")
    assert "Orders received" in receipt.subject and turn.example and game.phase == 3
    game.gm("rollback")
    assert game.phase == 5 and game.service.facts("saga")["turn"] == "1"
