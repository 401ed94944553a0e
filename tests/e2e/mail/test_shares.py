"""Nobody can take the mail, or the time, that the other players and games need."""

import re
import smtplib
import subprocess
import time

import pytest
from support.api import Client, fetch
from support.harness import ADDRESS, MASTER, PATIENCE, free_port, wait_for, write_mail
from support.pages import port_of, signed_in
from support.post_office import words

DAY = 86400


@pytest.fixture
def serve(service, sink):
    def start(**settings):
        service.lmtp_port = free_port()
        service.settings = {"LMTP_LISTEN": f"127.0.0.1:{service.lmtp_port}", **settings}
        service.init("--smtp", sink.url)
        service.serve()

    return start


def settle(service):
    """Waits until all mail is judged, and every letter is sent or held."""
    busy = ("SELECT (SELECT count(*) FROM inbox WHERE outcome IS NULL)"
            " + (SELECT count(*) FROM game WHERE due_at <= service_now())"
            " + (SELECT count(*) FROM outbox WHERE outcome IS NULL"
            "  AND (attempts > 0 OR NOT is_held))")
    wait_for(lambda: service.sql(busy) == "0", "the mail to settle")


def deliver(service, mails):
    """As a mail server does, which brings again what is not taken."""
    with smtplib.LMTP("127.0.0.1", service.lmtp_port, "mx.test", timeout=PATIENCE) as client:
        def is_taken(sender, recipient, raw):
            try:
                return not client.sendmail(sender, recipient, raw)
            except smtplib.SMTPDataError as refusal:
                assert refusal.smtp_code == 451
                return False

        for mail in mails:
            wait_for(lambda: is_taken(*mail), "the mail to be taken")


def replies(mail, texts):
    return [(mail.to, str(mail.message["Reply-To"]), mail.reply(text, quote=False))
            for text in texts]


def helps(count):
    return [(f"nobody{n}@elsewhere.test", ADDRESS, write_mail("help", f"nobody{n}@elsewhere.test"))
            for n in range(count)]


def outages(service):
    return service.sql("SELECT count(*) FROM outage WHERE cause = 'sending'")


def test_one_seat_cannot_spend_the_quota(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=450)
    noisy = service.new_game("noisy", "absence=pause", "away=365")
    quiet = service.new_game("quiet", players=9)
    turn = sink.next(noisy[1])
    deliver(service, replies(turn, ["away 1; back", "pass", "go war"] * 130 + ["go war; train"]))
    settle(service)
    assert len(sink.mails) < 250
    assert int(service.sql("SELECT count(*) FROM outbox WHERE outcome IS NULL")) < 20

    for players in quiet, noisy:
        for address in list(players.values())[1:]:
            deliver(service, replies(sink.to(address)[0], ["pass"]))
            assert sink.next(address, "Orders received").sheet == "pass"
    deliver(service, replies(sink.to(quiet[1])[0], ["pass"]))
    for address in *quiet.values(), *noisy.values():
        assert sink.next(address, "crisis phase")
    service.new_game("next", players=0, start=False)
    guests = [f"guest{number}@example.test" for number in range(9)]
    service.run("gm", "next", "invite", *guests)
    assert all(sink.next(guest, "nvit") for guest in guests) and outages(service) == "0"

    assert "short of mail" in " ".join(service.run("gm", "quiet", "status").split())
    needs = signed_in(service, MASTER).get("/games/quiet/dashboard").one(id="needs")
    assert "short of mail" in needs.text

    # What waited comes once the day is over, in a few mails, and ends with the last sheet.
    before = len(sink.to(noisy[1]))
    service.run("gm", "quiet", "finish")
    service.run("gm", "noisy", "finish")
    service.move_clock(DAY + 100)
    service.drain()
    late = sink.to(noisy[1])[before:]
    receipt = [mail for mail in late if "Orders received" in mail.subject][-1]
    assert len(late) < 8 and receipt.sheet == "go war; train"
    assert re.search(r"also answers \d+ earlier messages", words(receipt))


