"""What each release left with its users must open, go on and verify. See keep_release.py."""

import contextlib
import json
import os
import re
import subprocess
import tarfile
import time
from pathlib import Path

import pytest
from support.clusters import blank_cluster, copy_cluster, postgres_program
from support.harness import MASTER, NEXT_RELEASE, Mail, Service, Sink, free_port
from keep_release import GAMES
from support.pages import Browser
from support.post_office import PostOffice, words
from support.releases import ARCHIVES

MIGRATIONS = Path(__file__).parents[3] / "sql"

# What the archives have none of, in rows as the first release wrote them: a lobby with an open and
# a declined invitation, and an alias that its own address never confirmed.
LEFT_BY_ITS_USERS = """
INSERT INTO person (address) VALUES ('asked@example.test'), ('said.no@example.test');
INSERT INTO game (uid, name, kind, rules_version, options, settings, seed, seed_chosen)
SELECT 'f00d', 'Waiting', kind, rules_version, options, settings, seed, false FROM game
WHERE name = 'lastjump';
INSERT INTO member (game_id, role, person_id)
SELECT game.id, 'master', person.id FROM game, person WHERE uid = 'f00d' AND address ~ '^master@';
INSERT INTO question (person_id, key_generation, phase_id, typed, expires_at, answered)
SELECT id, 0, 0, 'join Waiting as guest', 'infinity', address ~ '^said' FROM person
WHERE address ~ '^(asked|said.no)@';
INSERT INTO alias SELECT id, 'old.desk@example.test' FROM person WHERE address ~ '^p1.lastjump@';
"""

# Talk of each kind, as (audience, message id, channel's label, conversation). Seat 1 speaks.
OLD_TALK = [
    (3, "talk.say", None, "table"),
    (1, "talk.announce", None, "table"),
    (10, "talk.tell", None, "private-1-3"),
    (2 + 2**31, "talk.gm", None, "notes-1"),
    (2**31, "talk.gm", None, "notes-0"),
    (6, "talk.team", None, "team"),
    (6, "talk.channel", {"id": "mafia.shipped.den"}, "team-Den"),
    (6, "talk.channel", {"id": "mafia.words", "with": {"text": "Чулан"}}, "team-Чулан"),
    (6, "talk.channel", {"id": "mafia.shipped.back-room"}, "team-Back room"),
    (6, "talk.channel", {"id": "mafia.graveyard"}, "dead"),
]
for audience, kind, label, _ in OLD_TALK:
    channel = [label] if label else []
    said = {"id": kind, "with": {"nick": "p1", "text": "Old talk", "channel": channel}}
    LEFT_BY_ITS_USERS += f"""
WITH counted AS (UPDATE game SET event_count = event_count + 1 WHERE name = 'mafia' RETURNING *)
INSERT INTO event SELECT id, event_count, phase_id, {audience}, {kind != "talk.announce"},
'{json.dumps(said)}' FROM counted;
"""


def test_there_is_a_release_to_open():
    assert ARCHIVES


def lay_out_folder(service, backup):
    """The service's folder as the release left it: its files, and its tables at its schema."""
    _, header, *lines = backup.read_text().splitlines(True)
    header = json.loads(header)
    copy_cluster(blank_cluster(), service.folder)
    (service.folder / "secret.key").write_text(header["secret"])
    (service.folder / "turnpost.conf").write_text(header["config"])
    script = "CREATE TABLE migration (number integer PRIMARY KEY, applied_at timestamptz);"
    for number, path in enumerate(sorted(MIGRATIONS.glob("*.sql"))[:header["schema"]], 1):
        script += f"{path.read_text()} INSERT INTO migration VALUES ({number});\n"
    script += "SET session_replication_role = replica;\n"
    script += re.sub(r"(?m)^table (.*)$", r"COPY \1 FROM STDIN;", re.sub(
        r"(?m)^sequence (\w+) (\d+)$", r"SELECT setval('\1', \2 + 1);", "".join(lines[:-1])))
    with running_cluster(service), service.psql(stdin=subprocess.PIPE) as psql:
        psql.communicate(script + LEFT_BY_ITS_USERS)
    assert psql.returncode == 0


@contextlib.contextmanager
def running_cluster(service):
    folder = os.open(service.folder / "db", os.O_RDONLY)
    home = f"/proc/self/fd/{folder}"

    def control(*words):
        subprocess.run(
            [postgres_program("pg_ctl"), "-s", "-D", f"{home}/data", "-l", f"{home}/setup.log",
             *words], check=True, cwd="/", pass_fds=[folder],
            user="postgres" if os.geteuid() == 0 else None,
        )

    control("start", "-o", f"-c listen_addresses= -k {home}")
    try:
        yield
    finally:
        control("stop")
        os.close(folder)


