"""Players who join and leave a running campaign, and one with 200 of them."""

import json
import re

import pytest
from support.api import Client
from support.engines import GOLDRUSH
from support.harness import MASTER, Service, free_port, wait_for, write_mail
from support.pages import signed_in
from support.proving import blake, canonical


@pytest.fixture(scope="module")
def settings():
    return {"ENGINES_GOLDRUSH": GOLDRUSH}


class Campaign:
    def __init__(self, service, name, *options, players=2, **more):
        self.service, self.sink, self.name = service, service.sink, name
        self.players = service.new_game(name, "early=off", *options, players=players,
                                        game="campaign", **more)

    def gm(self, *words, **expected):
        return self.service.run("gm", self.name, *words, **expected)

    def address(self, nick):
        return f"{nick.lower()}.{self.name}@example.test"

    def admit(self, nick, **expected):
        return self.gm("admit", self.address(nick), "as", nick, **expected)

    def mails(self, nick):
        """All but the digests of talk, which come in their own time."""
        self.service.drain()
        return [mail for mail in self.sink.to(self.address(nick))
                if not re.search("Table talk|Private conversation", mail.subject)]

    def reply(self, nick, text):
        """Answers their latest mail, and returns the latest after that."""
        self.service.ingest(self.mails(nick)[-1].reply(text))
        return self.mails(nick)[-1]

    def ask(self, nick):
        self.service.ingest(write_mail(f"join {self.name} as {nick}", self.address(nick)))
        return self.reply(nick, "yes")

    def release(self):
        self.gm(f"report all: News of turn {self.service.facts(self.name)['turn']}.")
        self.gm("release")

    def play_turn(self):
        self.gm("advance")
        self.release()

    def folder(self, path):
        self.service.run("collect", self.name, path)
        return [line.split("\t")[2] for line in (path / "seats.tsv").read_text().splitlines()]

    def record(self):
        self.gm("finish")
        return self.service.run("export", self.name)

    def verify(self, path, record, **expected):
        path.write_text(record)
        return self.service.run("verify", path, **expected)


def test_a_newcomer_plays_from_the_next_turn_and_reads_only_the_public_past(served, name, tmp_path):
    game = Campaign(served, name)
    game.reply("p1", "say: an open word")
    game.reply("p1", "tell p2: a whispered word")
    game.gm("tell p1 a masterly word")
    game.play_turn()

    game.gm("invite", game.address("Ann"))
    game.reply("Ann", "yes")
    welcome = "".join(mail.text for mail in game.mails("Ann"))
    assert "You are ann (3)" in welcome and "How this game works" in welcome
    assert "an open word" not in welcome
    assert "do not play yet" in game.reply("Ann", "build a mill").text
    assert "waiting for p1 (1), p2 (2)." in game.gm("status")
    history = game.reply("Ann", "history").text
    assert "an open word" in history and "whispered" not in history and "masterly" not in history
    assert "News of turn 1." in game.reply("Ann", "report 1").text

    assert "now has your request" in game.ask("Bob").text
    game.gm("advance")
    assert "Bob (4)" in game.gm("admit Bob")
    assert game.folder(tmp_path / "closed") == ["playing", "playing", "new", "new"]
    game.release()
    assert "waiting for p1 (1), p2 (2), ann (3), Bob (4)." in game.gm("status")
    assert "build a mill" in game.reply("Bob", "build a mill").text
    assert "cannot take" in game.gm("admit", MASTER, "as Spy", status=1)
    assert "Verified" in game.verify(tmp_path / "record", game.record())


def test_the_game_goes_on_without_one_who_leaves(served, name, tmp_path):
    game = Campaign(served, name, "entry=open", "absence=pause")
    game.play_turn()
    old_turn = game.mails("p2")[-1]
    game.reply("p2", "resign")
    assert "You have left" in game.reply("p2", "yes").text
    status = game.gm("status")
    assert "waiting for p1 (1)." in status and "stopped" not in status and "wanted" not in status
    assert "Nobody would read this" in game.reply("p1", "tell p2 come back").text
    mailed = len(game.mails("p2"))
    game.gm("advance")
    assert game.folder(tmp_path / "closed") == ["playing", "left"]
    assert "No mail goes to those who have left: p2 (2)." in game.gm("report p2: Farewell.")
    game.release()
    assert len(game.mails("p2")) == mailed
    served.ingest(old_turn.reply("report 1"))
    assert "not valid" in game.mails("p2")[-1].text

    game.admit("Cy")
    assert "is taken" in game.gm("admit x@example.test as p2", status=1)
    assert "Cy (3)" in game.gm("roster")
    assert "now has your request" in game.ask("p2").text
    assert "belongs to p2 (2)" in game.gm("admit p2")
    assert "waiting for p1 (1), p2 (2)." in game.gm("status")
    assert "Verified" in game.verify(tmp_path / "record", game.record())


