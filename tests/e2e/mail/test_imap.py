"""Polling a mailbox in real Dovecot."""

import os
import re
import time

import pytest
from support.clocked_game import ClockedGame, moment
from support.database import await_poll
from support.harness import ADDRESS, Service, wait_for, write_mail
from support.mail_servers import PASSWORD, Dovecot, token_for
from support.short_game import outcomes, play_to_the_end

# Enough for several ranges of UIDs. doc/architecture.md says how to try a larger one.
BACKLOG = int(os.environ.get("IMAP_BACKLOG", 120))


@pytest.fixture
def dovecot():
    dovecot = Dovecot()
    yield dovecot
    dovecot.close()


@pytest.fixture
def service(dovecot, service):
    service.settings = {"IMAP_PASSWORD": PASSWORD, "IMAP_CA_FILE": dovecot.certificate.path,
                        "IMAP_INTERVAL": "1s"}
    yield service
    service.close()


def report(returned, address):
    return write_mail(
        f"Your message to {address} could not be delivered: 550 5.1.1 no such user\n\n"
        f"------ This is a copy of the message's headers. ------\n\n{returned}",
        "MAILER-DAEMON@example.test", subject="Undelivered Mail Returned to Sender",
        headers={"Return-Path": "<>", "X-Failed-Recipients": address},
    )


def test_a_game_with_no_plus_addresses_and_rewritten_message_ids(service, sink, dovecot):
    def send(raw, mail):
        assert mail.message["Reply-To"] == ADDRESS
        dovecot.deliver(re.sub(rb"(?m)^In-Reply-To: .*>", b"In-Reply-To: <1@provider.test>", raw))

    service.settings["MAIL_PLUS_ADDRESSES"] = "off"
    service.init("--smtp", sink.url, "--imap", f"imap://127.0.0.1:{dovecot.port}")
    service.serve()
    play_to_the_end(service, sink, "voyage", send)
    await_poll(service)
    assert not dovecot.unread() and len(outcomes(service)) == 8
    logins = re.findall(r"(?:Login|Logged in): .*", (dovecot.folder / "log").read_text())
    assert sum("TLS" in login for login in logins) == 3, "one for init, and two that last"


def test_the_owners_mail_is_left_alone(service, sink, dovecot):
    old = write_mail("help", "early@example.test")
    dovecot.deliver(old)
    service.init("--smtp", sink.url, "--imap", dovecot.url)
    dovecot.deliver(write_mail("", "between@example.test", subject="help"))
    service.init()
    service.run("new", "lastjump", "own", "--gm", ADDRESS, "--player", "ann=ann@example.test",
                "--player", "bob=bob@example.test", "--bots", 2, "--start")
    service.serve()
    assert sink.next("between@example.test")

    summary, turn = sink.next(ADDRESS), sink.next("bob@example.test")
    theirs = [
        summary.raw,
        summary.raw.replace(b"<tp.", b"<rewritten."),
        write_mail("Lunch on Friday?", "ann@example.test"),
        write_mail("Lunch is too early for me. I'll pass.", "ann@example.test"),
        write_mail("Dear you,\nI have moved.\nThe list so far:\ngames\nbooks\nLove", "a@b.test"),
        write_mail("I cannot find my keys.\nt1 OK {5}\n", "aunt@example.test", subject="Help"),
        write_mail("stop", "news@example.test", headers={"Auto-Submitted": "auto-generated"}),
        report("To: ann@example.test\nSubject: Lunch\n", "ann@example.test"),
    ]
    dovecot.deliver(*theirs)
    await_poll(service)
    assert dovecot.unread() == [old, *theirs] and len(outcomes(service)) == 1

    dovecot.deliver(write_mail("Hi,\ngo war\nAnn", "ann@example.test"))
    assert "Is “go war” your order" in sink.next("ann@example.test", "confirm").text
    for text, subject, answer in [
        ("Lost your mail, sorry! I'll go to the bridge.", "Hello", "Is “go bridge” your order"),
        ("go brigde", "Hello", "Is “go bridge” your order"),
        ("Busy week. I'll pass.", "My turn in own", "Is “pass” your order"),
        ("shoot", "Hello", "“shoot”"),
    ]:
        dovecot.deliver(write_mail(text, "ann@example.test", subject=subject))
        assert answer in " ".join(sink.next("ann@example.test").text.split())
    dovecot.deliver(summary.reply("extend 1h"))
    assert sink.next("ann@example.test", "New deadline")
    headers = turn.raw.decode().partition("\r\n\r\n")[0].replace("<tp.", "<rewritten.")
    dovecot.deliver(report(headers, turn.to))
    assert turn.to in sink.next(ADDRESS, "An address does not work").text
    await_poll(service)
    assert dovecot.unread() == [old, *theirs] and not sink.to("early@example.test")


