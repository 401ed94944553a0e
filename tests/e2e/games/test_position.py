"""Starting from a chosen position, and naming a master for a game that has none."""

import json

from support.harness import MASTER, write_mail


def create(service, name, position, *words, status=0):
    path = service.folder.with_name(f"{name}.facts")
    path.write_bytes(position.encode())
    players = (f"--player=p{seat}=p{seat}.{name}@example.test" for seat in range(1, 5))
    return service.run("new", "lastjump", name, "--gm", MASTER, "--position", path,
                       "seating=listed", *players, *words, status=status)


def finish_and_verify(service, name):
    service.run("gm", name, "finish")
    export = service.folder.with_name(f"{name}.jsonl")
    export.write_text(service.run("export", name))
    return export, service.run("verify", export)


def test_a_position_is_announced_survives_a_rollback_and_is_listed_by_verify(served, name):
    create(served, name, "\ufeff# A close run\r\nPopulation =  7\r\n\r\nset day = 3\r\n", "--start")
    mail = served.sink.next(f"p1.{name}@example.test")
    assert "Day 3" in mail.subject and "position that the game master chose" in mail.text
    served.run("gm", name, "advance")
    served.run("gm", name, "rollback")
    assert served.facts(name)["population"] == "7"

    export, report = finish_and_verify(served, name)
    assert 'chose the starting position: ["set population = 7","set day = 3"]' in report
    assert json.loads(export.read_text().splitlines()[1])["entry"]["changes"]


def test_a_whole_position_leaves_nothing_of_the_fresh_deal(served, name):
    served.new_game(f"{name}-model")
    served.run("gm", f"{name}-model", "advance")
    create(served, name, served.run("gm", f"{name}-model", "facts"), "--start", "seed=2")
    assert served.facts(name) == served.facts(f"{name}-model")
    assert "starting position" in finish_and_verify(served, name)[1]


def test_a_wrong_position_is_refused_before_any_mail(served, name):
    for position, words, reason in [
        ("population = lots", [], "lots"),
        ("population = 7\nwhat", [], "Line 2"),
        ("# nothing", [], "no facts"),
        ("population = 7", ["blind=on"], "blind"),
        ("population = 7", [f"--player=me={MASTER}"], "has a seat"),
    ]:
        assert reason in create(served, name, position, *words, status=1)
    assert "cannot read" in served.run(
        "new", "lastjump", name, "--gm", MASTER, "--position", served.folder / "none", status=1
    )
    assert served.sql(f"SELECT count(*) FROM person WHERE address LIKE '%.{name}@%'") == "0"


def test_a_lobby_keeps_its_position_from_its_master_and_from_the_wrong_seats(served, name):
    create(served, name, "at 5 = war")
    welcome = served.sink.next(MASTER, name)
    served.ingest(welcome.reply(f"join {name} as me"))
    assert "cannot choose the position" in served.sink.next(MASTER, name).text
    assert "With 4 seats" in served.run("gm", name, "start", status=1)


def test_the_operator_names_a_master_as_a_master_would(served, name):
    first, heir = f"first.{name}@example.test", f"heir.{name}@example.test"
    player = f"p1.{name}@example.test"
    served.run("new", "lastjump", name, "--gm", first, f"--player=p1={player}", "--bots", 3,
               "--start")
    served.ingest(write_mail("stop", first))
    served.sink.next(first, "Day 1")
    served.ingest(served.sink.next(first).reply("yes"))

    assert "no game master" in served.run("gm", name, "status", status=1)
    assert "seat" in served.run("gm", name, "master", player, status=1)
    assert heir in served.run("gm", name, "master", heir)
    served.sink.next(heir, name)
    assert "game master: master" in finish_and_verify(served, name)[1]
    served.drain()
    assert "another game master" in served.sink.to(player)[-1].text
