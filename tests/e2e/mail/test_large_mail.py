"""Photos from players, and what strangers' large mail may and may not hold up."""

import re
import smtplib
import threading

import pytest
from support.database import holding
from support.harness import ADDRESS, PATIENCE, free_port, wait_for, write_mail
from support.mail_servers import PASSWORD, Dovecot, Proxy
from support.photos import GMAILS_LIMIT, with_photo
from support.short_game import outcomes

SLOW_TO_READ = "Some words that the parser must look at, line by line.\n> quoted\n" * 5000
SHORT, MEMBERS, STRANGERS = range(3)


def with_key_in_footer_only(mail, text):
    return mail.reply(text, headers={"In-Reply-To": None, "To": ADDRESS})


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}"}


def by_lmtp(service, *mails):
    port = int(service.settings["LMTP_LISTEN"].partition(":")[2])
    with smtplib.LMTP("127.0.0.1", port, "mx.test", timeout=PATIENCE) as client:
        for raw in mails:
            client.sendmail("someone@example.test", ADDRESS, raw)


def judge_is_busy(service, lane):
    return holding(service, f"SELECT pg_advisory_xact_lock(hashtext('turnpost judge') + {lane})")


def first_turn(service, name, *options):
    return service.sink.next(service.new_game(name, *options)[1])


@pytest.fixture
def polled(service, sink):
    service.sink, service.dovecot = sink, Dovecot()
    service.proxy = Proxy(service.dovecot)
    service.settings = {"IMAP_PASSWORD": PASSWORD, "IMAP_STARTTLS": "off", "IMAP_INTERVAL": "1s"}
    try:
        service.init("--smtp", sink.url, "--imap", service.proxy.url)
        service.serve()
        yield service
    finally:
        service.close()
        service.proxy.close()
        service.dovecot.close()


@pytest.mark.parametrize("route", ["lmtp", "pipe", "imap"])
def test_an_order_with_all_that_gmail_can_attach_is_taken(request, name, route):
    service = request.getfixturevalue("polled" if route == "imap" else "served")
    mail = first_turn(service, name)
    raw = with_photo(mail.reply("go war"), GMAILS_LIMIT)
    if route == "lmtp":
        by_lmtp(service, raw)
    elif route == "pipe":
        service.ingest(raw.replace(b"\r\n", b"\n"))
    else:
        (service.dovecot.folder / "home/mail/tmp/photo").write_bytes(raw)
        (service.dovecot.folder / "home/mail/tmp/photo").rename(
            service.dovecot.folder / "home/mail/new/photo")
    receipt = service.sink.next(mail.to)
    assert receipt.sheet == "go war" and "attached was not passed on" in receipt.text
    assert int(service.sql("SELECT max(octet_length(raw)) FROM inbox")) <= 65536


def test_our_own_picture_in_a_quote_is_no_attachment(served, name):
    mail = first_turn(served, name)
    raw = with_photo(mail.reply("go war"), 999)
    by_lmtp(served, raw.replace(b"IMG_0042.jpeg", b"picture1.png"))
    receipt = served.sink.next(mail.to)
    assert receipt.sheet == "go war" and "attached" not in receipt.text


def test_a_seat_passes_a_strangers_large_mail(served, name):
    mail = first_turn(served, name)
    slow = [write_mail(SLOW_TO_READ, "stranger@example.test") for _ in range(10)]
    by_lmtp(served, *slow, with_photo(mail.reply("go war")), mail.reply("pass"))
    assert [served.sink.next(mail.to).sheet for _ in range(2)] == ["go war", "pass"]
    assert served.sql("DELETE FROM inbox WHERE outcome IS NULL RETURNING id")


def test_a_lane_that_is_busy_holds_up_no_other(served, name):
    loud, quiet = first_turn(served, name), first_turn(served, f"{name}b")
    with judge_is_busy(served, STRANGERS):
        with judge_is_busy(served, MEMBERS):
            by_lmtp(served, with_photo(write_mail("Hello", "stranger@example.test")),
                    with_photo(loud.reply("go war")), loud.reply("pass"), quiet.reply("pass"))
            assert served.sink.next(quiet.to).sheet == "pass" and not served.sink.unread(loud.to)
        assert [served.sink.next(loud.to).sheet for _ in range(2)] == ["go war", "pass"]


def test_a_games_mail_keeps_its_order_whatever_its_size(served, name):
    first, second, *_ = (served.sink.next(to) for to in served.new_game(name).values())
    with judge_is_busy(served, SHORT):
        by_lmtp(
            served,
            first.reply("pass"),
            with_photo(first.reply("go war")),
            first.reply("pass"),
            with_photo(with_key_in_footer_only(first, "go war")),
            second.reply("go war"),
            with_key_in_footer_only(first, "pass"),
        )
    sheets = [served.sink.next(first.to, "Orders received").sheet for _ in range(5)]
    assert sheets == ["pass", "go war", "pass", "go war", "pass"]
    assert served.sql(
        "SELECT seat FROM outbox JOIN member ON member.id = member_id"
        " WHERE kind = 'answer' ORDER BY outbox.id DESC LIMIT 6").split() == list("121111")


def test_a_deadline_waits_for_a_seats_large_mail_and_not_for_a_strangers(service, sink):
    def phase():
        return service.sql("SELECT phase_id FROM game")

    service.sink, service.settings = sink, {"LMTP_LISTEN": f"127.0.0.1:{free_port()}"}
    service.init("--smtp", sink.url)
    service.serve()
    mail = first_turn(service, "late", "period=1h", "remind=0")
    service.drain()
    with judge_is_busy(service, STRANGERS):
        with judge_is_busy(service, MEMBERS):
            by_lmtp(service, with_photo(with_key_in_footer_only(mail, "go war")))
            service.ingest(with_photo(write_mail("help", "stranger@example.test")))
            service.move_clock(86400)
            for _ in range(2):
                beat = service.sql("SELECT heartbeat_at FROM service")
                wait_for(lambda: service.sql("SELECT heartbeat_at FROM service") != beat, "a look")
            assert phase() == "1"
        wait_for(lambda: phase() == "2", "the deadline")
        assert service.facts("late")["at 1"] == "war"
    assert sink.next("stranger@example.test")


def test_the_pipe_judges_large_mail_by_itself_when_no_daemon_runs(service):
    service.init()
    service.ingest(with_photo(write_mail("help", "stranger@example.test")))
    assert "message 1: accepted" in service.log


def test_no_poll_waits_for_the_download_of_a_strangers_large_mail(polled):
    def stall(line):
        if re.search(rb"UID FETCH [12] .*<0\.\d{7}", line):
            stalled.set()
            may_go_on.wait(PATIENCE)
        return line

    stalled, may_go_on = threading.Event(), threading.Event()
    mail = first_turn(polled, "quiet", "period=1h", "remind=0")
    holiday = with_photo(write_mail("Look where we are!", "aunt@example.test"))
    polled.proxy.command = stall
    try:
        polled.dovecot.deliver(holiday, with_photo(write_mail("help", "stranger@example.test")))
        assert stalled.wait(PATIENCE)
        polled.dovecot.deliver(with_photo(with_key_in_footer_only(mail, "go war")))
        assert polled.sink.next(mail.to).sheet == "go war"
        polled.move_clock(86400)
        assert polled.sink.next(mail.to, "Day 1, crisis")
    finally:
        may_go_on.set()
    assert polled.sink.next("stranger@example.test")
    wait_for(lambda: polled.dovecot.mails() == [holiday], "ours to be filed")
    assert polled.dovecot.unread() == [holiday] and outcomes(polled) == ["accepted"] * 2
