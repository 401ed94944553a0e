"""An engine plays a game: checks, turns, review and rollback, and the ways in which it fails."""

import itertools
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.api import Client
from support.campaigns import files_of
from support.database import suspended_in
from support.engines import AT_GATE, Engine, runs_at_gate
from support.harness import MASTER, Service, free_port, wait_for

SHOW_FOLDER = "{ echo turn $TURNPOST_TURN; cat seats.tsv; grep -r '' orders state; } >seen"
ATTACH_IT = "mv seen reports/gm/seen.txt"


@pytest.fixture(scope="module")
def shared_engine(tmp_path_factory):
    return Engine(tmp_path_factory.mktemp("engines") / "rig")


@pytest.fixture(scope="module")
def settings(shared_engine):
    return {"ENGINES_RIG": shared_engine.program, "LIMITS_ENGINE_CHECK_TIME": "1m"}


@pytest.fixture
def engine(shared_engine):
    shared_engine.behave()
    return shared_engine


class Game:
    def __init__(self, service, name, *options, players=2):
        self.service, self.sink, self.name = service, service.sink, name
        self.players = service.new_game(name, "engine=rig", *options, game="campaign",
                                        players=players)

    def gm(self, *words, status=0):
        return self.service.run("gm", self.name, *words, status=status)

    def turn_mail(self, seat, turn):
        return self.sink.next(self.players[seat], f"{self.name}: Turn {turn}")

    def masters_mail(self, subject):
        return self.sink.next(MASTER, f"{self.name}: {subject}")

    def send(self, mail, text):
        self.service.ingest(mail.reply(text))
        return self.sink.next(mail.to)

    def stored(self):
        """All that a run could publish."""
        game = f"game_id = (SELECT id FROM game WHERE name = '{self.name}')"
        return [self.service.sql(f"SELECT {what} WHERE {game}") for what in (
            "count(*), max(turn) FROM engine_state", "count(*) FROM file", "count(*) FROM phase")]


def gold(mail):
    return int(mail.find(r"You have (\d+) gold"))


def attached(mail, name):
    return files_of(mail)[name].decode()


def test_a_game_is_played_by_mail_to_its_end_and_verifies(served, engine, name, tmp_path):
    engine.behave(before_turn=SHOW_FOLDER, after_turn=ATTACH_IT,
                  before_check="ls orders; echo spoilt >>state/scrap")
    game = Game(served, name)
    first, second = game.turn_mail(1, 1), game.turn_mail(2, 1)
    assert "share out your 10 workers" in first.text and gold(first) == 0

    assert "7 of your workers will dig." in game.send(first, "dig 7\n\n  guard 3 ; end").text
    refused = game.send(first, "sheet:\ndig 70")
    assert "That takes 70 workers" in refused.text and "received" not in refused.subject
    receipt = game.send(second, "raid p1 10")
    assert "2.txt" in receipt.text and "1.txt" not in receipt.text

    first, second = game.turn_mail(1, 2), game.turn_mail(2, 2)
    assert "Your 7 diggers" in first.text and "Raiders came" in first.text
    assert "Your raid on p1" in second.text and "Your raid" not in first.text
    assert "The richest camp" in first.text and "p1: " not in second.text
    assert sorted(attached(game.masters_mail("Turn 2"), "seen.txt").splitlines()) == [
        "1\tp1\tplaying", "2\tp2\tplaying", "orders/1.txt:", "orders/1.txt:  guard 3 ; end",
        "orders/1.txt:dig 7", "orders/2.txt:raid p1 10", "state/gold:1\t0", "state/gold:2\t0",
        "turn 1"]

    engine.behave(before_turn=r"printf '2\t99\n' >state/gold")
    game.gm("advance")
    assert "p2" in served.sink.next(game.players[1]).find("(.*w[io]n.*)")
    (tmp_path / "record").write_text(served.run("export", name))
    assert "engine" in served.run("verify", tmp_path / "record")
    assert not list(served.folder.glob(".engine-*"))


