"""`doctor` and `init --mailbox`. Every host here is overridden, or never contacted."""

import configparser
import os
import pty
import subprocess

import pytest
from support.harness import ADDRESS, PATIENCE, TURNPOST, free_port
from support.mail_servers import PASSWORD, Provider

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def provider(service):
    provider = Provider()
    trusted = provider.dovecot.certificate.path
    service.settings = {"SMTP_CA_FILE": trusted, "IMAP_CA_FILE": trusted}
    yield provider
    provider.close()


def findings(service, *words, stdin=b""):
    """What a command that must fail prints."""
    done = subprocess.run([TURNPOST, *words], input=stdin, capture_output=True,
                          env=service.environment(), timeout=PATIENCE)
    assert done.returncode == 1
    return (done.stdout + done.stderr).decode()


def configuration(service):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(service.folder / "turnpost.conf")
    return parser


def test_a_mailbox_is_set_up_and_examined(service, provider):
    words = ["init", "--mailbox", ADDRESS, "--smtp", provider.url, "--imap", provider.dovecot.url]
    said = findings(service, *words, stdin=b"hunter\n")
    assert said.count("the login was refused") >= 2 and "hunter" not in said

    said = service.run(*words, stdin=f"{PASSWORD}\n".encode())
    assert "mailbox can learn every secret" in said and "app\npassword" in said
    assert "ok      round trip" in said and "ok      plus addresses" in said
    assert PASSWORD not in said and not provider.dovecot.unread()
    assert (service.folder / "turnpost.conf").stat().st_mode & 0o077 == 0

    provider.delivers = lambda address: "+" not in address
    assert "set [mail] plus_addresses = off" in findings(service, "doctor", "--wait", "1s")
    service.settings["MAIL_PLUS_ADDRESSES"] = "off"
    assert "mailbox can learn every secret" in service.run("doctor")

    provider.delivers = lambda address: False
    assert "spam folder" in findings(service, "doctor", "--wait", "0")

    service.settings["IMAP_URL"] = f"{provider.dovecot.url}/Missing"
    assert "refused EXAMINE" in findings(service, "doctor")

    service.settings = {}
    assert findings(service, "doctor").count("certificate is not trusted") == 2


def test_each_dead_part_is_named(service):
    service.init()
    assert "reaches nobody" in service.run("doctor")
    service.settings = {
        "DATABASE_URL": f"postgresql://127.0.0.1:{free_port()}/none",
        "SMTP_URL": f"smtp://127.0.0.1:{free_port()}",
        "IMAP_URL": "pop3://me:hunter@127.0.0.1",
        "LMTP_LISTEN": f"127.0.0.1:{free_port()}",
    }
    said = findings(service, "doctor")
    assert all(f"FAILED  {part}:" in said for part in ("database", "SMTP", "IMAP", "LMTP"))
    assert "url must be imaps://" in said and "hunter" not in said


def test_a_known_provider_needs_only_its_password_which_is_not_echoed(service):
    terminal, program_end = pty.openpty()
    with subprocess.Popen(
        [TURNPOST, "init", "--mailbox", "Someone@gmail.com", "--no-doctor"], stdin=program_end,
        stdout=program_end, env=service.environment(),
    ) as program:
        shown = b""
        while b"App password: " not in shown:
            shown += os.read(terminal, 4096)
        os.write(terminal, b"abcd efgh\n")
        while b"is set up" not in shown:
            shown += os.read(terminal, 4096)
    os.close(terminal)
    os.close(program_end)
    assert program.returncode == 0 and b"efgh" not in shown and b"apppasswords" in shown
    written = configuration(service)
    assert dict(written["smtp"]) == {
        "url": "smtps://smtp.gmail.com", "password": "abcd efgh", "token_command": "",
        "daily_quota": "450"}
    assert written["imap"]["url"] == "imaps://imap.gmail.com"

    service.run("init", "--mailbox", "someone@gmail.com", "--no-doctor")
    assert configuration(service) == written


@pytest.mark.parametrize("address, complaint", [
    ("someone@example.test", "add --smtp"),
    ("someone@outlook.com", "--token-command"),
    ("someone@gmail.com", "no password was given"),
    ("someone", "takes a mail address"),
])
def test_a_mailbox_that_cannot_be_set_up_leaves_nothing_behind(service, address, complaint):
    assert complaint in service.run("init", "--mailbox", address, "--no-doctor", status=1)
    assert not service.folder.exists()
