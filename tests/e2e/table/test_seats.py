"""Holidays, dropouts, replacements, blind game masters and rollbacks."""

import re

from support.clocked_game import ClockedGame
from support.harness import MASTER, write_mail

NEWCOMER = "newcomer@example.test"


def all_pass(game, *seats):
    phase = game.phase
    for seat in seats:
        game.send(seat, "pass")
    return game.phase - phase


def test_a_game_with_a_holiday_a_dropout_and_a_replacement(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "away=5", "days=4", "population=40",
                       "entry=open")
    assert "5 days of absence left" in game.send(2, "away 6")[0].text
    assert "away until Sat 4 Jan" in game.send(2, "away 3 days")[0].text
    mailed_before_leaving = len(game.mails(2))
    game.send(1, "tell p3 remember the bridge")

    for day in (2, 3):
        assert all_pass(game, 1, 4) == 0
        game.at(f"2031-01-0{day} 12:0{day}")
    assert game.phase == 3
    assert "p3 (3) counts as abandoned" in sink.next(MASTER, "abandoned").text
    assert "p2 (2) counts" not in game.last(1).text
    assert all_pass(game, 1, 4) == 1

    game.at("2031-01-04 12:01")
    catch_up, = game.mails(2)[mailed_before_leaving:]
    assert "Day 2, crisis" in catch_up.subject and "Day 2 dawned" in catch_up.text
    assert game.deadline == "2031-01-05 00:01"
    assert "The crisis vote" in catch_up.text and "No orders came" not in catch_up.text

    service.ingest(write_mail("games", NEWCOMER))
    assert "saga (lastjump) wants a player for seat 3" in sink.next(NEWCOMER).text
    service.ingest(write_mail("join saga as Nova", NEWCOMER))
    service.ingest(sink.next(NEWCOMER, "confirm").reply("yes"))
    assert f"admit {NEWCOMER}" in sink.next(MASTER, "asks to come in").text

    old_turn, old_holder = game.last(3), game.players[3]
    game.send(3, old_turn.example)
    assert "another seat" in game.gm("replace 3", game.players[1], status=1)
    assert "name the seat" in game.gm("admit", NEWCOMER, status=1)
    game.gm("replace 3", NEWCOMER)
    game.players[3] = NEWCOMER
    first = game.last(3)
    assert "How this game works" in first.text and "remember the bridge" in first.text
    assert first.find(r"^- (You are a \w+)") == old_turn.find(r"^- (You are a \w+)")
    assert game.deadline[:15] == "2031-01-05 12:0" and service.facts("saga")["sheet 3"] == "pass"

    assert sink.next(old_holder, "handed on")
    for text in (old_turn.example, "status", "history"):
        service.ingest(old_turn.reply(text))
        assert "not valid" in sink.next(old_holder).text
    assert "another seat" in game.gm("replace 4", old_holder, status=1)

    assert all_pass(game, 1, 2, 4) == 0
    game.at("2031-01-05 12:10")
    assert "Nova (3) counts" not in game.last(1).text
    while "ended" not in game.last(1).subject:
        assert all_pass(game, 1, 2, 3, 4) == 1
    assert not sink.unread(old_holder)


def test_a_bot_stands_in_or_the_game_waits(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "absence=bot", players=2, bots=2)
    game.send(2, "away 10")
    assert "sheet 2" in service.facts("saga")

    game.gm("absence pause")
    assert all_pass(game, 1) == 1 and "clock is stopped" in game.last(1).text
    game.at("2031-01-05 12:00")
    assert game.phase == 2 and "absent seat" in game.gm("resume", status=1)
    assert any("Day 1, crisis" in mail.subject for mail in game.send(2, "back"))
    assert game.deadline[:13] in ("2031-01-06 11", "2031-01-06 12")
    assert "10 days of absence left" in game.send(2, "away 11")[0].text
    game.gm("allowance 20")
    assert "away until" in game.send(2, "away 11")[0].text


def test_a_bot_that_is_replaced_plays_no_more(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", players=1, bots=3)
    game.gm("replace 4", NEWCOMER)
    assert all_pass(game, 1) == 0
    game.gm("advance")
    assert {key for key in service.facts("saga") if "sheet" in key} == {"sheet 2", "sheet 3"}


def test_with_everyone_away_phases_keep_their_length(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", players=1, bots=3)
    game.send(1, "away 5")
    game.at("2031-01-02 11:00")
    assert game.phase == 1


def test_a_blind_game_master_has_no_way_to_a_secret(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "blind=on")
    game.send(1, "tell p2 a whisper")
    for command in ("facts 1", "facts gm", "set day = 2", "unset bomb", "replace 1 bot"):
        assert "blind" in game.gm(command, status=1)
    for _ in range(3):
        game.gm("advance")
    assert "blind" in game.gm("rollback", status=1) + game.gm("replace 1 bot", status=1)

    question, = game.send(1, "resign")
    service.ingest(question.reply("yes"))
    assert "cannot take" in game.gm("replace 1", MASTER, status=1)
    game.gm("replace 1 bot")
    game.gm("master second@example.test")
    game.gm("advance")
    seen = game.gm("facts") + game.gm("status") + game.gm("history") + "".join(
        mail.text for mail in sink.to(MASTER) + sink.to("second@example.test")
    )
    # A key is random letters, which can spell a word.
    seen = re.sub(r"\[\[key:\w+\]\]", "", seen)
    for secret in ("loyalty", "hand ", "drew", "whisper", "is a cyborg", "deck"):
        assert secret not in seen


def test_a_playing_game_master_sees_only_their_seat(served, name):
    served.run("new", "lastjump", name, "--gm", MASTER, f"--player=me={MASTER}", "--bots=3",
               "--start", "seating=listed")
    assert [key for key in served.facts(name) if key.startswith("hand ")] == ["hand 1"]
    for command in ("facts 2", "master friend@example.test", "set day = 2"):
        assert "has a seat" in served.run("gm", name, command, status=1)


def test_a_rollback_is_a_new_entry_and_a_new_phase(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00")
    opening, first_turn = service.facts("saga"), game.last(1)
    assert "first phase" in game.gm("rollback", status=1)
    game.send(1, "go war; train")
    game.gm("advance")
    crisis = service.facts("saga")
    game.gm("advance")
    length = int(game.column("record_length"))

    assert "cannot be unseen" in game.gm("rollback")
    assert service.facts("saga") == crisis and "cannot be unseen" in game.last(2).text
    game.gm("rollback")
    assert service.facts("saga") == opening
    assert (game.phase, int(game.column("record_length"))) == (5, length + 2)
    service.ingest(first_turn.reply("go info"))
    assert "has passed" in sink.next(game.players[1], "confirm").text
    assert service.facts("saga") == opening