def test_only_the_operators_engines_can_be_named(served, name):
    for engine in "nosuch", "/bin/sh":
        said = served.run("new", "campaign", name, "--gm", MASTER, f"engine={engine}", status=1)
        assert "It has: rig." in said
    served.new_game(name, game="campaign", start=False)
    assert "It has: rig." in served.run("gm", name, "option", "engine=sh", status=1)


def test_the_api_waits_for_the_checker(served, engine, name):
    game = Game(served, name)
    game.turn_mail(1, 1)
    client = Client(served, game.players[1])
    refused = client.send(name, "fly 3")
    assert refused.status == 422 and "Line 1 is not dig" in refused.text
    assert "4 of your workers will dig." in client.send(name, "guard 6").text


def test_a_broken_checker_loses_no_sheet_and_shows_the_player_nothing(served, engine, name):
    game = Game(served, name, "early=off")
    mails = [game.turn_mail(seat, 1) for seat in (1, 2)]
    engine.behave(before_check="echo p2 has no guards; exit 2")
    for mail in mails:
        receipt = game.send(mail, "dig 1")
        assert "stands unchecked" in receipt.text and "no guards" not in receipt.text
    assert "no guards" in game.masters_mail("The engine could not check").text
    served.drain()
    assert not served.sink.unread(MASTER)


def test_a_slow_check_holds_its_deadline_and_no_other_game(served, engine, name):
    game, other = Game(served, name, "early=off"), served.new_game(f"{name}-b")
    mail, client = game.turn_mail(1, 1), Client(served, game.players[2])
    ours = f"WHERE name = '{name}'"
    engine.behave(before_check=AT_GATE)
    with ThreadPoolExecutor() as threads:
        by_api = threads.submit(client.send, name, "guard 3")
        wait_for(lambda: runs_at_gate(served), "the check")
        served.sql("UPDATE game SET deadline = service_now(), due_at = service_now(),"
                   f" remind_at = NULL {ours}; NOTIFY turnpost_clock")
        wait_for(lambda: served.sql(f"SELECT due_at > deadline FROM game {ours}") == "t", "a hold")
        served.ingest(mail.reply("guard 4"))
        served.ingest(served.sink.next(other[1]).reply("go war"))
        served.sink.next(other[1], "Orders received")
        engine.open_gate()
        assert by_api.result().status == 200
    served.sink.next(game.players[1], "received")
    served.sql("UPDATE sheet_check SET expires_at = NULL; NOTIFY turnpost_clock;"
               f" UPDATE game SET due_at = service_now() {ours}")
    assert "Your 6 diggers" in game.turn_mail(1, 2).text
    assert "Your 7 diggers" in game.turn_mail(2, 2).text


FAILURES = {
    "echo lost the map >&2; exit 3": "status 3.\n\nWhat it printed is shown below.\n\nlost the map",
    "kill -KILL $$": "signal 9",
    "ln -s ../../../secret.key reports/1/key.txt": "reports/1/key.txt is a link",
    "rm -r reports/2; ln -s 1 reports/2": "reports/2 is a link",
    "ln -s ../secret.key winners": "winners is a link",
    "ln -s ../../secret.key state/key": "“state/key” as a link",
    "mkdir reports/9; echo x >reports/9/message.txt": "is for nobody",
}


def test_a_failed_turn_publishes_nothing_and_can_be_run_again(served, engine, name):
    game = Game(served, name)
    game.send(game.turn_mail(1, 1), "guard 9")
    assert "still open" in game.gm("rerun", status=1)
    assert "writes the reports" in game.gm("report all: hello", status=1)
    before = None
    for command, (script, cause) in zip(itertools.chain(["advance"], itertools.repeat("rerun")),
                                        FAILURES.items()):
        engine.behave(after_turn=script)
        game.gm(command)
        mail = game.masters_mail("The engine failed on turn 1")
        assert cause in mail.text and (before := before or game.stored()) == game.stored()
    assert before[0] == "1|0" and "is for nobody" in game.gm("status")
    assert "has not yet done so" in game.gm("release", status=1)
    assert not any("diggers" in each.text for each in served.sink.to(game.players[1]))

    served.sql("UPDATE engine_run SET stage = 'running', starts = 3 WHERE stage = 'failed';"
               " NOTIFY turnpost_engines")
    assert "went down while it was running" in game.masters_mail("The engine failed").text

    engine.behave()
    served.ingest(mail.reply("rerun"))
    assert "Your 1 diggers" in game.turn_mail(1, 2).text