def test_orders_in_fresh_mail_are_asked_about_and_cannot_spend_a_short_quota(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=60)
    players = service.new_game("fresh", "period=1h")
    turn = sink.next(players[1])
    deliver(service, [(players[1], ADDRESS, write_mail(f"go {room}", players[1]))
                      for room in ["war", "bridge"] * 20])
    settle(service)
    assert 1 < len(sink.to(players[1])) < 15

    service.ingest(write_mail("go war", players[2]))
    service.ingest(sink.next(players[2], "confirm").reply("yes"))
    assert sink.next(players[2], "Orders received").sheet == "go war"
    service.ingest(turn.reply("go council"))
    assert sink.next(players[1], "Orders received").sheet == "go council"
    service.move_clock(3601)
    assert all(sink.next(address, "crisis phase") for address in players.values())


def test_a_watcher_moves_no_deadline_of_another_game(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=60)
    service.new_game("open", "entry=open", "period=1w")
    quiet = service.new_game("quiet", "period=1h")
    fan = "fan@example.test"
    service.ingest(write_mail("watch open", fan))
    service.ingest(sink.next(fan, "confirm").reply("yes"))
    deliver(service, replies(sink.next(fan), ["status", "help"] * 30))
    settle(service)
    assert 2 < len(sink.to(fan)) < 15
    service.move_clock(3601)
    assert all(sink.next(address, "crisis phase") for address in quiet.values())
    assert outages(service) == "0"


@pytest.mark.parametrize("quota", [0, 200])
def test_strangers_block_no_invitation(serve, service, sink, quota):
    serve(SMTP_DAILY_QUOTA=quota)
    service.new_game("party", players=0, start=False)
    guest = "guest@example.test"
    deliver(service, [(guest, ADDRESS, write_mail("help", guest)) for _ in range(6)] + helps(105))
    settle(service)
    assert len(sink.mails) == 101 if not quota else 30 < len(sink.mails) < 70
    guests = [guest] + [f"guest{number}@example.test" for number in range(8)]
    service.run("gm", "party", "invite", *guests)
    assert all(sink.next(address, "nvit") for address in guests)


def test_one_inviter_blocks_no_other(serve, service, sink):
    serve(LIMITS_ALL_UNVERIFIED_PER_DAY=3)
    service.new_game("first", players=0, start=False)
    service.run("gm", "first", "invite a@example.test b@example.test c@example.test")
    assert "daily limit" in service.run("gm", "first", "invite d@example.test", status=1)
    service.run("new", "lastjump", "second", "--gm", "other@example.test")
    service.run("gm", "second", "invite d@example.test")
    assert sink.next("d@example.test", "nvit")


def test_talk_that_must_wait_comes_with_the_next_turn_mail(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=60)
    players = service.new_game("chatty")
    turn = sink.next(players[1])
    for number in range(12):
        deliver(service, replies(turn, [f"say word{number}."]))
        settle(service)
    deliver(service, replies(turn, ["tell p2 swordfish"]))
    settle(service)
    assert "word11." not in " ".join(map(words, sink.to(players[2])))

    # Another player's share is their own.
    deliver(service, replies(sink.to(players[4])[0], ["status"]))
    assert sink.next(players[4], "Answer")
    service.run("gm", "chatty", "advance")
    for seat in 2, 3:
        sink.next(players[seat], "crisis phase")
        heard = " ".join(map(words, sink.to(players[seat])))
        assert re.findall(r"word(\d+)\.", heard) == [str(number) for number in range(12)]
        assert ("swordfish" in heard) == (seat == 2)


def test_lobby_talk_that_is_held_comes_with_the_first_turn_mail(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=30)
    players = service.new_game("early", players=9, start=False)
    assert Client(service, players[1]).send("early", "say swordfish").status == 200
    settle(service)
    browser = signed_in(service, MASTER)
    assert "Waits for the quota" in browser.get("/games/early/dashboard/outbox").text
    service.run("gm", "early", "start")
    settle(service)
    assert "Merged into a later mail" in browser.get("/games/early/dashboard/outbox").text
    for address in list(players.values())[1:]:
        assert sum("swordfish" in mail.text for mail in sink.to(address)) == 1


