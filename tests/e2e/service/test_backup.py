import json
from types import SimpleNamespace

import pytest
from support.harness import Service, free_port
from support.post_office import PostOffice
from support.proving import Player, blake, seat_players

NAME = "saved"


@pytest.fixture(scope="module")
def lost(served, tmp_path_factory):
    """A backup made while serving, and mail from what the service went on to do."""
    folder = tmp_path_factory.mktemp("backup")
    ann, bob, *_ = seat_players(served, NAME, folder)
    served.new_game("waiting", start=False)
    ann.pin()
    spent = ann.sign("pass")
    receipt = ann.send(spent)
    served.ingest(bob.turn.reply("say A tab\tand a backslash \\N, żółć\n\\.\nremain."))
    served.drain()
    served.run("backup", folder / "backup")
    events = served.sql("SELECT md5(string_agg(e::text, '' ORDER BY game_id, number)) FROM event e")
    last_event = served.sql("SELECT max(at) FROM event")
    old_turn = bob.turn
    served.run("gm", NAME, "advance")
    late = Player(served, served.new_game("late")[1], folder)
    result = SimpleNamespace(
        file=folder / "backup", ann=ann, bob=bob, spent=spent, receipt=receipt, events=events,
        last_event=last_event, old_turn=old_turn, lost_turn=bob.next_turn(), late=late,
    )
    served.drain()
    return result


def resealed(path, target, change):
    """The backup with its header and tables changed, under a sound checksum."""
    first, header, *tables, _ = path.read_bytes().splitlines(True)
    header, tables = change(json.loads(header), b"".join(tables))
    body = first + json.dumps(header).encode() + b"\n" + tables
    target.write_bytes(body + f"end {blake(body).hex()}\n".encode())
    return target


def test_a_backup_is_private_and_leaves_nothing_else(served, lost):
    assert lost.file.stat().st_mode & 0o777 == 0o600
    assert [path.name for path in lost.file.parent.glob("backup*")] == ["backup"]
    assert "cannot write" in served.run("backup", lost.file.parent / "no" / "file", status=1)
    assert "not an ordinary file" in served.run("backup", lost.file.parent, status=1)


def test_games_go_on_in_another_folder(served, lost, service, tmp_path):
    assert "is restored" in service.run("restore", lost.file)
    service.settings["WEB_PORT"] = free_port()
    service.sink = served.sink
    service.serve()
    assert lost.events == service.sql(
        "SELECT md5(string_agg(e::text, '' ORDER BY game_id, number)) FROM event e"
        f" WHERE at <= '{lost.last_event}'"
    )
    keys = "SELECT count(*) FROM pg_constraint WHERE contype = 'f'"
    assert service.sql(keys) == served.sql(keys)
    ann, bob = lost.ann, lost.bob
    ann.service = bob.service = service
    assert "backup made at" in service.sink.next(bob.address, "Restored").text
    assert service.sql(f"SELECT paused_by_master FROM game WHERE name = '{NAME}'") == "t"
    service.run("gm", NAME, "resume")

    assert bob.send("yes", bob.send("pass", lost.old_turn)).sheet == "pass"
    ann.turn = PostOffice(service).latest(ann.address)
    assert "not signed" in ann.send("pass").text
    assert "works only once" in ann.send(lost.spent).text
    assert "[[receipt:" in ann.send(ann.sign("pass")).text

    service.run("gm", NAME, "advance")
    assert "phase that has passed" in bob.send("yes", bob.send("pass", lost.lost_turn)).text
    service.new_game("late")
    service.run("gm", "waiting", "start")
    service.ingest(lost.late.turn.reply("pass"))
    assert service.sql("SELECT outcome FROM inbox ORDER BY id DESC LIMIT 1") == "refused"
    assert int(service.sql("SELECT phase_id FROM game WHERE name = 'waiting'")) > 1000

    (tmp_path / "receipt").write_bytes(lost.receipt.raw)
    for name, mails in [("waiting", []), (NAME, [tmp_path / "receipt"])]:
        service.run("gm", name, "finish")
        (tmp_path / "record").write_text(service.run("export", name))
        report = service.run("verify", tmp_path / "record", *mails)
    assert "the operator restored a backup" in report


def test_a_service_with_games_is_not_overwritten(served, lost):
    assert "has games" in served.run("restore", lost.file, status=1)
    assert served.sql("SELECT count(*) FROM game WHERE name = 'late'") == "1"


def test_a_service_without_games_is_replaced_once_it_is_stopped(served, lost, service):
    service.init()
    service.serve()
    assert "stop it first" in service.run("restore", lost.file, status=1)
    service.stop()
    own_secret = (service.folder / "secret.key").read_text()
    service.run("restore", lost.file)
    assert (service.folder / "secret.key.old").read_text() == own_secret
    assert service.facts(NAME)


def test_a_bad_file_is_refused_before_anything_is_made(lost, service, tmp_path):
    whole, path = lost.file.read_bytes(), tmp_path / "bad"
    newer = resealed(lost.file, path, lambda header, tables: ({**header, "schema": 999}, tables))
    for contents, reason in [
        (newer.read_bytes(), "newer Turnpost (schema 999"),
        (whole.replace(b"backup 1", b"backup 2", 1), "newer Turnpost"),
        (whole[:-1], "damaged or cut short"),
        (whole[:len(whole) // 2], "damaged or cut short"),
        (whole[:20], "damaged or cut short"),
        (whole.replace(b"lastjump", b"lastjunk", 1), "damaged or cut short"),
        (b"", "not a Turnpost backup"),
    ]:
        path.write_bytes(contents)
        assert reason in service.run("restore", path, status=1)
        assert not service.folder.exists()


def test_a_backup_of_an_older_schema_is_migrated(served, lost, service, tmp_path):
    def at_first_schema(header, _):
        tables = b"table judged (fingerprint, answer)\n\\\\x07\tkept\n\\.\n"
        return {**header, "schema": 1}, tables

    service.run("restore", resealed(lost.file, tmp_path / "old", at_first_schema))
    service.settings["WEB_PORT"] = free_port()
    service.serve()
    assert service.sql("SELECT answer FROM judged") == "kept"
    latest = "SELECT max(number) FROM migration"
    assert service.sql(latest) == served.sql(latest)


def test_restoring_into_a_database_of_ones_own_needs_no_superuser(served, lost, tmp_path):
    served.sql("CREATE ROLE modest LOGIN")
    served.sql("CREATE DATABASE elsewhere OWNER modest")
    link = tmp_path / "s"
    link.symlink_to(served.folder / "db")
    moved = Service(tmp_path / "moved")
    url = f"postgresql:///elsewhere?host={link}&port=5432&user=modest"
    moved.run("restore", lost.file, "--database", url)
    assert moved.facts(NAME) and not (moved.folder / "db").exists()

    moved.run("backup", tmp_path / "second")
    home_again = Service(tmp_path / "again")
    home_again.run("restore", tmp_path / "second")
    assert home_again.facts(NAME) and (home_again.folder / "db").exists()