def test_a_master_who_plays_is_not_shown_the_engines_output(served, engine, name):
    engine.behave(before_start="echo the ring is in Moria; exit 1")
    game = Game(served, name, "blind=on")
    told = game.masters_mail("The engine failed").text + game.gm("status")
    assert "kept from you" in told and "Moria" not in told


def test_review_holds_the_reports_and_a_rerun_has_the_same_chance(served, engine, name):
    engine.behave(after_turn="echo seed $TURNPOST_SEED; echo 1 >winners")
    game = Game(served, name, "review=on")
    game.masters_mail("Turn 0 is ready")
    game.gm("release")
    game.turn_mail(1, 1)
    game.gm("advance")
    seed = game.masters_mail("Turn 1 is ready").find(r"seed (\d+)")
    assert "Your 10 diggers" in game.gm("preview p1")

    engine.behave(after_turn="echo seed $TURNPOST_SEED")
    game.gm("rerun")
    assert game.masters_mail("Turn 1 is ready").find(r"seed (\d+)") == seed
    served.drain()
    assert not any("diggers" in each.text for each in served.sink.to(game.players[1]))
    game.gm("report p1: A flood took it all.")
    game.gm("release")
    assert "A flood" in game.turn_mail(1, 2).text and "diggers" in game.turn_mail(2, 2).text


def test_a_rollback_restores_the_state_and_a_late_joiner_is_new_again(served, engine, name):
    engine.behave(before_turn=SHOW_FOLDER, after_turn=ATTACH_IT)
    game = Game(served, name)
    game.turn_mail(1, 1)
    game.gm("advance")
    game.send(game.turn_mail(1, 2), "dig 9")
    game.gm(f"admit late.{name}@example.test as late")
    game.gm("advance")
    seen = attached(game.masters_mail("Turn 3"), "seen.txt")
    assert "3\tlate\tnew" in seen and "dig 9" in seen and "state/gold:1\t1" in seen
    game.gm("advance")
    assert attached(game.masters_mail("Turn 4"), "seen.txt") != seen

    game.gm("rollback")
    game.gm("rollback")
    game.gm("advance")
    game.masters_mail("Turn 2")
    assert attached(game.masters_mail("Turn 3"), "seen.txt") == seen

    served.sql("DELETE FROM engine_state WHERE turn < 2")
    assert "cannot go further back" in game.gm("rollback", status=1)


def test_a_run_that_is_rolled_back_meanwhile_counts_for_nothing(served, engine, name):
    game = Game(served, name)
    game.turn_mail(1, 1)
    engine.behave(after_turn=AT_GATE)
    game.gm("advance")
    wait_for(lambda: runs_at_gate(served), "the run")
    assert served.sql("SELECT state, xact_start FROM pg_stat_activity JOIN pg_locks USING (pid)"
                      " WHERE classid = hashtext('turnpost engine')::oid") == "idle|"
    assert "is running" in game.gm("rerun", status=1)
    game.gm("rollback")
    before = game.stored()
    engine.open_gate()
    wait_for(lambda: not runs_at_gate(served), "the run's end")
    assert game.stored() == before