def open_release(archive, folder, in_place):
    with tarfile.open(archive) as packed:
        packed.extractall(folder / "kept")
    service = Service(folder / "service")
    service.kept, service.sink, service.port = folder / "kept", Sink(), free_port()
    service.settings = {"SMTP_URL": service.sink.url, "WEB_PORT": service.port}
    try:
        if in_place:
            lay_out_folder(service, service.kept / "backup")
        else:
            service.run("restore", service.kept / "backup")
        service.serve()
        # A machine whose clock is behind the archive's would find its queued mail not yet due.
        made_at = (service.kept / "backup").stat().st_mtime
        service.move_clock(max(0, made_at + 60 - time.time()))
        yield service
    finally:
        service.close()
        service.sink.stop()


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda archive: archive.name)
def upgraded(request, tmp_path_factory):
    yield from open_release(request.param, tmp_path_factory.mktemp("release"), in_place=True)


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda archive: archive.name)
def restored(request, tmp_path_factory):
    yield from open_release(request.param, tmp_path_factory.mktemp("release"), in_place=False)


def finish_and_verify(service, name, *mails):
    service.run("gm", name, "finish")
    (service.kept / "record").write_text(service.run("export", name))
    return service.run("verify", service.kept / "record", *mails)


def test_its_record_verifies_and_exports_as_it_did(upgraded):
    record, mail = upgraded.kept / "finished.record", upgraded.kept / "finished.mail"
    assert "Verified." in upgraded.run("verify", record, mail)
    assert upgraded.run("export", "finished") == record.read_text()


def test_its_talk_is_filed_under_conversations(upgraded):
    assert upgraded.sql(
        "SELECT conversation, seat FROM event JOIN member ON member.id = speaker_id"
        " JOIN conversation AS c ON (c.game_id, c.name, c.audience)"
        "  = (event.game_id, conversation, event.audience)"
        " WHERE message LIKE '%Old talk%' ORDER BY number"
    ).splitlines() == [f"{name}|1" for *_, name in OLD_TALK]


def test_its_queued_mail_goes_out_and_its_token_works(upgraded):
    assert "This was queued." in upgraded.sink.next("p3.lastjump@example.test").text
    token = (upgraded.kept / "token").read_text().strip()
    page = Browser(upgraded.port).get("/api/games/lastjump", {"Authorization": f"Bearer {token}"})
    assert json.loads(page.html)["seat"] == 2


@pytest.mark.parametrize("name", GAMES)
def test_its_games_go_on_from_the_mail_already_sent(upgraded, name):
    facts = json.loads((upgraded.kept / f"{name}.facts").read_text())
    assert facts.items() <= upgraded.facts(name).items()
    mail = Mail((upgraded.kept / f"{name}.eml").read_bytes())
    upgraded.ingest(mail.reply(mail.example, headers={"Date": None}))
    assert "[[receipt:" in upgraded.sink.next(mail.to, "Orders received").text
    if name not in ("vorcept", "pit"):
        upgraded.run("gm", name, "advance")
    assert upgraded.facts(name) != facts
    assert "Verified." in finish_and_verify(upgraded, name, upgraded.kept / f"{name}.eml")
    assert upgraded.sink.next(MASTER, f"{name}: The game has been ended")


def test_its_pinned_key_still_signs(upgraded):
    mail = Mail((upgraded.kept / "signed.eml").read_bytes())
    terms = mail.find(r"^turnpost sign (.*)$").split()
    block = upgraded.run("sign", *terms, "--key", upgraded.kept / "signed.key", stdin=b"pass")
    upgraded.ingest(mail.reply(block, headers={"Date": None}))
    assert upgraded.sink.next(mail.to, "Orders received").sheet == "pass"
    assert "signatures: 1" in finish_and_verify(upgraded, "signed")


def test_its_games_are_private_and_its_invitations_still_count(upgraded):
    post = PostOffice(upgraded)
    assert "Waiting" not in words(post.write("zed@example.test", "games"))
    assert "has your request" in words(post.write("zed@example.test", "join waiting as zed"))
    status = upgraded.run("gm", "waiting", "status")
    assert "asked@example.test: invited as guest (Waiting)" in status
    assert "said.no@example.test: invited as guest (Declined)" in status
    assert "You have joined" in words(post.write("asked@example.test", "join waiting as Ada"))
    assert upgraded.sql("SELECT address, confirmed FROM alias") == "old.desk@example.test|f"


def test_its_backup_is_restored_and_plays_on_after_a_yes(restored):
    post = PostOffice(restored)
    assert restored.run("export", "finished") == (restored.kept / "finished.record").read_text()
    for name in GAMES:
        mail = Mail((restored.kept / f"{name}.eml").read_bytes())
        restored.run("gm", name, "resume")
        assert "[[receipt:" in post.do(post.reply(mail, mail.example), "yes").text
    assert "This was queued." in post.heard("p3.lastjump@example.test")


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_its_mafia_outlives_a_rewritten_setup(archive, service, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path)
    service.program, service.kept = NEXT_RELEASE, tmp_path
    service.settings = {"SMTP_PAUSED": "on"}
    service.run("restore", tmp_path / "backup")
    service.run("gm", "mafia", "resume")
    facts = json.loads((tmp_path / "mafia.facts").read_text())
    assert facts.items() <= service.facts("mafia").items()
    service.run("gm", "mafia", "advance")
    assert "Verified" in finish_and_verify(service, "mafia")
