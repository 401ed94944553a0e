"""Who is blamed when mail is refused or sent back, and what becomes of it and of the deadline."""

import pytest
from support.api import fetch
from support.faulty_smtp import OUR_REFUSALS, await_log, flagged, limit_notice
from support.faulty_smtp import folder_fixture, post_fixture  # noqa: F401
from support.harness import MASTER, wait_for, write_mail
from support.pages import port_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")

MINUTE, HOUR, DAY = 60, 3600, 86400
LONG_TALK = "say " + "Trust nobody. " * 1000


def count(service, condition):
    return int(service.sql(f"SELECT count(*) FROM outbox WHERE {condition}"))


def phase_at(service, name, seconds):
    """The phase, once the scheduler has looked at the game at this time."""
    service.move_clock(seconds)
    return int(wait_for(lambda: service.sql(
        f"SELECT phase_id FROM game WHERE name = '{name}' AND due_at > service_now()"
    ), "the scheduler"))


def await_tries_at(service, seconds):
    """Waits until all that is due by this time has been tried."""
    service.move_clock(seconds)
    wait_for(lambda: not count(
        service, "outcome IS NULL AND (leased_by IS NOT NULL OR attempts > 0"
        " AND due_at <= service_now())"), "the tries")


def outages(service):
    return service.sql("SELECT count(*) FROM outage WHERE cause = 'sending'") != "0"


def health(service):
    return fetch(port_of(service), "GET", "/healthz")


@pytest.mark.parametrize("command, reply", [
    *OUR_REFUSALS.values(),
    ("RCPT", "550 5.1.1 User unknown"),
    ("RCPT", "554 5.7.1 Recipient address rejected: Access denied"),
    ("RCPT", "450 4.1.2 Recipient address rejected: Domain not found"),
    ("DATA", "554 5.7.1 This looks like spam"),
], ids=[*OUR_REFUSALS, "unknown", "denied", "no DNS", "spam"])
def test_a_refusal_that_hits_everyone_is_ours(post, name, command, reply):
    service, sink = post(settings={"SMTP_CONNECTIONS": 8})
    sink.refusals[command, "*"] = reply
    players = service.new_game(name, "remind=0", players=2, bots=2)
    wait_for(lambda: count(service, "trouble IS NOT NULL") >= 3, "each mail's try")
    tries = sum(sink.tries.values())
    assert phase_at(service, name, 5 * DAY) == 1
    wait_for(lambda: sum(sink.tries.values()) > tries, "another try")
    assert health(service).status == 503

    sink.refusals.clear()
    assert phase_at(service, name, 5 * DAY + HOUR) == 1
    assert all(sink.next(reader, "Day 1") for reader in (MASTER, *players.values()))
    assert not flagged(service, name) and not count(service, "outcome = 'refused'")


@pytest.mark.parametrize("provider", OUR_REFUSALS)
def test_our_refusal_is_not_the_readers_though_other_mail_gets_out(post, name, provider):
    service, sink = post()
    command, reply = OUR_REFUSALS[provider]
    unlucky = f"p2.{name}@example.test"
    sink.refusals[command, unlucky] = reply
    service.new_game(name, "remind=0", players=2, bots=2)
    wait_for(lambda: count(service, "outcome = 'sent'") == 2 and count(
        service, "trouble IS NOT NULL"), "the first tries")
    service.move_clock(20 * MINUTE)
    assert "turn mail for p2 has not gone out yet" in sink.next(MASTER, "has not gone out").text
    assert phase_at(service, name, 2 * DAY) == 1
    wait_for(lambda: count(service, "yields AND leased_by IS NULL"), "another try")
    assert reply[:3] in service.sql("SELECT trouble FROM outbox WHERE yields")

    sink.refusals.clear()
    service.move_clock(2 * DAY + HOUR)
    assert sink.next(unlucky, "Day 1") and not flagged(service, name)
    assert phase_at(service, name, 2 * DAY + 12 * HOUR) == 1, "half a period to answer in"


