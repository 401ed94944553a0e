"""Mail out, against an SMTP server that misbehaves in the ways real ones do."""

import mailbox

import pytest
from support.database import suspended_in
from support.faulty_smtp import await_log, check_password, flagged
from support.faulty_smtp import folder_fixture, post_fixture  # noqa: F401
from support.harness import ADDRESS, MASTER, wait_for
from support.mail_servers import PASSWORD, Certificate

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path)


def test_without_a_server_mail_goes_to_the_maildir(post, name):
    service, _ = post(settings={"SMTP_URL": ""})
    players = service.new_game(name)
    service.drain()
    readers = [mail["To"] for mail in mailbox.Maildir(service.folder / "mail", create=False)]
    assert sorted(readers) == sorted([MASTER, *players.values()])
    for path in (service.folder / "mail/new").iterdir():
        assert b"\r" not in path.read_bytes() and path.stat().st_mode & 0o077 == 0
    assert not list((service.folder / "mail/tmp").iterdir())


def test_connections_last_and_the_envelope_holds_no_key(post, name):
    service, sink = post()
    service.new_game(name, players=9)
    service.drain()
    assert len(sink.mails) == 10 and len(sink.peers) <= 2
    assert sink.senders == {ADDRESS}


def test_starttls_with_a_password(post, name, certificate):
    service, sink = post(
        settings={"SMTP_PASSWORD": PASSWORD, "SMTP_CA_FILE": certificate.path},
        tls_context=certificate.context(), require_starttls=True, auth_required=True,
        authenticator=check_password, auth_exclude_mechanism=["XOAUTH2"],
    )
    assert sink.next(service.new_game(name)[1]).key


def test_tls_from_the_start_with_the_login_in_the_url(post, name, certificate):
    service, sink = post(
        "smtps", f"{ADDRESS}:{PASSWORD.replace(' ', '%20')}@", {"SMTP_CA_FILE": certificate.path},
        ssl_context=certificate.context(), auth_require_tls=False, auth_required=True,
        authenticator=check_password, auth_exclude_mechanism=["XOAUTH2"],
    )
    assert sink.next(service.new_game(name)[1]).key


def test_a_refused_token_is_fetched_anew(post, name, certificate, tmp_path):
    (tmp_path / "token").write_text("stale-token\n")
    service, sink = post(
        settings={"SMTP_TOKEN_COMMAND": f"cat {tmp_path}/token", "SMTP_CA_FILE": certificate.path},
        tls_context=certificate.context(), auth_required=True,
    )
    players = service.new_game(name)
    await_log(service, "the login was refused")
    (tmp_path / "token").write_text("fresh-token\n")
    assert sink.next(players[1])
    assert sink.tokens[0] == "stale-token" and "-token" not in service.log


@pytest.mark.parametrize("fault, complaint", [
    ("untrusted", "certificate is not trusted"),
    ("other name", "is for another name"),
    ("no starttls", "offers no STARTTLS"),
    ("wrong password", "the login was refused"),
])
def test_nothing_is_sent_or_lost_when_the_login_is_unsafe_or_fails(post, name, tmp_path, fault,
                                                                   complaint):
    certificate = Certificate(tmp_path, "DNS:b.test" if fault == "other name" else "IP:127.0.0.1")
    password = "hunter" if fault == "wrong password" else PASSWORD
    service, sink = post(
        settings={"SMTP_PASSWORD": password,
                  "SMTP_CA_FILE": "" if fault == "untrusted" else certificate.path},
        tls_context=None if fault == "no starttls" else certificate.context(),
        auth_require_tls=False, authenticator=check_password, auth_exclude_mechanism=["XOAUTH2"],
    )
    service.new_game(name)
    await_log(service, complaint)
    troubles = wait_for(lambda: service.sql("SELECT trouble FROM outbox"), "the trouble")
    assert not sink.tries and not flagged(service, name)
    assert service.sql("SELECT count(*) FROM outbox WHERE outcome IS NULL") == "5"
    assert password not in service.log + troubles


def test_a_refused_recipient_is_flagged_and_the_master_told(post, name):
    service, sink = post()
    bad, key = f"p1.{name}@example.test", "abcdefghijklmnopqrstuvwxyzabcdef"
    sink.refusals["RCPT", bad] = f"550 5.1.1 No such user; turns+{key}@service.test {key}"
    players = service.new_game(name)
    assert bad in sink.next(MASTER, "An address does not work").text
    service.drain()
    assert flagged(service, name) == bad and sink.tries["RCPT", bad] <= 2
    assert all(sink.to(players[seat]) for seat in (2, 3, 4))
    trouble = service.sql("SELECT trouble FROM outbox WHERE outcome = 'refused'")
    assert "550 5.1.1 No such user" in trouble and key not in trouble + service.log


def test_refused_mail_of_a_locked_game_holds_up_no_other_and_is_reported_later(post, name):
    service, sink = post()
    locked, free = service.new_game(name), service.new_game(f"{name}-b")
    service.drain()
    bad = [locked[seat] for seat in (1, 2, 3)]
    sink.refusals.update({("RCPT", address): "550 5.1.1 No such user" for address in bad})
    turn = sink.next(free[1])

    with suspended_in(service, name):
        service.sql(
            "UPDATE outbox SET outcome = NULL, done_at = NULL, attempts = 0, due_at = queued_at"
            f" FROM person WHERE person.id = person_id AND address = ANY (ARRAY{bad});"
            " NOTIFY turnpost_outbox")
        wait_for(lambda: all(sink.tries["RCPT", address] > 1 for address in bad), "the refusals")
        service.ingest(turn.reply("pass"))
        sink.next(free[1], "Orders received")
        assert not flagged(service, name)
    told = "".join(sink.next(MASTER, "An address does not work").text for _ in bad)
    assert all(address in told for address in bad) and "error" not in service.log