def test_one_who_joins_after_an_engines_turn_has_closed_waits_for_the_next(served, name, tmp_path):
    game = Campaign(served, name, "engine=goldrush", "review=on", players=1)

    def release():
        wait_for(lambda: game.gm("release", status=None), "the engine to have run")

    game.admit("Ann")
    assert game.folder(tmp_path / "start") == ["new"]
    release()
    assert "waiting for p1 (1)." in game.gm("status")
    game.gm("remove p1; advance")
    assert game.folder(tmp_path / "first") == ["left", "new"]
    release()
    assert "waiting for Ann (2)." in game.gm("status")
    assert "Your report of turn 1" in game.mails("Ann")[-1].text
    assert "Verified" in game.verify(tmp_path / "record", game.record())


def rechained(record, change):
    """The record with its entries changed. Only the signature on its end then gives it away."""
    header, *lines, end = map(json.loads, record.splitlines())
    head = bytes(32)
    for line in lines:
        change(line["entry"])
        head = blake(head + blake(bytes.fromhex(line["salt"]) + canonical(line["entry"]).encode()))
        line["head"] = head.hex()
    return "\n".join(map(canonical, [header, *lines, end]))


def test_a_rollback_changes_nobodys_place(served, name, tmp_path):
    game = Campaign(served, name)
    game.play_turn()
    game.admit("Ann")
    game.play_turn()
    game.gm("remove p1")
    game.admit("Bob")
    while served.facts(name)["turn"] != "2" or served.facts(name)["stage"] != "open":
        game.gm("rollback")
    assert game.gm("roster").split("\n")[:3] == [
        "Players: p2 (2).", "Joined, and not playing yet: Ann (3), Bob (4).",
        "Left the game: p1 (1)."]
    assert "who is in the game" in game.gm("unset left", status=1)
    game.play_turn()
    assert "waiting for p2 (2), Ann (3), Bob (4)." in game.gm("status")

    record = game.record()
    assert "Verified" in game.verify(tmp_path / "record", record)
    for kind, forged, complaint in (("join", {"seat": 1}, "next number"),
                                    ("resign", {"seat": 2}, "position")):
        changed = rechained(record, lambda entry: entry["kind"] == kind and entry.update(forged))
        assert complaint in game.verify(tmp_path / "forged", changed, status=1)


def test_an_open_campaign_is_joined_on_the_web_and_by_the_api(served, name):
    game = Campaign(served, name, "entry=open", players=1)
    browser = signed_in(served, game.address("Ann"))
    lobby = browser.get("/lobby")
    assert "under way; places taken: 1 of 200" in lobby.one(id=f"open-{name}").text
    assert browser.submit(lobby, {"nick": "Ann", "send": "join"}, id=f"open-{name}").status == 303
    assert "when your first report comes" in browser.get(f"/games/{name}").text

    client = Client(served, game.address("Bob"))
    assert client.call("POST", f"/games/{name}/join", {"nick": "Bob; stop"}).status == 400
    assert "is taken" in client.call("POST", f"/games/{name}/join", {"nick": "ann"}).json["error"]
    assert client.call("POST", f"/games/{name}/join", {"nick": "Bob"}).json["joined"]
    game.gm("remove Ann")
    view = client.view(name)
    assert (view["seat"], view["awaited"], view["left"], view["waiting"]) == (3, False, [2], [3])
    assert browser.get(f"/games/{name}").status == 404

    private = Campaign(served, f"{name}a", players=1)
    real, none = (client.call("POST", f"/games/{each}/join", {"nick": "Bob"})
                  for each in (private.name, f"{name}b"))
    assert real.text.replace(private.name, f"{name}b") == none.text and not real.json["joined"]
    dashboard = signed_in(served, MASTER).get(f"/games/{private.name}/dashboard")
    assert dashboard.one("button", value="admit") and dashboard.one("form", id="invite")