def test_one_mail_that_is_always_put_off_lets_later_mail_pass_and_is_set_aside(post, name):
    service, sink = post()
    sink.objects = lambda mail: "You are p2" in mail.text and "Day 1" in mail.subject and "451 Hm"
    players = service.new_game(name, "remind=0", players=2, bots=2)
    wait_for(lambda: count(service, "trouble IS NOT NULL"), "the first try")
    service.run("gm", name, "announce", "Good luck")
    service.move_clock(20 * MINUTE)
    assert sink.next(MASTER, "has not gone out")
    await_tries_at(service, HOUR)
    assert "Good luck" in sink.next(players[2]).text
    service.move_clock(5 * DAY)
    assert sink.next(players[2], "Your turn mail did not get through")
    assert "could not be sent" in sink.next(MASTER, "has not gone out").text
    assert phase_at(service, name, 5 * DAY + HOUR) == 1 and not flagged(service, name)


def test_a_recipient_who_alone_is_deferred_holds_no_deadline_and_is_reported(post, name):
    service, sink = post()
    sink.refusals["RCPT", f"p2.{name}@example.test"] = "452 4.2.2 Over quota"
    service.new_game(name, "remind=0", players=2, bots=2)
    wait_for(lambda: count(service, "trouble IS NOT NULL"), "the first try")
    service.move_clock(20 * MINUTE)
    assert "p2" in sink.next(MASTER, "has not gone out").text
    await_tries_at(service, HOUR)
    assert health(service).text == "ok\n"
    assert phase_at(service, name, DAY + MINUTE) == 2


def test_strangers_bad_addresses_make_no_outage(post, name):
    service, sink = post()
    for address, reply in {
        "sending@a.test": "554 5.7.1 <sending@a.test>: No", "b@daily.test": "550 No daily.test",
        "c@c.test": "451 Later", "d@d.test": "451 Later",
    }.items():
        sink.refusals["RCPT", address] = reply
        service.ingest(write_mail("help", address))
    wait_for(lambda: count(service, "trouble IS NOT NULL") == 4, "the tries")
    assert sink.next(service.new_game(name, players=1, bots=3)[1])
    assert not outages(service) and health(service).text == "ok\n"


def await_stand_in(service, sink, reader, subject):
    stand_in = sink.next(reader, subject)
    wait_for(lambda: count(service, "about_id IS NOT NULL AND outcome = 'sent'"), "our note of it")
    return stand_in


@pytest.mark.parametrize("reply", [
    "552 5.3.4 Error: message file too big", "554 5.7.1 Rejected as spam", "554 5.7.0 No",
])
def test_talk_that_is_refused_for_its_own_sake_is_set_aside(post, name, reply):
    service, sink = post()
    sink.objects = lambda mail: "Trust nobody" in mail.text and reply
    players = service.new_game(name, "language=pl", players=2, bots=2)
    turn = sink.next(players[1])
    service.ingest(turn.reply("tell p2 " + LONG_TALK, quote=False))
    stand_in = await_stand_in(service, sink, players[2], "Nie udało się")
    service.ingest(stand_in.reply("go war"))
    assert "Nie udało" not in sink.next(players[2]).subject, "later mail does not wait"

    service.move_clock(20 * MINUTE)
    service.drain()
    assert count(service, "outcome = 'refused' AND kind = 'talk'") == 1
    assert len(sink.to(MASTER)) == 1, "talk is a secret"
    assert not flagged(service, name) and not outages(service)
    assert health(service).text == "ok\n"


@pytest.mark.parametrize("blind, named", [("off", "p2"), ("on", "one of the players")])
def test_turn_mail_over_the_announced_size_leaves_player_and_master_told(post, name, blind, named):
    service, sink = post(data_size_limit=100000)
    players = service.new_game(name, "digest=1d", "period=1w", f"blind={blind}",
                               players=2, bots=2)
    turn = sink.next(players[1])
    for number in range(6):
        service.ingest(turn.reply(f"tell p2 {number} {LONG_TALK}", quote=False))
    service.run("gm", name, "advance")
    stand_in = await_stand_in(service, sink, players[2], "Your turn mail did not get through")
    service.move_clock(MINUTE)
    service.drain()
    reports = "".join(mail.text for mail in sink.to(MASTER) if "has not gone out" in mail.subject)
    assert f"turn mail for {named} could not be sent" in reports and "552" in service.log
    assert ("for p2" in reports) == (blind == "off") and "Trust" not in stand_in.text + reports
    service.ingest(stand_in.reply("pass"))
    assert sink.next(players[2], "Orders received")
    assert not flagged(service, name) and not outages(service)
    assert phase_at(service, name, 8 * DAY) == 3


