"""What each release left with its users must open, go on and verify. See keep_release.py."""

import json
import tarfile
import time
from pathlib import Path

import pytest
from harness import MASTER, Mail, Service, Sink, free_port
from keep_release import GAMES
from pages import Browser

ARCHIVES = sorted(Path(__file__).parents[1].glob("releases/*.tar.xz"))


def test_there_is_a_release_to_open():
    assert ARCHIVES


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda archive: archive.name)
def restored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(request.param) as archive:
        archive.extractall(folder / "kept")
    service = Service(folder / "service")
    service.kept, service.sink, service.port = folder / "kept", Sink(), free_port()
    service.settings = {"SMTP_URL": service.sink.url, "WEB_PORT": service.port}
    try:
        service.run("restore", service.kept / "backup")
        service.serve()
        # A machine whose clock is behind the archive's would find its queued mail not yet due.
        made_at = (service.kept / "backup").stat().st_mtime
        service.move_clock(max(0, made_at + 60 - time.time()))
        yield service
    finally:
        service.close()
        service.sink.stop()


def finish_and_verify(service, name, *mails):
    service.run("gm", name, "finish")
    (service.kept / "record").write_text(service.run("export", name))
    return service.run("verify", service.kept / "record", *mails)


def test_its_record_verifies_and_exports_as_it_did(restored):
    record, mail = restored.kept / "finished.record", restored.kept / "finished.mail"
    assert "Verified." in restored.run("verify", record, mail)
    assert restored.run("export", "finished") == record.read_text()


def test_its_queued_mail_goes_out_and_its_token_works(restored):
    assert "This was queued." in restored.sink.next("p3.lastjump@example.test").text
    token = (restored.kept / "token").read_text().strip()
    page = Browser(restored.port).get("/api/games/lastjump", {"Authorization": f"Bearer {token}"})
    assert json.loads(page.html)["seat"] == 2


@pytest.mark.parametrize("name", GAMES)
def test_its_games_go_on_from_the_mail_already_sent(restored, name):
    facts = json.loads((restored.kept / f"{name}.facts").read_text())
    assert facts.items() <= restored.facts(name).items()
    mail = Mail((restored.kept / f"{name}.eml").read_bytes())
    restored.run("gm", name, "resume")
    restored.ingest(mail.reply(mail.example, headers={"Date": None}))
    assert "[[receipt:" in restored.sink.next(mail.to, "Orders received").text
    if name not in ("vorcept", "pit"):
        restored.run("gm", name, "advance")
    assert restored.facts(name) != facts
    assert "Verified." in finish_and_verify(restored, name, restored.kept / f"{name}.eml")
    assert restored.sink.next(MASTER, f"{name}: The game has been ended")


def test_its_pinned_key_still_signs(restored):
    mail = Mail((restored.kept / "signed.eml").read_bytes())
    terms = mail.find(r"^turnpost sign (.*)$").split()
    block = restored.run("sign", *terms, "--key", restored.kept / "signed.key", stdin=b"pass")
    restored.ingest(mail.reply(block, headers={"Date": None}))
    assert restored.sink.next(mail.to, "Orders received").sheet == "pass"
    assert "signatures: 1" in finish_and_verify(restored, "signed")
