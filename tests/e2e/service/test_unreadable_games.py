"""A game whose row has been damaged, beside one that is sound."""

import subprocess

import pytest
from support.api import Client
from support.clocked_game import await_rest
from support.harness import MASTER, TURNPOST, Service, wait_for
from support.pages import signed_in
from support.post_office import PostOffice, words

SECRET = "hunter2"
HOUR, DAY = 3600, 86400
DAMAGE = {
    "kind = 'chess'": "no game of the kind chess",
    "rules_version = 99": "version 99",
    f"snapshot = snapshot || '{SECRET} = {SECRET}'": "position is damaged",
    f"snapshot = '{SECRET}'": "position is damaged",
    "snapshot = NULL": "position is damaged",
    f"options = 'days = {SECRET}'": "options are damaged",
    "options = ''": "options are damaged",
    "settings = 'period = soon'": "options are damaged",
    "seats = 9": "seats are damaged",
}


@pytest.fixture
def post(service, sink):
    service.init("--smtp", sink.url)
    service.serve()
    return PostOffice(service, sink)


def damage(service, name, change="snapshot = 'nonsense'"):
    """Returns what mends it."""
    columns = "kind, rules_version, options, settings, seats, snapshot"
    await_rest(service)
    values = service.sql(f"SELECT format('%L, %L, %L, %L, %L, %L', {columns}) FROM game"
                         f" WHERE name = '{name}'")
    service.sql(f"UPDATE game SET {change} WHERE name = '{name}'")
    return lambda: service.sql(f"UPDATE game SET ({columns}) = ({values}) WHERE name = '{name}'")


def doctor(service):
    done = subprocess.run([TURNPOST, "doctor", "--wait", "1s"], capture_output=True, text=True,
                          env=service.environment())
    return [line for line in done.stdout.splitlines() if line.startswith("FAILED  game ")]


def test_every_way_in_refuses_it_and_doctor_names_the_cause(service, post):
    player = service.new_game("bad", players=2, bots=2)[1]
    neighbour = service.new_game("good", players=2, bots=2)[1]
    turn, api = post.latest(player), Client(service, player)
    browser, master = signed_in(service, player), signed_in(service, MASTER)
    for change, cause in DAMAGE.items():
        mend = damage(service, "bad", change)
        assert "was not taken" in post.refusal(turn, "pass")
        assert post.do(post.latest(neighbour), "pass").sheet == "pass"
        for answer in api.call("GET", "/games/bad"), api.send("bad", "pass", phase_id=1):
            assert answer.status == 503 and "was not taken" in answer.json["error"]
        for page in browser.get("/games/bad"), master.get("/games/bad/dashboard"):
            assert page.status == 503 and "was not taken" in page.html
        assert "bad" in browser.get("/").html and api.call("GET", "/games").json["games"]
        assert browser.get("/lobby").status == 200
        listing = master.get("/dashboard")
        assert listing.status == 200 and "good" in listing.html and "cannot read" in listing.html
        assert service.run("games").count("cannot be read") == 1
        assert cause in service.run("gm", "bad", "advance", status=1)
        [finding] = doctor(service)
        assert "bad" in finding and cause in finding and SECRET not in finding
        mend()
    assert not doctor(service)
    assert service.sql("SELECT max(attempts) FROM inbox") == "1"
    assert SECRET not in service.log + post.heard(player)
    assert post.do(turn, "pass").sheet == "pass"


def test_the_refusal_is_in_the_readers_language(service, post):
    for language, phrase in ("ru", "не принято"), ("pl", "nie zostało przyjęte"):
        player = service.new_game(language, f"language={language}", players=1, bots=3)[1]
        turn = post.latest(player)
        damage(service, language)
        service.ingest(turn.reply("pass"))
        assert phrase in words(post.latest(player))


def test_its_clock_stands_still_and_holds_up_no_other(service, post):
    player = service.new_game("bad", "recovery=0", players=2, bots=2)[1]
    service.new_game("good", players=2, bots=2)
    mend = damage(service, "bad", "snapshot = 'nonsense', bots_due_at = service_now()")
    for seconds in DAY + 60, DAY + 200, DAY + 400:
        service.move_clock(seconds)
        await_rest(service)
    assert service.sql("SELECT phase_id FROM game ORDER BY name").split() == ["1", "2"]
    assert service.log.count("game bad") == 1

    mend()
    before = len(post.mails(player))
    service.move_clock(DAY + 600)
    wait_for(lambda: len(post.mails(player)) > before, "the game to go on by itself")
    assert "send it again" in words(post.latest(player))
    service.move_clock(DAY + 11 * HOUR)
    assert post.do(post.latest(player), "pass").sheet == "pass"
    service.move_clock(DAY + 13 * HOUR)
    wait_for(lambda: service.sql("SELECT min(phase_id) FROM game") == "2", "the deadline")
    service.run("gm", "bad", "finish")
    (service.folder / "record").write_text(service.run("export", "bad"))
    assert "Verified" in service.run("verify", service.folder / "record")


