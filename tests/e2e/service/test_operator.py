"""The command line, the configuration and the store."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg import DatabaseError
from support.clusters import postgres_program
from support.harness import MASTER, Mail, Service, free_port, wait_for, write_mail


def test_commands_work_without_a_daemon_which_then_sends_to_the_maildir(service):
    service.runs_initdb = True
    service.init()
    secret = (service.folder / "secret.key").read_text()
    players = service.new_game("alone")
    service.run("init")
    assert (service.folder / "secret.key").read_text() == secret
    service.run("gm", "alone", "advance")
    assert not (service.folder / "db/data/postmaster.pid").exists()

    service.serve()
    service.drain()
    mails = [Mail(path.read_bytes()) for path in (service.folder / "mail/new").iterdir()]
    assert len(mails) == 10
    service.stop()
    turn = next(mail for mail in mails if mail.to == players[1] and "crisis" in mail.subject)
    service.ingest(turn.reply("pass"))
    assert service.facts("alone")["sheet 1"] == "pass"


def test_processes_share_a_cluster_in_a_deep_folder(tmp_path):
    (tmp_path / ("deep " * 30)).mkdir(mode=0o700)
    service = Service(tmp_path / ("deep " * 30) / "service")
    service.init()
    service.leave_cluster()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(service.new_game, ["a", "b", "c", "d"]))
    assert [service.facts(name)["day"] for name in "abcd"] == ["1"] * 4


def test_a_cluster_says_which_postgresql_it_needs(service):
    service.init()
    service.leave_cluster()
    stamp = service.folder / "db/data/PG_VERSION"
    made_by = stamp.read_text()
    stamp.write_text("8.4\n")
    assert re.search(r"needs (PostgreSQL|version) 8\.4", service.run("serve", status=1))
    service.settings["DATABASE_PROGRAMS"] = os.path.dirname(postgres_program("pg_ctl"))
    assert "needs version 8.4" in service.run("serve", status=1)
    stamp.write_text(made_by)
    service.new_game("unharmed")
    service.settings["DATABASE_PROGRAMS"] = "/nowhere"
    assert "/nowhere, which has no pg_ctl" in service.run("serve", status=1)


def test_the_daemon_outlives_a_crash_of_its_cluster(service, sink):
    service.init("--smtp", sink.url)
    service.serve()
    players = service.new_game("crash")
    turn = sink.next(players[1])
    pid_file = service.folder / "db/data/postmaster.pid"
    postmaster = pid_file.read_text().split()[0]
    os.kill(int(postmaster), signal.SIGQUIT)

    def is_replaced():
        with contextlib.suppress(FileNotFoundError):
            return pid_file.read_text().split()[:1] != [postmaster]

    wait_for(is_replaced, "a new cluster")
    service.ingest(turn.reply("go war"))
    assert sink.next(players[1], "Orders received").sheet == "go war"


@pytest.fixture
def own_database():
    """A cluster such as an operator would have, on loopback."""
    folder, port = tempfile.mkdtemp(), free_port()
    user = "nobody" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program, *words):
        subprocess.run([postgres_program(program), "-D", folder, *words], check=True, user=user,
                       cwd="/", stdout=subprocess.DEVNULL)

    run("initdb", "-U", "owner", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
    run("pg_ctl", "start", "-o", f"-p {port} -h 127.0.0.1 -k ''")
    yield f"postgresql://owner:hunter2@127.0.0.1:{port}/postgres"
    run("pg_ctl", "stop", "-m", "immediate")
    shutil.rmtree(folder)


def test_an_operators_database(service, own_database, tmp_path):
    service.init("--database", own_database)
    service.new_game("outside")
    assert service.facts("outside")["day"] == "1" and not (service.folder / "db").exists()

    second = Service(tmp_path / "second")
    assert "another secret.key" in second.run("init", "--database", own_database, status=1)

    subprocess.run([postgres_program("psql"), "-Xqc", "INSERT INTO migration VALUES (999)",
                    own_database], check=True)
    assert "newer Turnpost" in service.run("gm", "outside", "status", status=1)

    for host in (f"127.0.0.1:{free_port()}/x", "["):
        service.settings["DATABASE_URL"] = f"postgresql://owner:hunter2@{host}"
        service.ingest(write_mail("help", MASTER), status=75)
    assert "hunter2" not in service.log


def test_the_configuration_is_read_as_people_save_it(service):
    service.init()
    path = service.folder / "turnpost.conf"
    path.write_bytes(b'\xef\xbb\xbf; mine\r\n[Mail]\r\n  Address = "Post@Example.test"  \r\n')
    assert "post@example.test" in service.run("init", "--port", "9")
    assert "; mine" in path.read_text() and "port = 9" in path.read_text()
    for text, told in [
        ("[mail]\nadress = a@b\n", 'no key "adress"'),
        ("[web]\nport = many\n", "from 0 to 65535"),
        ("[smtp]\n\npassword hunter2\n", "turnpost.conf:3"),
    ]:
        path.write_text(text)
        error = service.run("init", status=1)
        assert told in error and "hunter2" not in error


def test_a_seed_repeats_a_game_and_the_referee_agrees(served):
    for name, seed in (("one", 5), ("same", 5), ("other", 6)):
        served.new_game(name, f"seed={seed}", players=7)
        served.run("gm", name, "advance; advance")
    assert served.facts("one") == served.facts("same") != served.facts("other")
    script = b"game lastjump players=7 seed=5\ndeadline\ndeadline\nfacts gm\n"
    lines = served.run("referee", stdin=script).splitlines()
    refereed = dict(line.strip().split(" = ", 1) for line in lines if " = " in line)
    assert refereed == served.facts("one")


@pytest.mark.parametrize("words, told", [
    (["chess", "x", "--bots", "4"], "no game “chess”"),
    (["lastjump", "x y"], "cannot name a game"),
    (["lastjump", "x", "period=soon"], "period takes"),
    (["lastjump", "x", "--bots", "3", "--start"], "4 to 9 players"),
    (["lastjump", "x", "--bots", "10"], "is full"),
    (["lastjump", "x", "--player", "war=a@example.test"], "cannot be a nickname"),
    (["lastjump", "x", "--player", "<i>=a@example.test"], "cannot be a nickname"),
    (["lastjump", "x", "--player", "a=a@example.test\r\nBcc: b@x.test"], "not a mail address"),
    (["lastjump", "x", "--player", f"a={MASTER}", "seed=1"], "cannot choose the seed"),
])
def test_a_bad_new_game_leaves_nothing_behind(served, words, told):
    assert told in served.run("new", "--gm", MASTER, *words, status=1)
    assert served.sql("SELECT count(*) FROM game WHERE name LIKE 'x%'") == "0"


def test_a_correction_is_checked_whole_and_announced_without_its_secret(served, name):
    players = served.new_game(name)
    served.ingest(served.sink.next(players[1]).reply("go war; sweep"))
    before = served.facts(name)
    for wrong in ("set at 1 = moon", "set day = 2; set prep = 9", "unset population", "set x = 1"):
        assert "could not go on" in served.run("gm", name, wrong, status=1)
    assert "not a game master's command" in served.run("gm", name, "dance", status=1)
    assert served.facts(name) == before

    served.run("gm", name, "set", "hand", "1", "=", "7", "0", "0", "0")
    assert served.facts(name, 1)["hand 1"] == "7 0 0 0" and "hand 1" not in served.facts(name, 2)
    assert "were dropped" in served.sink.next(players[1], "Day 1").text
    served.sink.next(players[2])
    told = served.sink.next(players[2]).text
    assert "corrected the position" in told and "7 yellow" not in told and "dropped" not in told


def test_bots_move_even_when_a_phase_is_ended_as_it_opens(served, name):
    served.new_game(name, players=1, bots=3)
    served.run("gm", name, "advance; advance; advance")
    assert served.sql(
        "SELECT count(*) FROM record JOIN game ON id = game_id"
        f" WHERE name = '{name}' AND entry::jsonb @> '{{\"kind\": \"orders\", \"phase\": 2}}'"
    ) == "3"


def test_the_record_is_a_salted_chain_that_cannot_be_edited(served, name):
    served.new_game(name, players=0, bots=4, start=False)
    served.run("gm", name, "start")
    wait_for(lambda: served.facts(name)["phase"] == "over", "the bots to finish")
    rows = json.loads(served.sql(
        "SELECT json_agg(json_build_array(entry, encode(salt, 'hex'), encode(head, 'hex'))"
        f" ORDER BY number) FROM record JOIN game ON id = game_id WHERE name = '{name}'"
    ))
    head = bytes(32)
    for entry, salt, stored in rows:
        digest = hashlib.blake2b(bytes.fromhex(salt) + entry.encode(), digest_size=32).digest()
        head = hashlib.blake2b(head + digest, digest_size=32).digest()
        assert head.hex() == stored
    assert len({salt for _, salt, _ in rows}) == len(rows) > 10
    with pytest.raises(DatabaseError):
        served.sql("UPDATE record SET entry = ''")
