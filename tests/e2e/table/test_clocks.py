"""Deadlines, reminders, pauses, pools and outages."""

import re
import signal

import pytest
from support.clocked_game import ClockedGame
from support.harness import MASTER, Service, free_port, wait_for
from support.pages import signed_in

WARSAW = ["at=21:00", "zone=Europe/Warsaw", "misses=9"]


@pytest.mark.parametrize("start, deadlines", [
    ("2031-03-28 20:00", ["2031-03-29 20:00", "2031-03-30 19:00", "2031-03-31 19:00"]),
    ("2031-10-24 19:00", ["2031-10-25 19:00", "2031-10-26 20:00", "2031-10-27 20:00"]),
])
def test_a_pinned_deadline_keeps_its_hour_across_daylight_saving(service, sink, start, deadlines):
    game = ClockedGame(service, sink, start, *WARSAW)
    for phase, deadline in enumerate(deadlines, 1):
        assert (game.phase, game.deadline) == (phase, deadline)
        assert ", 21:00 CE" in game.last(1).text
        game.at(deadline)


def test_an_hour_keeps_the_length_of_a_phase_or_is_refused(service, sink):
    game = ClockedGame(service, sink, "2031-03-28 20:00", *WARSAW, "period=12h")
    for deadline in "2031-03-29 08:00", "2031-03-29 20:00", "2031-03-30 07:00":
        assert game.deadline == deadline
        game.at(deadline)
    game.gm("option", "period=36h")
    game.at("2031-03-30 19:00")
    assert game.deadline == "2031-04-01 07:00"
    assert "18 hours cannot keep ending at 21:00" in game.gm("option", "period=18h", status=1)

    def new(kind, *options, status=1):
        return service.run("new", kind, "other", "--gm", MASTER, *options, status=status)

    assert "cannot keep ending" in new("lastjump", "period=25h", "at=9pm")
    assert "cannot both keep" in new("mafia", "night=12h", "at=9pm")
    assert "“at” could move" in new("collective", "clock=game", "at=9pm")
    assert "“weekdays” could move" in new("collective", "clock=none", "weekdays=sat")
    new("mafia", "day=36h", "night=12h", "at=9pm", status=0)
    assert "cannot both keep" in service.run("gm", "other", "option", "day=2d", status=1)
    service.run("gm", "other", "invite", "guest@example.test")
    assert "21:00 (UTC) and at steps of 12 hours" in " ".join(
        sink.next("guest@example.test").text.split())


def test_weekdays_grace_and_each_readers_zone(service, sink):
    game = ClockedGame(service, sink, "2031-01-03 20:00", *WARSAW, "weekdays=mon-fri", "grace=30m")
    assert "Mon 6 Jan 2031, 21:00 CET" in game.last(1).text
    assert "Tue 7 Jan 2031, 05:00 JST" in game.send(2, "timezone Asia/Tokyo")[0].text
    game.at("2031-01-06 20:29")
    assert game.send(1, "go war")[0].sheet == "go war"
    game.at("2031-01-06 20:30")
    assert service.facts("saga")["at 1"] == "war"


def test_settling_waiting_reminders_and_digests(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "settle=10m", "digest=1h",
                       players=2, bots=2)
    game.send(1, "say one")
    game.send(1, "go war\nwait\nsay two")
    game.at("2031-01-01 12:59")
    assert len(game.mails(2)) == 1
    game.at("2031-01-01 13:01")
    assert len(game.mails(2)) == 2
    assert re.findall(r"(?m)^\| (.*)", game.last(2).text) == ["one", "two"]

    game.at("2031-01-02 06:01")
    assert "reminder" in game.last(2).text and "reminder" not in game.last(1).text
    game.send(2, "pass")
    game.at("2031-01-02 07:00")
    game.send(1, "ready")
    game.at("2031-01-02 07:09")
    assert game.send(2, "go info")[0].sheet == "go info" and game.phase == 1
    game.at("2031-01-02 07:11")
    assert game.phase == 2 and service.facts("saga")["at 2"] == "info"


def test_early_off_waits_and_a_deadline_survives_a_restart(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "early=off", players=1, bots=3)
    game.send(1, "pass")
    game.at("2031-01-02 11:00")
    service.stop(signal.SIGKILL)
    service.serve()
    game.rest()
    assert (game.phase, game.deadline) == (1, "2031-01-02 12:00")
    game.at("2031-01-02 12:01")
    assert game.phase == 2


