"""
The program is replaced by a later one, and back. That one has a wider board in Vorcept, another
"classic" set-up and no "werewolf"; see tests/next_release.
"""

import json

import pytest
from support.api import Client
from support.clocked_game import await_rest
from support.harness import MASTER, NEXT_RELEASE, TURNPOST, Service, wait_for
from support.pages import signed_in
from support.post_office import PostOffice, words

# The far corner of the wider board, which the old one lacks.
NEW_CELL = "k11"


@pytest.fixture
def post(service, sink):
    service.init("--smtp", sink.url)
    service.serve()
    return PostOffice(service, sink)


def duel(service, name, **how):
    return list(service.new_game(name, players=2, game="vorcept", **how).values())


def finish(service, name):
    """Returns the record's file, and its first entry."""
    service.run("gm", name, "finish")
    path = service.folder.parent / f"{name}.jsonl"
    path.write_text(service.run("export", name))
    return path, json.loads(path.read_text().splitlines()[1])["entry"]


def offers_new_cell(service, name, address):
    moves = Client(service, address).view(name)["moves"]
    assert moves
    return f"host {NEW_CELL}" in moves


def test_a_game_keeps_its_rules_and_a_new_one_gets_the_new(service, post):
    one, two = duel(service, "old")
    waiting = duel(service, "waiting", start=False)
    duel(service, "done")
    done, start = finish(service, "done")
    version = start["rules_version"]
    post.do(post.latest(one), "host b2")
    past = signed_in(service, two).get("/games/old/past?step=1").one("svg").text

    service.replace_program(NEXT_RELEASE)
    assert "Verified" in service.run("verify", done)
    assert not offers_new_cell(service, "old", two)
    assert NEW_CELL in post.refusal(post.latest(two), f"host {NEW_CELL}")
    assert f"version {version} of the rules" in words(post.do(post.latest(two), "rules"))
    post.do(post.latest(two), "host i9")
    service.run("gm", "old", "rollback")
    assert not offers_new_cell(service, "old", two)
    post.do(post.latest(two), "host h8")
    assert "places the Host on h8" in words(post.do(post.latest(one), "history"))
    assert signed_in(service, two).get("/games/old/past?step=1").one("svg").text == past
    record, start = finish(service, "old")
    assert start["rules_version"] == version
    assert "Verified" in service.run("verify", record)

    new = duel(service, "new")
    service.run("gm", "waiting", "start")
    service.run("gm", "old", "rematch", "second")
    for address in one, two:
        post.do(post.latest(address, "second"), "yes")
    service.run("gm", "second", "start")
    await_rest(service)
    first = one if Client(service, one).view("second")["seat"] == 1 else two
    for name, address in ("new", new[0]), ("waiting", waiting[0]), ("second", first):
        assert offers_new_cell(service, name, address)
        assert Client(service, address).send(name, f"host {NEW_CELL}").status == 200
        new_record, start = finish(service, name)
        assert start["rules_version"] == version + 1
        assert "Verified" in service.run("verify", new_record)

    service.program = TURNPOST
    assert "Verified" in service.run("verify", record)
    assert "that version of its rules" in service.run("verify", new_record, status=1)


def test_queued_mail_and_a_backup_keep_the_rules(service, post, tmp_path):
    usual = post.latest(duel(service, "sent")[0]).text
    service.settings["SMTP_PAUSED"] = "on"
    service.replace_program(TURNPOST)
    queued, unmarked = duel(service, "queued")[0], duel(service, "unmarked")[0]
    # As release 0.1.0 stored its letters.
    service.sql("UPDATE outbox SET letter = (letter::jsonb #- '{game,rules_version}')::text"
                " WHERE letter::jsonb #>> '{game,name}' = 'unmarked'")
    service.run("backup", tmp_path / "backup")
    del service.settings["SMTP_PAUSED"]
    service.replace_program(NEXT_RELEASE)

    def board(text):
        return [line for line in text.splitlines() if ". . . ." in line]

    assert board(usual)
    assert board(post.latest(queued).text) == board(post.latest(unmarked).text) == board(usual)
    assert len(board(post.latest(duel(service, "new")[0]).text)) == len(board(usual)) + 2

    restored = Service(tmp_path / "restored")
    restored.program = NEXT_RELEASE
    restored.run("restore", tmp_path / "backup")
    restored.run("gm", "queued", "resume")
    record, _ = finish(restored, "queued")
    assert "Verified" in service.run("verify", record)
    assert restored.facts("queued") == service.facts("queued")