def test_with_no_player_there_a_turn_keeps_its_length(served, name):
    game = Campaign(served, name, players=1, bots=1)
    game.gm("option early=on; remove p1")
    assert served.sql(f"SELECT phase_id, settles_at FROM game WHERE name = '{name}'") == "1|"


def test_a_backup_has_those_who_came_and_went(served, name, tmp_path):
    game = Campaign(served, name, "entry=open")
    game.admit("Ann")
    game.gm("remove p1")
    served.drain()
    served.run("backup", tmp_path / "backup")
    game.admit("Lost")
    lost_mail = game.mails("Lost")[-1]

    game.service = restored = Service(tmp_path / "restored")
    restored.run("restore", tmp_path / "backup")
    restored.settings["WEB_PORT"] = free_port()
    restored.serve()
    try:
        assert "now has your request" in game.ask("Cy").text
        assert "Cy (4)" in game.gm("admit Cy")
        restored.ingest(lost_mail.reply("status"))
        assert "no longer know" in game.mails("Lost")[-1].text
        game.gm("resume")
        assert "How this game works" in game.mails("Cy")[-1].text
        game.play_turn()
        assert "waiting for p2 (2), Ann (3), Cy (4)." in game.gm("status")
        assert "Verified" in game.verify(tmp_path / "record", game.record())
    finally:
        restored.close()


@pytest.fixture(scope="module")
def crowd(served):
    """Bots, which get no mail, fill most of its seats."""
    game = Campaign(served, "crowd", players=1, bots=159, start=False)
    game.gm(";".join(f"admit {game.address(f'q{n}')} as q{n}" for n in range(40)))
    game.gm("start")
    return game


def test_mail_about_200_players_stays_short(crowd):
    first = crowd.mails("p1")[-1].text
    assert "have joined: q0, q1, q2, q3, q4, q5, q6, q7 and 32 more." in first
    assert "q39" not in first
    status = " ".join(crowd.reply("p1", "status").text.split())
    assert "q6 (167) and 33 more. The command “roster” gives every name." in status
    playing, _, awaited = " ".join(crowd.reply("p1", "roster").text.split()).partition("is waiting")
    assert "q39 (200)" in playing and "q39 (200)" in awaited
    crowd.reply("q39", "tell q38: from the far end")
    assert "from the far end" in crowd.reply("q38", "history").text
    assert "far end" not in crowd.reply("q37", "history").text


def test_each_limit_on_seats_has_its_answer(crowd):
    assert "200 players at a time" in crowd.admit("Late", status=1)
    assert "200 players at a time" in crowd.gm("invite late@example.test", status=1)
    crowd.gm("remove bot1")
    assert "Late (201)" in crowd.admit("Late")
    assert "200 players at a time" in crowd.gm("replace bot1 bot", status=1)

    crowd.gm("remove bot2")
    crowd.service.sql(
        "INSERT INTO member (game_id, role, nick, seat, standing) SELECT id, 'player', 'gone' || n,"
        " n, 'resigned' FROM game, generate_series(202, 999) AS n WHERE name = 'crowd';"
        " UPDATE game SET seats = 999 WHERE name = 'crowd'")
    assert "Last (1000)" in crowd.admit("Last")
    crowd.gm("remove bot3")
    assert "last seat number" in crowd.admit("Later", status=1)
    assert "Later (500)" in crowd.gm("replace 500", crowd.address("Later"), "as Later")
    crowd.reply("Last", "gm from the last seat")
    assert "from the last seat" in crowd.gm("history")


def test_a_list_past_the_days_invitations_says_how_many_can_go(served, name):
    game = Campaign(served, name, players=1)
    sent = int(served.sql("SELECT count(*) FROM outbox WHERE kind = 'invitation'"))
    refusal = game.gm("invite", *(game.address(f"i{n}") for n in range(120)), status=1)
    assert f"Send the first {100 - sent} addresses" in refusal and not game.mails("i0")
