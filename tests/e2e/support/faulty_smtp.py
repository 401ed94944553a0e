"""An SMTP server that misbehaves in the ways real ones do, and a service that sends to it."""

import asyncio
import base64
import collections
import re

import pytest
from aiosmtpd.smtp import AuthResult
from support.harness import ADDRESS, Mail, Service, Sink, wait_for, write_mail
from support.mail_servers import PASSWORD

# After providers' published answers. None is the recipient's fault.
OUR_REFUSALS = {
    "gmx": ("RCPT", "450-Requested mail action not taken: mailbox unavailable\r\n"
                    "450 Mail send limit exceeded."),
    "421 at RCPT": ("RCPT", "421-Service not available\r\n421 Try again later"),
    "451 at RCPT": ("RCPT", "451-Requested action aborted\r\n451 Local error in processing"),
    "421 at the dot": ("DATA", "421-Service not available\r\n421 Try again later"),
    "451 at the dot": ("DATA", "451-Requested action aborted\r\n451 Local error in processing"),
    "yahoo": ("DATA", "550 Request failed; Mailbox unavailable"),
    "exchange, full": (
        "DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    "exchange, quota": (
        "DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
}


class FaultySink(Sink):
    """`refusals` gives the reply to (command, address or "*"), and `objects` that to a mail."""

    def __init__(self, **options):
        self.refusals = {}
        self.tries = collections.Counter()
        self.peers, self.senders, self.tokens = set(), set(), []
        self.hangs = False
        self.objects = lambda mail: None
        super().__init__(**options)

    def refusal(self, command, address):
        self.tries[command, address] += 1
        return self.refusals.get((command, address)) or self.refusals.get((command, "*"))

    async def handle_MAIL(self, server, session, envelope, address, options):
        refusal = self.refusal("MAIL", address)
        envelope.mail_from = None if refusal else address
        return refusal or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        refusal = self.refusal("RCPT", address)
        envelope.rcpt_tos += [] if refusal else [address]
        return refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        refusal = self.refusal("DATA", envelope.rcpt_tos[0])
        refusal = refusal or self.objects(Mail(envelope.content))
        self.peers.add(session.peer)
        self.senders.add(envelope.mail_from)
        if self.hangs:
            await asyncio.sleep(600)
        return refusal or await super().handle_DATA(server, session, envelope)

    async def auth_XOAUTH2(self, server, words):
        said = base64.b64decode(words[1]) if words[1:] else await server.challenge_auth("")
        self.tokens.append(re.search(rb"auth=Bearer (\S+?)\x01", said)[1].decode())
        return AuthResult(success=self.tokens[-1] == "fresh-token", handled=False)


def check_password(server, session, envelope, mechanism, login):
    if (login.login, login.password) == (ADDRESS.encode(), PASSWORD.encode()):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False,
                      message=f"535 5.7.8 Not accepted: {login.password.decode()}")


@pytest.fixture(scope="module", name="folder")
def folder_fixture(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("smtp") / "service")
    service.init()
    return service.folder


@pytest.fixture(name="post")
def post_fixture(folder):
    """Serves the module's folder against a new sink, with an empty outbox and log."""
    service = Service(folder)
    service.log_path.write_text("")
    sinks = []

    def start(scheme="smtp", login="", settings=None, **options):
        sinks.append(FaultySink(**options))
        service.settings = {"SMTP_URL": f"{scheme}://{login}127.0.0.1:{sinks[-1].port}",
                            **(settings or {})}
        service.serve()
        return service, sinks[-1]

    yield start
    if not service.daemon:
        service.serve()
    # The games end first, or one could still queue mail that is dated by the clock moved ahead.
    service.sql("UPDATE game SET due_at = NULL, deadline = NULL, stage = 'over'")
    service.move_clock(0)
    service.sql("DELETE FROM outbox; DELETE FROM outage")
    service.close()
    for sink in sinks:
        sink.stop()


def flagged(service, name):
    return service.sql(f"SELECT address FROM person WHERE bouncing AND address ~ '\\.{name}@'")


def await_log(service, text):
    wait_for(lambda: text in service.log, f"'{text}' in the log")


def limit_notice(mail, sender="Mail Delivery Subsystem <mailer-daemon@googlemail.com>", **headers):
    """What Gmail sends some time after it has taken a mail that is over the day's limit."""
    return write_mail(
        "You have reached a limit for sending mail. Your message was not sent.", sender,
        subject=f"Re: {mail.subject}",
        headers={"In-Reply-To": str(mail.message["Message-ID"]).strip(), **headers},
    )
