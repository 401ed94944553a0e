"""Whole games through real Postfix, set up from the snippets in contrib/postfix."""

import shutil
import smtplib

import harness
import pytest
from harness import MASTER, Service, Sink, wait_for, write_mail
from mail_servers import Postfix, find_program
from voyage import play_to_the_end


class PlayersServer(Sink):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("p1.lost"):
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"


@pytest.fixture
def sink():
    sink = PlayersServer()
    yield sink
    sink.stop()


@pytest.fixture
def postfix():
    postfix = Postfix()
    yield postfix
    postfix.close()


@pytest.fixture
def service(postfix, monkeypatch):
    """It runs as the pipe's user, from a copy of the program that this user can reach."""
    home, launcher = postfix.folder / "home", postfix.folder / "launcher"
    program = shutil.copy(harness.TURNPOST, postfix.folder / "turnpost")
    home.mkdir()
    shutil.chown(home, "nobody")
    launcher.write_text(f'#!/bin/sh\ncd /\nexec {find_program("setpriv")} --reuid=nobody'
                        f' --regid={home.stat().st_uid} --clear-groups {program} "$@"\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(harness, "TURNPOST", launcher)
    service = Service(home / "service")
    yield service
    service.close()


@pytest.mark.parametrize("route", ["lmtp", "pipe"])
def test_a_game_through_postfix(postfix, service, sink, route):
    def submit(sender, recipient, raw):
        with smtplib.SMTP("127.0.0.1", postfix.port, "client.test") as client:
            client.sendmail(sender, recipient, raw)

    def send(raw, mail):
        submit(mail.to, str(mail.message["Reply-To"]), raw)

    postfix.start(sink, by_pipe=route == "pipe")
    if route == "lmtp":
        service.settings["LMTP_LISTEN"] = f"127.0.0.1:{postfix.lmtp_port}"
    service.runs_initdb = True
    service.init("--smtp", postfix.url)
    service.serve()
    assert "ok      plus addresses" in service.run("doctor")

    play_to_the_end(service, sink, "voyage", send)
    assert ("relay=turnpost" in postfix.log) == (route == "pipe")

    with pytest.raises(smtplib.SMTPRecipientsRefused):
        submit(MASTER, "other@service.test", write_mail("help", MASTER))

    players = service.new_game("lost")
    assert players[1] in sink.next(MASTER, "An address does not work").text

    # Postfix keeps what Turnpost cannot take now, and brings it again.
    mail = sink.next(players[2])
    service.sql("ALTER TABLE inbox ADD CONSTRAINT closed CHECK (false) NOT VALID")
    send(mail.reply(mail.example), mail)
    wait_for(lambda: "status=deferred" in postfix.log, "Postfix to defer the mail")
    service.sql("ALTER TABLE inbox DROP CONSTRAINT closed")
    wait_for(lambda: postfix.control("flush") or sink.unread(players[2]), "the mail to come again")
    assert sink.next(players[2], "Orders received")
