"""The LMTP listener, as a mail server meets it."""

import contextlib
import re
import signal
import smtplib
import socket

import pytest
from support.harness import (
    ADDRESS, PATIENCE, Service, Sink, free_port, peak_megabytes, wait_for, write_mail,
)
from support.short_game import outcomes


@pytest.fixture(scope="module")
def listening(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("lmtp") / "service")
    service.sink, service.port = Sink(), free_port()
    service.settings = {"LMTP_LISTEN": f"127.0.0.1:{service.port}", "LMTP_CONNECTIONS": 3,
                        "LIMITS_MESSAGE_BYTES": 10 * 2**20}
    try:
        service.init("--smtp", service.sink.url)
        service.serve()
        yield service
    finally:
        service.close()
        service.sink.stop()


def connect(service):
    return smtplib.LMTP("127.0.0.1", service.port, "mx.test", timeout=PATIENCE)


def send(client, mail, raw):
    client.sendmail(mail.to, str(mail.message["Reply-To"]), raw)


def codes(service, script):
    """Sends it all at once, and returns the code of each reply up to the hang-up."""
    with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as line:
        line.sendall(script.replace("\n", "\r\n").replace("<LF>", "\n").encode())
        return " ".join(re.findall(r"(?m)^(\d{3}) ", line.makefile().read()))


def test_an_acknowledged_order_outlasts_a_kill(listening, name):
    mail = listening.sink.next(listening.new_game(name)[1])
    with connect(listening) as client:
        send(client, mail, mail.reply(mail.example))
        listening.stop(signal.SIGKILL)
    listening.serve()
    assert listening.sink.next(mail.to, "Orders received").sheet


def test_pipelining_and_a_reply_for_each_recipient(listening):
    assert codes(listening, (
        "LHLO mx.test\nMAIL FROM:<> SIZE=99 BODY=8BITMIME\nRCPT TO:<Turns+One@Service.Test>\n"
        "RCPT TO:<turnstile@service.test>\nRCPT TO:<turns@elsewhere.test>\n"
        f"RCPT TO:<{ADDRESS}>\nDATA\nSubject: dots\n\n..\n..two\nbare<LF>.\nQUIT\n.\nQUIT\n"
    )) == "220 250 250 250 550 550 250 354 250 250 221"
    raw = b"Subject: dots\r\n\r\n.\r\n.two\r\nbare\n\r\nQUIT\r\n".hex()
    assert listening.sql(
        f"SELECT recipient FROM inbox WHERE raw = '\\x{raw}' AND sender = '' ORDER BY id"
    ).split() == ["turns+one@service.test", ADDRESS]


def test_mistakes_are_named_and_do_no_harm(listening):
    assert codes(listening, (
        f"MAIL FROM:<>\nEHLO mx.test\nLHLO\nLHLO mx.test\nRCPT TO:<{ADDRESS}>\nMAIL FROM:nobody\n"
        f"MAIL FROM:<> RET=ALL\nMAIL FROM:<>\nDATA\nNOOP {'x' * 5000}\nRSET\nDATA\nNOOP\nQUIT\n"
    )) == "220 503 500 501 250 503 501 555 250 503 500 250 503 250 221"
    assert codes(listening, "WHAT\n" * 30).endswith("500 421")


def test_a_message_cut_short_is_not_stored(listening):
    with socket.create_connection(("127.0.0.1", listening.port), PATIENCE) as line:
        line.sendall(f"LHLO a\r\nMAIL FROM:<cut@example.test>\r\nRCPT TO:<{ADDRESS}>\r\n"
                     "DATA\r\nSubject: half\r\n".encode())
        line.shutdown(socket.SHUT_WR)
        assert line.makefile().readlines()[-1].startswith("354")
    assert listening.sql("SELECT count(*) FROM inbox WHERE sender = 'cut@example.test'") == "0"


def test_a_message_that_cannot_be_committed_is_deferred(listening, name):
    mail = listening.sink.next(listening.new_game(name)[1])
    listening.sql(
        "CREATE CONSTRAINT TRIGGER broken AFTER INSERT ON inbox INITIALLY DEFERRED"
        " FOR EACH ROW EXECUTE FUNCTION refuse_change()")
    with connect(listening) as client:
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            send(client, mail, mail.reply(mail.example))
        listening.sql("DROP TRIGGER broken ON inbox")
        send(client, mail, mail.reply(mail.example))
    assert listening.sink.next(mail.to, "Orders received")


def test_fifty_megabytes_are_refused_and_the_next_message_served(listening, name):
    mail = listening.sink.next(listening.new_game(name)[1])
    before = peak_megabytes(listening.daemon)
    with connect(listening) as client:
        send(client, mail, mail.reply(mail.example) + (b"x" * 998 + b"\r\n") * 52429)
        assert "larger than our limit" in listening.sink.next(mail.to, "refused").text
        assert peak_megabytes(listening.daemon) - before < 45
        send(client, mail, mail.reply(mail.example))
    assert listening.sink.next(mail.to, "Orders received")
    assert outcomes(listening)[-2] == "oversized"


def test_connections_are_capped(listening):
    def admitted():
        try:
            return connect(listening)
        except smtplib.SMTPConnectError:
            return None

    clients = [wait_for(admitted, "a free connection") for _ in range(3)]
    assert codes(listening, "") == "421"
    for client in clients:
        client.quit()
    wait_for(admitted, "a free connection").quit()


def test_a_unix_socket_with_a_time_limit(service, sink):
    def send_and_linger():
        """Returns nothing if a busy machine let the limit pass before the message was in."""
        opening = f"LHLO a\r\nMAIL FROM:<new@example.test>\r\nRCPT TO:<{ADDRESS}>\r\nDATA\r\n"
        script = opening.encode() + write_mail("help", "new@example.test") + b".\r\n"
        with socket.socket(socket.AF_UNIX) as line, contextlib.suppress(ConnectionError):
            line.settimeout(PATIENCE)
            line.connect(str(path))
            line.sendall(script)
            replies = line.makefile().read()
            return re.search(r"(?m)^354 .*\n250 ", replies) and replies

    service.settings = {"LMTP_LISTEN": "unix:lmtp", "LMTP_TIMEOUT": "1s"}
    path = service.folder / "lmtp"
    service.init("--smtp", sink.url)
    service.serve()
    service.stop(signal.SIGKILL)
    service.serve()
    assert "Address already in use" in service.run("serve", status=1)
    assert wait_for(send_and_linger, "the message to be taken").endswith("421 4.4.2 Timed out\n")
    assert sink.next("new@example.test")
    service.stop()
    assert not path.exists()

    service.settings["LMTP_LISTEN"] = f"0.0.0.0:{free_port()}"
    assert "must be a loopback address" in service.run("serve", status=1)
