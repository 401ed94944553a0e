"""A clock that is wrong for a while, or was wrong from the start."""

import time

import pytest
from support.clocked_game import ClockedGame, moment
from support.database import suspended_in
from support.harness import wait_for
from support.mail_servers import PASSWORD, Dovecot
from support.pages import signed_in

START = "2031-01-01 12:00"


def jump(game, when):
    """Nothing but the clock changes, and the service has to notice."""
    service = game.service
    service.move_clock(moment(when) - time.time() + 1, asleep=True)
    wait_for(lambda: service.sql(
        "SELECT 1 FROM service WHERE heartbeat_at <= service_now()"
        " AND heartbeat_at > service_now() - interval '1 minute'"
        " AND NOT EXISTS (SELECT FROM retimed_game)"), "the jump to be noticed")
    game.rest()


def far_times(service, days=40):
    """The columns, in whichever table, that hold a time so far ahead."""
    columns = service.sql(
        "SELECT table_name, column_name FROM information_schema.columns"
        " WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'"
        " AND table_name NOT IN ('event', 'migration') AND column_name <> 'created_at'")
    return service.sql(" UNION ".join(
        f"SELECT '{table}.{column}' FROM {table}"
        f" WHERE {column} > service_now() + interval '{days} days'"
        for table, column in (line.split("|") for line in columns.splitlines()))).split()


@pytest.mark.parametrize("wrong", ["2032-01-01 15:17", "2030-01-01 09:43", "2031-01-04 15:17"])
def test_all_is_as_it_was_once_the_clock_is_put_right(service, sink, tmp_path, wrong):
    game = ClockedGame(service, sink, START, "at=21:00", "digest=1h", "pool=100h", "misses=9")
    browser = signed_in(service, game.players[1])
    game.send(3, "away 2")
    game.send(4, "away 10")
    away = "SELECT date_trunc('minute', away_until), round(away_used / 3600) FROM member"
    absences = service.sql(f"{away} ORDER BY id")

    jump(game, wrong)
    game.send(1, "go war\nsay Is the date wrong for you too?")
    jump(game, "2031-01-01 12:05")

    assert (game.phase, game.deadline) == (1, "2031-01-02 21:00")
    notice, talk = game.mails(2)[-2:]
    assert "clock was changed" in notice.text and "Is the date wrong" in talk.text
    assert "the deadline is now Thu 2 Jan 2031, 21:00 UTC" in notice.text
    assert far_times(service) == []
    assert service.sql(f"{away} ORDER BY id") == absences
    assert float(service.sql("SELECT max(pool_used) FROM member")) < 3600
    assert browser.get("/games/saga").one(id="task")
    assert game.send(1, "go info")[0].sheet == "go info"

    game.send(1, "say All is well again.")
    game.at("2031-01-01 13:10")
    assert "All is well again." in game.last(2).text
    game.at("2031-01-02 15:01")
    assert "reminder" in game.last(2).text
    game.at("2031-01-02 21:00")
    assert game.phase == 2
    game.gm("finish")
    (tmp_path / "record").write_text(service.run("export", "saga"))
    verdict = service.run("verify", tmp_path / "record")
    assert "Verified" in verdict and "clock was changed" in verdict


@pytest.mark.parametrize("wrong", ["2032-01-01 15:17", "2030-01-01 09:43"])
def test_a_locked_game_follows_the_clock_once_free_and_holds_up_no_other(service, sink, wrong):
    game = ClockedGame(service, sink, START, "at=21:00", "misses=9")
    free = service.new_game("free", "period=1h", "remind=0")[1]
    game.rest()
    jump(game, wrong)
    turn = sink.to(free)[-1]

    with suspended_in(service, "saga"):
        service.move_clock(moment("2031-01-01 12:05") - time.time(), asleep=True)
        wait_for(lambda: any("Wed 1 Jan 2031" in mail.text and "clock was changed" in mail.text
                             for mail in sink.to(free)[sink.to(free).index(turn) + 1:]), "a notice")
        service.ingest(turn.reply("pass"))
        sink.next(free, "Orders received")
        service.move_clock(moment("2031-01-01 15:00") - time.time())
        wait_for(lambda: game.column("phase_id").split() != ["1", "1"], "a deadline to pass")
    wait_for(lambda: "is now Thu 2 Jan 2031, 21:00 UTC" in game.last(1).text, "the notice")
    assert service.sql("SELECT name FROM game WHERE phase_id = 1") == "saga"
    assert far_times(service) == [] and "error" not in service.log


