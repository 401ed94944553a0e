"""The processes that parse mail: what they hold, and what their ends cost."""

import base64
import os
import signal
import smtplib
from pathlib import Path

import pytest
from support.harness import PATIENCE, free_port, wait_for
from support.short_game import outcomes


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}"}


def about(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    except OSError:
        return ""


def state(pid):
    """The state's letter and the parent's id; nothing if the process is gone."""
    return about(pid, "stat").rpartition(")")[2].split()[:2]


def has_ended(pid):
    return state(pid)[:1] in ([], ["Z"], ["X"])


def parser_under(parent):
    def probe():
        for pid in filter(str.isdigit, os.listdir("/proc")):
            if state(pid)[1:] == [str(parent)] and "mail-parse" in about(pid, "cmdline"):
                return int(pid)
        return None

    return wait_for(probe, "a parser")


def deliver(served, mail):
    port = int(served.settings["LMTP_LISTEN"].partition(":")[2])
    with smtplib.LMTP("127.0.0.1", port, "mx.test", timeout=PATIENCE) as client:
        client.sendmail(mail.to, str(mail.message["Reply-To"]), mail.reply(mail.example))


def play(served, mail):
    """Returns the fork server, and the worker that waits for the next message."""
    deliver(served, mail)
    assert served.sink.next(mail.to, "Orders received").sheet
    fork_server = parser_under(served.daemon.pid)

    def waiting_worker():
        worker = parser_under(fork_server)
        try:
            return os.readlink(f"/proc/{worker}/fd/0").startswith("socket:") and worker
        except OSError:
            return None

    return fork_server, wait_for(waiting_worker, "the next worker")


@pytest.fixture
def mails(served, name):
    return [served.sink.next(address) for address in served.new_game(name).values()]


def test_each_message_gets_a_new_worker_with_nothing_of_the_daemons(served, mails):
    fork_server, first = play(served, mails[0])
    assert "TURNPOST_DIR" not in about(first, "environ")
    assert len(os.listdir(f"/proc/{first}/fd")) == 4
    same_fork_server, second = play(served, mails[1])
    assert same_fork_server == fork_server and second != first and has_ended(first)


@pytest.mark.parametrize("charset, word", [
    ("koi8-r", "Привет"), ("windows-1251", "Привет"), ("cp866", "Привет"),
    ("iso-8859-2", "Cześć"), ("iso-8859-7", "Γειά"), ("windows-1255", "שלום"),
    ("tis-620", "สวัสดี"), ("utf-7", "Żółć"), ("utf-16", "Żółć"),
    ("shift_jis", "こんにちは"), ("iso-2022-jp", "こんにちは"),
    ("euc-jp", "こんにちは"), ("euc-kr", "안녕"), ("gb2312", "你好"), ("big5", "你好"),
    ("iso-8859-2", "Żółć"), ("cp949", "똠"), ("cp932", "①"),
])
def test_a_confined_worker_still_converts_charsets(service, tmp_path, charset, word):
    (tmp_path / "mail").write_bytes(
        f"From: a@example.test\nContent-Type: text/plain; charset={charset}\n"
        "Content-Transfer-Encoding: base64\n\n".encode() + base64.b64encode(word.encode(charset)))
    assert service.run("mail-text", tmp_path / "mail") == f"reply\n{word}\n"


def test_a_parser_that_is_killed_costs_no_message(served, mails):
    fork_server, worker = play(served, mails[0])
    os.kill(fork_server, signal.SIGKILL)
    wait_for(lambda: has_ended(worker), "the worker to follow")
    fork_server, worker = play(served, mails[1])
    os.kill(worker, signal.SIGKILL)
    fork_server, worker = play(served, mails[2])
    os.kill(worker, signal.SIGABRT)
    wait_for(lambda: has_ended(fork_server), "the fork server to follow")
    play(served, mails[3])
    assert set(outcomes(served)) == {"accepted"}


def test_no_parser_outlives_a_killed_daemon(served, mails):
    fork_server, worker = play(served, mails[0])
    served.stop(signal.SIGKILL)
    wait_for(lambda: has_ended(fork_server) and has_ended(worker), "the parser to end")
    served.serve()