def test_refused_talk_tells_the_master_nothing(post, name):
    service, sink = post()
    players = service.new_game(name)
    turn = sink.next(players[1])
    service.drain()
    sink.refusals["RCPT", players[2]] = "550 5.1.1 No such user"
    service.ingest(turn.reply("tell p2 I trust you"))
    wait_for(lambda: service.sql("SELECT kind FROM outbox WHERE outcome = 'refused'") == "talk",
             "the talk to be refused")
    service.drain()
    assert not flagged(service, name) and len(sink.to(MASTER)) == 1


def test_a_deferred_recipient_waits_alone_and_is_given_up_in_the_end(post, name):
    service, sink = post()
    slow, gone = f"p1.{name}@example.test", f"p2.{name}@example.test"
    sink.refusals["RCPT", slow] = "450 4.7.1 Greylisted"
    sink.refusals["RCPT", gone] = "452 4.2.2 Mailbox over quota"
    players = service.new_game(name)
    assert sink.next(players[3]) and sink.next(players[4])
    wait_for(lambda: service.sql("SELECT count(trouble) FROM outbox") == "2", "two deferrals")
    del sink.refusals["RCPT", slow]
    service.move_clock(3600)
    assert sink.next(slow) and not flagged(service, name)
    service.sql("UPDATE game SET due_at = NULL")
    service.move_clock(5 * 86400)
    assert gone in sink.next(MASTER, "An address does not work").text
    assert "cannot go out" not in service.log


@pytest.mark.parametrize("command, reply", [
    ("MAIL", "550 5.7.1 Not your address"),
    ("RCPT", "554 5.7.1 <someone@example.test>: Relay access denied"),
    ("RCPT", "553 5.7.1 <turns@service.test>: Sender address rejected: not owned by user"),
    ("DATA", "550 5.4.5 Daily user sending limit exceeded."),
])
def test_our_own_trouble_loses_nothing_and_flags_nobody(post, name, command, reply):
    service, sink = post(settings={"SMTP_CONNECTIONS": 1})
    sink.refusals[command, "*"] = reply
    service.new_game(name)
    wait_for(lambda: sum(n for (verb, _), n in sink.tries.items() if verb == command) >= 2,
             "a second try")
    sink.refusals.clear()
    service.move_clock(60)
    service.drain()
    assert len(sink.mails) == 5 and not flagged(service, name)
    assert service.log.count("mail cannot go out") == 1


def test_the_providers_quota_stops_the_clocks(post, name):
    service, sink = post()
    lasting = "SELECT cause FROM outage WHERE ended_at IS NULL"
    wait_for(lambda: not service.sql(lasting), "earlier outages to end")
    sink.refusals["DATA", "*"] = "550 5.4.5 Daily user sending limit exceeded."
    service.new_game(name)
    wait_for(lambda: service.sql(lasting) == "sending", "the outage")
    sink.refusals.clear()
    wait_for(lambda: sink.mails and not service.sql(lasting), "the outage to end")


def test_mail_waits_for_a_dead_server(post, name):
    service, sink = post()
    sink.stop()
    service.new_game(name)
    await_log(service, "nothing answers on that port")
    sink.start()
    service.drain()
    assert len(sink.mails) == 5 and service.log.count("mail cannot go out") == 1


def test_a_letter_that_alone_is_blocked_is_given_up(post, name):
    service, sink = post()
    bad = f"p1.{name}@example.test"
    sink.refusals["RCPT", bad] = "554 5.7.1 Blocked by policy"
    players = service.new_game(name)
    assert all(sink.next(players[seat]) for seat in (2, 3, 4))
    service.move_clock(120)
    service.ingest(sink.to(players[2])[0].reply("status"))
    assert sink.next(players[2]) and not flagged(service, name)
    service.move_clock(1200)
    assert bad in sink.next(MASTER, "An address does not work").text


def test_a_replaced_players_waiting_mail_is_void(post, name):
    service, sink = post()
    old = f"p1.{name}@example.test"
    sink.refusals["RCPT", old] = "450 4.7.1 Greylisted"
    service.new_game(name)
    wait_for(lambda: sink.tries["RCPT", old], "the first try")
    service.run("gm", name, "replace", "1", "bot")
    sink.refusals.clear()
    service.move_clock(60)
    service.drain()
    assert service.sql("SELECT kind FROM outbox WHERE outcome = 'void'") == "turn"
    assert not any("Day 1" in mail.subject for mail in sink.to(old))


def test_a_hanging_server_does_not_keep_the_daemon_from_stopping(post, name):
    service, sink = post()
    sink.hangs = True
    service.new_game(name)
    wait_for(lambda: sink.peers, "a message to hang")
    service.stop()
    sink.hangs = False
    service.serve()
    service.drain()
    assert [mail.subject for mail in sink.mails] == [f"{name}: Day 1, action phase"] * 5
