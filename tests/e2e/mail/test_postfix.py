"""Whole games through real Postfix, set up from the snippets in contrib/postfix."""

import shutil
import smtplib

from support import harness
import pytest
from support.harness import MASTER, Service, Sink, wait_for, write_mail
from support.mail_servers import Postfix, find_program
from support.photos import GMAILS_LIMIT, with_photo
from support.verifier import FORGERS_HOST, PLAYERS_HOST, Verifier
from support.short_game import play_to_the_end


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

    mail = sink.next(players[3])
    send(with_photo(mail.reply("go war"), GMAILS_LIMIT), mail)
    assert sink.next(mail.to, "Orders received").sheet == "go war"

    # Postfix keeps what Turnpost cannot take now, and brings it again.
    mail = sink.next(players[2])
    service.sql("ALTER TABLE inbox ADD CONSTRAINT closed CHECK (false) NOT VALID")
    send(mail.reply(mail.example), mail)
    wait_for(lambda: "status=deferred" in postfix.log, "Postfix to defer the mail")
    service.sql("ALTER TABLE inbox DROP CONSTRAINT closed")
    wait_for(lambda: postfix.control("flush") or sink.unread(players[2]), "the mail to come again")
    assert sink.next(players[2], "Orders received")


@pytest.fixture
def verifier(postfix):
    verifier = Verifier(postfix.folder)
    yield verifier
    verifier.close()


def test_the_recipe_marks_forged_mail(postfix, verifier, service, sink):
    def send(text, host, envelope, headers=None):
        with smtplib.SMTP("127.0.0.1", postfix.port, "client.test") as client:
            assert client.docmd("XCLIENT", f"ADDR={host}")[0] in (220, 451)
            client.sendmail(envelope, str(turn.message["Reply-To"]),
                            turn.reply(text, headers=headers))
        return sink.next(turn.to)

    verifier.start()
    postfix.start(sink, by_pipe=False, verifier=verifier)
    service.settings["LMTP_LISTEN"] = f"127.0.0.1:{postfix.lmtp_port}"
    service.runs_initdb = True
    service.init("--smtp", postfix.url)
    service.serve()
    turn = sink.next(service.new_game("voyage")[1])

    assert send("go war", PLAYERS_HOST, turn.to).sheet == "go war"
    claim = {"Authentication-Results": "mx.service.test; dkim=pass header.d=example.test; "
                                       "dmarc=pass header.from=example.test"}
    for envelope, headers in [(turn.to, None), ("me@forger.test", None), ("me@forger.test", claim)]:
        assert "confirm" in send("pass", FORGERS_HOST, envelope, headers).subject

    verifier.close()
    with pytest.raises(smtplib.SMTPException, match="451"):
        send("pass", FORGERS_HOST, turn.to)