def test_secret_talk_that_must_wait_shows_to_no_outsider(serve, service, sink):
    serve(SMTP_DAILY_QUOTA=30)
    talker = Client(service, service.new_game("hushed", "blind=on")[1])
    settle(service)
    for number in range(12):
        assert talker.send("hushed", f"tell p2 word{number}").status == 200
        settle(service)
    assert service.sql("SELECT count(talk_due_at) FROM member") == "1"
    assert "word11" not in " ".join(mail.text for mail in sink.mails)
    assert fetch(port_of(service), "GET", "/healthz").text == "ok\n"
    assert "short of mail" not in signed_in(service, MASTER).get("/games/hushed/dashboard").text


def test_answers_that_wait_for_the_mail_server_merge(serve, service, sink):
    serve()
    turn = sink.next(service.new_game("slow")[1])
    service.drain()
    service.stop()
    service.settings["SMTP_PAUSED"] = "on"
    service.serve()
    deliver(service, replies(turn, ["status"] * 10 + ["help"] * 10 + [
        "go war", "go nowhere", "go war; train", "mine 77", "pass\nHello all"]))
    wait_for(lambda: service.sql("SELECT count(outcome) FROM inbox") == "25", "the judge")
    service.move_clock(120)
    service.stop()
    del service.settings["SMTP_PAUSED"]
    service.serve()
    service.drain()

    status, helped, refusal, receipt = sink.unread(turn.to)
    assert "Your secrets" in status.text and "also answers 9 earlier" in words(status)
    assert "rules GAME" in helped.text
    assert "go nowhere" in words(refusal) and "mine 77" in words(refusal)
    assert receipt.sheet == "pass" and receipt.text.count("[[receipt:") == 3


def test_a_flood_waits_in_a_lane_of_its_own(serve, service, sink):
    serve()
    noisy, quiet = service.new_game("noisy", "period=1h"), service.new_game("quiet", "period=1h")
    turn, other = sink.next(noisy[1]), sink.next(quiet[1])
    locks = "SELECT pg_advisory_{}(hashtext('turnpost judge') + {});\n"
    with service.psql(stdin=subprocess.PIPE) as psql:
        def tell(verb, *lanes):
            for lane in lanes:
                psql.stdin.write(locks.format(verb, lane))
                psql.stdin.flush()
                psql.stdout.readline()

        tell("lock", 0, 1, 2)
        deliver(service, replies(turn, ["pass"] * 99 + ["go war"]) + helps(100))
        with smtplib.LMTP("127.0.0.1", service.lmtp_port, "mx.test") as client:
            for one_more in replies(turn, ["go war; train"]) + helps(1):
                with pytest.raises(smtplib.SMTPDataError, match="451"):
                    client.sendmail(*one_more)
        deliver(service, replies(other, ["go war; train"]))
        tell("unlock", 0)
        assert sink.next(other.to, "Orders received").sheet == "go war; train"
        service.move_clock(3601)
        assert sink.next(other.to, "crisis phase")
        assert service.sql("SELECT phase_id FROM game WHERE name = 'noisy'") == "1"
        psql.stdin.close()
    sink.next(turn.to, "crisis phase")
    assert [mail.sheet for mail in sink.to(turn.to) if "received" in mail.subject][-1] == "go war"


def test_a_reply_to_a_receipt_is_newer_than_its_sheet(serve, service, sink):
    serve()
    turn = sink.next(service.new_game("phones")[1])
    slow = {"Date": time.strftime("%a, %d %b %Y %H:%M:%S +0000", time.gmtime(time.time() - 3600))}
    service.move_clock(60)
    service.ingest(turn.reply("pass", headers={"Date": None}))
    receipt = sink.next(turn.to)
    service.ingest(turn.reply("go war; train", headers=slow))
    assert "refused" in sink.next(turn.to).subject
    service.ingest(receipt.reply("go war", headers=slow))
    assert sink.next(turn.to).sheet == "go war"

    service.move_clock(120)
    service.ingest(turn.reply("pass", headers={"Date": None}))
    sink.next(turn.to)
    service.ingest(receipt.reply("go war; train", headers=slow))
    late = sink.next(turn.to)
    assert "refused" in late.subject and late.sheet == "pass"