def test_an_older_program_refuses_a_newer_game_and_loses_nothing(service, post):
    service.replace_program(NEXT_RELEASE)
    one, _ = duel(service, "newer")
    turn = post.latest(one)
    service.settings["SMTP_PAUSED"] = "on"
    service.replace_program(NEXT_RELEASE)
    unsent, _ = duel(service, "unsent")
    del service.settings["SMTP_PAUSED"]

    service.replace_program(TURNPOST)
    healthy, _ = duel(service, "healthy")
    assert post.sink.next(healthy, "healthy")
    service.ingest(turn.reply(f"host {NEW_CELL}"))
    assert "was not taken" in words(post.sink.next(one, "refused"))
    assert "and this program has only up to" in service.run("gm", "newer", "status", status=1)
    assert not any("Place your Host" in words(mail) for mail in post.sink.to(unsent))

    service.replace_program(NEXT_RELEASE)
    service.move_clock(120)
    service.run("gm", "unsent", "status")
    wait_for(lambda: any("Place your Host" in words(mail) for mail in post.sink.to(unsent)),
             "the turn mail that the older program could not word")
    assert Client(service, one).send("newer", f"host {NEW_CELL}").status == 200
    assert "Verified" in service.run("verify", finish(service, "newer")[0])


def test_the_referee_plays_the_version_that_it_is_asked_for(service):
    service.program = NEXT_RELEASE
    script = "game vorcept players=2 {}\n{}1: host " + NEW_CELL
    service.run("referee", stdin=script.format("", "").encode())
    service.run("referee", stdin=script.format("rules_version=1", "refuse ").encode())
    simulate = "simulate", "vorcept", "--games", 1, "size=4", "quiet=10"
    old = service.run(*simulate, "rules_version=1")
    assert old != service.run(*simulate)
    service.program = TURNPOST
    assert old == service.run(*simulate, "rules_version=1")
    assert "only up to version" in service.run(*simulate, "rules_version=999", status=1)


def roles(service, name):
    return {value for key, value in service.facts(name).items() if key.startswith("role ")}


def test_a_game_keeps_the_text_of_a_shipped_setup(service, post):
    def mafia(name, *options, **how):
        return service.new_game(name, *options, players=1, bots=6, game="mafia", **how)[1]

    player = mafia("running", "language=pl")
    mafia("wolves", "setup=werewolf")
    mafia("waiting", "setup=werewolf", start=False)
    mafia("changed", start=False)
    classic, werewolf = roles(service, "running"), roles(service, "wolves")
    mafia("done")
    done, start = finish(service, "done")
    assert start["options"]["setup"] == "classic"
    assert "[role%20Mobster]" in start["options"]["setup text"]
    assert "another text" not in service.run("verify", done)

    service.replace_program(NEXT_RELEASE)
    assert "setup=classic stood for another text" in service.run("verify", done)
    assert Client(service, player).view("running")["options"] == {"setup": "classic"}
    assert "[role Mobster]" in signed_in(service, MASTER).get("/games/running/dashboard").html
    status = words(post.deliver(post.latest(player).reply("status"), player)
                   or post.latest(player))
    assert "Miasto" in status and "Town" not in status
    service.run("gm", "waiting", "option", "period=2d")
    service.run("gm", "changed", "option", "setup=classic")
    service.run("gm", "wolves", "rematch", "second")
    post.do(post.latest("p1.wolves@example.test", "second"), "yes")
    mafia("new")
    for name in "waiting", "changed", "second":
        service.run("gm", name, "start")
    for name, expected in {"running": classic, "wolves": werewolf, "waiting": werewolf,
                           "second": werewolf, "changed": {"Boss", "Baker"},
                           "new": {"Boss", "Baker"}}.items():
        # Bots may end the game at any moment.
        try:
            service.run("gm", name, "advance")
        except AssertionError as refusal:
            assert "The game is over" in str(refusal)
        assert roles(service, name) == expected
        service.run("gm", name, "finish", status=None)
        done.write_text(service.run("export", name))
        assert "Verified" in service.run("verify", done)


def test_nobody_can_pass_their_own_text_off_as_a_shipped_one(service, post):
    refusal = service.run("new", "mafia", "fake", "--gm", MASTER, "setup=classic",
                          "setup text=data:,title%20%3D%20Mine%0A", status=1)
    assert "setup" in refusal and "fake" not in service.run("games")