def test_a_deadline_waits_until_the_player_is_told_of_a_mail_that_cannot_be_composed(post, name):
    service, sink = post(settings={"SMTP_PAUSED": "on"})
    players = service.new_game(name, "remind=0", players=2, bots=2)
    service.sql("UPDATE outbox SET letter = '{}'"
                f" WHERE person_id = (SELECT id FROM person WHERE address = '{players[2]}')")
    sink.refusals["RCPT", players[2]] = "451 Later"
    service.stop()
    service.settings["SMTP_PAUSED"] = "off"
    service.serve()
    wait_for(lambda: sink.tries["RCPT", players[2]], "the stand-in's try")
    assert phase_at(service, name, 2 * DAY) == 1
    assert sink.next(MASTER, "has not gone out")

    sink.refusals.clear()
    service.move_clock(2 * DAY + HOUR)
    await_stand_in(service, sink, players[2], "Your turn mail did not get through")
    service.move_clock(2 * DAY + 2 * HOUR)
    await_log(service, "given up: it could not be composed")
    assert phase_at(service, name, 2 * DAY + 12 * HOUR) == 1
    assert phase_at(service, name, 2 * DAY + 16 * HOUR) == 2


def test_gmails_notice_of_our_limit_puts_the_mail_back(post, name):
    service, sink = post()
    players = service.new_game(name, "remind=0", "period=10m", players=2, bots=2)
    turn = sink.next(players[1])
    for _ in range(2):
        service.ingest(limit_notice(turn))
    assert count(service, "outcome IS NULL AND returns = 1") == 1
    assert "its limit was reached" in health(service).text
    assert phase_at(service, name, 14 * MINUTE) == 1

    service.move_clock(16 * MINUTE)
    assert sink.next(players[1]).message["Message-ID"] == turn.message["Message-ID"]
    assert not flagged(service, name) and not outages(service)
    assert not any("address" in mail.subject for mail in sink.to(MASTER))
    assert phase_at(service, name, 20 * MINUTE) == 1


def test_made_up_notices_bring_nothing_back(post, name):
    service, sink = post(settings={"MAIL_TRUSTED_HOST": "mx.test"})
    players = service.new_game(name, "remind=0", players=2, bots=2)
    turn = sink.next(players[1])
    service.drain()
    for notice in (
        limit_notice(turn, **{"In-Reply-To": "<tp.0123456789abcdef0123@service.test>"}),
        limit_notice(turn, **{"In-Reply-To": None, "X-Failed-Recipients": players[1]}),
        limit_notice(turn, **{"Authentication-Results": "mx.test; dmarc=fail"}),
        limit_notice(turn, "mailer-daemon@example.test"),
    ):
        service.ingest(notice)
    service.move_clock(7 * HOUR)
    service.ingest(limit_notice(turn))
    assert not count(service, "returns > 0") and health(service).text == "ok\n"
    assert phase_at(service, name, DAY + MINUTE) == 2


def test_a_stranger_gets_one_more_copy_and_holds_nothing(post, name):
    service, sink = post()
    service.new_game(name, "remind=0", "period=1h", players=2, bots=2)
    service.ingest(write_mail("help", "stranger@example.test"))
    service.ingest(limit_notice(sink.next("stranger@example.test")))
    assert health(service).text == "ok\n" and phase_at(service, name, HOUR + MINUTE) == 2
    service.move_clock(DAY + MINUTE)
    service.ingest(limit_notice(sink.next("stranger@example.test")))
    assert count(service, "to_stranger AND outcome = 'refused'") == 1 and not outages(service)


def test_a_mail_that_keeps_coming_back_is_given_up_and_the_master_told(post, name):
    service, sink = post()
    players = service.new_game(name, "remind=0", "period=1w", players=2, bots=2)
    for number in range(11):
        service.move_clock(number * 5 * HOUR)
        service.ingest(limit_notice(sink.next(players[1], "Day 1")))
    assert "p1 could not be sent" in sink.next(MASTER, "has not gone out").text
    service.drain()
    assert len(sink.to(players[1])) == 11 and not flagged(service, name)
