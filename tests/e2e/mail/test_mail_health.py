"""What the operator is told when mail is stuck or short, and how Turnpost signs in."""

import socketserver
import subprocess
import threading
import time

import pytest
from aiosmtpd.smtp import AuthResult
from support.api import fetch
from support.faulty_smtp import check_password
from support.faulty_smtp import folder_fixture, post_fixture  # noqa: F401
from support.harness import ADDRESS, PATIENCE, TURNPOST, free_port, wait_for
from support.mail_servers import PASSWORD
from support.pages import port_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")

METRICS = {"WEB_METRICS_TOKEN": "for-the-operator"}
LOGIN = {"SMTP_STARTTLS": "off", "SMTP_PASSWORD": PASSWORD}


def health(service, query=""):
    page = fetch(port_of(service), "GET", f"/healthz{query}")
    return page.status, page.text


def metrics(service):
    headers = {"Authorization": "Bearer for-the-operator"}
    return fetch(port_of(service), "GET", "/metrics", headers=headers).text.splitlines()


def troubles(service):
    return {line.split('"')[1] for line in metrics(service)
            if line.startswith("turnpost_mail_trouble") and line.endswith(" 1")}


def doctor(service, **settings):
    """With no server to try, unless one is named, it judges the queues alone."""
    own = {f"TURNPOST_{key}": value for key, value in {"SMTP_URL": "", **settings}.items()}
    done = subprocess.run([TURNPOST, "doctor", "--wait", "0"], capture_output=True, text=True,
                          env={**service.environment(), **own}, timeout=PATIENCE)
    assert done.returncode == ("FAILED" in done.stdout)
    return done.stdout


def test_a_short_and_a_spent_quota_are_told(post, name):
    service, sink = post(settings={"SMTP_DAILY_QUOTA": 12, **METRICS})
    service.new_game(name, "period=1w")
    service.drain()
    assert health(service) == (200, "ok\n") and not troubles(service)
    assert "ok      quota: 5 of 12" in doctor(service)

    service.run("gm", name, "advance")
    wait_for(lambda: troubles(service) == {"quota_short"}, "turn mail to wait for its share")
    assert health(service) == (
        200, "ok\nthe daily quota is short: mail beyond a share of it waits\n")
    assert "note    mail: the daily quota is short" in doctor(service)

    service.new_game(f"{name}b", "period=1w", players=9)
    wait_for(lambda: len(sink.mails) == 12, "the quota to be used")
    assert "turnpost_quota_used_mails 12" in metrics(service)
    assert health(service) == (503, "the daily quota is spent: all mail waits\n")
    assert health(service, "?mail=off") == (200, "ok\n") and troubles(service) == {"quota_spent"}
    assert "FAILED  mail: the daily quota is spent" in doctor(service)

    service.move_clock(86500)
    wait_for(lambda: len(sink.mails) > 12 and health(service)[0] == 200, "the next day")


def test_turn_mail_that_nobody_sends_is_told(post, name):
    service, _ = post(settings={"SMTP_PAUSED": "on", **METRICS})
    service.new_game(name)
    assert health(service) == (200, "ok\n")
    service.move_clock(16 * 60)
    assert health(service) == (503, "turn mail has waited for over 15 minutes\n")
    assert troubles(service) == {"turns_stuck"} and "[smtp] paused" in doctor(service)


def test_a_mailbox_that_cannot_be_read_is_told(post):
    service, _ = post(settings={
        "IMAP_URL": f"imap://127.0.0.1:{free_port()}", "IMAP_PASSWORD": PASSWORD, **METRICS})
    service.sql("UPDATE service SET polled_through = service_now() - interval '1 hour';"
                " NOTIFY turnpost_clock")
    service.move_clock(1, polled=False, asleep=True)
    wait_for(lambda: troubles(service) == {"not_read"}, "the outage")
    assert health(service) == (503, "the mailbox cannot be read\n")


def test_a_refused_login_is_told_and_tried_ever_more_rarely(post, name):
    logins, is_locked = [], True

    def authenticate(*words):
        logins.append(words[-1])
        return AuthResult(success=False, handled=False) if is_locked else check_password(*words)

    service, sink = post(
        settings={"SMTP_CONNECTIONS": 4, **LOGIN, **METRICS}, auth_require_tls=False,
        authenticator=authenticate, auth_exclude_mechanism=["XOAUTH2"])
    service.new_game(name, "period=1w")
    wait_for(lambda: troubles(service) == {"not_sent"}, "the outage")
    assert health(service) == (503, "mail cannot go out\n")
    said = doctor(service)
    assert "FAILED  mail: mail cannot go out" in said and "the login was refused" in said

    def login_at(minutes):
        before = len(logins)
        service.move_clock(minutes * 60)
        wait_for(lambda: len(logins) > before and not service.sql(
            "SELECT 1 FROM outbox WHERE leased_by IS NOT NULL"), "a login")

    for minutes in (1, 2, 6, 25):
        login_at(minutes)
    before = len(logins)
    service.move_clock(42 * 60)
    time.sleep(1)
    assert len(logins) == before <= 9

    is_locked = False
    login_at(56)
    service.drain()
    assert len(sink.mails) == 5 and health(service) == (200, "ok\n")


def test_smtp_takes_the_password_though_gssapi_is_offered(post, name, monkeypatch):
    async def refuse(self, server, words):
        await server.push("535 5.7.8 No ticket")

    monkeypatch.setattr("support.faulty_smtp.FaultySink.auth_GSSAPI", refuse, raising=False)
    service, sink = post(settings=LOGIN, auth_require_tls=False, auth_required=True,
                         authenticator=check_password)
    assert sink.next(service.new_game(name)[1]).key


class LoginServer(socketserver.StreamRequestHandler):
    """An IMAP server as far as the login."""

    def handle(self):
        self.wfile.write(b"* OK Hello\r\n")
        for line in self.rfile:
            tag, command, *words = line.decode().split()
            self.server.heard.append(" ".join([command, *words[:1]]))
            if command == "CAPABILITY":
                self.wfile.write(f"* CAPABILITY IMAP4rev1 {self.server.offer}\r\n".encode())
            is_taken = command in ("CAPABILITY", "LOGIN") or "PLAIN" in words
            self.wfile.write(f"{tag} {'OK' if is_taken else 'NO'} So be it\r\n".encode())


@pytest.mark.parametrize("offer, login", [
    ("SASL-IR AUTH=GSSAPI AUTH=PLAIN", "AUTHENTICATE PLAIN"),
    ("", f"LOGIN {ADDRESS}"),
])
def test_imap_takes_the_password_whatever_else_is_offered(post, offer, login):
    service, _ = post()
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), LoginServer) as server:
        server.heard, server.offer, server.daemon_threads = [], offer, True
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        said = doctor(service, IMAP_URL=f"imap://127.0.0.1:{server.server_address[1]}",
                      IMAP_PASSWORD=PASSWORD, IMAP_STARTTLS="off")
        server.shutdown()
    assert login in server.heard and "the server refused" in said, said