def test_the_runs_of_locked_games_hold_up_no_other_and_are_made_later(served, engine, name):
    first, second, free = (Game(served, f"{name}-{letter}") for letter in "abc")
    for game in first, second, free:
        game.turn_mail(1, 1)
    engine.behave(after_turn=AT_GATE)
    first.gm("advance")
    second.gm("advance")
    wait_for(lambda: len(runs_at_gate(served)) == 2, "both threads to be in a run")
    free.gm("advance")

    with suspended_in(served, first.name), suspended_in(served, second.name):
        engine.open_gate()
        free.turn_mail(1, 2)
    for game in first, second:
        assert 10 <= gold(game.turn_mail(1, 2)) < 20
    assert not any("cut off" in mail.subject and name in mail.subject
                   for mail in served.sink.to(MASTER))


def test_two_daemons_run_a_turn_once_and_one_takes_over_from_the_other(served, engine, name,
                                                                       tmp_path):
    second = Service(served.folder)
    second.log_path = tmp_path / "second.log"
    second.settings = {**served.settings, "WEB_PORT": free_port()}
    game = Game(served, name)
    game.turn_mail(1, 1)
    engine.behave(after_turn=AT_GATE)
    game.gm("advance")
    cut_off, = wait_for(lambda: runs_at_gate(served), "the run")
    before = game.stored()
    second.serve()
    try:
        # Each of its threads has looked for work by the time that it has started another game.
        Game(served, f"{name}-b").turn_mail(1, 1)
        assert runs_at_gate(served) == [cut_off]
        served.stop(signal.SIGKILL)
        served.sql("NOTIFY turnpost_engines")
        assert "Nothing of that run was kept" in game.masters_mail("The engine's run was cut").text
        assert game.stored() == before
        engine.open_gate()
        assert 10 <= gold(game.turn_mail(1, 2)) < 20 and not cut_off.exists()

        # An orderly stop is no failure, and leaves the turn to the next daemon.
        engine.behave(after_turn=AT_GATE)
        game.gm("advance")
        wait_for(lambda: runs_at_gate(served), "the run")
    finally:
        served.serve()
        second.close()
    engine.open_gate()
    game.turn_mail(1, 3)
    served.drain()
    assert sum("was cut off" in mail.subject for mail in served.sink.to(MASTER)) == 1
    assert sum("diggers" in mail.text for mail in served.sink.to(game.players[1])) == 2


def test_a_sheet_that_came_while_no_daemon_ran_is_checked_before_the_turn(served, engine, name):
    game = Game(served, name)
    mail = game.turn_mail(1, 1)
    served.stop()
    try:
        served.ingest(mail.reply("guard 8"))
        game.gm("advance")
    finally:
        served.serve()
    assert "2 of your workers will dig" in served.sink.next(mail.to, "received").text
    assert "Your 2 diggers" in game.turn_mail(1, 2).text


def test_with_no_daemon_commands_run_the_engine_and_a_backup_keeps_its_state(service, engine,
                                                                             tmp_path):
    service.settings = {"ENGINES_RIG": engine.program}
    service.init()
    engine.behave(after_start="head -c 700000 /dev/urandom >state/map; cksum state/map",
                  after_turn="cksum state/map")
    service.new_game("alone", "engine=rig", "review=on", game="campaign")
    made = re.search(r"\d+ 700000 state/map", service.run("gm", "alone", "status"))[0]
    service.run("gm", "alone", "release")
    service.run("backup", tmp_path / "backup")

    restored = Service(tmp_path / "restored")
    restored.settings = {**service.settings, "LIMITS_ENGINE_TIME": "1s"}
    restored.run("restore", tmp_path / "backup")
    restored.run("gm", "alone", "resume")
    engine.behave(after_turn="sleep 99")
    restored.run("gm", "alone", "advance")
    assert "limit on time: 1 second" in restored.run("gm", "alone", "status")
    assert "game alone: its engine failed" in restored.run("doctor", status=None)
    del restored.settings["LIMITS_ENGINE_TIME"]
    engine.behave(after_turn="cksum state/map")
    restored.run("gm", "alone", "rerun")
    assert made in restored.run("gm", "alone", "status")
    restored.run("gm", "alone", "finish")
    restored.run("gm", "alone", "delete")
    assert "alone" not in restored.run("games")