def test_a_deadline_that_finds_it_unreadable_does_not_pass(service, post):
    player = service.new_game("bad", "remind=0", players=2, game="vorcept")[1]
    turn = post.latest(player)
    mend = damage(service, "bad")
    service.move_clock(30 * DAY)
    await_rest(service)
    mend()
    service.move_clock(30 * DAY + HOUR)
    await_rest(service)
    service.ingest(turn.reply("host b2", headers={"Date": None}))
    assert "winners" not in service.facts("bad") and "piece b2" in service.facts("bad")


def test_a_refused_page_stops_the_clock_too(service, post):
    browser = signed_in(service, service.new_game("bad", "remind=0", players=1, bots=3)[1])
    mend = damage(service, "bad")
    assert browser.get("/games/bad").status == 503
    mend()
    service.move_clock(DAY + HOUR)
    await_rest(service)
    left = service.sql("SELECT phase_id, deadline > service_now() + '23 hours' FROM game")
    assert left == "1|t"


def test_people_can_still_rekey_stop_and_be_forgotten(service, post):
    players = service.new_game("bad", "entry=open")
    service.new_game("private", players=1, start=False)
    turns = {seat: post.latest(address) for seat, address in players.items()}
    mend = damage(service, "bad", "kind = 'chess', settings = 'nonsense'")
    damage(service, "private", "options = 'nonsense'")

    assert "was not taken" in words(post.do(turns[1], "rekey"))
    rekeyed = [mail for mail in post.mails(players[1], "bad") if mail.key != turns[1].key][-1]
    assert "confirm" in (question := post.reply(turns[2], "stop")).subject
    post.do(question, "yes")
    assert "They have left: bad" in service.run("forget", players[3])
    assert "was not taken" in words(post.write(MASTER, "join private as boss"))
    assert "has your request" in words(post.write("zed@example.test", "join private as zed"))

    mend()
    assert "no longer" in post.refusal(turns[1], "pass")
    assert post.do(rekeyed, "pass").sheet == "pass"
    assert service.sql("SELECT seat FROM member WHERE standing = 'resigned' ORDER BY 1") == "2\n3"
    service.run("gm", "bad", "finish")
    (service.folder / "record").write_text(service.run("export", "bad"))
    assert "Verified" in service.run("verify", service.folder / "record")


def test_an_invitation_stays_open_and_a_pinned_seat_needs_more_than_its_key(service, post):
    service.new_game("lobby", players=1, start=False)
    service.run("gm", "lobby", "invite", "guest@example.test")
    invitation = post.latest("guest@example.test")
    mend = damage(service, "lobby", "options = 'nonsense'")
    assert "was not taken" in post.refusal(invitation, "yes")
    mend()
    assert "You have joined" in words(post.do(invitation, "yes"))

    turn = post.latest(service.new_game("bad", players=1, bots=3)[1])
    damage(service, "bad")
    service.sql("UPDATE member SET pinned_key = repeat('0', 64) WHERE seat = 1")
    assert "confirm" in post.reply(turn, "rekey").subject


def test_it_is_backed_up_restored_and_deleted(service, post, tmp_path):
    player = service.new_game("bad", players=1, bots=3)[1]
    service.new_game("good", players=1, bots=3)
    service.new_game("over", players=1, bots=3)
    service.run("gm", "over", "finish")
    record = service.run("export", "over")
    damage(service, "bad")
    damage(service, "over")
    assert service.run("export", "over") == record
    service.run("backup", tmp_path / "backup")

    restored = Service(tmp_path / "restored")
    restored.settings = {"SMTP_PAUSED": "on"}
    restored.run("restore", tmp_path / "backup")
    restored.run("gm", "good", "resume")
    assert restored.run("games").count("cannot be read") == 2

    assert "was not taken" in post.refusal(post.master("bad"), "delete")
    for name in "bad", "over":
        service.run("gm", name, "delete")
    assert "The operator has deleted bad" in words(post.latest(player))
    assert service.sql("SELECT name FROM game") == "good" and not doctor(service)