def test_a_game_that_is_locked_before_it_is_told_of_a_jump_holds_up_no_other(service, sink):
    game = ClockedGame(service, sink, START)
    free = service.new_game("free")[1]

    with suspended_in(service, "saga"):
        service.sql("INSERT INTO retimed_game SELECT id, -86400, 0 FROM game ORDER BY id;"
                    " NOTIFY turnpost_clock")
        wait_for(lambda: "clock was changed" in sink.to(free)[-1].text, "the notice")
        wait_for(lambda: not service.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "no waiting")
    wait_for(lambda: "clock was changed" in game.last(1).text, "the notice")


def test_a_pinned_seat_that_is_abandoned_across_a_jump_back_verifies(service, sink, tmp_path):
    game = ClockedGame(service, sink, START, "misses=1")
    pin = service.run("keygen", "--key", tmp_path / "key").splitlines()[-1].strip()
    service.ingest(game.send(1, pin)[0].reply("yes"))
    jump(game, "2030-01-01 12:00")
    game.at("2030-01-02 14:00")
    assert service.sql("SELECT abandoned FROM member WHERE pinned_key IS NOT NULL") == "t"
    game.gm("finish")
    (tmp_path / "record").write_text(service.run("export", "saga"))
    assert "Verified" in service.run("verify", tmp_path / "record")


@pytest.mark.parametrize("wrong", ["2032-01-01 16:00", "2030-01-01 16:00"])
def test_a_pause_keeps_its_end_and_the_time_that_was_left(service, sink, wrong):
    game = ClockedGame(service, sink, START)
    game.at("2031-01-01 16:00")
    game.gm("pause until 2031-01-10 12:00")
    jump(game, wrong)
    jump(game, "2031-01-01 16:05")
    assert "paused until Fri 10 Jan 2031, 12:00" in game.last(1).text
    game.at("2031-01-10 12:00")
    assert game.phase == 1 and "2031-01-11 07:50" < game.deadline < "2031-01-11 08:10"


def test_a_clock_that_was_wrong_from_the_start_is_put_right_with_no_daemon(service, sink):
    game = ClockedGame(service, sink, "2032-01-01 12:00")
    game.at("2032-01-01 16:00")
    service.sql("CREATE TABLE theirs AS SELECT service_now() AS made_at")
    service.move_clock(moment("2031-01-01 16:00") - time.time() + 1, asleep=True)
    service.stop()
    service.serve()
    jump(game, "2031-01-01 16:00")
    assert "2031-01-02 11:58" < game.deadline < "2031-01-02 12:02"
    assert far_times(service) == ["theirs.made_at"]


def test_the_queue_and_the_quota_follow_the_clock(service, sink):
    service.settings["SMTP_DAILY_QUOTA"] = 5
    game = ClockedGame(service, sink, START, "period=1w", "remind=0")
    game.sink = None
    jump(game, "2032-01-01 12:00")
    game.gm("advance")
    game.gm("advance")
    wait_for(lambda: service.sql("SELECT 1 FROM outage WHERE ended_at IS NULL"), "a spent quota")
    service.sql("UPDATE outbox SET due_at = service_now() + interval '1 hour'"
                " WHERE outcome IS NULL")
    jump(game, "2031-01-01 12:05")
    assert far_times(service, days=8) == []
    assert game.deadline[:13] == "2031-01-08 12"
    waiting = "SELECT 1 FROM outbox WHERE outcome IS NULL AND kind = 'turn'"
    sent = "SELECT count(*) FROM outbox WHERE outcome = 'sent' AND done_at > '2031-01-02 13:00Z'"
    game.at("2031-01-02 13:02")
    wait_for(lambda: service.sql(sent) == "5" or not service.sql(waiting), "a day's mail")
    game.at("2031-01-03 14:00")
    wait_for(lambda: not service.sql(waiting), "the turn mail to go out")