def test_a_deadline_waits_for_the_mailbox(service, sink, dovecot):
    service.settings["IMAP_INTERVAL"] = "1d"
    service.init("--smtp", sink.url, "--imap", dovecot.url)
    players = service.new_game("late", "period=1h")
    service.serve()
    mail = sink.next(players[1])
    wait_for(lambda: service.sql("SELECT polled_through FROM service"), "the first poll")
    arrived = int(time.time())
    dovecot.deliver(mail.reply(mail.example), at=arrived)
    dovecot.stop()
    service.move_clock(7200, polled=False)
    wait_for(lambda: "deadlines will wait" in service.log, "a poll to fail")
    assert not sink.unread(players[1])
    dovecot.start()
    assert sink.next(players[1], "Orders received")
    assert float(service.sql("SELECT extract(epoch FROM arrived_at) FROM inbox")) == arrived
    service.move_clock(86400, polled=False)
    assert sink.next(players[1], "Day 1, crisis")
    assert service.log.count("deadlines will wait") == 1


def test_nothing_is_marked_before_its_commit(service, sink, dovecot):
    service.settings["LIMITS_MESSAGE_BYTES"] = 50000
    service.init("--smtp", sink.url, "--imap", dovecot.url)
    service.serve()
    mail = sink.next(service.new_game("safe")[1])
    service.sql("ALTER TABLE inbox ADD CONSTRAINT closed CHECK (false) NOT VALID")
    dovecot.deliver(mail.reply(mail.example) + b"padding\r\n" * 20000, mail.reply(mail.example))
    wait_for(lambda: "could not be stored" in service.log, "a poll to fail")
    assert len(dovecot.unread()) == 2
    service.sql("ALTER TABLE inbox DROP CONSTRAINT closed")
    assert "larger than our limit" in sink.next(mail.to, "refused").text
    assert sink.next(mail.to, "Orders received")
    wait_for(lambda: not dovecot.unread(), "both to be marked")


def test_a_message_that_the_server_cannot_read_holds_up_the_rest_only_for_a_time(
        service, sink, dovecot):
    service.init("--smtp", sink.url, "--imap", dovecot.url)
    dovecot.deliver(write_mail("help", "damaged@example.test"))
    assert dovecot.unread()
    for path in (dovecot.folder / "home/mail").glob("*/*"):
        path.chmod(0)
    dovecot.deliver(write_mail("help", "sound@example.test"))
    service.serve()
    wait_for(lambda: "deadlines will wait" in service.log, "a poll to fail")
    assert not service.sql("SELECT polled_through FROM service")
    service.move_clock(1000, polled=False)
    assert sink.next("sound@example.test") and "left unread" in service.log
    wait_for(lambda: "cannot be fetched yet" in service.log, "another try")
    for path in (dovecot.folder / "home/mail").glob("*/*"):
        path.chmod(0o600)
    service.move_clock(1400, polled=False)
    assert sink.next("damaged@example.test")