def test_a_restart_just_before_a_deadline_leaves_time_for_redelivery(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 20:00", *WARSAW, "remind=0")
    game.at("2031-01-02 19:58")
    service.stop(signal.SIGKILL)
    service.serve()
    game.rest()
    assert game.deadline == "2031-01-02 20:13" and len(game.mails(1)) == 1


def test_a_three_day_outage_is_made_good_once_by_two_daemons(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00")
    game.send(1, "pass")
    second = Service(service.folder)
    second.settings["WEB_PORT"] = free_port()
    second.serve()
    try:
        game.at("2031-01-04 12:00", asleep=True)
        assert (game.phase, game.deadline) == (1, "2031-01-04 13:30")
        assert game.entries("outage") == 1 and service.sql("SELECT count(*) FROM outage") == "1"
        assert sum("deadline moved to Sat 4 Jan" in mail.text for mail in game.mails(2)) == 1
        game.at("2031-01-04 13:31")
        assert game.phase == 2 and "deadline moved" in game.last(1).text
    finally:
        second.stop()


def test_a_laptop_that_sleeps_every_night_neither_loses_turns_nor_stalls(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "at=03:00", "misses=9")
    assert game.deadline == "2031-01-02 03:00"
    seen = []
    for day in range(1, 8):
        game.at(f"2031-01-0{day} 23:00")
        seen.append(game.phase)
        game.at(f"2031-01-0{day + 1} 08:00", asleep=True)
        game.at(f"2031-01-0{day + 1} 09:29")
        assert game.phase == seen[-1]
        game.at(f"2031-01-0{day + 1} 09:31")
    assert seen == [1, 1, 2, 2, 3, 3, 4]


def test_no_deadline_falls_while_mail_cannot_go_out(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00")
    sink.stop()
    game.sink = None
    game.gm("advance")
    wait_for(lambda: service.sql("SELECT cause FROM outage") == "sending", "the outage")
    game.at("2031-01-03 12:00")
    assert game.phase == 2
    sink.start()
    game.sink = sink
    wait_for(lambda: game.deadline == "2031-01-03 13:30", "the recovery")
    game.rest()
    game.at("2031-01-03 13:31")
    assert (game.phase, game.deadline) == (2, "2031-01-04 00:00")
    game.at("2031-01-04 00:01")
    assert game.phase == 3


def test_an_order_counts_by_when_it_arrived(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00")
    raw = game.last(1).reply("go war", headers={"Date": None})
    service.sql(
        "INSERT INTO inbox (arrived_at, raw, oversized)"
        f" SELECT deadline - interval '1 second', '\\x{raw.hex()}', false FROM game"
    )
    service.move_clock(float(game.column("extract(epoch FROM deadline - now())")) + 60)
    moved_at = service.sql("SELECT heartbeat_at FROM service")
    wait_for(lambda: service.sql("SELECT heartbeat_at FROM service") != moved_at, "the scheduler")
    service.sql("NOTIFY turnpost_inbox")
    game.rest()
    assert game.phase == 2 and service.facts("saga")["at 1"] == "war"


def test_a_double_extend_acts_once(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00")
    summary = sink.next(MASTER)
    for _ in range(2):
        service.ingest(summary.reply("extend 12h"))
    game.rest()
    assert game.deadline == "2031-01-03 00:00" and "a moment ago" in sink.to(MASTER)[-1].text
    assert "Fri 3 Jan 2031, 00:00" in game.last(1).text and len(game.mails(1)) == 2
    game.gm("deadline", "2031-01-05", "09:00")
    assert game.deadline == "2031-01-05 09:00"
    assert "in the future" in game.gm("deadline 2030-01-01 09:00", status=1)


def test_a_pause_keeps_the_time_that_was_left(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", players=1, bots=3)
    game.at("2031-01-01 16:00")
    game.gm("pause")
    game.at("2031-01-10 12:00")
    assert "paused" in game.send(1, "status")[0].text
    game.gm("resume")
    assert game.phase == 1 and game.deadline[:13] in ("2031-01-11 07", "2031-01-11 08")

    game.gm("pause until 2031-02-01")
    game.send(1, "pass")
    game.at("2031-01-31 23:00")
    assert game.phase == 1
    game.at("2031-02-01 00:01")
    assert game.phase == 2


def test_the_page_shows_the_pool_as_it_runs_down(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "pool=10h", "period=1w", "remind=0")
    browser = signed_in(service, game.players[1])
    before = browser.get("/games/saga").one(id="task")
    game.at("2031-01-01 15:30")
    after = browser.get("/games/saga").one(id="task")
    assert "You have 6 hours" in after.one(id="pool").text
    assert after["data-stamp"] == before["data-stamp"]


def test_a_pool_runs_only_while_its_seat_owes_orders_and_the_service_works(service, sink):
    game = ClockedGame(service, sink, "2031-01-01 12:00", "pool=10h", "period=1w",
                       players=2, bots=2)
    game.send(1, "pass")
    game.at("2031-01-01 18:00")
    game.at("2031-01-02 18:00", asleep=True)
    game.at("2031-01-02 21:50")
    assert game.phase == 1
    game.at("2031-01-02 22:10")
    assert game.phase == 2
    assert "used up" in game.last(2).text
    assert game.last(1).find(r"You have (9 hours,? 59 minutes|10 hours)")