def test_a_small_step_back_keeps_the_deadline_and_takes_a_second_sheet(service, sink):
    game = ClockedGame(service, sink, START, "digest=1h")
    game.send(1, "go war\nsay Anyone there?")
    jump(game, "2031-01-01 09:00")
    assert game.deadline == "2031-01-02 12:00" and len(game.mails(2)) == 1
    assert game.send(1, "go info")[0].sheet == "go info"
    game.at("2031-01-01 10:02")
    assert "Anyone there?" in game.last(2).text


def test_a_link_that_has_expired_stays_so_when_the_clock_goes_back(service, sink):
    game = ClockedGame(service, sink, START, "period=1w")
    service.run("login", game.players[1])
    game.at("2031-01-04 12:00")
    open_links = "SELECT count(*) FILTER (WHERE expires_at > service_now()), count(*) FROM sign_in"
    for when in ("2030-01-01 12:00", "2031-01-04 12:05"):
        jump(game, when)
        assert service.sql(open_links) == "0|1"


def test_a_jump_ahead_brings_no_letter_nearer_to_being_given_up(service, sink):
    game = ClockedGame(service, sink, START)
    service.sql("UPDATE outbox SET outcome = NULL, refused_since = service_now(),"
                " due_at = service_now() + interval '2 years' WHERE id = 1")
    game.sink = None
    jump(game, "2032-01-01 12:00")
    assert service.sql("SELECT service_now() - refused_since < interval '1 hour' FROM outbox"
                       " WHERE id = 1") == "t"


@pytest.fixture
def dovecot(service):
    dovecot = Dovecot()
    service.settings = {"IMAP_PASSWORD": PASSWORD, "IMAP_CA_FILE": dovecot.certificate.path,
                        "IMAP_INTERVAL": "1s"}
    yield dovecot
    service.close()
    dovecot.close()


def test_a_deadline_waits_for_the_mailbox_after_a_jump(service, sink, dovecot):
    def await_poll():
        wait_for(lambda: service.sql(
            "SELECT 1 FROM service WHERE polled_through <= service_now()"
            " AND polled_through > service_now() - interval '1 minute'"), "a poll")

    service.init("--smtp", sink.url, "--imap", dovecot.url)
    service.serve()
    turn = sink.next(service.new_game("saga")[1])
    await_poll()
    service.move_clock(365 * 86400, asleep=True)
    assert sink.next(turn.to)
    await_poll()
    dovecot.deliver(turn.reply("go war"))
    dovecot.stop()
    service.move_clock(0, asleep=True)
    assert sink.next(turn.to, "New deadline")
    assert far_times(service, days=2) == []

    service.move_clock(2 * 86400, polled=False)
    wait_for(lambda: service.sql("SELECT 1 FROM outage WHERE ended_at IS NULL"), "the outage")
    assert service.sql("SELECT phase_id FROM game") == "1"
    dovecot.start()
    wait_for(lambda: any(mail.sheet == "go war" for mail in sink.to(turn.to)), "the receipt")


def test_a_start_with_a_wrong_clock_prunes_no_browser_that_is_signed_in(service, sink):
    game = ClockedGame(service, sink, START)
    browser = signed_in(service, game.players[1])
    service.sql("INSERT INTO cookie VALUES ('stale', 1, '2030-01-01')")
    jump(game, "2032-01-01 12:00")
    service.stop()
    service.serve()
    wait_for(lambda: "pruned" in service.log, "the sweep")
    jump(game, "2031-01-01 12:05")
    assert browser.get("/games/saga").one(id="task")