def test_another_folder_with_a_token(service, sink, dovecot):
    service.settings.update(IMAP_PASSWORD="", IMAP_USER="bearer",
                            IMAP_TOKEN_COMMAND=f"echo {token_for('bearer')}")
    with dovecot.client() as client:
        client.create('"My games"')
    service.init("--smtp", sink.url, "--imap", f"{dovecot.url}/My%20games")
    dovecot.deliver(write_mail("help", "new@example.test"), folder="My games")
    service.serve()
    assert sink.next("new@example.test")
    assert "method=XOAUTH2" in (dovecot.folder / "log").read_text()


def test_a_renumbered_mailbox_loses_and_replays_nothing(service, sink, dovecot):
    dovecot.deliver(write_mail("help", "early@example.test"), at=time.time() - 60)
    service.init("--smtp", sink.url, "--imap", dovecot.url, "--no-doctor")
    service.settings["IMAP_URL"] = ""  # only to have the database running
    service.serve()
    began = int(float(service.sql("SELECT extract(epoch FROM noted_at) FROM mailbox")))
    service.stop()
    del service.settings["IMAP_URL"]
    first = write_mail("help", "first@example.test")
    dovecot.deliver(first, at=began)
    service.serve()
    assert sink.next("first@example.test")
    wait_for(lambda: first not in dovecot.mails(), "it to be filed")
    service.stop()
    dovecot.deliver(first, write_mail("help", "second@example.test"), at=began)
    for index in (dovecot.folder / "home/mail").glob("dovecot[.-][iu][ni]d[el]*"):
        index.unlink()
    dovecot.alter("--uid-validity", 7)
    service.serve()
    assert sink.next("second@example.test")
    await_poll(service)
    assert service.sql("SELECT uid_validity FROM mailbox_folder WHERE purpose = 'inbox'") == "7"
    assert outcomes(service).count("repeat") == 1
    service.drain()
    assert sorted(mail.to for mail in sink.mails) == ["first@example.test", "second@example.test"]


def test_two_daemons_drain_a_backlog_whole_and_once(service, sink, dovecot):
    service.init("--smtp", sink.url, "--imap", dovecot.url)
    service.serve()
    mail = sink.next(service.new_game("flood")[1])
    service.stop()
    away = [mail.reply(f"Away {number}", quote=False, headers={"Auto-Submitted": "auto-replied"})
            for number in range(BACKLOG)]
    dovecot.deliver(*away)
    dovecot.alter("--min-next-uid", 4_000_000_000)
    dovecot.deliver(mail.reply(mail.example))

    second = Service(service.folder)
    second.settings = {**service.settings, "WEB_PORT": 0}
    service.serve()
    second.serve()
    try:
        wait_for(lambda: sink.unread(mail.to), "the last message's receipt", 60 + BACKLOG / 10)
        await_poll(service)
    finally:
        second.close()
    assert outcomes(service)[:-1] == ["automatic"] * BACKLOG and not dovecot.unread()


def test_a_dead_server_across_a_deadline_costs_no_turn(service, sink, dovecot):
    game = ClockedGame(service, sink, "2031-01-01 12:00",
                       flags=["--imap", f"imap://127.0.0.1:{dovecot.port}"])
    await_poll(service)
    game.at("2031-01-02 11:00")
    dovecot.stop()
    # The daemon stays at work for three hours, and no poll of its own succeeds.
    service.move_clock(moment("2031-01-02 14:00") - time.time() + 1, polled=False)
    wait_for(lambda: service.sql("SELECT cause FROM outage") == "reading", "the outage")
    assert game.phase == 1

    dovecot.start()
    dovecot.deliver(game.last(1).reply("go war", headers={"Date": None}))
    wait_for(lambda: game.deadline[:15] == "2031-01-02 15:3", "the deadline to move")
    assert game.phase == 1 and sink.next(game.players[1], "Orders received").sheet == "go war"
    game.at("2031-01-02 15:40")
    assert service.facts("saga")["at 1"] == "war"
